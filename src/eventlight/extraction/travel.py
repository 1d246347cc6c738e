"""Pipelines that have come to this process in a pickle. Ray and Spark unpickle one for every task."""

import threading
from collections.abc import Hashable, Mapping
from typing import Any, TypeVar

Kind = TypeVar("Kind")
# A long-lived worker serves many jobs, and each pipeline holds its weights.
MOST_KEPT = 4

_kept: dict[tuple[type, Hashable], Any] = {}
_lock = threading.Lock()


def arrive(kind: type[Kind], key: Hashable, state: Mapping[str, Any]) -> Kind:
    """The same object for the same key, so that what it has loaded stays loaded."""
    with _lock:
        if (pipeline := _kept.pop((kind, key), None)) is None:
            vars(pipeline := object.__new__(kind)).update(state)
        _kept[kind, key] = pipeline
        if len(_kept) > MOST_KEPT:
            del _kept[next(iter(_kept))]
        return pipeline
