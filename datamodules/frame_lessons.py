"""FrameNet as lessons. Each sets two frames side by side, where it can two that share a word: a near miss of each."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

from eventlight.datamodules.lessons import ABSENT_TYPES, SETTING, as_users_mark, is_short, lesson, sometimes_bare
from eventlight.datamodules.plain_roles import asking_word, plain_name, plain_role, slots
from eventlight.document import Document, Event
from eventlight.formats.corpora.framenet import Frame, read_frames, read_sentences
from eventlight.schema import EventType, Role

SENTENCES_A_FRAME, NEAR_MISSES = 7, 2
# A lesson's type has at most one of these numbers of roles.
MOST_ROLES = (2, 3, 3, 4, 4, 5, 6, 12)
# A frame is drawn by this power of its number of sentences.
EVENNESS = 0.7
# In words. Users write less than FrameNet does.
LONGEST_DEFINITION, LONGEST_ROLE_DEFINITION = 20, 10
# How often a frame goes by one of its words, as a user's type often does.
NAMED_BY_WORD = 0.4
# How often its roles are described by one of its verbs, and how often such a role gets another name too.
IN_PLAIN_WORDS, RENAMED = 0.5, 0.4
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
# "Interlocutor_1", "Interlocutor_2" and "Interlocutors" are one role to a user.
NUMBERED = re.compile(r"_?[12]$")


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
        for unit in (unit for frame in self.frames.values() for unit in frame.units if unit.has_examples):
            if unit.name.endswith((".v", ".n")) and (file := root / "lu" / f"lu{unit.id}.xml").is_file():
                self._add(read_sentences(file, Counter()))
        self._usage = cache(self._usage_of)

    def _add(self, sentences: Sequence[Document]) -> None:
        for sentence in (each for each in sentences if is_short(each.text)):
            if events := tuple(each for each in sentence.events or () if each.type in self.frames and _is_event(each)):
                for name in dict.fromkeys(event.type for event in events):
                    self.sentences[name].append(replace(sentence, events=events))

    def lessons(self, names: Sequence[str], draws: Random) -> Iterator[Document]:
        """Without end. A frame is drawn by a power of its number of sentences, and those are used in turn."""
        pools = {name: draws.sample(own, len(own)) for name in names if len(own := self.sentences[name]) > NEAR_MISSES}
        usable, weights = list(pools), [len(pool) ** EVENNESS for pool in pools.values()]
        rivals = {name: self._rivals(name, pools) for name in usable}
        while usable:
            first, other, *absent = draws.choices(usable, weights, k=2 + ABSENT_TYPES)
            second, shared = draws.choice([*rivals[first], (other, "")])
            taken = {name: _take(pools[name], name, shared) for name in (first, second)}
            passages = list({each.text: as_users_mark(each) for some in taken.values() for each in some}.values())
            typed = {name: self._type(self.frames[name], passages, draws) for name in dict.fromkeys([*taken, *absent])}
            kinds = {name: kind for name, (kind, _) in typed.items()}
            if len(roles := {kind.name: own for kind, own in typed.values()}) == len(kinds):
                yield lesson((_retyped(each, kinds) for each in passages), list(kinds.values()), roles)

    def _rivals(self, frame: str, pools: Mapping[str, list[Document]]) -> list[tuple[str, str]]:
        words = sorted({word for each in pools[frame] for word in _words(each, frame)})
        return [(name, word) for word in words for name in self.frames_of[word] if name != frame and name in pools]

    def _usage_of(self, frame: str) -> tuple[list[str], dict[str, dict[str, str]], dict[str, str]]:
        """The word of each use, each verb's slots, and the word that asks for each role."""
        uses = [(each, event) for each in self.sentences[frame] for event in each.events or () if event.type == frame]
        verbs, fillers = defaultdict(list), defaultdict(list)
        for sentence, event in uses:
            if event.meta["unit"].endswith(".v"):
                verbs[_word(event.meta["unit"])].append((sentence, event))
            for argument in event.arguments:
                fillers[argument.role].append(sentence.slice(argument.span))
        words = [_word(event.meta["unit"]) for _, event in uses]
        return words, {v: slots(own) for v, own in verbs.items()}, {r: asking_word(own) for r, own in fillers.items()}

    def _type(self, frame: Frame, passages: Sequence[Document], draws: Random) -> tuple[EventType, dict[str, str]]:
        """With the roles that the passages use most, and some that they may not use. Then the name of each of those."""
        events = [event for each in passages for event in each.events or () if event.type == frame.name]
        used = Counter(argument.role for event in events for argument in event.arguments)
        wanted = [name for name, count in used.most_common() if count > 1 or name in frame.core]
        wanted += [*draws.sample(frame.core, len(frame.core)), *used]
        wanted = [n for n in dict.fromkeys(wanted) if n in frame.elements and n not in {*ADVERBIAL, *SETTING}]
        words, verbs, asks = self._usage(frame.name)
        verb = draws.choice(sorted(verbs)) if verbs and draws.random() < IN_PLAIN_WORDS else ""
        merged, roles, is_renamed = _merged(frame), dict[str, Role](), False
        for name in wanted[: draws.choice(MOST_ROLES)]:
            role = Role(merged[name], _shortened(frame.elements[name], LONGEST_ROLE_DEFINITION, name))
            if verb and (slot := verbs[verb].get(name)):
                role = replace(role, description=plain_role(verb, slot, asks[name], draws))
                taken = {each.lower() for each in (*merged.values(), *(role.name for role in roles.values()))}
                if draws.random() < RENAMED and (plain := plain_name(verb, slot, draws)) not in taken:
                    role, is_renamed = replace(role, name=plain), True
            roles.setdefault(merged[name], role)
        kind = EventType(frame.name, _shortened(frame.definition, LONGEST_DEFINITION), tuple(roles.values()))
        if words and draws.random() < NAMED_BY_WORD:
            kind = replace(kind, name=draws.choice(words))
        names = {name: roles[own].name for name, own in merged.items() if own in roles}
        bare = sometimes_bare(kind, draws, roles_too=not is_renamed)
        # A word of several frames says too little alone.
        is_vague = len(self.frames_of.get(kind.name, ())) > 1
        return replace(bare, description=kind.description) if is_vague else bare, names


