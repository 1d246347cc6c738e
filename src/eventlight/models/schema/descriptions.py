"""Types and roles as the texts that the encoder reads."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from eventlight.document import Document
from eventlight.encoding.cache import Row
from eventlight.encoding.subwords import Subwords
from eventlight.schema import PLACE, TIME, EventType, Role
from eventlight.schema.event_types import name_words
from eventlight.tasks.words import encode_words

# The key of `Document.meta` under which a training document defines its own types.
DEFINED = "defined_types"


class Description(NamedTuple):
    """Its vector is the mean of the states of `text`, which the encoder reads after `context`."""

    text: str
    context: str = ""

    def encoded(self, subwords: Subwords) -> Row:
        """As a sentence of one long word. The stop leaves it a subword, whatever the tokenizer makes of the rest."""
        whole = f"{self.context}{self.text}."
        row = encode_words(subwords, Document("", whole), (0, len(whole)), words=[(len(self.context), len(whole))])
        assert row is not None
        return row


def of_type(kind: EventType) -> Description:
    return Description(_defined(name_words(kind.name), kind.description))


def of_role(kind: EventType, role: Role) -> Description:
    if role in (TIME, PLACE):
        return Description(_defined(role.name.lower(), role.description))
    name = name_words(role.name) + f" ({role.type})" * (role.type != "text")
    return Description(_defined(name, role.description), f"{name_words(kind.name)}, ")


def _defined(name: str, description: str) -> str:
    return f"{name}: {description.rstrip('.')}" if description else name


def definitions(kinds: Iterable[EventType]) -> dict[str, Any]:
    """The types as JSON values, without their examples."""
    return {
        kind.name: {
            "description": kind.description,
            "roles": {role.name: {"description": role.description, "type": role.type} for role in kind.roles},
        }
        for kind in kinds
    }


def defined_types(given: Mapping[str, Any]) -> tuple[EventType, ...]:
    """The reverse of `definitions`."""
    return tuple(
        EventType(name, body["description"], tuple(Role(role, **about) for role, about in body["roles"].items()))
        for name, body in given.items()
    )
