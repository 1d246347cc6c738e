"""The records of tables and JSON, and their values as strict JSON can hold them."""

import json
import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from functools import partial
from typing import Any

from eventlight.errors import EventlightError

Record = dict[str, Any]
# Each comes with its place. A bad one comes as its error, and what stops the whole file is raised.
Records = Iterator[tuple[str, Record | EventlightError]]
_dumps = partial(json.dumps, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def attempt(parse: Callable[..., Record], *raw: Any) -> Record | EventlightError:
    try:
        return parse(*raw)
    except EventlightError as error:
        return error


def json_value(value: Any) -> Any:
    """NaN and the infinities become None, dates ISO 8601, and anything else that JSON lacks becomes text."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Decimal):
        is_whole = value.is_finite() and value.as_tuple().exponent == 0
        return int(value) if is_whole else json_value(float(value))
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {str(key): json_value(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(json_value, value))
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if hasattr(value, "tolist"):
        return json_value(value.tolist())
    return value.isoformat() if hasattr(value, "isoformat") else str(value)


def strict_json(value: Any) -> str:
    # Nearly every value is JSON as it is, and walking through it takes longer than writing it.
    with suppress(TypeError, ValueError):
        return _dumps(value)
    return _dumps(json_value(value))
