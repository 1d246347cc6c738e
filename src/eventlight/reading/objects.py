"""Documents from what a program gives: strings, dicts, Documents, a DataFrame, or one batch of a file's records."""

import hashlib
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from eventlight.document import Document, changed
from eventlight.errors import EventlightError, located
from eventlight.reading.dates import is_day_first
from eventlight.reading.documents import Placed, placed_record
from eventlight.reading.rows import Context, Fields
from eventlight.reading.values import Record


def read_objects(inputs: Iterable[Any], fields: Fields) -> Iterator[Placed]:
    """Where an input has no id, that is made from its text, or is its label in a DataFrame's index."""
    if "pandas" in sys.modules and isinstance(inputs, sys.modules["pandas"].DataFrame):
        for label, row in fields.rows(inputs):
            is_numbered = "id" not in row.as_written and not isinstance(label, str)
            yield Placed(f"the DataFrame, row {label}", row.document, made_id=is_numbered)
    else:
        yield from _named(_placed(f"input {number}", given, fields) for number, given in enumerate(inputs))


def read_records(records: Sequence[Record], fields: Fields, place: str, layers: bool) -> list[Placed]:
    """As `extract` reads the rows of a table or, with `layers`, of JSON. `place` has {} for a record's number."""
    day_first = cache(lambda: is_day_first(map(fields.written_date, records)))
    context = Context(layers, strips_markup=True, day_first=day_first)
    items = [placed_record(place.format(number), each, "-", fields, context) for number, each in enumerate(records)]
    if bad := next((item for item in items if item.error), None):
        raise EventlightError(f"{bad.place}: {bad.error}")
    return list(_named(items))


def _placed(place: str, given: Any, fields: Fields) -> Placed:
    if isinstance(given, Mapping):
        with located(place):
            Fields(fields.text).check(list(map(str, given)))
            row = fields.row(given, "-", Context(layers=True))
        return Placed(place, row.document, made_id="id" not in row.as_written)
    if isinstance(given, str):
        return Placed(place, Document("-", given), made_id=True)
    if isinstance(given, Document):
        return Placed(place, given)
    raise EventlightError(f"{place} is a {type(given).__name__}. Give strings, dicts or Documents.")


def _named(items: Iterable[Placed]) -> Iterator[Placed]:
    """A made id depends on the text and the date, so it is the same in any call on any machine. Repeats are counted."""
    seen = Counter[str]()
    for item in items:
        if item.made_id and (document := item.document):
            name = hashlib.sha256(json.dumps([document.text, document.date]).encode()).hexdigest()[:16]
            seen[name] += 1
            item = replace(item, document=changed(document, id=f"{name}-{seen[name]}" if seen[name] > 1 else name))
        yield item
