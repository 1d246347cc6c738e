"""The shipped recipes, `<paper>/<corpus>.yaml`, and the variants for studies, `<paper>/variants/<name>.yaml`."""

from pathlib import Path

from eventlight.errors import EventlightError, unknown

__all__ = ["find_recipe", "recipes"]

FOLDER = Path(__file__).parent


def recipes() -> dict[str, Path]:
    """The shipped recipes by name."""
    return dict(sorted((f"{file.parent.name}/{file.stem}", file) for file in FOLDER.glob("*/*.yaml")))


def variant_sets() -> dict[str, Path]:
    return dict(sorted((f"{file.parts[-3]}/{file.stem}", file) for file in FOLDER.glob("*/variants/*.yaml")))


def find_recipe(name: str) -> Path:
    """The file of a shipped recipe's name, or of a path."""
    return _find(name, "recipe", recipes())


def find_variants(name: str) -> Path:
    return _find(name, "set of variants", variant_sets())


def summary(file: Path) -> str:
    """A shipped file's first line says what it is for."""
    return file.read_text(encoding="utf-8").partition("\n")[0].removeprefix("# ")


def _find(name: str, kind: str, shipped: dict[str, Path]) -> Path:
    if (path := Path(name).expanduser()).is_file():
        return path
    if name.lower() in shipped:
        return shipped[name.lower()]
    if path.suffix.lower() in (".yaml", ".yml"):
        raise EventlightError(f"{path} does not exist. Give a YAML file, or a name that `eventlight recipes` lists.")
    raise unknown(kind, name, shipped)
