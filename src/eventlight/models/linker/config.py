"""The linker's settings."""

from dataclasses import dataclass

from eventlight.errors import EventlightError
from eventlight.models.base import ThresholdSettings


@dataclass(frozen=True, kw_only=True)
class LinkerSettings(ThresholdSettings):
    """
    Args:
        threshold: A mention joins a chain only if its mean score with it is above this. With null, dev chooses it.
        story_threshold: A schema's events of one type are linked if their articles' score is above this.
        contextual: Whether the encoder reads each mention's window. Otherwise only its word embeddings are used.
        window: The subwords that are read on each side of a trigger. Mining cuts out as many words.
        width: The size to which a trigger's and a window's vectors are projected.
        hidden: The size of the hidden layers.
        candidates: How many earlier articles an article is compared with.
        max_antecedents: How many earlier mentions of its own article a mention is paired with.
        spacy_pipeline: Gives entities to mining, where documents have none.
    """

    dropout: float = 0.3
    threshold: float | None = None
    story_threshold: float = 0.75
    contextual: bool = False
    window: int = 16
    width: int = 8
    hidden: int = 64
    candidates: int = 10
    max_antecedents: int = 50
    spacy_pipeline: str = "en_core_web_md"

    def __post_init__(self) -> None:
        super().__post_init__()
        if min(self.window, self.width, self.hidden, self.candidates, self.max_antecedents) < 1:
            raise EventlightError("window, width, hidden, candidates and max_antecedents are at least 1.")
        if not 0 < self.story_threshold < 1:
            raise EventlightError(f"story_threshold lies between 0 and 1, not {self.story_threshold}.")
