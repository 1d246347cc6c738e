"""How well a schema's events agree with labelled ones. Spans agree where they overlap."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from eventlight.document import Event, Span


@dataclass
class Tally:
    right: int = 0
    predicted: int = 0
    labelled: int = 0

    def to_dict(self) -> dict[str, Any]:
        def share(part: int, whole: int) -> float | None:
            return round(part / whole, 3) if whole else None

        return vars(self) | {
            "precision": share(self.right, self.predicted),
            "recall": share(self.right, self.labelled),
            "f1": share(2 * self.right, self.predicted + self.labelled),
        }


@dataclass
class Scores:
    """Tallies by type, and by type and role."""

    triggers: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    roles: dict[tuple[str, str], Tally] = field(default_factory=lambda: defaultdict(Tally))

    def add_triggers(
        self, predicted: Sequence[Event], gold: Sequence[Event]
    ) -> list[tuple[Event | None, Event | None]]:
        """Count them, and return them in pairs. One that has no partner is paired with None."""
        places = _paired(
            [(each.type, each.trigger) for each in predicted], [(each.type, each.trigger) for each in gold]
        )
        for place, event in enumerate(predicted):
            self.triggers[event.type].predicted += 1
            self.triggers[event.type].right += place in places
        for name, count in Counter(each.type for each in gold).items():
            self.triggers[name].labelled += count
        taken = set(places.values())
        found = [(event, gold[places[place]] if place in places else None) for place, event in enumerate(predicted)]
        return [*found, *((None, event) for place, event in enumerate(gold) if place not in taken)]

    def add_roles(self, predicted: Event | None, gold: Event | None) -> bool:
        """Count the arguments of a pair, and return whether they all agree."""
        ours, theirs = (
            [((event.type, each.role), each.span) for each in event.arguments] if event else []
            for event in (predicted, gold)
        )
        places = _paired(ours, theirs)
        for place, (label, _) in enumerate(ours):
            self.roles[label].predicted += 1
            self.roles[label].right += place in places
        for label, _ in theirs:
            self.roles[label].labelled += 1
        return len(places) == len(ours) == len(theirs)


def overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]


def _paired(ours: Sequence[tuple[Any, Span]], theirs: Sequence[tuple[Any, Span]]) -> dict[int, int]:
    """One to one, by their places in the lists."""
    free, pairs = dict(enumerate(theirs)), {}
    for place, (label, span) in enumerate(ours):
        fitting = (key for key, other in free.items() if other[0] == label and overlap(span, other[1]))
        if (key := next(fitting, None)) is not None:
            pairs[place] = key
            del free[key]
    return pairs
