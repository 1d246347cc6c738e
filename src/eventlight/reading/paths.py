"""Finding the files under a path."""

import re
from pathlib import Path, PurePath
from typing import Any

from eventlight.errors import EventlightError

__all__: list[str] = []


def natural_order(name: object) -> list[Any]:
    """A sort key under which topic 3 comes before topic 12."""
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"([0-9]+)", str(name)))]


def is_wanted(path: PurePath, *suffixes: str) -> bool:
    """Whether a relative path has one of the suffixes and is no hidden file or macOS resource fork."""
    litter = any(part.startswith(".") or part == "__MACOSX" for part in path.parts)
    return not litter and path.name.lower().endswith(suffixes)


def find_files(path: Path, *suffixes: str, expected: str) -> list[Path]:
    """`path` if it is a file, else the files under it with one of the suffixes. `expected` describes the layout."""
    if not path.exists():
        raise EventlightError(f"{path} does not exist. Expected {expected}.")
    if not path.is_dir():
        return [path]
    found = [file for file in path.rglob("*") if is_wanted(file.relative_to(path), *suffixes) and file.is_file()]
    if not found:
        raise EventlightError(f"{path} holds no {' or '.join(suffixes)} file. Expected {expected}.")
    return sorted(found, key=natural_order)


def named_file(folder: Path, name: str, expected: str) -> Path:
    """The file of this name, in any letter case, that lies directly in a folder."""
    found = [file for file in folder.glob("*") if file.name.lower() == name]
    if not found:
        raise EventlightError(f"{folder / name} does not exist. Expected {expected}.")
    return found[0]


def split_name(file: Path, root: Path) -> str:
    """The name of the split that a file found under `root` holds."""
    return file.stem if file == root else file.relative_to(root).with_suffix("").as_posix()
