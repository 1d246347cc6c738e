"""A label for pairs of events, from the states of one pass over their document."""

from collections.abc import Iterable
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from eventlight.nn.pairs import PairVectors, cells, pooled_between
from eventlight.nn.positions import Positions

# Of the words between two triggers, this many after the first and this many before the second are read.
WORDS_BETWEEN = 10


@dataclass
class EventPairs:
    """Pairs of events in text order."""

    events: Tensor  # (pairs, 2)
    words: Tensor  # (pairs, 2), the first word of each trigger
    sentences: Tensor  # how many sentences apart
    same_stem: Tensor


class PairHead(nn.Module):
    """logits = MLP(v_ij), where v is SENDIR's pair vector plus the pair's distance and how alike its events are.

    With `between`, v also gets the maximum over the words between the triggers, which is where "because" stands.
    """

    def __init__(self, in_width: int, width: int, views: int, classes: int, between: bool, dropout: float) -> None:
        super().__init__()
        self.event = nn.Sequential(nn.Linear(in_width, width), nn.GELU(), nn.Dropout(dropout))
        self.pair, self.distances = PairVectors(width, width), Positions(width)
        self.likeness = nn.Linear(views + 1, width, bias=False)
        self.word = nn.Linear(in_width, width) if between else None
        self.between = nn.Linear(width, width, bias=False) if between else None
        self.hidden = nn.Sequential(nn.Dropout(dropout), nn.Linear(width, width), nn.GELU())
        self.classifier = nn.Linear(width, classes)

    def forward(self, states: Tensor, triggers: Tensor, views: list[Tensor], parts: Iterable[EventPairs]) -> Tensor:
        """Logits shaped (pairs, classes), for pairs that come in parts so that a long document's fit in memory.

        Each of `views` has a vector for each event, to compare by cosine.
        """
        events, units = self.event(triggers), [normalize(view, dim=1) for view in views]
        cosines = torch.stack([unit @ unit.T for unit in units], dim=2)  # (events, events, views)
        words = None if self.word is None else self.word(states)
        return torch.cat([self._logits(events, cosines, words, pairs) for pairs in parts])

    def _logits(self, events: Tensor, cosines: Tensor, words: Tensor | None, pairs: EventPairs) -> Tensor:
        first, second = pairs.events.T
        alike = torch.cat([cells(cosines, first, second), pairs.same_stem.to(events.dtype)[:, None]], dim=1)
        extra = self.likeness(4 * alike - 2)
        start, end = pairs.words.T
        extra = extra + self.distances(pairs.sentences, (end - start) // 2)
        if words is not None and self.between is not None:
            extra = extra + self.between(pooled_between(words, start, end, WORDS_BETWEEN))
        return self.classifier(self.hidden(self.pair.of_places(events, first, second, extra)))
