"""SENDIR's settings, by the part of the model that they configure."""

from dataclasses import dataclass
from typing import Literal

from eventlight.errors import EventlightError
from eventlight.models.base import ThresholdSettings
from eventlight.models.sendir.sparse_attention import Mask
from eventlight.protocols.relation_types import RelationType


@dataclass(frozen=True, kw_only=True)
class TaskSettings:
    """
    Args:
        task: The relations to predict. By default, the first task that the training data has.
        relation_types: Types to add to CAUSE, BEFORE, AFTER, EQUAL, VAGUE and the corpora's spellings of them.
        max_sentence_distance: Classify only pairs at most this many sentences apart, in documents that do not list
            their pairs. By default, the limit is taken from the training data's listed pairs, if it lists any.
        max_events: A document with more events is read in windows of this many.
        eventless_sentences: Whether sentences without an event are read, as in the paper. Skipping them is faster.
        window_sentences: Read a document in windows of this many sentences, which the encoder sees together, and ask
            each pair in a window that holds both its events. With null, it sees each sentence alone, as in the paper.
    """

    task: str | None = None
    relation_types: list[RelationType] | None = None
    max_sentence_distance: int | None = None
    max_events: int = 300
    eventless_sentences: bool = True
    window_sentences: int | None = None


@dataclass(frozen=True, kw_only=True)
class EventSettings:
    """
    Args:
        width: The size of the BiLSTM's states and of event vectors.
        lstm: Whether a BiLSTM runs over the document.
        local_context: Whether an event attends over its sentence.
        mask: The sparse attention mask of the global context, or null for no global context.
        selective: Whether attention reads normalised states, and the reasoning unit has a residual connection. Without
            it, attention stays close to a mean.
    """

    width: int = 768
    lstm: bool = True
    local_context: bool = True
    mask: Mask | None = "narrative"
    selective: bool = True


@dataclass(frozen=True, kw_only=True)
class ReasoningSettings:
    """
    Args:
        pair_width: The size of pair vectors.
        reasoning: Whether a pair attends over its support set, the pairs that share an event with it.
        discrimination: Whether near and far pairs weight their own vector and the reasoning unit's differently. If
            not, the two are averaged.
        beta1: The weight of a near pair's own vector, and of a far pair's vector from the reasoning unit.
        beta2: The weight of the other vector.
        beta3: The largest sentence distance of a near pair.
    """

    pair_width: int = 256
    reasoning: bool = True
    discrimination: bool = True
    beta1: float = 0.8
    beta2: float = 0.2
    beta3: int = 0


@dataclass(frozen=True, kw_only=True)
class LossSettings:
    """
    Args:
        loss: Cross-entropy: plain, weighted by `positive_weight`, or weighted and focal.
        positive_weight: The weight of related pairs. Unrelated ones get 1 minus this.
        focal_gamma: The focal loss's exponent.
    """

    loss: Literal["plain", "weighted", "focal"] = "plain"
    positive_weight: float = 0.75
    focal_gamma: float = 2.0


@dataclass(frozen=True, kw_only=True)
class Additions:
    """What is not in the paper. All of it is off by default.

    Args:
        residual: Whether the encoder's states are added to the BiLSTM's, which then has their size.
        positions: Whether to add embeddings of each event's position and each pair's distance.
        between: Whether the classifier also reads the words between a pair's triggers.
        similarity: Whether a pair also gets its triggers' cosine similarity, and how often similar triggers occur in
            the document.
        links_per_event: Keep at most this many relations per event in a document, the highest-scoring first.
        memory: The weight of a second classifier, which predicts from how the two triggers' stems were labelled in
            training. The exported model then holds hashes of those stems, which a word list reverses.
    """

    residual: bool = False
    positions: bool = False
    between: bool = False
    similarity: bool = False
    links_per_event: float | None = None
    memory: float = 0.0


@dataclass(frozen=True, kw_only=True)
class SENDIRSettings(Additions, LossSettings, ReasoningSettings, EventSettings, TaskSettings, ThresholdSettings):
    """
    Args:
        threshold: A pair's likeliest relation is kept when `p(relation) / (p(relation) + p(none))` is above this.
            With null, dev chooses it.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 < self.positive_weight < 1 or min(self.width, self.pair_width, self.max_events) < 2:
            raise EventlightError("positive_weight lies between 0 and 1, and the widths and max_events are at least 2.")
        if self.window_sentences is not None and self.window_sentences < 2:
            raise EventlightError("window_sentences is at least 2, or null to encode each sentence alone.")
        if self.links_per_event is not None and self.links_per_event <= 0:
            raise EventlightError("links_per_event is above 0, or null for no limit.")
        if not 0 <= self.memory <= 1:
            raise EventlightError("memory is a share, from 0 to 1.")
