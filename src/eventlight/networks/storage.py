"""The exported model's folder, and making a module again from stored data."""

import inspect
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, is_dataclass
from pathlib import Path
from typing import Any, TypeVar, get_args, get_type_hints

from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor

from eventlight.errors import EventlightError, SetupError, first_line
from eventlight.files import check_format_version, read_json, write_json, write_text
from eventlight.nn.pretrained import with_dropout
from eventlight.outputs import Writer
from eventlight.ready import READY, ready_folder
from eventlight.storage.cards import CARD, has_own_words

__all__: list[str] = []

Module = TypeVar("Module")

DESCRIPTION, WEIGHTS, CONFIG, TOKENIZER = "eventlight.json", "model.safetensors", "config.json", "tokenizer.json"
FILES = (DESCRIPTION, WEIGHTS, CONFIG, TOKENIZER)


def plain(value: Any) -> Any:
    """Settings as the dicts, lists and scalars that JSON and `weights_only=True` allow."""
    if is_dataclass(value) and not isinstance(value, type):
        return plain(asdict(value))
    if isinstance(value, Mapping):
        return {name: plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return str(value) if isinstance(value, Path) else value


def _typed(value: Any, hint: Any) -> Any:
    """The reverse of `plain`. The dataclass comes from the constructor's signature, never from the stored data."""
    if isinstance(value, list):
        return [_typed(item, hint) for item in value]
    if isinstance(value, dict) and is_dataclass(hint) and isinstance(hint, type):
        hints = get_type_hints(hint)
        return hint(**{name: _typed(item, hints.get(name)) for name, item in value.items()})
    for inner in get_args(hint):
        value = _typed(value, inner)
    return value


def model_files(folder: Path) -> list[Path]:
    return [folder / name for name in (*FILES, CARD)]


def exporter(folder: Path, overwrite: bool, in_run: bool = False) -> Writer:
    """A run knows its model even where an export was cut short."""
    edited = [folder / CARD] if has_own_words(folder / CARD) else []
    return Writer("export", overwrite, owns_folder=in_run or (folder / DESCRIPTION).is_file(), foreign=edited)


def write_model(
    folder: Path, description: dict[str, Any], weights: dict[str, Tensor], card: str | None, writer: Writer
) -> None:
    description = dict(description)
    with writer.filling(folder, model_files(folder), last=DESCRIPTION) as draft:
        write_json(draft / CONFIG, description.pop("encoder_config"))
        write_text(draft / TOKENIZER, description.pop("tokenizer"))
        write_json(draft / DESCRIPTION, description)
        write_text(draft / "README.md", card or f"# {description['model']}\n\nLoad with `eventlight.load`.\n")
        # Cloned because safetensors refuses views of one buffer, which a GPU's LSTM weights are.
        tensors = {name: weight.detach().cpu().contiguous().clone() for name, weight in weights.items()}
        (draft / WEIGHTS).write_bytes(save(tensors))


def exported_folder(name: str | Path) -> Path | None:
    """The exported model that a name stands for, if it does: its own folder, its run's, or the ready model's."""
    folder = Path(name).expanduser()
    found = next((each for each in (folder, folder / "model") if (each / DESCRIPTION).is_file()), None)
    return ready_folder() if found is None and str(name) == READY else found


def read_description(folder: Path) -> dict[str, Any]:
    if not folder.exists():
        raise EventlightError(f"{folder} does not exist. Expected an exported model, such as a run's model folder.")
    for name in FILES:
        if not (folder / name).is_file():
            raise EventlightError(f"{folder} has no {name}. Expected an exported model, such as a run's model folder.")
    description = read_json(folder / DESCRIPTION)
    check_format_version(description.get("format_version") if isinstance(description, dict) else None, folder)
    description["encoder_config"] = read_json(folder / CONFIG)
    description["tokenizer"] = (folder / TOKENIZER).read_text(encoding="utf-8", errors="replace")
    return description


def read_weights(folder: Path) -> dict[str, Tensor]:
    try:
        return load_file(folder / WEIGHTS)
    except SafetensorError as error:
        raise EventlightError(f"{folder / WEIGHTS} is damaged ({first_line(error)}). Copy it again.") from None


@contextmanager
def blaming(source: Path, model: str) -> Iterator[None]:
    """Turn any failure to make a model from stored data into a message that names the file."""
    try:
        yield
    except SetupError:
        raise
    except Exception as error:
        # torch names the weights that do not fit on its later lines.
        cause = first_line(ValueError(" ".join(str(error).split()) or type(error).__name__))
        raise EventlightError(f"{source} does not hold a whole {model} model: {cause}.") from None


def rebuild(
    kind: type[Module],
    description: dict[str, Any],
    weights: dict[str, Tensor],
    source: Path,
    overrides: dict[str, Any],
    strict: bool | None = None,
    before_weights: Callable[[Any], None] = lambda module: None,
) -> Module:
    """A module of class `kind` from what `description()` and `state_dict()` gave."""
    # A subclass may pass its other arguments on as **kwargs.
    ours = (each for each in reversed(kind.__mro__) if hasattr(each, "task_class"))
    hints = {
        name: hint for each in ours for name, hint in get_type_hints(inspect.getattr_static(each, "__init__")).items()
    }
    with blaming(source, kind.__name__):
        settings = description["hyperparameters"] | overrides
        module: Any = kind(**{name: _typed(value, hints.get(name)) for name, value in settings.items()})
        if settings.get("dropout") != description["hyperparameters"].get("dropout"):
            config = description["encoder_config"]
            description = description | {"encoder_config": config | with_dropout(config, settings["dropout"])}
        module.restore(description)
        before_weights(module)
        missing, unused = module.load_state_dict(weights, strict=module.strict_loading if strict is None else strict)
    for names, what in (
        (missing, "lacks weights, which stay as initialised"),
        (unused, "has weights that are not used"),
    ):
        if names:
            warnings.warn(f"{source} {what}: {', '.join(names)}.", stacklevel=1)
    return module.eval()
