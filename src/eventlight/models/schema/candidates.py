"""The first stage: the sentences that may hold an event, judged by their words alone, at next to no cost."""

from collections.abc import Sequence

from eventlight.models.schema.passes import Passes, stem
from eventlight.models.schema.sites import Site
from eventlight.models.schema.type_scores import TypeScores
from eventlight.schema import Schema
from eventlight.schema.event_types import name_words
from eventlight.words import WORD

# The verdicts on this many different words are kept between calls, and this many are judged at once.
MOST_KEPT, AT_ONCE = 200_000, 4096


class Candidates:
    """A candidate's guessed vector scores well for a type, or it is like an example's trigger, or in a type's name."""

    def __init__(self, passes: Passes, types: TypeScores, schema: Schema) -> None:
        self.passes, self.types = passes, types
        self._named = {stem(word) for name in schema.names for word in name_words(name).split() if len(word) > 3}
        self._verdicts: dict[str, bool] = {}

    def among(self, sites: Sequence[Site]) -> Sequence[Site]:
        if (least := self.types.tuning.least_guess) is None:
            return sites
        words = [set(WORD.findall(self.passes.subwords.rules.read(site.text).text)) for site in sites]
        verdicts = self._verdicts = self._verdicts if len(self._verdicts) < MOST_KEPT else {}
        new = sorted(set().union(*words) - verdicts.keys())
        for some in (new[start : start + AT_ONCE] for start in range(0, len(new), AT_ONCE)):
            guesses = self.passes.guesses(some)
            likely = ((self.types.logits(guesses).amax(dim=1) > least) | self.types.like_a_trigger(guesses)).tolist()
            verdicts |= {
                word: is_likely or stem(word) in self._named for word, is_likely in zip(some, likely, strict=True)
            }
        return [site for site, own in zip(sites, words, strict=True) if any(map(verdicts.__getitem__, own))]
