"""The records of JSON and JSON Lines."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from eventlight.errors import EventlightError, located
from eventlight.limits import TOO_DEEP, check_nesting
from eventlight.reading.lines import read_lines

__all__: list[str] = []


def json_object(line: str) -> dict[str, Any]:
    way_out = "Each line must be one whole JSON object. For another kind of file, change --format."
    try:
        record = json.loads(line)
    except RecursionError:
        raise EventlightError(TOO_DEEP) from None
    except ValueError as error:
        cause = (
            f"{error.msg.removesuffix(' at')}, column {error.colno}"
            if isinstance(error, json.JSONDecodeError)
            else error
        )
        raise EventlightError(f"not valid JSON ({cause}).\n{way_out}") from None
    if not isinstance(record, dict):
        raise EventlightError(f"not a JSON object.\n{way_out}")
    check_nesting(record)
    return record


def read_json_lines(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """The numbered objects of a JSON Lines file."""
    for number, line in read_lines(path):
        with located(f"{path}, line {number}"):
            record = json_object(line)
        yield number, record


def check_characters(record: dict[str, Any]) -> None:
    """Refuse what JSON can escape but UTF-8 cannot hold."""
    try:
        json.dumps(record, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise EventlightError(r"a string holds half a character (a lone \ud800-\udfff). Remove it.") from None
