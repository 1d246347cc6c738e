"""Finding the files under a path."""

import re
from itertools import takewhile
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import unquote

from eventlight.errors import EventlightError

PARTITION = re.compile(r"([^=]+)=(.*)")
NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"
BOOKKEEPING = re.compile(
    r"_(?:SUCCESS|metadata|common_metadata|spark_metadata|temporary|delta_log|(?:started|committed)_\w+)"
    r"|.*_\$folder\$"
)


def natural_order(name: object) -> list[Any]:
    """A sort key under which topic 3 comes before topic 12."""
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"([0-9]+)", str(name)))]


def is_wanted(path: PurePath, *suffixes: str) -> bool:
    """Whether a relative path has one of the suffixes and is no hidden file or macOS resource fork."""
    litter = any(part.startswith(".") or part == "__MACOSX" for part in path.parts)
    return not litter and path.name.lower().endswith(suffixes)


def is_bookkeeping(path: PurePath) -> bool:
    """Whether Spark or a tool like it keeps this beside its data."""
    return any(map(BOOKKEEPING.fullmatch, path.parts))


def partition_columns(file: Path) -> dict[str, str | None]:
    """The columns that Spark or Hive leaves out of a file, and writes as the folders around it: "date=2024-05-13"."""
    folders = takewhile(bool, map(PARTITION.fullmatch, reversed(file.absolute().parent.parts)))
    columns = [(each[1], each[2]) for each in folders if each]
    return {unquote(name): None if value == NULL_PARTITION else unquote(value) for name, value in reversed(columns)}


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
