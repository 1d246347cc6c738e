"""The types that `add-type` gives the ready model. Each is a schema of one type, stored with its examples fitted."""

import base64
import warnings
from collections.abc import Mapping, Sequence

from safetensors import SafetensorError
from safetensors.torch import load, save

from eventlight.document import UNTYPED, Document, Event, changed
from eventlight.errors import EventlightError, first_line
from eventlight.extraction.schema_readers import load_reader
from eventlight.models.schema.reader import SchemaReader
from eventlight.ready import schema_folder
from eventlight.schema import EventType, Schema
from eventlight.schema.scores import overlap
from eventlight.storage.exported import model_digest


def stored_type(kind: EventType) -> dict[str, str]:
    """What a model's labels keep of a type. Its examples are there as vectors, not as text."""
    fitted = load_reader(Schema((kind,))).fitted() if kind.examples else None
    stored = {"description": kind.description}
    return stored | (
        {"reader": model_digest(schema_folder()), "fitted": base64.b64encode(save(fitted)).decode()} if fitted else {}
    )


def type_reader(name: str, stored: Mapping[str, str], device: str, precision: str | None) -> SchemaReader:
    fitted = None
    if stored.get("reader") == model_digest(schema_folder()):
        try:
            fitted = load(base64.b64decode(stored["fitted"]))
        except (KeyError, ValueError, SafetensorError) as error:
            raise EventlightError(
                f'the model\'s type "{name}" is damaged ({first_line(error)}). Add it again.'
            ) from None
    elif "fitted" in stored:
        warnings.warn(
            f'The examples of "{name}" were fitted to another schema model, so only its name and description count. '
            "Run add-type again.",
            stacklevel=1,
        )
    return load_reader(Schema((EventType(name, stored.get("description", "")),)), None, device, precision, fitted)


def with_described_types(
    given: Sequence[Document], predicted: Sequence[Document], readers: Sequence[SchemaReader]
) -> list[Document]:
    """Each predicted event gets the likeliest type that a reader finds at its trigger. One that came typed stays so."""
    found = [reader.find(predicted) for reader in readers]
    retyped = []
    for before, document, *read in zip(given, predicted, *found, strict=True):
        typed = {(each.trigger, each.type) for each in before.events or () if each.type != UNTYPED}
        rivals = [each for own in read for each in own.events or ()]
        events = (
            each if (each.trigger, each.type) in typed else _retyped(each, rivals) for each in document.events or ()
        )
        retyped.append(changed(document, events=tuple(events)) if rivals else document)
    return retyped


def _retyped(event: Event, rivals: Sequence[Event]) -> Event:
    there = [each for each in rivals if overlap(each.trigger, event.trigger)]
    return changed(event, type=max(there, key=lambda each: each.score or 0).type) if there else event
