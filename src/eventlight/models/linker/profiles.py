"""All that the linker reads of one document, in arrays that can be stored. No weight goes into them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Self

import numpy as np
from safetensors.numpy import load, save

from eventlight.document import OTHER, UNTYPED, Document, Event, Span
from eventlight.encoding.subwords import EncodedText, Subwords
from eventlight.models.linker.terms import RARE, Words, hashed

# The sets of terms that are compared: those of a document, and those of a mention.
STORY_BAGS = ("words", "names", "numbers", "phrases", "lead")
ROLES = ("Agent", "Patient", "Place", "Time")
MENTION_BAGS = ("trigger", "before", "after", "sentence", "names", "numbers", "arguments", *ROLES)
# The stretches of a mention's subwords that each give a vector.
STRETCHES = ("trigger", "near", "window", "Agent", "Patient")
FACTS = ("group", "type", "form", "sentence", "first_day", "last_day", "unreal")
LEAD_WORDS, NEAR_WORDS, LONGEST_SENTENCE = 60, 4, 80
# A document is indexed by this many terms, each alone and with the period of this many days in which it appeared.
KEY_TERMS, PERIOD = 32, 14
# By Zipf's law, about this number over a word's rank is the share of articles that have it.
ZIPF = 30


def day_number(day: str | None) -> int:
    """0 stands for an unknown day."""
    with suppress(ValueError):
        return date.fromisoformat((day or "")[:10]).toordinal()
    return 0


def keys_of(terms: np.ndarray, period: int = 0) -> list[int]:
    return (terms.astype(np.int64) + (period << 32)).tolist()


@dataclass(frozen=True, eq=False)
class Profile:
    """A document with T distinct terms and M mentions."""

    day: np.ndarray  # (1,)
    hashes: np.ndarray  # (T,), the terms in rising order
    ranks: np.ndarray  # (T,), by frequency in the language
    story: np.ndarray  # (STORY_BAGS, T), how often each bag has each term
    facts: np.ndarray  # (M, FACTS)
    bag_sizes: np.ndarray  # (M, MENTION_BAGS)
    bags: np.ndarray  # the places of their terms in `hashes`, end to end
    lengths: np.ndarray  # (M,)
    ids: np.ndarray  # each mention's window of subwords, end to end
    stretches: np.ndarray  # (M, STRETCHES, 2), within the window

    def to_bytes(self) -> bytes:
        arrays = {name: getattr(self, name) for name in self.__dataclass_fields__}
        return save({name: each.astype(np.min_scalar_type(each.max(initial=0)), "C") for name, each in arrays.items()})

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        return cls(**{name: each.astype(np.int64) for name, each in load(stored).items()})

    def fact(self, name: str) -> np.ndarray:
        return self.facts[:, FACTS.index(name)]

    @property
    def terms(self) -> list[int]:
        """A collection counts the documents that have each."""
        return self.hashes.tolist()

    @property
    def usual_shares(self) -> np.ndarray:
        """The share of all articles in the language that would have each term."""
        return np.minimum(ZIPF / self.ranks, 1)

    @property
    def period(self) -> int:
        return -(-self.day.item() // PERIOD)

    @cached_property
    def key_places(self) -> np.ndarray:
        """The heaviest terms of the document's vector, with a preference for names and for its opening."""
        words, names, _, phrases, lead = self.story
        weights = np.log1p(words + phrases) * -np.log(self.usual_shares) * (1 + (names > 0) + (lead > 0))
        return np.argsort(-weights, kind="stable")[: min(KEY_TERMS, np.count_nonzero(weights))]

    @property
    def keys(self) -> list[int]:
        """What later documents find this one by."""
        return [key for period in sorted({0, self.period}) for key in keys_of(self.hashes[self.key_places], period)]


