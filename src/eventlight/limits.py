"""The sizes past which input is refused. All are far above real use."""

from typing import Any

from eventlight.errors import EventlightError

# Characters.
LONGEST_LINE = 200_000_000
LONGEST_TEXT = 4_000_000
MOST_EVENTS = 200_000
DEEPEST_NESTING = 50
# Bytes, unpacked.
LARGEST_ARCHIVE = 500_000_000
LARGEST_PAGE = 30_000_000
# An alias lets a small YAML file stand for a huge value.
MOST_YAML_VALUES = 1_000_000
# A schema. Its examples count with its counter-examples, over all types.
LARGEST_SCHEMA = 500_000
MOST_TYPES, MOST_ROLES, MOST_EXAMPLES, MOST_SCHEMA_KEYS = 100, 30, 3_000, 50_000
LONGEST_NAME, LONGEST_SCHEMA_TEXT = 80, 1_000

SCHEMA_SIZE = f"A schema has at most {MOST_TYPES} types, each with at most {MOST_ROLES} roles of its own."
TOO_DEEP = f"its lists and objects are nested more than {DEEPEST_NESTING} deep. Flatten them."


def check_nesting(value: Any, most_values: int | None = None) -> None:
    level, count = [value], 0
    for _ in range(DEEPEST_NESTING):
        inner = []
        for each in level:
            count += len(each) if isinstance(each, dict | list) else 0
            if most_values and count > most_values:
                raise EventlightError(f"it holds more than {most_values:,} values.")
            items = each.values() if isinstance(each, dict) else each if isinstance(each, list) else ()
            inner += [item for item in items if isinstance(item, dict | list)]
        if not (level := inner):
            return
    raise EventlightError(TOO_DEEP)
