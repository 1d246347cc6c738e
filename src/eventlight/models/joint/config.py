"""The joint model's settings."""

from dataclasses import dataclass

from eventlight.errors import EventlightError, unknown
from eventlight.models.base import Settings
from eventlight.models.joint.labels import LAYERS
from eventlight.tasks.context import Context


@dataclass(frozen=True)
class HeadSizes:
    """The width of each head.

    Args:
        types: Of the prototypes.
        arguments: Of each direction of the BiLSTM that runs for each trigger.
        pairs: Of the vectors of events and pairs, for coreference and relations.
        entities: Of the vectors of entity mentions and their pairs.
        surroundings: Of each of the four attention heads by which a trigger reads its sentence, for attributes and
            pairs. 0 leaves them out.
    """

    types: int = 256
    arguments: int = 128
    pairs: int = 160
    entities: int = 96
    surroundings: int = 0

    def __post_init__(self) -> None:
        if min(self.types, self.arguments, self.pairs, self.entities, self.surroundings + 1) < 1:
            raise EventlightError("the heads' sizes are at least 1, and that of surroundings at least 0.")


@dataclass(frozen=True, kw_only=True)
class JointSettings(Settings):
    """
    Args:
        context: How many sentences the encoder reads at once.
        sizes: The widths of the heads. In fine-tuning, this and `context` default to the trained model's.
        max_sentence_distance: Causes and order are predicted between events this many sentences apart, or with null
            any number. Either way, an event is paired with at most the 100 before it.
        loss_weights: The weight of a layer's loss, where it is not 1. The layers are trigger, type, argument, negated,
            modal, tense, coreference, causal, temporal and name.
        keep_old: In fine-tuning a joint model, leave alone all that your data does not mark, and give new labels
            heads of their own. With false everything is trained, and the old layers get worse.
        complete: In fine-tuning with `keep_old`, whether your data marks every event, so that an unmarked word is
            learned as none. With null, it does if it has the type "other", or nothing but triggers.
    """

    context: Context | None = None
    sizes: HeadSizes | None = None
    max_sentence_distance: int | None = 1
    loss_weights: dict[str, float] | None = None
    keep_old: bool = True
    complete: bool | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in (self.loss_weights or {}).keys() - set(LAYERS):
            raise unknown("layer in loss_weights", name, LAYERS)
        if min([self.max_sentence_distance or 0, *(self.loss_weights or {}).values()]) < 0:
            raise EventlightError("max_sentence_distance and loss_weights cannot be negative.")
