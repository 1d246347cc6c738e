"""The only code that knows what an earlier format version meant. Each function upgrades what was read, in place."""

import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from eventlight.document import Span
from eventlight.encoding import spacy_stops
from eventlight.encoding.sentences import TEXT_RULES, TextRules
from eventlight.errors import EventlightError
from eventlight.files import FORMAT_VERSION
from eventlight.words import Seen, trimmed

# What a version 1 model did without the settings that it lacks. A subclass has another name, so each model is known by
# settings that it has always had.
FIRST_SETTINGS: dict[tuple[str, ...], dict[str, Any]] = {
    ("seen_roles_only", "role_weights"): {"knows_type": False, "neighbours": 0},
    ("max_antecedents", "exact_match"): {"detector_lstm": True, "mention_threshold": None},
    ("own_weight", "ontology_embedding"): {"truth_values": False, "penalty": "distance", "triple_scale": None},
    ("beta3", "pair_width"): {"threshold": 0.5, "links_per_event": None, "memory": 0.0, "window_sentences": None}
    | dict.fromkeys(("similarity", "selective", "between"), False),
}
FIRST_TASK_SETTINGS: dict[str, dict[str, Any]] = {
    "role_counts": {"knows_type": False, "neighbours": 0},
    "trigger_words": {"any_word": False},
    "teaches_triggers": {"corrections": None},
    "eventless_sentences": {"window_sentences": None},
}
FIRST_HEAD_SIZES = {"entities": 96, "surroundings": 0}
FIRST_CALLBACK_SETTINGS: dict[str, dict[str, Any]] = {
    "eventlight.callbacks.GenerateSamples": {"per_prototype": False},
    "eventlight.generation.MaskedLMGenerator": {"temperature": 0.0},
    "eventlight.generation.Quality": {"standardize": False},
}
# In version 1 the joint model's scores had these names, though their spans had only to overlap.
FIRST_JOINT_SCORE = re.compile(r"^((?:dev/|test/)?\w+/)(precision|recall|f1)$")
FIRST_SURE_END = re.compile(r"\n[^\S\n]*\n|[\u3002\uff01\uff1f]+[\u300d\u300f\u201d\uff09]*")
FIRST_DOTTED_WORD = re.compile(rf"(?!(?<!, )(?:ARK|ID|ILL|MASS|MISS|ORE|WASH)\.){spacy_stops.DOTTED_WORD.pattern}")


@dataclass(frozen=True)
class FirstTextRules(TextRules):
    """Format version 1 read every character as it is, and split English by spaCy's rules too.

    In a corpus it knew no upper-case abbreviations. A run's data digests, rows and scores all follow from these rules.
    """

    version: ClassVar[int] = 1
    knows_upper_case: bool = True

    def read(self, text: str) -> Seen:
        return Seen(text)

    def for_corpus(self) -> TextRules:
        return FirstTextRules(knows_upper_case=False)

    def sentences(self, text: str, breaks: Iterable[int], unbroken: np.ndarray, language: str) -> Iterator[Span]:
        cuts = {0, len(text), *breaks, *(found.end() for found in FIRST_SURE_END.finditer(text))}
        known = spacy_stops.with_known_abbreviations(text, language, FIRST_DOTTED_WORD)
        calm = spacy_stops.calmed(known if self.knows_upper_case else text)
        for start, end in pairwise(sorted(cuts)):
            cuts.update(start + cut for cut in spacy_stops.starts(calm[start:end], language))
        return (trimmed(text, span) for span in pairwise(sorted(cut for cut in cuts if not unbroken[cut])))


def upgrade_model(description: dict[str, Any], weights: dict[str, Any]) -> None:
    if description["format_version"] == 1:
        _fill(description, {"language": "en", "adapters": None, "text_rules": FirstTextRules.version})
        _upgrade_settings(settings := description["hyperparameters"])
        for mark in FIRST_TASK_SETTINGS.keys() & description["task"].keys():
            _fill(description["task"], FIRST_TASK_SETTINGS[mark])
        if "teaches_triggers" in description["task"]:
            _fill(description["task"]["labels"], {"lessons": [], "described_types": {}})
            _fill(description["task"]["sizes"], FIRST_HEAD_SIZES)
            if (thresholds := weights.get("chosen_thresholds")) is not None:
                # The tenth is that of names, which it did not predict.
                weights["chosen_thresholds"] = thresholds.new_tensor([*thresholds.tolist()[:9], 0.5])
            if (prototypes := weights.get("heads.types.prototypes")) is not None:
                _fill(weights, {"heads.types.rivalry": prototypes.new_zeros(())})
        if settings.get("threshold") is not None and "chosen_threshold" not in weights:
            import torch

            weights["chosen_threshold"] = torch.tensor(0.5)
    description["format_version"] = FORMAT_VERSION


