"""The records of JSON and JSON Lines, one at a time."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import numpy as np

from eventlight.errors import EventlightError
from eventlight.limits import DEEPEST_NESTING, LONGEST_LINE, TOO_DEEP, check_nesting
from eventlight.reading.kinds import HEAD
from eventlight.reading.lines import check_text, filled_lines, opened
from eventlight.reading.values import Record, Records, attempt

CHUNK = 1 << 20
QUOTE, COMMA, ARRAY = b'",['
# How each byte changes the depth of nesting, and whether it can matter to where a value ends.
STEPS = np.array([(byte in b"[{") - (byte in b"]}") for byte in range(256)], np.int8)
IS_MARK = np.array([byte in b'"[]{},' for byte in range(256)])

A_LINE_EACH = "Each line must be one whole JSON object. For another kind of file, change --format."
AN_OBJECT_EACH = 'Check that the file is whole, and holds objects such as {"text": "A storm hit."}.'


def json_object(text: str, way_out: str = A_LINE_EACH) -> dict[str, Any]:
    try:
        record = json.loads(text)
    except RecursionError:
        raise EventlightError(TOO_DEEP) from None
    except json.JSONDecodeError as error:
        line = f"its line {error.lineno}, " * (error.lineno > 1)
        cause = f"{error.msg.removesuffix(' at')}, {line}column {error.colno}"
        raise EventlightError(f"not valid JSON ({cause}).\n{way_out}") from None
    except ValueError as error:
        raise EventlightError(f"not valid JSON ({error}).\n{way_out}") from None
    check_nesting(record)
    if not isinstance(record, dict):
        raise EventlightError(f"not a JSON object.\n{way_out}")
    return record


def check_characters(record: dict[str, Any]) -> None:
    """Refuse what JSON can escape but UTF-8 cannot hold."""
    try:
        json.dumps(record, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise EventlightError(r"a string holds half a character (a lone \ud800-\udfff). Remove it.") from None


def json_records(path: Path, a_line_each: bool) -> Records:
    """The items of an array, or objects that follow each other. `a_line_each` is what the file's name promises."""
    with opened(path) as stream:
        if stream.peek(HEAD).startswith(BOM_UTF8):
            stream.read(len(BOM_UTF8))
        if a_line_each and has_a_line_each(stream.peek(HEAD)):
            yield from (
                (f"line {number}", attempt(json_record, line, A_LINE_EACH)) for number, line in filled_lines(stream)
            )
            return
        for number, value in enumerate(filter(None, map(bytes.strip, _values(stream))), start=1):
            yield f"item {number}", attempt(json_record, value.decode(errors="surrogateescape"), AN_OBJECT_EACH)


def has_a_line_each(head: bytes) -> bool:
    """As opposed to an array, or an object that is spread over lines."""
    return not re.match(rb"\s*(\[|\{\s*\n)", head)


def json_record(text: str, way_out: str) -> Record:
    record = json_object(check_text(text), way_out)
    if re.search(r"\\u[dD][89a-fA-F]", text):
        check_characters(record)
    return record


def _values(stream: IO[bytes]) -> Iterator[bytes]:
    """The bytes of each object, or of each item of an array. So a value's size is known before it is parsed."""
    held, in_array = bytearray(), False
    for piece, mark, depth in _pieces(stream):
        held += piece
        if len(held) > LONGEST_LINE:
            raise EventlightError(f"one of its objects has over {LONGEST_LINE:,} bytes. Write a document a line.")
        if depth == 1 and mark == b"[":
            in_array = True
            yield bytes(held[:-1])
        elif in_array and (mark == b"," or (mark == b"]" and not depth)):
            in_array = mark == b","
            yield bytes(held[:-1])
        elif mark and not depth:
            in_array = False
            yield bytes(held)
        else:
            continue
        held.clear()
    yield bytes(held)
    if in_array:
        raise EventlightError("its array is not closed. Check that the file is whole.")


def _pieces(stream: IO[bytes]) -> Iterator[tuple[bytes, bytes, int]]:
    """The file, cut after each bracket and item of its outermost level. Each piece has its mark and the depth then."""
    depth = quotes = opener = 0
    escape = b""
    while chunk := stream.read(CHUNK):
        # An escape is blanked by as many bytes. One that a chunk's end cuts goes on in the next.
        plain = (escape + chunk).replace(b"\\\\", b"  ").replace(b'\\"', b"  ")[len(escape) :]
        escape = b"\\" * plain.endswith(b"\\")
        codes = np.frombuffer(plain, np.uint8)
        places = np.flatnonzero(IS_MARK[codes])
        marks = codes[places]
        is_outside = (quotes + np.cumsum(marks == QUOTE)) % 2 == 0
        steps = STEPS[marks] * is_outside
        depths = depth + np.cumsum(steps)
        opens = (depths == 1) & (steps > 0)
        # For each mark, the bracket that opened its outermost value. Only an array is cut at its commas.
        openers = np.append(opener, marks[opens])
        parts_items = (depths == 1) & is_outside & (marks == COMMA) & (openers[np.cumsum(opens)] == ARRAY)
        is_cut, opener = opens | parts_items | ((depths == 0) & (steps < 0)), openers[-1]
        start = 0
        for place, level in zip(places[is_cut].tolist(), depths[is_cut].tolist(), strict=True):
            yield chunk[start : place + 1], chunk[place : place + 1], level
            start = place + 1
        depth, quotes = depth + int(steps.sum()), quotes + plain.count(b'"')
        if depth > DEEPEST_NESTING + 1:
            raise EventlightError(TOO_DEEP)
        yield chunk[start:], b"", depth
