"""The public names, signatures and flags, a line each. `python -m tests.stored.interface` adds new ones to the list."""

import importlib
import inspect
import pkgutil
from pathlib import Path

import eventlight
from eventlight import experiments, formats
from eventlight.cli.arguments import make_parser

LISTING = Path(__file__).with_name("interface.txt")


def parameters(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        position = f" at {place}" if each.kind == each.POSITIONAL_OR_KEYWORD else ""
        default = "" if each.default is each.empty else f" = {each.default!r}"
        if each.name != "self":
            yield f"{name}({each.name}{position}{default})"


def current():
    packages = (each.name for each in pkgutil.iter_modules(eventlight.__path__) if each.ispkg)
    names = {*packages, "callbacks", "datamodules", "experiments", "lightning_modules"}
    for module in map(importlib.import_module, ["eventlight", *(f"eventlight.{name}" for name in names)]):
        for name in module.__all__:
            yield (path := f"{module.__name__}.{name}")
            if not inspect.isclass(value := getattr(module, name)):
                yield from parameters(path, value)
                continue
            for member, function in vars(value).items():
                function = getattr(function, "__func__", function)
                # Lightning's hooks are Lightning's interface.
                inherited = any(member in vars(base) for base in value.__mro__[1:])
                if inspect.isfunction(function) and (member == "__init__" or not (member[0] == "_" or inherited)):
                    yield f"{path}.{member}"
                    yield from parameters(f"{path}.{member}", function)
    for command, parser in next(each.choices for each in make_parser()._actions if each.dest == "command").items():
        yield from (f"eventlight {command} {flag}" for flag in parser._option_string_actions if flag != "-h")
    groups = {
        "recipe": experiments.recipes(),
        "variants": experiments.variant_sets(),
        "reader": formats.READERS,
        "writer": formats.WRITERS,
    }
    yield from (f"{kind} {name}" for kind, own in groups.items() for name in own)


if __name__ == "__main__":
    released = LISTING.read_text().splitlines() if LISTING.exists() else []
    LISTING.write_text("".join(f"{line}\n" for line in sorted({*released, *current()})))
