"""Making and scoring new training sentences, for the `GenerateSamples` callback."""

from eventlight.generation.interfaces import Generator, Scorer
from eventlight.generation.masked_lm_generator import MaskedLMGenerator
from eventlight.generation.scorers import Agreement, Quality

__all__ = ["Agreement", "Generator", "MaskedLMGenerator", "Quality", "Scorer"]
