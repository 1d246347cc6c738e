"""Documents from what a Python caller gives: strings, dicts, Documents or a DataFrame."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from eventlight.document import Document
from eventlight.errors import EventlightError, located
from eventlight.reading.documents import Placed
from eventlight.reading.rows import Context, Fields


def read_objects(inputs: Iterable[Any], fields: Fields) -> Iterator[Placed]:
    """Where an input has no id, that is its place among them, or its label in a DataFrame's index."""
    if "pandas" in sys.modules and isinstance(inputs, sys.modules["pandas"].DataFrame):
        for label, row in fields.rows(inputs):
            is_numbered = "id" not in row.as_written and not isinstance(label, str)
            yield Placed(f"the DataFrame, row {label}", row.document, made_id=is_numbered)
        return
    for number, given in enumerate(inputs):
        place = f"input {number}"
        if isinstance(given, Mapping):
            with located(place):
                Fields(fields.text).check(list(map(str, given)))
                row = fields.row(given, str(number), Context(layers=True))
            yield Placed(place, row.document, made_id="id" not in row.as_written)
        elif isinstance(given, str):
            yield Placed(place, Document(str(number), given), made_id=True)
        elif isinstance(given, Document):
            yield Placed(place, given)
        else:
            raise EventlightError(f"{place} is a {type(given).__name__}. Give strings, dicts or Documents.")
