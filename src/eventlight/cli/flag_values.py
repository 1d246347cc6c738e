"""How the text after a flag becomes its value."""

from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

MANY: dict[str, Any] = {"action": "append", "default": []}


def as_delimiter(written: str) -> str:
    character = "\t" if written.lower() in ("\\t", "tab") else written
    if len(character) != 1 or character in '" \r\n':
        raise ArgumentTypeError(f'"{written}" cannot separate cells. Give one character, such as ";", or "tab"')
    return character


def as_path(written: str) -> Path:
    return Path(written).expanduser()


def as_threshold(written: str) -> tuple[str, float]:
    name, _, value = written.partition("=")
    try:
        return name.strip().lower(), float(value)
    except ValueError:
        raise ArgumentTypeError(f'"{written}" is not NAME=P, as in causal=0.7') from None


def as_numbers(written: str) -> list[int]:
    """`1`, `1,2` or `[1,2]`."""
    return [int(number) for number in written.strip("[], ").split(",")]
