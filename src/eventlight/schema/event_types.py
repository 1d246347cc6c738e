"""One type of a schema, and its roles."""

import re
from dataclasses import dataclass
from typing import Any

from eventlight.schema.examples import Example

ROLE_TYPES = ("text", "number", "money", "date", "place")
NAME_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W_][^\W_A-Z]*")


def name_words(name: str) -> str:
    """A name such as "ProductRecall" or "jobs_lost" as words in lower case."""
    return " ".join(NAME_WORD.findall(name)).lower() or name


@dataclass(frozen=True)
class Role:
    """`type` is one of `ROLE_TYPES`. Unless it is text, the role's arguments get a `value`."""

    name: str
    description: str = ""
    type: str = "text"


TIME, PLACE = Role("Time", "when it happens", "date"), Role("Place", "where it happens", "place")


@dataclass(frozen=True)
class EventType:
    """Time and Place are added to `roles` where they are missing."""

    name: str
    description: str = ""
    roles: tuple[Role, ...] = ()
    examples: tuple[Example, ...] = ()
    counter_examples: tuple[Example, ...] = ()

    def __post_init__(self) -> None:
        names = {role.name for role in self.roles}
        object.__setattr__(self, "roles", (*self.roles, *(role for role in (TIME, PLACE) if role.name not in names)))

    def to_dict(self) -> dict[str, Any]:
        """What stands under the type's name in a schema file."""
        return {
            "description": self.description,
            "roles": {role.name: {"description": role.description, "type": role.type} for role in self.roles},
            "examples": [example.marked for example in self.examples],
            "not": [example.marked for example in self.counter_examples],
        }