def upgrade_checkpoint(checkpoint: dict[str, Any]) -> None:
    if checkpoint["eventlight"]["format_version"] == 1:
        # Its float16 runs had an unfused AdamW, and the stored groups would replace those of today's fused one.
        for group in (group for state in checkpoint.get("optimizer_states", ()) for group in state["param_groups"]):
            if "betas" in group and "peak_lr" in group and group.get("fused") is False:
                group["fused"] = True
        if "teaches_triggers" in checkpoint["eventlight"]["task"] and (
            log := checkpoint.get("callbacks", {}).get("MetricsFile")
        ):
            log["rows"] = list(map(_with_overlap_names, log["rows"]))
    upgrade_model(checkpoint["eventlight"], checkpoint["state_dict"])


def upgrade_config(config: dict[str, Any], version: int) -> None:
    """A run's config.yaml."""
    if version == 1:
        _fill(config, {"text_rules": FirstTextRules.version})
        _upgrade_callbacks(config.get("trainer"))
        if isinstance(model := config.get("model"), dict) and isinstance(settings := model.get("init_args"), dict):
            if settings.get("trigger_masking"):
                warnings.warn("The run masked triggers in training. Any further steps do without.", stacklevel=1)
            _upgrade_settings(settings)
            if "loss_weights" in settings:
                _rename_monitors((config.get("trainer") or {}).get("callbacks"))


def _rename_monitors(callbacks: Any) -> None:
    for callback in callbacks if isinstance(callbacks, list) else [callbacks]:
        if isinstance(callback, dict) and (own := callback.get("init_args", {})).get("monitor"):
            own["monitor"] = _overlap_name(own["monitor"])


def upgrade_scores(scores: dict[str, Any]) -> None:
    """A run's scores.json."""
    if scores["format_version"] == 1 and scores.get("headline") == "mean_f1":
        scores |= {part: _with_overlap_names(scores[part]) for part in ("dev", "dev_floor", "test", "floor")}


def upgraded_counts(metric: str, counts: np.ndarray) -> np.ndarray:
    """Version 1 counted nine measures of the joint model, without names and the three exact ones."""
    if metric != "JointMetric" or counts.shape[-2] != 9:
        return counts
    return np.concatenate(
        [counts, np.zeros_like(counts[..., :1, :]), np.full_like(counts[..., :3, :], np.nan)], axis=-2
    )


def _overlap_name(name: str) -> str:
    return FIRST_JOINT_SCORE.sub(r"\1overlap_\2", name)


def _with_overlap_names(scores: Mapping[str, Any]) -> dict[str, Any]:
    return {_overlap_name(name): value for name, value in scores.items()}


def _upgrade_callbacks(stored: object) -> None:
    """At any depth, since a callback holds a scorer, and that may hold another."""
    if isinstance(stored, dict):
        if first := FIRST_CALLBACK_SETTINGS.get(stored.get("class_path", "")):
            _fill(stored.setdefault("init_args", {}), first)
        stored = list(stored.values())
    if isinstance(stored, list):
        for part in stored:
            _upgrade_callbacks(part)


def _upgrade_settings(settings: dict[str, Any]) -> None:
    settings.pop("trigger_masking", None)
    for marks, values in FIRST_SETTINGS.items():
        if settings.keys() >= set(marks):
            _fill(settings, values)
    if "loss_weights" in settings:
        # A joint model's fine-tuning trained everything. Any other run takes the default, which does nothing there.
        start = Path(str(settings.get("encoder"))).expanduser()
        descriptions = (folder / "eventlight.json" for folder in (start, start / "model"))
        _fill(
            settings, {"keep_old": str(start) != "ready" and not any(map(Path.is_file, descriptions)), "complete": None}
        )
        if settings.get("sizes"):
            _fill(settings["sizes"], FIRST_HEAD_SIZES)
    if settings.get("optimization"):
        _fill(settings["optimization"], {"lora": None, "gradient_checkpointing": False})


def _fill(stored: dict[str, Any], values: Mapping[str, Any]) -> None:
    stored.update({name: value for name, value in values.items() if name not in stored})


def text_rules(version: object) -> TextRules:
    for rules in (TEXT_RULES, FirstTextRules()):
        if version == rules.version:
            return rules
    raise EventlightError(f"text_rules must be {FirstTextRules.version} or {TEXT_RULES.version}, not {version}.")
