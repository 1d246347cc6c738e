"""Fields by name: in any letter case, inside nested objects, and in the list that an API's response wraps."""

from collections.abc import Collection, Iterator
from typing import Any

from eventlight.errors import EventlightError
from eventlight.reading.values import Record

# What APIs call their list of articles. A list of another name may be an article's own comments or captions.
LISTS = ("articles", "data", "docs", "documents", "hits", "items", "news", "posts", "records", "results", "rows")
FEWEST_WORDS_OF_PROSE = 3


def spelling(name: str, columns: Collection[str]) -> str | None:
    if name in columns:
        return name
    return next((each for each in columns if each.strip().casefold() == name.strip().casefold()), None)


def keys_to(name: str, record: Any) -> tuple[str, ...]:
    """The keys that lead to a name such as "fields.bodyText", if any do. A key may have dots of its own."""
    if not isinstance(record, dict):
        return ()
    if (key := spelling(name, record)) is not None:
        return (key,)
    for place in (place for place, character in enumerate(name) if character == "."):
        if (key := spelling(name[:place], record)) is not None and (rest := keys_to(name[place + 1 :], record[key])):
            return (key, *rest)
    return ()


def take(keys: tuple[str, ...], record: Record) -> Any:
    """Remove a value, and any object that held nothing else."""
    if len(keys) <= 1:
        return record.pop(keys[0]) if keys else None
    value = take(keys[1:], record[keys[0]])
    if not record[keys[0]]:
        del record[keys[0]]
    return value


def value_of(name: str, record: Record) -> Any:
    value: Any = record if (keys := keys_to(name, record)) else None
    for key in keys:
        value = value[key]
    return value


def field_names(record: Record) -> Iterator[str]:
    """Every name that a field's flag could be given."""
    for key, value in record.items():
        inner = value[0] if isinstance(value, list) and value else value
        if isinstance(inner, dict) and inner:
            yield from (f"{key}.{name}" for name in field_names(inner))
        else:
            yield key


def unwrapped(record: Record, text_field: str) -> tuple[str, list[Any]] | None:
    """The list of articles in a record that is not one itself, and the list's name."""
    if keys_to(text_field, record):
        _check_is_article(record, text_field)
        return None
    lists, found = dict(_lists(record)), []
    has_prose = any(isinstance(each, str) and each.count(" ") + 1 >= FEWEST_WORDS_OF_PROSE for each in record.values())
    for name, items in lists.items():
        is_usual = name.rpartition(".")[2].casefold() in LISTS
        if text_field.casefold().startswith(f"{name.casefold()}."):
            if not items or any(keys_to(text_field[len(name) + 1 :], item) for item in items):
                return name, items
        elif keys_to(f"{name.rpartition('.')[0]}.{text_field}", record) and not is_usual:
            continue  # The comments of an article that is itself wrapped.
        elif (is_usual or not has_prose) and any(keys_to(text_field, item) for item in items):
            found.append(((not is_usual, name.count(".")), name))
    found.sort()
    if found[1:] and found[0][0] == found[1][0]:
        first, second = found[0][1], found[1][1]
        raise EventlightError(
            f'"{first}" and "{second}" are both lists of texts. Name one, as in --text_field {first}.{text_field}.'
        )
    # A response's last page may be empty.
    if not found and not has_prose and not any(lists.values()):
        return next(((name, []) for name in lists if name.rpartition(".")[2].casefold() in LISTS), None)
    return (found[0][1], lists[found[0][1]]) if found else None


def _check_is_article(record: Record, text_field: str) -> None:
    """A feed has a "description" as its items do. An article's own lists hold parts of it, which are shorter."""
    size = len(str(value_of(text_field, record)))
    for name, items in record.items():
        is_usual = name.casefold() in LISTS and isinstance(items, list)
        if is_usual and any(len(str(value_of(text_field, item) or "")) > size for item in items):
            raise EventlightError(
                f'it has "{text_field}", and so do its "{name}". To read those, pass --text_field {name}.{text_field}. '
                "Otherwise rename the list."
            )


def _lists(record: Record) -> Iterator[tuple[str, list[Any]]]:
    for key, value in record.items():
        if isinstance(value, list):
            yield key, value
        elif isinstance(value, dict):
            yield from ((f"{key}.{name}", items) for name, items in _lists(value))
