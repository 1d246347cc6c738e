"""A whole schema: from a file, from a dict, or one of those that ship."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from eventlight.errors import EventlightError, unknown
from eventlight.schema.event_types import EventType
from eventlight.schema.parsing import Parser
from eventlight.schema.yaml_nodes import file_nodes, value_nodes

STARTERS = Path(__file__).with_name("starters")


def starter_names() -> list[str]:
    """The schemas that ship with Eventlight."""
    return sorted(file.stem for file in STARTERS.glob("*.yaml"))


@dataclass(frozen=True)
class Schema:
    """The event types that a user wants, in the order that they were written."""

    types: tuple[EventType, ...]

    @classmethod
    def read(cls, source: str | Path) -> "Schema":
        """From a YAML or JSON file or, where there is no file of that name, from the shipped schema."""
        file = schema_file(source)
        return cls(Parser(str(file)).types(file_nodes(file)))

    @classmethod
    def from_dict(cls, content: Mapping[str, Any]) -> "Schema":
        """From what a file would hold."""
        return cls(Parser("the schema").types(value_nodes(content)))

    @classmethod
    def of(cls, given: "Schema | Mapping[str, Any] | str | Path") -> "Schema":
        """From whatever a caller may pass as `schema`."""
        if isinstance(given, Schema):
            return given
        return cls.read(given) if isinstance(given, str | Path) else cls.from_dict(given)

    def to_dict(self) -> dict[str, Any]:
        return {kind.name: kind.to_dict() for kind in self.types}

    @cached_property
    def digest(self) -> str:
        """The same for two files that differ only in comments, quoting and layout."""
        return hashlib.sha256(json.dumps(self.to_dict()).encode()).hexdigest()[:32]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(kind.name for kind in self.types)

    def __getitem__(self, name: str) -> EventType:
        return {kind.name: kind for kind in self.types}[name]


def schema_file(source: str | Path) -> Path:
    file, name = Path(source).expanduser(), str(source).casefold().replace("_", "-").replace(" ", "-")
    if name in starter_names() and not file.is_file():
        return STARTERS / f"{name}.yaml"
    if file.is_dir():
        raise EventlightError(f"{file} is a folder. A schema is one YAML file.")
    if not file.exists():
        raise EventlightError(
            f"there is no file {file}, and it is an {unknown('schema', str(source), starter_names())}"
        )
    return file
