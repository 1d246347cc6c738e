"""The user's own event types, described in words: the file, and the values of their roles."""

from eventlight.schema.definition import Schema, starter_names
from eventlight.schema.event_types import PLACE, ROLE_TYPES, TIME, EventType, Role
from eventlight.schema.examples import Example

__all__ = ["PLACE", "ROLE_TYPES", "TIME", "EventType", "Example", "Role", "Schema", "starter_names"]
