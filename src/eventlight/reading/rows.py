"""A row of a table, or a JSON object, as a document."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from eventlight.document import Document
from eventlight.errors import EventlightError, located
from eventlight.limits import check_nesting
from eventlight.reading.dates import date_or_none, has_either_order, is_day_first
from eventlight.reading.layers import SHAPES, sort_keys
from eventlight.reading.markup import without_markup
from eventlight.reading.nested import field_names, keys_to, spelling, take, value_of
from eventlight.reading.records import from_record, wrong
from eventlight.reading.values import Record, json_value

MOST_LISTED = 30
NOT_FOREIGN = {"tags", "meta", "made_by"}

# What the user should hear of, each as the end of "3 documents ...".
UNREAD_DATE = "had a date that is ambiguous, lacks its century or is no date. It is in meta. Write dates as YYYY-MM-DD"
NO_TEXT = "had no text"
MARKUP = "had markup in the text, which was taken out. Offsets count the text that is written"
FOREIGN = 'had another tool\'s "{}", which is in meta. If this is an annotated corpus, give its --format'


@dataclass(frozen=True)
class Row:
    document: Document
    # Its id and date, which reading gives one spelling and the output gives back.
    as_written: dict[str, Any] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Context:
    """What a row's meaning depends on, besides its own values."""

    # Whether keys that are named and shaped as a document's layers are read as such.
    layers: bool = False
    # Whether the rows are read for their annotations.
    is_annotated: bool = False
    strips_markup: bool = False
    # The order of day and month in the date's column. Finding it takes a pass over the file, so it is asked for late.
    day_first: Callable[[], bool | None] = lambda: None
    dropped: Counter[str] | None = None


@dataclass(frozen=True)
class Fields:
    """The names of the columns, in any letter case. Unless they are named, "id" and "date" may be absent.

    A name with dots, such as "fields.body", reaches into nested objects.
    """

    text: str = "text"
    id: str | None = None
    date: str | None = None

    def check(self, columns: Collection[str]) -> None:
        """That the named columns are there, whatever they hold."""
        for ours, name in vars(self).items():
            if name is not None and not _column(name, columns):
                raise _missing(ours, name, columns, flag="")

    def check_records(self, records: Sequence[Record]) -> None:
        """That each named field is in one of the records."""
        for ours, name in vars(self).items():
            if name is not None and records and not any(keys_to(name, record) for record in records):
                raise _missing(ours, name, dict.fromkeys(each for one in records for each in field_names(one)), "--")

    def used(self, columns: Collection[str]) -> list[str]:
        """Those that hold the text, the id and the date."""
        self.check(columns)
        return [found for ours, name in vars(self).items() if (found := _column(name or ours, columns))]

    def inside(self, name: str) -> "Fields":
        """For the items of the list `name`, where "articles.body" is "body"."""
        cut = len(name) + 1
        named = {ours: each for ours, each in vars(self).items() if each and each[:cut].lower() == f"{name.lower()}."}
        return replace(self, **{ours: each[cut:] for ours, each in named.items()})

    def written_date(self, record: Record) -> Any:
        return value_of(self.date or "date", record)

    def row(self, values: Mapping[str, Any], default_id: str, context: Context) -> Row:
        """Other columns go to `meta`, and so does a date that cannot be read."""
        rest = json_value(values)
        Fields(self.text).check_records([rest])
        written, name = self.written_date(rest), value_of(self.id or "id", rest)
        if not isinstance(text := take(keys_to(self.text, rest), rest), str | None):
            raise wrong(self.text, "a string", text)
        take(keys_to(self.id or "id", rest), rest)
        # pandas makes floats of a column of whole numbers that has a gap.
        if isinstance(name, float):
            name = int(name) if name.is_integer() else str(name)
        if isinstance(name, bool | list | dict):
            raise wrong(self.id or "id", "a string or a number", name)
        spelt, notes = {} if _is_blank(name) else {"id": name}, []
        if (date := _date(written, context)) or _is_blank(written):
            take(keys_to(self.date or "date", rest), rest)
        else:
            notes.append(UNREAD_DATE)
        # In an output, the rest of its column may no longer be there to say which number is the day.
        if date and not has_either_order(written) and not isinstance(written, float):
            spelt["date"] = written
        layers, meta = sort_keys(rest, context.is_annotated) if context.layers else ({}, rest)
        if context.layers and context.is_annotated:
            notes += [FOREIGN.format(key) for key in meta if key.lower() in SHAPES.keys() - NOT_FOREIGN]
        own = {"id": str(spelt.get("id", default_id)).strip(), "text": text or "", "date": date}
        document = from_record(layers | own, context.dropped)
        if context.strips_markup and not _has_offsets(document) and (seen := without_markup(document.text)) is not None:
            document = replace(document, text=seen)
            notes.append(MARKUP)
        document = replace(document, meta={**meta, **document.meta}) if meta else document
        # What moves into `meta` lies one level deeper than it did, and the output must be readable.
        check_nesting({"meta": document.meta, "events": [{"meta": each.meta} for each in document.events or ()]})
        return Row(document, spelt, (*notes, *[NO_TEXT] * (not document.text.strip())))

    def rows(self, frame: Any) -> Iterator[tuple[Any, Row]]:
        """A pandas DataFrame's rows, each with its label in the index. That is the id of one that has none."""
        day_first = cache(lambda: is_day_first(map(self.written_date, self.records(frame))))
        context = Context(strips_markup=True, day_first=day_first)
        for record, label in zip(self.records(frame), frame.index, strict=True):
            with located(f"the DataFrame, row {label}"):
                row = self.row(record, str(label), context)
            yield label, row

    def records(self, frame: Any) -> Iterator[Record]:
        """A pandas DataFrame's rows, with None for what is missing."""
        names = list(map(str, frame.columns))
        with located("the DataFrame"):
            self.check(names)
        cells = frame.astype(object).where(frame.notna(), None)
        return (dict(zip(names, values, strict=True)) for values in cells.itertuples(index=False, name=None))


def _column(name: str, columns: Collection[str]) -> str | None:
    return spelling(name, columns) or spelling(name.partition(".")[0], columns)


def _missing(ours: str, name: str, columns: Collection[str], flag: str) -> EventlightError:
    listed = ", ".join(column[:80] for column in list(columns)[:MOST_LISTED]) + ", ..." * (len(columns) > MOST_LISTED)
    return EventlightError(
        f'there is no field "{name}". The fields are: {listed or "none"}. '
        f"Name the one with the {ours} in {flag}{ours}_field."
    )


def _has_offsets(document: Document) -> bool:
    layers = (document.sentences, document.tokens, document.entities, document.events, document.annotated.spans)
    return any(layers) or not document.meta.keys().isdisjoint(("breaks", "entity_chains"))


def _is_blank(value: object) -> bool:
    return value is None or not str(value).strip()


def _date(written: object, context: Context) -> str | None:
    if not isinstance(written, str | int | float) or _is_blank(written):
        return None
    text = str(written).removesuffix(".0") if isinstance(written, float) else str(written)
    if (date := date_or_none(text)) or not has_either_order(written):
        return date
    return date_or_none(text, context.day_first())
