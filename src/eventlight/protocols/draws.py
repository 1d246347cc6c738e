"""Few-shot and zero-shot draws. They depend on ids and on the draw's number, never on a run's seed."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from eventlight.document import Document, Event
from eventlight.errors import EventlightError
from eventlight.protocols.excerpts import excerpt, linked_sentences, unjudged
from eventlight.protocols.folds import mixed
from eventlight.protocols.pairs import keep_events

# The key in a document's `meta` of the only types that it is asked about.
CANDIDATE_TYPES = "candidate_types"

Splits = Mapping[str, list[Document]]


@dataclass(frozen=True)
class Draw:
    """A low-resource protocol. With no setting, all the data is used.

    Args:
        share: Few-shot: this share of the training sentences, and of dev's.
        shots: Few-shot: this many instances of each type, in training and in dev.
        unseen: Zero-shot: this share of the types is only tested, and as many others are only in dev.
        repeats: How many draws `study` runs. `--data.fold` picks one.
    """

    share: float | None = None
    shots: int | None = None
    unseen: float = 0.0
    repeats: int = 3

    def __post_init__(self) -> None:
        if self.share is not None and self.shots is not None:
            raise EventlightError("give --data.draw.share or --data.draw.shots, not both. Set the other to null.")
        if not (self.share is None or 0 < self.share <= 1) or not 0 <= self.unseen < 0.5:
            raise EventlightError("--data.draw.share is above 0 and at most 1 (0.01 is 1%), and .unseen is under 0.5.")
        if self.repeats < 1 or (self.shots is not None and self.shots < 1):
            raise EventlightError("--data.draw.shots and --data.draw.repeats are at least 1.")

    @property
    def is_whole(self) -> bool:
        return self.share is None and self.shots is None and not self.unseen

    def protocol(self) -> dict[str, Any]:
        return {name: value for name in ("share", "shots", "unseen") if (value := getattr(self, name))}

    def unseen_types(self, splits: Splits, number: int) -> dict[str, list[str]]:
        """The types of "test" and of "dev": each drawn from the training types that its split has instances of."""
        if not self.unseen:
            return {}
        types = _shuffled(event_types(splits["train"]), number)
        count, chosen = max(round(self.unseen * len(types)), 1), {}
        for split in ("test", "dev"):
            present = event_types(splits[split]) if split in splits else types
            chosen[split] = sorted([name for name in types if name in present][:count])
            types = [name for name in types if name not in chosen[split]]
            if not chosen[split] or not types:
                raise EventlightError("the data has too few event types to keep some out of training. Set unseen to 0.")
        return chosen

    def apply(self, splits: Splits, number: int) -> dict[str, list[Document]]:
        drawn = dict(splits)
        if unseen := self.unseen_types(splits, number):
            drawn["train"] = _without_types(splits["train"], {*unseen["dev"], *unseen["test"]})
            drawn["dev"] = _without_types(splits["dev"], unseen["test"])
            for split in unseen.keys() & drawn.keys():
                drawn[split] = [_asked_about(document, unseen[split]) for document in drawn[split]]
        # The dev of a zero-shot draw is small already.
        for split in ("train",) if unseen else ("train", "dev"):
            if self.share is not None:
                drawn[split] = _share(drawn[split], self.share, number)
            elif self.shots is not None:
                drawn[split] = _shots(drawn[split], self.shots, number)
        return drawn


def event_types(documents: Sequence[Document]) -> Counter[str]:
    """The instances of each type, within the annotated spans."""
    return Counter(event.type for each in documents for event in each.events or () if each.is_judged(event.trigger))


def _shuffled(names: Collection[str], number: int) -> list[str]:
    return [keyed.partition(" ")[2] for keyed in mixed(f"{number} {name}" for name in names)]


def _without_types(documents: Sequence[Document], types: Collection[str]) -> list[Document]:
    """Whole sentences go, so that such a trigger is not even read as context."""
    kept = {}
    for index, document in enumerate(documents):
        triggers = [event.trigger for event in document.events or () if event.type in types]
        kept[index] = [
            number
            for number, (start, end) in enumerate(document.sentences or ())
            if not any(first < end and start < last for first, last in triggers)
        ]
    return [keep_events(each, lambda event: event.type not in types) for each in _excerpts(documents, kept)]


def _asked_about(document: Document, types: list[str]) -> Document:
    kept = keep_events(document, lambda event: event.type in types)
    return replace(kept, meta={**kept.meta, CANDIDATE_TYPES: types})


def _groups(documents: Sequence[Document], number: int) -> list[tuple[int, list[int]]]:
    """Annotated documents' indices with a group of their sentences, in the draw's order."""
    groups = {
        f"{document.id} {group[0]}": (index, group)
        for index, document in enumerate(documents)
        if document.events is not None
        for group in linked_sentences(document)
    }
    return [groups[name] for name in _shuffled(groups, number)]


def _share(documents: Sequence[Document], share: float, number: int) -> list[Document]:
    """Sentences that a relation links are drawn together, or hardly any relation would be left."""
    groups, kept = _groups(documents, number), defaultdict[int, list[int]](list)
    wanted = max(round(share * sum(len(group) for _, group in groups)), 1)
    for index, group in groups:
        kept[index] += group[:wanted]
        if (wanted := wanted - len(group)) <= 0:
            break
    return _excerpts(documents, kept)


def _shots(documents: Sequence[Document], shots: int, number: int) -> list[Document]:
    """The first instances of each type, in their sentences. Other instances there are left unjudged."""
    taken: Counter[str] = Counter()
    chosen: dict[str, set[Event]] = defaultdict(set)
    kept: dict[int, list[int]] = defaultdict(list)
    for index, group in _groups(documents, number):
        document = documents[index]
        for event in document.events or ():
            sentence = document.sentence_index(event.trigger)
            if sentence in group and taken[event.type] < shots and document.is_judged(event.trigger):
                taken[event.type] += 1
                chosen[document.id].add(event)
                kept[index].append(sentence)

    def thinned(document: Document) -> Document:
        return unjudged(document, lambda event: event not in chosen[document.id])

    return _excerpts([thinned(each) if index in kept else each for index, each in enumerate(documents)], kept)


def _excerpts(documents: Sequence[Document], sentences: Mapping[int, list[int]]) -> list[Document]:
    return [excerpt(documents[index], set(numbers)) for index, numbers in sorted(sentences.items()) if numbers]
