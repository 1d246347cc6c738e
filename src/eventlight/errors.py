"""The errors that a user can act on. The command line prints them without a traceback."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

MOST_LISTED = 20


class EventlightError(ValueError):
    """A mistake in the input or the settings. The message gives the place, the cause and the way out."""


class SetupError(EventlightError):
    """Something is missing from the machine, and the input is not at fault."""


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put `place` in front of any EventlightError raised inside."""
    try:
        yield
    except SetupError:
        raise
    except EventlightError as error:
        raise EventlightError(f"{place}: {error}") from None


def unknown(kind: str, name: str, known: Iterable[str]) -> EventlightError:
    """The error for a name that is not one of `known`, with the nearest that is."""
    names = list(known)
    nearest = difflib.get_close_matches(name, names, n=1)
    hint = f' Did you mean "{nearest[0]}"?' if nearest else ""
    choices = "" if nearest and len(names) > MOST_LISTED else f" Choose from: {', '.join(names)}."
    return EventlightError(f'unknown {kind} "{name}".{hint}{choices}')


def first_line(error: BaseException) -> str:
    """A library's error, cut down to fit into one of our messages."""
    return next(iter(str(error).strip().splitlines()), type(error).__name__)[:300].rstrip(".")
