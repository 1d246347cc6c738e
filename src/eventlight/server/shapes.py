"""The bodies and parameters of requests, and the answers. The OpenAPI docs are made from them."""

from collections import Counter
from dataclasses import fields
from typing import Annotated, Any, Literal

from fastapi import HTTPException
from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema

from eventlight.collection import Query
from eventlight.errors import EventlightError, unknown
from eventlight.reading.documents import Placed
from eventlight.reading.objects import read_records
from eventlight.reading.rows import Fields
from eventlight.schema import Schema
from eventlight.schema.definition import STARTERS, starter_names

MOST_DOCUMENTS, MOST_ROWS = 1000, 1000
EXAMPLE: Any = {"id": "a1", "date": "2024-05-13", "text": "A bus crashed in Peru on Sunday, killing two people."}
# Only for the docs. The reader of files checks a document, so that both take the same ones.
DOCUMENT = {
    "type": "object",
    "description": "As a line of JSONL. Other keys come back in `meta`.",
    "required": ["text"],
    "properties": {
        "text": {"type": "string"},
        "id": {"type": ["string", "number"], "description": "Without one, it is made from the text and the date."},
        "date": {"type": "string", "description": 'When it was published, which gives "Sunday" its day.'},
    },
}
Offset = Annotated[int, Field(ge=0)]
Limit = Annotated[int, Field(ge=0, le=MOST_ROWS)]


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Documents(Shape):
    model_config = ConfigDict(json_schema_extra={"examples": [{"documents": [EXAMPLE]}]})

    documents: list[Annotated[Any, WithJsonSchema(DOCUMENT)]] = Field(description=f"At most {MOST_DOCUMENTS:,}.")
    event_schema: Annotated[Any, WithJsonSchema({"type": ["object", "string", "null"]})] = Field(
        None, alias="schema", description=f"What a schema's file would hold, or one of: {', '.join(starter_names())}."
    )

    def read(self) -> list[Placed]:
        if len(self.documents) > MOST_DOCUMENTS:
            raise HTTPException(413, f"a request has at most {MOST_DOCUMENTS:,} documents. Send them in several.")
        for number, record in enumerate(self.documents):
            if not isinstance(record, dict):
                raise EventlightError(f'documents[{number}] is not an object such as {{"text": "A storm hit."}}.')
        items = read_records(self.documents, Fields(), "documents[{}]", layers=True)
        for name, count in Counter(item.document.id for item in items if item.document).most_common(1):
            if count > 1:
                raise EventlightError(f'{count} documents have the id "{name}". Give each its own.')
        return items

    def read_schema(self) -> Schema | None:
        """A string is looked up among the shipped names, and never among the files."""
        if not isinstance(given := self.event_schema, str):
            return None if given is None else Schema.from_dict(given)
        if (name := given.strip().casefold().replace("_", "-").replace(" ", "-")) not in starter_names():
            raise EventlightError(f"{unknown('schema', given[:80], starter_names())} Send your own as an object.")
        return Schema.read(STARTERS / f"{name}.yaml")


class Filters(Shape):
    search: str | None = Field(None, description="Whole words, and phrases in double quotes.")
    types: list[str] = Field([], description="Any of these.")
    since: str | None = Field(None, description="The first day, month (2024-05) or year.")
    until: str | None = Field(None, description="The last.")
    undated: bool = Field(False, description="Only events without a day.")
    place: str | None = Field(None, description="Words of the place's or the country's name.")
    point: str | None = Field(None, description="A row's own latitude and longitude, as in 45.75,4.85.")
    entity: str | None = Field(None, description="Words of a name in any role.")
    exact: bool = Field(False, description="Whether `place` and `entity` are whole names.")
    min_score: float = Field(0.0, description="From 0 to 1.")
    min_sources: int = Field(1, le=10**9)
    sort: str = Field("sources", description="sources, date, score, or any other column.")
    ascending: bool = False

    def query(self) -> Query:
        return Query(**{each.name: getattr(self, each.name) for each in fields(Query)})


class Paging(Filters):
    offset: Offset = 0
    limit: Limit = 50


class Names(Paging):
    name: str | None = Field(None, description="Words of the entity's own name.")


class Counting(Filters):
    by: str = Field("month", description="month, day, type or country.")


class Download(Filters):
    format: Literal["csv", "tsv", "jsonl", "json", "parquet", "geojson"] = "csv"
    table: Literal["events", "evidence"] = "events"


class Merge(Shape):
    events: list[int] = Field(max_length=MOST_ROWS, description="Their ids. The first takes in the others.")


class Split(Shape):
    documents: list[str] = Field([], max_length=MOST_ROWS, description="Ids of documents.")
    reports: list[int] = Field([], max_length=MOST_ROWS, description="Ids of single reports.")


class Correction(Shape):
    model_config = ConfigDict(json_schema_extra={"examples": [{"cells": {"when": "2024-05-13", "place": "Lyon"}}]})

    cells: dict[str, Any] = Field(min_length=1, description="A value for each column. null empties the cell.")


class Restoring(Shape):
    columns: list[str] = Field([], max_length=MOST_ROWS, description="With none, all.")


class Extracted(BaseModel):
    documents: list[dict[str, Any]] = Field(description="In the request's order, each as a line of `extract`'s JSONL.")
    warnings: list[str] = Field([], description="Only where there are any, such as for a date that was not read.")


class Stored(BaseModel):
    added: int
    replaced: int
    known: int = Field(description="How many were there already.")
    ids: list[str] = Field(description="Each document's id in the collection.")
    warnings: list[str]


class EventId(BaseModel):
    id: int


class Refusal(BaseModel):
    detail: str = Field(description="The cause, and the way out.")
