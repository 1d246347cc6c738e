"""A row of a table, or a JSON object, as a document."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from eventlight.document import Document
from eventlight.errors import EventlightError, located
from eventlight.reading.dates import iso_date
from eventlight.reading.records import from_record, wrong
from eventlight.reading.values import json_value

__all__: list[str] = []

MOST_LISTED = 30


@dataclass(frozen=True)
class Row:
    document: Document
    # Its id and date, which reading gives one spelling and the output gives back.
    as_written: dict[str, Any] = field(default_factory=dict)
    has_unread_date: bool = False


@dataclass(frozen=True)
class Fields:
    """The names of the columns, in any letter case. Unless they are named, "id" and "date" may be absent."""

    text: str = "text"
    id: str | None = None
    date: str | None = None

    def check(self, columns: Collection[str], flag: str = "--") -> None:
        for ours, name in vars(self).items():
            if name is not None and _spelling(name, columns) is None:
                listed = ", ".join(list(columns)[:MOST_LISTED]) + ", ..." * (len(columns) > MOST_LISTED)
                raise EventlightError(
                    f'there is no field "{name}". The fields are: {listed or "none"}. '
                    f"Name the one with the {ours} in {flag}{ours}_field."
                )

    def used(self, columns: Collection[str]) -> list[str]:
        """Those that hold the text, the id and the date."""
        self.check(columns, flag="")
        return [found for ours, name in vars(self).items() if (found := _spelling(name or ours, columns))]

    def row(self, values: Mapping[str, Any], default_id: str, layers: bool = False) -> Row:
        """Other columns go to `meta`, and so does a date that cannot be read.

        With `layers`, those that are named as a document's layers are read as such.
        """
        rest = json_value(values)
        if _spelling(self.text, rest) is None:
            Fields(self.text).check(rest)
        keys = {ours: _spelling(name or ours, rest) for ours, name in vars(self).items()}
        text, name, written = (rest.get(key) for key in keys.values())
        if not isinstance(text, str | None):
            raise wrong(self.text, "a string", text)
        # pandas makes floats of a column of whole numbers that has a gap.
        if isinstance(name, float):
            name = int(name) if name.is_integer() else str(name)
        if isinstance(name, bool | list | dict):
            raise wrong(self.id or "id", "a string or a number", name)
        spelt = {} if _is_blank(name) else {"id": name}
        if date := _date(written):
            spelt["date"] = written
        unread = not date and not _is_blank(written)
        taken = (keys["text"], keys["id"], None if unread else keys["date"])
        rest = {key: value for key, value in rest.items() if key not in taken}
        own: dict[str, Any] = {"id": str(spelt.get("id", default_id)).strip(), "text": text or "", "date": date}
        if not layers:
            return Row(Document(**own, meta=rest), spelt, unread)
        foreign = [*own, *(["tags"] if rest.get("tags") and not rest.get("tokens") else [])]
        moved = {key: rest.pop(key) for key in list(rest) if key.strip().lower() in foreign}
        document = from_record(rest | own)
        return Row(replace(document, meta={**moved, **document.meta}) if moved else document, spelt, unread)

    def documents(self, frame: Any) -> Iterator[Document]:
        """A pandas DataFrame's rows. One without an id gets its label in the index."""
        names = list(map(str, frame.columns))
        with located("the DataFrame"):
            self.check(names, flag="")
        cells = frame.astype(object).where(frame.notna(), None)
        for label, *values in cells.itertuples(name=None):
            with located(f"the DataFrame, row {label}"):
                row = self.row(dict(zip(names, values, strict=True)), str(label))
            yield row.document


def _spelling(name: str, columns: Collection[str]) -> str | None:
    if name in columns:
        return name
    return next((each for each in columns if each.strip().casefold() == name.strip().casefold()), None)


def _is_blank(value: object) -> bool:
    return value is None or not str(value).strip()


def _date(written: object) -> str | None:
    try:
        return iso_date(str(written)) if isinstance(written, str | int) and not _is_blank(written) else None
    except EventlightError:
        return None
