"""Which flag or recipe a parse failed on, and why. The parser's own message lists every type that it tried."""

import inspect
import pkgutil
from argparse import ArgumentError
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from typing import Any

from eventlight.errors import EventlightError
from eventlight.runs.differences import flattened

__all__: list[str] = []


def explained(
    error: Exception, arguments: Sequence[str], parse: Callable[[Sequence[str]], dict[str, Any]]
) -> EventlightError:
    """The flag at fault is the first with which `parse` fails as it did with all of them."""
    cause = _first_cause(error)
    if isinstance(cause, EventlightError):
        return cause
    way_out = (
        "Put its folder on PYTHONPATH."
        if isinstance(cause, ModuleNotFoundError)
        else "Add --print_config to a working command to see every setting."
    )
    starts, settings = [place for place, word in enumerate(arguments) if word.startswith("--")], dict[str, Any]()
    for start, stop in zip(starts, [*starts[1:], len(arguments)], strict=False):
        try:
            settings = parse(arguments[:stop])
        except (ArgumentError, ValueError) as again:
            if str(_first_cause(again)) == str(cause):
                flag, _, value = "=".join(arguments[start:stop]).partition("=")
                place = value if flag == "--config" else flag
                return _misspelt(flag[2:].rstrip("+"), settings) or EventlightError(f"{place}: {cause}.\n{way_out}")
    return EventlightError(f"{cause}.\n{way_out}")


def _first_cause(error: BaseException) -> BaseException:
    """The error that started the chain, or else the latest of our own in it."""
    while not isinstance(error, EventlightError) and (earlier := error.__cause__ or error.__context__):
        error = earlier
    return error


def _misspelt(flag: str, settings: dict[str, Any]) -> EventlightError | None:
    """The error for a flag that there is no setting for, with the nearest that there is."""
    known = [*flattened(settings), "config", "run_dir", "print_config"]
    is_known = any(f"{flag}.".startswith(f"{name}.") or name.startswith(f"{flag}.") for name in known)
    if not is_known and (near := get_close_matches(flag, known, 1, 0.7)):
        return EventlightError(f'there is no setting --{flag}. Did you mean "--{near[0]}"?')
    return None


def wrong_nulls(settings: Any, prefix: str = "") -> Iterator[tuple[str, str]]:
    """The flag and the class of each null that its argument's type does not allow."""
    if isinstance(settings, list):
        for item in settings:
            yield from wrong_nulls(item, prefix)
    elif isinstance(settings, dict):
        if "class_path" in settings:
            kind, settings = pkgutil.resolve_name(settings["class_path"]), settings.get("init_args", {})
            for name, parameter in inspect.signature(kind).parameters.items():
                hint = parameter.annotation
                optional = parameter.default is None or hint in (Any, parameter.empty) or "None" in str(hint)
                if name in settings and settings[name] is None and not optional:
                    yield prefix + name, kind.__name__
        for name, value in settings.items():
            yield from wrong_nulls(value, f"{prefix}{name}.")
