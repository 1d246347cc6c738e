"""The linker that ships with Eventlight, as a collection calls it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from eventlight.document import Document
from eventlight.encoding.sentences import with_sentences
from eventlight.encoding.subwords import Subwords
from eventlight.models.linker.candidates import Memory, candidates
from eventlight.models.linker.comparison import Comparison
from eventlight.models.linker.profiles import Profile, profile_of
from eventlight.ready import ready_folder
from eventlight.storage.exported import StoredModel


class Match(NamedTuple):
    event: int
    score: float


class EventLinker:
    """Links by the documents' shared words and the triggers."""

    digest = "words-1"

    def __init__(self, subwords: Subwords) -> None:
        self.subwords = subwords

    def profile(self, document: Document, groups: Sequence[Sequence[str]]) -> Profile:
        events = {event.id: event for event in document.events or ()}
        return profile_of(
            with_sentences(document), [[events[name] for name in each] for each in groups], self.subwords, 16
        )

    def link(self, profile: Profile, memory: Memory, by_type: bool = False) -> list[list[Match]]:
        found = candidates(profile, memory, 10)
        profiles, key = [*map(memory.profile, found), profile], "type" if by_type else "form"
        comparison, scores = Comparison(profiles, memory), defaultdict[int, dict[int, float]](dict)
        for number, other, story, gap in zip(
            found, profiles, comparison.stories()[:, 0], comparison.gaps, strict=False
        ):
            events = memory.events(number)
            for group, value in zip(other.fact("group").tolist(), other.fact(key).tolist(), strict=True):
                if story > 0.5 and gap < 30 and (event := events[group]) is not None:
                    for own in profile.fact("group")[profile.fact(key) == value].tolist():
                        scores[own][event] = max(scores[own].get(event, 0), float(story))
        groups = range(profile.fact("group").max(initial=-1) + 1)
        return [sorted(map(Match._make, scores[each].items()), key=lambda one: -one.score)[:1] for each in groups]


@cache
def ready_linker() -> EventLinker:
    return EventLinker(StoredModel.read(ready_folder(), weights=False).subwords())