def _merged(frame: Frame) -> dict[str, str]:
    """Each role's name, which roles that only number the parties share."""
    stems = {NUMBERED.sub("", name) for name in frame.elements if NUMBERED.search(name)}
    plurals = {plural: stem for stem in stems for plural in (f"{stem}s", f"{stem[:-1]}ies")}
    return {name: plurals.get(name, NUMBERED.sub("", name)) for name in frame.elements}


@cache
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
    near = (place for place, each in enumerate(pool) if shared and shared in _words(each, frame))
    places = list(dict.fromkeys([*islice(near, NEAR_MISSES), *range(len(pool))[:SENTENCES_A_FRAME]]))
    taken = [pool.pop(place) for place in sorted(places[:SENTENCES_A_FRAME], reverse=True)]
    pool += taken
    return taken


def _retyped(sentence: Document, kinds: dict[str, EventType]) -> Document:
    events = (replace(event, type=kinds[event.type].name) for event in sentence.events or () if event.type in kinds)
    return replace(sentence, events=tuple(events))


def _shortened(definition: str, words: int, role: str = "") -> str:
    """Its first sentence, without "This frame describes" or "The Victim is"."""
    sentence = re.split(r"(?<=[a-z)])[.;:](?: |$)| \(", definition, maxsplit=1)[0]
    for preamble in (PREAMBLE, re.compile(rf"(?:The )?{re.escape(role)} (?:is|are|identifies) ")):
        sentence = sentence[found.end() :] if (found := preamble.match(sentence)) else sentence
    return " ".join(sentence.replace("_", " ").split()[:words])
