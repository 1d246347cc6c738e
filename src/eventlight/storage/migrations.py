"""The only code that knows what an earlier format version meant. Each function upgrades what was read, in place."""

import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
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
    ("own_weight", "ontology_embedding"): {"truth_values": False, "penalty": "distance", "triple_scale": None},
    ("beta3", "pair_width"): {"threshold": 0.5, "links_per_event": None, "memory": 0.0, "window_sentences": None}
    | dict.fromkeys(("similarity", "selective", "between"), False),
}
FIRST_TASK_SETTINGS: dict[str, dict[str, Any]] = {
    "role_counts": {"knows_type": False, "neighbours": 0},
    "trigger_words": {"any_word": False},
    "eventless_sentences": {"window_sentences": None},
}
FIRST_CALLBACK_SETTINGS: dict[str, dict[str, Any]] = {
    "eventlight.callbacks.GenerateSamples": {"per_prototype": False},
    "eventlight.generation.MaskedLMGenerator": {"temperature": 0.0},
    "eventlight.generation.Quality": {"standardize": False},
}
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
    if settings.get("optimization"):
        _fill(settings["optimization"], {"lora": None, "gradient_checkpointing": False})


def _fill(stored: dict[str, Any], values: Mapping[str, Any]) -> None:
    stored.update({name: value for name, value in values.items() if name not in stored})


def text_rules(version: object) -> TextRules:
    for rules in (TEXT_RULES, FirstTextRules()):
        if version == rules.version:
            return rules
    raise EventlightError(f"text_rules must be {FirstTextRules.version} or {TEXT_RULES.version}, not {version}.")
