"""Which flag or recipe a parse failed on, and why. The parser's own message lists every type that it tried."""

import inspect
import pkgutil
from argparse import ArgumentError
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from eventlight.errors import EventlightError
from eventlight.files import read_yaml
from eventlight.runs.differences import flattened

__all__: list[str] = []

PLAIN_TYPES = {int: "a whole number", float: "a number", bool: "true or false", NoneType: "null"}


def explained(
    error: Exception, arguments: Sequence[str], parse: Callable[[Sequence[str]], dict[str, Any]]
) -> EventlightError:
    """The flag at fault is the first with which `parse` fails as it did with all of them.

    Call it outside the `except` block, or every new error would have this one as its cause.
    """
    cause = _first_cause(error)
    if isinstance(cause, EventlightError):
        return cause
    way_out = (
        "Put its folder on PYTHONPATH."
        if isinstance(cause, ModuleNotFoundError)
        else "Add --print_config to a working command to see every setting."
    )
    arguments = [word for word in arguments if not word.startswith("--print_config")]
    starts, settings = [place for place, word in enumerate(arguments) if word.startswith("--")], dict[str, Any]()
    for start, stop in zip(starts, [*starts[1:], len(arguments)], strict=False):
        try:
            settings = parse(arguments[:stop])
        except (ArgumentError, ValueError) as again:
            if str(_first_cause(again)) == str(cause):
                flag, _, value = "=".join(arguments[start:stop]).partition("=")
                if flag == "--config" and value.startswith("{"):
                    # `test` gives a run's settings as text, and the first cause is then only that this is no path.
                    return EventlightError(f"the run's config.yaml cannot be used. {error}")
                if flag == "--config":
                    return EventlightError(f"{_place_in_recipe(value, cause)}: {cause}.\n{way_out}")
                problem = _accepted_values(flag, value, settings) or f"{flag}: {cause}"
                return (
                    _misspelt(flag[2:].rstrip("+"), settings)
                    or _missing_callback(flag, value)
                    or EventlightError(f"{problem}.\n{way_out}")
                )
    return EventlightError(f"{cause}.\n{way_out}")


def _first_cause(error: BaseException) -> BaseException:
    """The error that started the chain, or else the latest of our own or of a missing module in it."""
    while not isinstance(error, EventlightError | ModuleNotFoundError) and (earlier := _earlier(error)):
        error = earlier
    return error


def _earlier(error: BaseException) -> BaseException | None:
    return error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _place_in_recipe(recipe: str, cause: BaseException) -> str:
    """The file, and the setting too where only one has a value that the cause quotes."""
    settings = read_yaml(Path(recipe))
    named = flattened(settings).items() if isinstance(settings, dict) else ()
    quoted = [name for name, value in named if str(value) in str(cause).split()]
    return f"{recipe}, {quoted[0]}" if len(quoted) == 1 else recipe


def _accepted_values(flag: str, value: str, settings: dict[str, Any]) -> str | None:
    """What a setting of a plain type takes. Of several types, the parser's error names only the first."""
    hint = next((each.annotation for name, _, each, _ in _parameters(settings) if f"--{name}" == flag), Any)
    members = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    if not all(member in PLAIN_TYPES or get_origin(member) is Literal for member in members):
        return None
    accepted = (PLAIN_TYPES.get(member) or ", ".join(map(str, get_args(member))) for member in members)
    return f'{flag} cannot be "{value}". It takes {", or ".join(accepted)}'


def _missing_callback(flag: str, value: str) -> EventlightError | None:
    """The flag takes a list or one class, and the parser's first error is only that a class is not a list."""
    if flag.rstrip("+") == "--trainer.callbacks" and "." in value and all(map(str.isidentifier, value.split("."))):
        try:
            pkgutil.resolve_name(value)
        except (ImportError, AttributeError) as error:
            return EventlightError(f"{flag}: {error}.\nCheck the name, and put your own module's folder on PYTHONPATH.")
    return None


def _misspelt(flag: str, settings: dict[str, Any]) -> EventlightError | None:
    """The error for a flag that there is no setting for, with the nearest that there is."""
    known = [*flattened(settings), "config", "run_dir", "print_config"]
    is_known = any(f"{flag}.".startswith(f"{name}.") or name.startswith(f"{flag}.") for name in known)
    if not is_known and (near := get_close_matches(flag, known, 1, 0.7)):
        return EventlightError(f'there is no setting --{flag}. Did you mean "--{near[0]}"?')
    return None


def wrong_nulls(settings: Any) -> Iterator[tuple[str, str]]:
    """The flag and the class of each null that its argument's type does not allow."""
    for flag, kind, parameter, value in _parameters(settings):
        hint = parameter.annotation
        if value is None and not (parameter.default is None or hint in (Any, parameter.empty) or "None" in str(hint)):
            yield flag, kind.__name__


def _parameters(settings: Any, prefix: str = "") -> Iterator[tuple[str, type, inspect.Parameter, Any]]:
    """The flag, class, parameter and value of each argument that the settings give to a class."""
    if isinstance(settings, list):
        for item in settings:
            yield from _parameters(item, prefix)
    elif isinstance(settings, dict):
        if "class_path" in settings:
            kind, settings = pkgutil.resolve_name(settings["class_path"]), settings.get("init_args", {})
            for name, parameter in inspect.signature(kind).parameters.items():
                if name in settings:
                    yield prefix + name, kind, parameter, settings[name]
        for name, value in settings.items():
            yield from _parameters(value, f"{prefix}{name}.")