def profile_of(document: Document, groups: Sequence[Sequence[Event]], subwords: Subwords, reach: int) -> Profile:
    """A group is the mentions of one event. `reach` is the number of subwords that are kept on each side of one."""
    words, events = Words.of(document.text, subwords), [event for group in groups for event in group]
    phrases = words.phrases()
    hashes, places = np.unique(np.concatenate([words.terms, phrases]), return_inverse=True)
    ranks, own = np.full(len(hashes), RARE), places[: len(words.terms)]
    np.minimum.at(ranks, own, words.ranks)
    story = own, own[words.is_name], own[words.is_number], places[len(own) :], own[:LEAD_WORDS]
    homes = [_sentence(document, event) for event in events]
    named = {name: _places(hashes, Words.of(name, subwords).terms) for name in _names(events)}
    bags = [bag for event, home in zip(events, homes, strict=True) for bag in _bags(words, own, named, event, home)]
    encoded = {home: subwords.encode(document.text, [home]) for home in set(homes)}
    windows = [_window(encoded[home], event, subwords, reach) for event, home in zip(events, homes, strict=True)]
    facts = [_facts(document, event, number) for number, group in enumerate(groups) for event in group]
    return Profile(
        day=np.array([day_number(document.date)]),
        hashes=hashes,
        ranks=ranks,
        story=np.stack([np.bincount(bag, minlength=len(hashes)) for bag in story]),
        facts=np.array(facts, int).reshape(-1, len(FACTS)),
        bag_sizes=np.array(list(map(len, bags)), int).reshape(-1, len(MENTION_BAGS)),
        bags=np.array([place for bag in bags for place in sorted(bag)], int),
        lengths=np.array([len(ids) for ids, _ in windows], int),
        ids=np.array([piece for ids, _ in windows for piece in ids], int),
        stretches=np.array([stretches for _, stretches in windows], int).reshape(-1, len(STRETCHES), 2),
    )


def _sentence(document: Document, event: Event) -> Span:
    start, end = document.sentences[document.sentence_index(event.trigger)] if document.sentences else event.trigger
    return min(start, event.trigger[0]), max(end, event.trigger[1])


def _names(events: Sequence[Event]) -> set[str]:
    return {argument.name for event in events for argument in event.arguments if argument.name}


def _places(hashes: np.ndarray, terms: np.ndarray) -> list[int]:
    return hashes.searchsorted(terms[np.isin(terms, hashes)]).tolist()


def _bags(words: Words, places: np.ndarray, named: dict[str, list[int]], event: Event, home: Span) -> list[set[int]]:
    """In the order of MENTION_BAGS. "He" counts as the name that the document gives him."""
    before = words.within((home[0], event.trigger[0]))[-LONGEST_SENTENCE // 2 :]
    after = words.within((event.trigger[1], home[1]))[: LONGEST_SENTENCE // 2]
    rest = np.concatenate([before, after])
    own = words.within(event.trigger), before[-NEAR_WORDS:], after[:NEAR_WORDS], rest
    bags = [set(places[each].tolist()) for each in (*own, rest[words.is_name[rest]], rest[words.is_number[rest]])]
    roles: dict[str, set[int]] = {role: set() for role in ROLES}
    for argument in event.arguments:
        terms = places[words.within(argument.span)[:LONGEST_SENTENCE]].tolist()
        roles.setdefault(argument.role, set()).update(terms, named.get(argument.name or "", ()))
    return [*bags, set().union(*roles.values()), *(roles[role] for role in ROLES)]


def _window(sentence: EncodedText, event: Event, subwords: Subwords, reach: int) -> tuple[list[int], list[Span]]:
    """The subwords around a trigger, as an encoder takes them, and the STRETCHES in those."""
    room = subwords.max_length - len(subwords.prefix) - len(subwords.suffix)
    trigger = sentence.overlapping(event.trigger)
    start = max(trigger.start - min(reach, room // 3), 0)
    stop = min(trigger.stop + reach, start + room, len(sentence.positions))
    spans = {argument.role: sentence.overlapping(argument.span) for argument in reversed(event.arguments)}
    near = range(trigger.start - NEAR_WORDS, trigger.stop + NEAR_WORDS)
    stretches = trigger, near, range(start, stop), *(spans.get(role, range(0)) for role in STRETCHES[3:])

    def place(subword: int) -> int:
        return min(max(subword, start), stop) - start + len(subwords.prefix)

    ids = [*subwords.prefix, *sentence.ids[sentence.positions[start:stop]].tolist(), *subwords.suffix]
    return ids, [(place(each.start), place(max(each.start, each.stop))) for each in stretches]


def _facts(document: Document, event: Event, group: int) -> tuple[int, ...]:
    days = (day_number(event.when.start), day_number(event.when.end)) if event.when else (0, 0)
    words = 0 if event.type in (OTHER, UNTYPED) else hashed(event.type), hashed(document.slice(event.trigger).lower())
    return group, *words, document.sentence_index(event.trigger), *days, bool(event.negated or event.modal)
