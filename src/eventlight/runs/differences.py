"""Naming what differs between two sets of settings, or two protocols."""

import inspect
import json
import math
import pkgutil
from collections.abc import Mapping
from dataclasses import MISSING, asdict, is_dataclass
from itertools import accumulate
from typing import Any, get_args

from eventlight.errors import EventlightError

__all__: list[str] = []

OWN_CLASSES = tuple(
    f"eventlight.{name}." for name in ("lightning_modules", "datamodules", "callbacks", "generation", "mining")
)
BUDGETS = ("trainer.max_epochs", "trainer.max_steps", "trainer.max_time")
# These change where a run goes, how fast, or what it reports, but not its result. The data is checked by its digest.
HARMLESS = {
    *("run_dir", "test", "checkpoint_every", "wandb", "config", "data.root", "data.ontology", "data.num_workers"),
    *("trainer.accelerator", "trainer.strategy", "trainer.devices", "trainer.num_nodes", "trainer.plugins"),
    *("trainer.accumulate_grad_batches", "trainer.logger", "trainer.log_every_n_steps", "trainer.profiler"),
    *("trainer.enable_progress_bar", "trainer.enable_model_summary", "trainer.num_sanity_val_steps"),
    *("trainer.default_root_dir", "trainer.detect_anomaly", "trainer.deterministic", "trainer.benchmark"),
    *("tf32", "model.optimization.gradient_checkpointing", "text_rules"),
}


def flattened(values: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested settings under the names of their flags."""
    flat: dict[str, Any] = {}
    for name, value in values.items():
        if isinstance(value, Mapping):
            flat |= flattened(value, prefix if name == "init_args" else f"{prefix}{name}.")
        else:
            flat[prefix + name] = value
    return flat


def differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, tuple[Any, Any]]:
    old, new = flattened(old), flattened(new)
    return {name: (old.get(name), new.get(name)) for name in old | new if old.get(name) != new.get(name)}


def listed(changes: Mapping[str, tuple[Any, Any]], old: str = "was", new: str = "now") -> str:
    return "".join(f"\n  {name}: {old} {json.dumps(a)}, {new} {json.dumps(b)}" for name, (a, b) in changes.items())


def changed_settings(stored: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, tuple[Any, Any]]:
    """The differences that bear on a run's result."""
    stored = _with_defaults(stored, given)
    known = flattened(stored).keys()

    def matters(name: str) -> bool:
        groups = set(accumulate(name.split("."), "{}.{}".format))
        return bool(groups & known) and not groups & HARMLESS

    return {
        name: change for name, change in differences(*map(_without_workers, (stored, given))).items() if matters(name)
    }


def _with_defaults(stored: Any, given: Any) -> Any:
    """A setting that a run's release did not have yet was at its default. Only Eventlight's classes are asked."""
    if isinstance(stored, list) and isinstance(given, list) and len(stored) == len(given):
        return list(map(_with_defaults, stored, given))
    if not (isinstance(stored, Mapping) and isinstance(given, Mapping)):
        return stored
    filled = {name: _with_defaults(value, given.get(name)) for name, value in stored.items()}
    path = given.get("class_path", "")
    if path == stored.get("class_path") and path.startswith(OWN_CLASSES):
        filled["init_args"] = _filled(
            filled.get("init_args", {}), given.get("init_args", {}), pkgutil.resolve_name(path)
        )
    return filled


def _filled(stored: Mapping[str, Any], given: Mapping[str, Any], kind: Any) -> dict[str, Any]:
    """The stored arguments of a class, with the defaults of those that are only in `given`."""
    filled = dict(stored)
    # A constructor that takes **kwargs has its base classes' arguments too.
    for owner in kind.__mro__:
        for name, parameter in inspect.signature(owner.__init__).parameters.items():
            if name not in given:
                continue
            if name not in filled:
                filled[name] = _plain(_default(owner, parameter))
            groups = [each for each in (parameter.annotation, *get_args(parameter.annotation)) if is_dataclass(each)]
            if groups and isinstance(filled[name], Mapping) and isinstance(given[name], Mapping):
                filled[name] = _filled(filled[name], given[name], groups[0])
    return filled


def _default(owner: type, parameter: inspect.Parameter) -> Any:
    field = getattr(owner, "__dataclass_fields__", {}).get(parameter.name)
    return field.default_factory() if field and field.default_factory is not MISSING else parameter.default


def _plain(value: Any) -> Any:
    """A default as config.yaml would hold it."""
    return json.loads(json.dumps(value, default=lambda item: asdict(item) if is_dataclass(item) else str(item)))  # type: ignore[arg-type]


def _without_workers(value: Any) -> Any:
    """A callback's count of processes, inside the list of callbacks, is harmless too."""
    if isinstance(value, Mapping):
        return {name: _without_workers(item) for name, item in value.items() if name != "workers"}
    return list(map(_without_workers, value)) if isinstance(value, list) else value


def check_settings(stored: Mapping[str, Any], given: Mapping[str, Any]) -> bool:
    """Refuse settings under which a started run would become another experiment. Returns whether they extend it."""
    changes = changed_settings(stored, given)
    raised = {name for name in BUDGETS if name in changes and _limit(changes[name][1]) > _limit(changes[name][0])}
    if refused := {name: change for name, change in changes.items() if name not in raised}:
        raise EventlightError(
            f"this run was started with other settings:{listed(refused)}\n"
            "A run cannot change them part-way. To train with the new settings, use a new folder as --run_dir. "
            "To resume this run, put the old ones back, or give its own config.yaml as --config."
        )
    return bool(raised)


def _limit(budget: Any) -> float:
    """Epochs, steps or DD:HH:MM:SS, as a number."""
    if budget in (None, -1):
        return math.inf
    return sum(
        float(part) * unit for part, unit in zip(str(budget).split(":")[::-1], (1, 60, 3600, 86400), strict=False)
    )


def check_protocol(stored: Mapping[str, Any], given: Mapping[str, Any], way_out: str) -> None:
    """Refuse other data than a run has seen. Test documents may arrive later, where it had none."""
    changes = differences(stored, given)
    if not stored["documents"]["test"]:
        changes = {name: change for name, change in changes.items() if not name.endswith(".test")}
    if changes:
        raise EventlightError(f"the data is not what this run was started with:{listed(changes)}\n{way_out}")
