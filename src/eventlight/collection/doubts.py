"""Which of a row's cells are guesses, such as a town that is only the article's."""

import json
from collections.abc import Mapping
from datetime import date
from sqlite3 import Connection
from typing import Any

from eventlight.collection.cells import agrees
from eventlight.collection.columns import DOUBTFUL, PLACE, WHEN
from eventlight.event_words import SURE

IN_DOUBT = """
    select "column", kind, value, max(claims.score) from reports cross join claims on report = reports.id
    where event = :event and "column" in (
        select "column" from reports cross join claims on report = reports.id
        where event = :event and claims.score < :sure
    ) group by 1, 2, 3
"""


def with_doubts(db: Connection, row: dict[str, Any]) -> dict[str, Any]:
    """The most exact words behind a cell decide, since a sure "in France" does not vouch for Lyon."""
    corrected = {WHEN if name == "when_start" else name for name in row["corrected"]}
    best: dict[str, tuple[int, float]] = {}
    for column, kind, written, score in db.execute(IN_DOUBT, {"event": row["id"], "sure": SURE}):
        if column not in corrected and agrees(column, kind, value := json.loads(written), row):
            own = _exactness(column, kind, value, row), score
            best[column] = max(best.get(column, own), own)
    return row | {DOUBTFUL: sorted(name for name, (_, score) in best.items() if score < SURE)}


def _exactness(column: str, kind: str, value: Any, row: Mapping[str, Any]) -> int:
    if kind == "date":
        return (date.fromisoformat(value["start"]) - date.fromisoformat(value["end"])).days
    return column == PLACE and value["name"] == row[PLACE]
