"""Naming what differs between two sets of settings, or two protocols."""

import json
import math
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from eventlight.errors import EventlightError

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
    known = flattened(stored).keys()

    def matters(name: str) -> bool:
        groups = set(accumulate(name.split("."), "{}.{}".format))
        return bool(groups & known) and not groups & HARMLESS

    return {
        name: change for name, change in differences(*map(_without_workers, (stored, given))).items() if matters(name)
    }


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
