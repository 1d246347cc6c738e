"""Types and roles as the texts that the encoder reads."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from eventlight.encoding.subwords import Subwords
from eventlight.models.schema.inputs import Pieces
from eventlight.schema import PLACE, TIME, EventType, Role
from eventlight.schema.event_types import name_words

# The key of `Document.meta` under which a training document defines its own types.
DEFINED = "defined_types"


def described(subwords: Subwords, kind: EventType, roles: Sequence[Role] = ()) -> Pieces:
    """The type as one word, and each of these roles as another. A stop leaves each a subword, whatever its name."""
    texts = [f"{_defined(name_words(kind.name), kind.description)}.", *(f" {_of_role(role)};" for role in roles)]
    ids = [subwords.tokenizer.encode(subwords.rules.read(text).text, add_special_tokens=False).ids for text in texts]
    return Pieces(np.concatenate(ids), np.array(list(map(len, ids))))


def _of_role(role: Role) -> str:
    if role in (TIME, PLACE):
        return role.name.lower()
    return _defined(name_words(role.name) + f" ({role.type})" * (role.type != "text"), role.description)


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
