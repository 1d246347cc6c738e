"""A short message for a bad setting. The parser's own nests the cause among every type that it tried."""

import inspect
import pkgutil
import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Any

from eventlight.errors import EventlightError

NOT_THE_CAUSE = re.compile(
    r"$|Parser key|Does not validate|Subtypes:|Errors:|Given value|Problem with|Expected a path"
    r"|Expected a <class '(NoneType|list)'>$"
)
UNKNOWN = re.compile(r"Option '(.*)' is not accepted|unrecognized arguments: --([^=\s]*)")


def explained(error: Exception, known: Collection[str], recipes: str = "") -> EventlightError:
    """`known` has the names of the settings, and `recipes` those of the files if the fault is theirs."""
    lines = [line.strip().removeprefix("- ") for line in str(error).splitlines()]
    place = next((place for place, line in enumerate(lines) if not NOT_THE_CAUSE.match(line)), -1)
    keys = re.findall(r'Parser key "(.*?)"', " ".join(lines[:place]))
    cause = re.sub(r"<class '(.*?)'>|a typing\.Literal", lambda kind: kind[1] or "one of ", lines[place]).rstrip(".")
    cause = cause.replace("a int", "an int")
    way_out = "Add --print_config to a working command to see every setting."
    if unknown := UNKNOWN.match(cause):
        keys, cause = [*keys, unknown[1] or unknown[2]], "there is no such setting"
        for near in get_close_matches(".".join(keys), [*known, "config", "run_dir", "print_config"], 1, 0.7):
            way_out = f'Did you mean "--{near}"?'
    elif cause.startswith("No module named"):
        way_out = "Put its folder on PYTHONPATH."
    flag = ".".join(keys)
    where = f"{recipes}, {flag}".removesuffix(", ") if recipes else flag and f"--{flag}"
    return EventlightError(f"{where}: {cause}.\n{way_out}".removeprefix(": "))


def wrong_nulls(settings: Any, prefix: str = "") -> Iterator[tuple[str, str]]:
    """The flag and the class of each null that its argument's type does not allow. The parser lets any through."""
    if isinstance(settings, list):
        yield from (each for item in settings for each in wrong_nulls(item, prefix))
    elif isinstance(settings, dict):
        if "class_path" in settings:
            kind, settings = pkgutil.resolve_name(settings["class_path"]), settings.get("init_args", {})
            owner = kind.network_class.settings_class if hasattr(kind, "network_class") else kind
            for name, each in ({**inspect.signature(kind).parameters, **inspect.signature(owner).parameters}).items():
                takes_null = each.annotation in (Any, each.empty) or "None" in str(each.annotation)
                if settings.get(name, 0) is None and each.default is not None and not takes_null:
                    yield prefix + name, kind.__name__
        yield from (each for name, value in settings.items() for each in wrong_nulls(value, f"{prefix}{name}."))
