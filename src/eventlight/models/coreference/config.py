"""The coreference model's settings."""

from dataclasses import dataclass
from typing import Literal

from eventlight.errors import EventlightError
from eventlight.models.base import ThresholdSettings


@dataclass(frozen=True, kw_only=True)
class CoreferenceSettings(ThresholdSettings):
    """
    Args:
        threshold: Two mentions are linked only if their score is above this. With null, dev chooses it.
        word_vectors: Use the paper's network in the encoder's place, with a GloVe text file, or "spacy" for the
            pipeline's vectors.
        max_words: How many words of that file are kept.
        spacy_pipeline: Gives tags and entities to the paper's network, and to mining, where documents have none.
        mentions: Whether the main score is computed on "gold" mentions or on "predicted" ones.
        detector: Whether to train a mention detector. The paper's considers only single words that were triggers in
            training. An "open" one tags any word or phrase, with an encoder of its own.
        detector_lstm: Whether an open detector has the paper's BiLSTMs above a transformer, or one linear layer.
        mention_threshold: An open detector keeps a phrase if its span and type are together likelier than this. With
            null, each word takes its likeliest label.
        window: n, the number of words read on each side of a trigger.
        width: The size of a word's state; the BiLSTM has half of it in each direction.
        interaction: Whether a CNN reads the interaction tensor. If not, the max-pooled mentions are concatenated.
        channels: The number of channels in that CNN.
        hidden: The size of the pair vector, and of the hidden layers.
        exact_match: Whether words that both mentions have are flagged. The BiLSTM must then run once for each pair.
        trigger_states: Whether the coreference head also reads the triggers' sum and product. Not in the paper.
        same_type_only: Whether only mentions of the same type may corefer. Not in the paper.
        max_antecedents: How many earlier mentions each mention is paired with.
        linking: "best-first" as in the paper, or "average" to join the chain with the best mean score.
    """

    dropout: float = 0.2
    threshold: float | None = None
    word_vectors: str | None = None
    max_words: int = 100_000
    spacy_pipeline: str = "en_core_web_md"
    mentions: Literal["gold", "predicted"] = "gold"
    detector: bool | Literal["open"] = True
    detector_lstm: bool = False
    mention_threshold: float | None = 0.35
    window: int = 10
    width: int = 400
    interaction: bool = True
    channels: int = 32
    hidden: int = 128
    exact_match: bool = True
    trigger_states: bool = False
    same_type_only: bool = False
    max_antecedents: int = 200
    linking: Literal["best-first", "average"] = "best-first"

    def __post_init__(self) -> None:
        super().__post_init__()
        sizes = self.max_words, self.window, self.width, self.channels, self.hidden, self.max_antecedents
        if min(sizes) < 1 or self.width % 2:
            raise EventlightError("the sizes, window and max_antecedents are at least 1, and width is even.")
        if self.mention_threshold is not None and not 0 < self.mention_threshold < 1:
            raise EventlightError(f"mention_threshold lies between 0 and 1, or is null, not {self.mention_threshold}.")
        if self.mentions == "predicted" and not self.detector:
            raise EventlightError("predicted mentions need the detector. Pass --model.detector true.")
