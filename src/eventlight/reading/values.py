"""The values of tables and lenient JSON, as strict JSON can hold them."""

import json
import math
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

__all__: list[str] = []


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
    return json.dumps(json_value(value), ensure_ascii=False, allow_nan=False)
