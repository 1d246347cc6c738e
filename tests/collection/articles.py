"""Extracted articles written by hand, and a linker that is told which belong together."""

import re
from types import SimpleNamespace
from zlib import crc32

from eventlight import Argument, Document, Event, Relation, When
from eventlight.document import MadeBy
from eventlight.models.linker.shipped import Match
from eventlight.schema import Schema

SCHEMA = Schema.from_dict(
    {
        "Fire": {
            "roles": {
                "owner": "whose building it is",
                "victim": "who is hurt",
                "killed": {"type": "number"},
                "injured": {"type": "number"},
                "damage": {"type": "money"},
            }
        },
        "Strike": {"roles": {"employer": "against whom"}},
    }
)
ROLE_TYPES = {kind.name: {role.name: role.type for role in kind.roles} for kind in SCHEMA.types}
MARK = re.compile(r"\[(.*?)\]\((.*?)\)")


def article(name, day, *sentences, story=None, causes=(), model="m1", **flags):
    """A sentence has one trigger, as in `[fire](Fire)` or `[fire](Fire negated)`, or none.

    Its roles are `[two men](killed=2)`, `[he](victim=Ann Lee)` and `[Monday](Time=2024-05-13)`.
    """
    text, spans, events = "", [], []
    for sentence in sentences:
        start, trigger, arguments, when = len(text), {}, [], None
        for number, piece in enumerate(MARK.split(sentence)):
            if number % 3 == 1:
                span = len(text), len(text) + len(piece)
            if number % 3 < 2:
                text += piece
            elif piece.split()[0] in SCHEMA.names:
                kind, *marks = piece.split()
                trigger = {"type": kind, "trigger": span, **dict.fromkeys(marks, True)}
            elif piece.startswith("Time="):
                when = When(piece[5:15], piece[-10:])
                arguments.append(Argument("Time", span, score=0.9))
            else:
                arguments += [_argument(each, span) for each in piece.split(", ")]
        if trigger:
            events.append(Event(f"e{len(events) + 1}", **trigger, arguments=arguments, score=0.9, when=when, **flags))
        spans.append((start, len(text)))
        text += "\n"
    links = [Relation(source, target, "CAUSE", score=0.8) for source, target in causes]
    made_by = MadeBy(model, SCHEMA.digest, role_types={event.type: ROLE_TYPES[event.type] for event in events})
    meta = {"story": story or name}
    return Document(name, text, day, spans, events=events, relations=links, meta=meta, made_by=made_by)


def _argument(written, span):
    role, _, value = written.partition("=")
    role, score = role.removesuffix("?"), 0.3 if role.endswith("?") else 0.9
    if role == "damage":
        return Argument(role, span, score=score, value={"amount": int(value), "currency": "EUR"})
    if value.isdigit():
        return Argument(role, span, score=score, value=int(value))
    return Argument(role, span, score=score, name=value or None)


class ToldLinker:
    """Links a document's first event of a type to those of the stories in its `meta`, such as "a" or "a b"."""

    digest = "told"

    def profile(self, document, groups):
        types = {event.id: event.type for event in document.events}
        kinds, stories = [types[group[0]] for group in groups], document.meta.get("story", document.text).split()
        keys = [
            [crc32(f"{story} {kind} {kinds[:place].count(kind)}".encode()) * 8 for story in stories]
            for place, kind in enumerate(kinds)
        ]
        stored = [key + min(place, 7) for place, own in enumerate(keys) for key in own]
        return SimpleNamespace(groups=keys, keys=stored, terms=stored, to_bytes=lambda: b"")

    def link(self, profile, memory, by_type):
        def events(key):
            found = memory.newest([key + place for place in range(8)], 1)
            return [memory.events(own[0])[place] for place, own in enumerate(found) if own][:1]

        return [[Match(event, 1.0) for key in own for event in events(key)] for own in profile.groups]


FIRST = article(
    "first",
    "2024-05-13",
    "A [fire](Fire) at an [Acme Corp.](owner=Acme Corp.) plant in [Lyon](Place) killed [two people](killed=2) "
    "[this month](Time=2024-05-01/2024-05-31).",
    story="lyon",
)
SECOND = article(
    "second",
    "2024-05-15",
    "The toll of [Sunday's](Time=2024-05-12) [blaze](Fire) in [France](Place) rose to [three dead](killed=3), "
    "among them [Ann Lee](victim=Ann Lee).",
    "Staff of [ACME](employer=ACME) [walked out](Strike) in protest [on Tuesday](Time=2024-05-14).",
    story="lyon",
    causes=[("e1", "e2")],
)
OTHER = article(
    "other",
    "2024-06-02",
    "A woman saw a [fire](Fire) do [a million euros](damage=1000000) of harm in [Muscat](Place), Oman.",
)
ARTICLES = [FIRST, SECOND, OTHER]
