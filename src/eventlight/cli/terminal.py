"""Printing. Users' text stays text: no markup is read in it, and control characters are shown, not obeyed."""

import json
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def _shown(value: object) -> str:
    return CONTROL.sub(lambda match: ascii(match[0])[1:-1], str(value))


def one_line(text: str) -> str:
    return _shown(" ".join(text.split()))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def tell(message: object) -> None:
    """Errors, warnings and progress."""
    print(_shown(message), file=sys.stderr, flush=True)


def show(line: object = "") -> None:
    """Results."""
    print(_shown(line))


def show_json(value: Any) -> None:
    print(json.dumps(value))


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]], labels: int = 1) -> None:
    """A table whose first `labels` columns are text and whose others are figures."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, title in enumerate(header):
        table.add_column(Text(_shown(title)), justify="left" if index < labels else "right", overflow="fold")
    for row in rows:
        table.add_row(*(Text(f"{cell:,}" if isinstance(cell, int) else _shown(cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else 200).print(table)


def show_protocol(protocol: Mapping[str, Any]) -> None:
    show("\nProtocol")
    for name, value in protocol.items():
        if isinstance(value, Mapping):
            value = [f"{key} {item}" for key, item in value.items()]
        show(f"  {name}: {', '.join(map(str, value)) if isinstance(value, list) else value}")
