"""A trained linker as a collection calls it: one document after another, against those that are stored."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple, Self, cast

import numpy as np
import torch

from eventlight.document import Document
from eventlight.encoding.sentences import with_sentences
from eventlight.errors import EventlightError
from eventlight.models.base import stored_network
from eventlight.models.linker.batches import story_inputs
from eventlight.models.linker.candidates import Memory, candidates
from eventlight.models.linker.comparison import Comparison, in_units
from eventlight.models.linker.joining import Scored, joined
from eventlight.models.linker.network import LinkerNetwork
from eventlight.models.linker.profiles import Profile, profile_of
from eventlight.ready import linker_folder
from eventlight.storage.exported import StoredModel, model_digest, model_folder

# What happens late on Saturday is also said to happen early on Sunday.
SLACK_DAYS = 1
# An article that recalls another story fits both. So it takes this score to show that a second event is the first.
MERGE_ABOVE = 0.9
# A first short report and a later one with the names share few words. Above this they are a doubtful match.
LEAST_STORY = 0.3


class Match(NamedTuple):
    """One that `is_doubtful` holds only if something else bears it out, such as the day and the town."""

    event: int
    score: float
    is_doubtful: bool = False


class EventLinker:
    """Its answers depend only on the document and on what `memory` holds, so not on how the input was cut up."""

    def __init__(self, network: LinkerNetwork, digest: str) -> None:
        self.network, self.task = network, network.task
        # A stored profile is of use only to a linker with the same digest.
        self.digest = f"{self.task.encoding_version} {digest}"

    @classmethod
    def load(cls, source: str | Path) -> Self:
        """From an exported `Linker`, or its run's folder."""
        stored = StoredModel.read(folder := model_folder(source))
        if stored.name != "Linker":
            raise EventlightError(f"{folder} holds a {stored.name} model. Give one that a linker recipe trained.")
        with stored.blamed():
            return cls(cast(LinkerNetwork, stored_network(LinkerNetwork, stored)), model_digest(folder))

    def profile(self, document: Document, groups: Sequence[Sequence[str]]) -> Profile:
        """A group is the ids of one event's mentions in this document."""
        events, subwords = {event.id: event for event in document.events or ()}, self.task.subwords
        mentions = [[events[name] for name in group] for group in groups]
        return profile_of(with_sentences(document, rules=subwords.rules), mentions, subwords, self.task.window)

    @torch.no_grad()
    def link(self, profile: Profile, memory: Memory, by_type: bool = False) -> list[list[Match]]:
        """For each group, the stored events that it is, best first. Several are one event, as this document shows.

        `by_type` is for a schema's events: "shot" and "died" then name one shooting, whatever their words.
        """
        matches: dict[int, list[Match]] = defaultdict(list)
        if len(profile.facts) and (found := candidates(profile, memory, self.task.candidates)):
            comparison = Comparison([*map(memory.profile, found), profile], memory)
            events = list(map(memory.events, found))
            for group, match in (self._by_story if by_type else self._by_mentions)(comparison, events):
                matches[group].append(match)
        ranked = [_best_first(matches[group]) for group in range(profile.fact("group").max(initial=-1) + 1)]
        return list(map(self._with_doubts, ranked)) if by_type else ranked

    def _with_doubts(self, ranked: Sequence[Match]) -> list[Match]:
        least = chain([self.network.settings.story_threshold], repeat(MERGE_ABOVE))
        return [each._replace(is_doubtful=each.score <= bar) for each, bar in zip(ranked, least, strict=False)]

    def _by_mentions(
        self, comparison: Comparison, events: Sequence[Sequence[int | None]]
    ) -> Iterator[tuple[int, Match]]:
        places = zip(comparison.sources.tolist(), comparison.facts["group"].tolist(), strict=True)
        owners = [events[source][group] if source < len(events) else None for source, group in places]
        stored = sorted({event for event in owners if event is not None})
        # A label is an event's place in `stored`, or else a new group's number after those.
        numbers: dict[int | None, int] = {event: place for place, event in enumerate(stored)}
        labels = np.array([numbers.get(event, -1) for event in owners])
        is_new = comparison.sources == len(events)
        labels[is_new] = len(stored) + comparison.facts["group"][is_new]
        steps = [self.network.scored([row])[0] for row in comparison.rows(antecedents=0)]
        steps = [
            Scored(*(each[kept] for each in step)) for step in steps if (kept := labels[step.pairs[:, 0]] >= 0).any()
        ]
        homes = joined(labels, steps, self.network.thresholds[self.network.decision])
        inside = defaultdict(list)
        for pairs, scores, _ in steps:
            together = homes[pairs[:, 0]] == homes[pairs[:, 1]]
            for (event, group), score in zip(labels[pairs[together]].tolist(), scores[together].tolist(), strict=True):
                inside[group - len(stored), stored[event]].append(score)
        for (group, event), own in inside.items():
            yield group, Match(event, sum(own) / len(own))

    def _by_story(self, comparison: Comparison, events: Sequence[Sequence[int | None]]) -> Iterator[tuple[int, Match]]:
        inputs = story_inputs(in_units(comparison.stories()), comparison.gaps)
        scores = self.network.story_logits(inputs).sigmoid().tolist()
        *others, new = comparison.profiles
        for other, own, score in zip(others, events, scores, strict=False):
            if score > min(LEAST_STORY, self.network.settings.story_threshold):
                for group, counterpart in _counterparts(new, other):
                    if (event := own[counterpart]) is not None:
                        yield group, Match(event, score)


def _counterparts(new: Profile, other: Profile) -> Iterator[tuple[int, int]]:
    """Pairs the groups of two articles on one story, each at most once: by their dates, and else in text order."""
    ours, theirs = _groups(new), _groups(other)
    for must_agree in (True, False):
        for group, (kind, days) in list(ours.items()):
            for counterpart, (other_kind, other_days) in theirs.items():
                agree = any(max(a, c) - min(b, d) <= SLACK_DAYS for a, b in days for c, d in other_days)
                if kind == other_kind and (agree or not (must_agree or (days and other_days))):
                    yield group, counterpart
                    del ours[group], theirs[counterpart]
                    break


def _groups(profile: Profile) -> dict[int, tuple[int, set[tuple[int, int]]]]:
    """Each group's type, and the first and last day of each of its dates."""
    groups: dict[int, tuple[int, set[tuple[int, int]]]] = {}
    columns = (profile.fact(name).tolist() for name in ("group", "type", "first_day", "last_day"))
    for group, kind, first, last in zip(*columns, strict=True):
        groups.setdefault(group, (kind, set()))[1].update([(first, last)] if first else [])
    return groups


def _best_first(matches: Sequence[Match]) -> list[Match]:
    best = {match.event: match for match in sorted(matches, key=lambda match: match.score)}
    return sorted(best.values(), key=lambda match: (-match.score, match.event))


@cache
def ready_linker() -> EventLinker:
    """The one that ships with Eventlight."""
    return EventLinker.load(linker_folder())
