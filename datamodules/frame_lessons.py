"""FrameNet as lessons. Each sets two frames side by side, where it can two that share a word: a near miss of each."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from eventlight.datamodules.lessons import ABSENT_TYPES, as_users_mark, is_short, lesson, sometimes_bare
from eventlight.document import Document, Event
from eventlight.formats.corpora.framenet import Frame, read_frames, read_sentences
from eventlight.schema import PLACE, TIME, EventType, Role

SENTENCES_A_FRAME, NEAR_MISSES = 7, 2
MOST_ROLES, MOST_UNITS, SENTENCES_A_UNIT = 5, 10, 10
# In words. Users write less than FrameNet does.
LONGEST_DEFINITION, LONGEST_ROLE_DEFINITION = 20, 10
# How often a frame goes by one of its words, as a user's type often does.
NAMED_BY_WORD = 0.3
# Roles that nobody asks for.
ADVERBIAL = {
    "Manner",
    "Degree",
    "Depictive",
    "Descriptor",
    "Circumstances",
    "Particular_iteration",
    "Event_description",
}
PREAMBLE = re.compile(
    r"(?:In this frame,?|(?:This|The) (?:frame element|FE|frame|\w+ in this frame)(?: \w+)??"
    r" (?:is|are|identifies|describes?|denotes?|concerns?|contains|covers|indicates|refers? to|deals? with)"
    r"(?: concerned with| used for| about| words that describe)?) ",
    re.IGNORECASE,
)
# Much of FrameNet is from novels, and users' text is not.
FICTION = re.compile(r"[`\"]|\b(?:I|[Yy]ou|[Ss]he|me|my|her)\b")


class FrameLessons:
    """The frames that have verbs, with sentences for their verbs and nouns."""

    def __init__(self, root: Path) -> None:
        frames = (frame for frame in read_frames(root) if any(unit.name.endswith(".v") for unit in frame.units))
        self.frames = {frame.name: frame for frame in frames}
        self.sentences: dict[str, list[Document]] = defaultdict(list)
        self.frames_of: dict[str, list[str]] = defaultdict(list)
        for frame in self.frames.values():
            for word in dict.fromkeys(_word(unit.name) for unit in frame.units if unit.has_examples):
                self.frames_of[word].append(frame.name)
        for file in sorted((root / "fulltext").glob("*.xml")):
            self._add(read_sentences(file, Counter()))
        for frame in self.frames.values():
            units = [unit for unit in frame.units if unit.has_examples and unit.name.endswith((".v", ".n"))]
            # Words of several frames come first: they are the common ones, and give the near misses.
            for unit in sorted(units, key=lambda unit: -len(self.frames_of[_word(unit.name)]))[:MOST_UNITS]:
                if (file := root / "lu" / f"lu{unit.id}.xml").is_file():
                    read = [each for each in read_sentences(file, Counter()) if is_short(each.text)]
                    Random(unit.id).shuffle(read)
                    self._add(sorted(read, key=lambda each: bool(FICTION.search(each.text)))[:SENTENCES_A_UNIT])

    def _add(self, sentences: Sequence[Document]) -> None:
        for sentence in (each for each in sentences if is_short(each.text)):
            if events := tuple(each for each in sentence.events or () if each.type in self.frames and _is_event(each)):
                for name in dict.fromkeys(event.type for event in events):
                    self.sentences[name].append(replace(sentence, events=events))

    def lessons(self, names: Sequence[str], draws: Random) -> Iterator[Document]:
        """Without end. A frame is drawn by the root of its number of sentences, and those are used in turn."""
        pools = {name: draws.sample(own, len(own)) for name in names if len(own := self.sentences[name]) > NEAR_MISSES}
        usable, weights = list(pools), [math.sqrt(len(pool)) for pool in pools.values()]
        while usable:
            first, other, *absent = draws.choices(usable, weights, k=2 + ABSENT_TYPES)
            words = sorted({word for each in pools[first] for word in _words(each, first)})
            rivals = [
                (name, word) for word in words for name in self.frames_of[word] if name != first and name in pools
            ]
            second, shared = draws.choice(rivals) if rivals else (other, "")
            taken = {name: _take(pools[name], name, shared) for name in (first, second)}
            passages = list({each.text: as_users_mark(each) for some in taken.values() for each in some}.values())
            kinds = {name: self._type(self.frames[name], passages, draws) for name in dict.fromkeys([*taken, *absent])}
            if len({kind.name for kind in kinds.values()}) == len(kinds):
                yield lesson((_retyped(each, kinds) for each in passages), list(kinds.values()))

    def _type(self, frame: Frame, passages: Sequence[Document], draws: Random) -> EventType:
        """With the roles that the passages use most, and a core role that they may not use."""
        events = [event for each in passages for event in each.events or () if event.type == frame.name]
        used = Counter(argument.role for event in events for argument in event.arguments)
        wanted = [name for name, count in used.most_common() if count > 1 or name in frame.core]
        wanted += draws.sample(frame.core, min(1, len(frame.core)))
        names = [
            n for n in dict.fromkeys(wanted) if n in frame.elements and n not in {*ADVERBIAL, TIME.name, PLACE.name}
        ]
        roles = (Role(name, _shortened(frame.elements[name], LONGEST_ROLE_DEFINITION, name)) for name in names)
        kind = EventType(frame.name, _shortened(frame.definition, LONGEST_DEFINITION), tuple(roles)[:MOST_ROLES])
        words = [word for unit in frame.units if self.frames_of[word := _word(unit.name)] == [frame.name]]
        if words and draws.random() < NAMED_BY_WORD:
            kind = replace(kind, name=draws.choice(words))
        return sometimes_bare(kind, draws)


def _word(unit: str) -> str:
    return re.sub(r"[_ ]?[(\[].*", "", unit.rpartition(".")[0])


def _words(sentence: Document, frame: str) -> list[str]:
    return [_word(event.meta["unit"]) for event in sentence.events or () if event.type == frame]


def _is_event(event: Event) -> bool:
    """A noun such as "killer" evokes its frame, but names one of the roles."""
    is_own_argument = any(each.span[0] <= event.trigger[0] < each.span[1] for each in event.arguments)
    unit = str(event.meta["unit"])
    return unit.endswith(".v") or (unit.endswith(".n") and not is_own_argument)


def _take(pool: list[Document], frame: str, shared: str) -> list[Document]:
    """Some sentences with the shared word, and then the next ones. They go to the pool's end."""
    near = [place for place, each in enumerate(pool) if shared in _words(each, frame)][:NEAR_MISSES]
    places = list(dict.fromkeys([*near, *range(len(pool))]))
    pool[:] = [pool[place] for place in (*places[SENTENCES_A_FRAME:], *places[:SENTENCES_A_FRAME])]
    return pool[-SENTENCES_A_FRAME:]


def _retyped(sentence: Document, kinds: dict[str, EventType]) -> Document:
    events = (replace(event, type=kinds[event.type].name) for event in sentence.events or () if event.type in kinds)
    return replace(sentence, events=tuple(events))


def _shortened(definition: str, words: int, role: str = "") -> str:
    """Its first sentence, without "This frame describes" or "The Victim is"."""
    sentence = re.split(r"(?<=[a-z)])[.;:](?: |$)| \(", definition, maxsplit=1)[0]
    for preamble in (PREAMBLE, re.compile(rf"(?:The )?{re.escape(role)} (?:is|are|identifies) ")):
        sentence = sentence[found.end() :] if (found := preamble.match(sentence)) else sentence
    return " ".join(sentence.replace("_", " ").split()[:words])
