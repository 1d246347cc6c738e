"""Lessons for the schema model: a few sentences as one document, with the definitions of the types that they teach."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from eventlight.document import UNTYPED, Annotated, Argument, Document, Event, Span
from eventlight.encoding.sentences import with_sentences
from eventlight.files import read_yaml
from eventlight.formats.corpora.propbank import read_propbank
from eventlight.formats.own_files import read_jsonl
from eventlight.models.schema.descriptions import DEFINED, definitions
from eventlight.protocols.draws import event_types
from eventlight.protocols.excerpts import excerpt
from eventlight.protocols.general_roles import with_general_roles
from eventlight.schema import EventType, Role, Schema

Item = TypeVar("Item")

WRITTEN = Path(__file__).with_name("written")
SENSES = WRITTEN / "senses.yaml"
LONGEST_SENTENCE = 34  # in words, since a longer one costs more and teaches no more
SENTENCES_A_LESSON = 16
# How often a type comes without its description, and its roles without theirs, as in many a user's schema.
BARE_TYPES, BARE_ROLES = 0.25, 0.25
# Types that a lesson asks about and has no sentence for.
ABSENT_TYPES = 4
# Users mark "Paris" where the corpora mark "in Paris". A word that changes the meaning, such as "before", stays.
PREPOSITION = re.compile(r"(?:about|against|as|at|by|for|from|in|into|of|on|onto|over|to|upon|with) +(?=\S)", re.I)
RELATIVE_PRONOUNS = {"who", "whom", "whose", "which", "that", "where", "when"}
# PropBank's first two roles, as a user might put them.
AGENTS = (Role("agent", "who does it"), Role("actor", "the person or group that acts"), Role("subject", "who acts"))
PATIENTS = (Role("patient", "who or what it is done to"), Role("theme", "what is affected"), Role("object"))


def lesson(passages: Iterable[Document], kinds: Sequence[EventType], **limits: tuple[str, ...]) -> Document:
    """The passages a line each, with their events of these types and those events' arguments in the types' roles.

    `limits` are those of `Annotated`.
    """
    roles = {kind.name: {role.name for role in kind.roles} for kind in kinds}
    text, sentences = "", list[Span]()
    events: list[Event] = []

    def moved(span: Span) -> Span:
        return span[0] + len(text), span[1] + len(text)

    for passage in passages:
        sentences += map(moved, with_sentences(passage).sentences or ())
        for event in (each for each in passage.events or () if each.type in roles):
            arguments = (
                Argument(each.role, moved(each.span)) for each in event.arguments if each.role in roles[event.type]
            )
            parts = event.parts and tuple(map(moved, event.parts))
            events.append(Event(f"e{len(events) + 1}", event.type, moved(event.trigger), tuple(arguments), parts))
        text += passage.text + "\n"
    annotated, meta = Annotated(**limits), {DEFINED: definitions(kinds)}  # type: ignore[arg-type]
    return Document("lesson", text, None, tuple(sentences), events=tuple(events), annotated=annotated, meta=meta)


def sometimes_bare(kind: EventType, draws: Random) -> EventType:
    if draws.random() < BARE_ROLES:
        own = (role for role in kind.roles if role.name not in ("Time", "Place"))
        kind = replace(kind, roles=tuple(replace(role, description="") for role in own))
    return replace(kind, description="") if draws.random() < BARE_TYPES else kind


def as_users_mark(document: Document) -> Document:
    """Arguments without their prepositions, and without the "who" that repeats one."""

    def marked(event: Event) -> Iterator[Argument]:
        for argument in event.arguments:
            (start, end), text = argument.span, document.slice(argument.span)
            if text.lower().rpartition(" ")[2] not in RELATIVE_PRONOUNS:
                found = PREPOSITION.match(text)
                yield replace(argument, span=(start + (found.end() if found else 0), end))

    return replace(document, events=tuple(replace(e, arguments=tuple(marked(e))) for e in document.events or ()))


def is_short(text: str) -> bool:
    return 5 <= len(text.split()) <= LONGEST_SENTENCE


def written_types() -> list[EventType]:
    """Schemas in users' style, with examples and near misses. They are model-written."""
    return [kind for file in sorted({*WRITTEN.glob("*.yaml")} - {SENSES}) for kind in Schema.read(file).types]


def written_lessons(kinds: Sequence[EventType], draws: Random) -> Iterator[Document]:
    """Without end. Each round pairs the types anew."""
    while True:
        order = draws.sample(kinds, len(kinds))
        for pair in zip(order[::2], order[1::2], strict=False):
            passages = [example.document(kind.name) for kind in pair for example in kind.examples]
            passages += [Document("", example.text) for kind in pair for example in kind.counter_examples]
            absent = [kind for kind in draws.sample(kinds, min(ABSENT_TYPES, len(kinds))) if kind not in pair]
            yield lesson(
                draws.sample(passages, len(passages)), [sometimes_bare(each, draws) for each in (*pair, *absent)]
            )


def sense_lessons(words: Sequence[str], draws: Random) -> Iterator[Document]:
    """Without end. Each has one word in several senses, which only its context tells apart. They teach no role."""
    senses = written_senses()
    while True:
        for word in draws.sample(words, len(words)):
            kinds = Schema.from_dict(senses[word]["types"]).types
            passages = [example.document(kind.name) for kind in kinds for example in kind.examples]
            passages += [Document("", text) for text in senses[word]["none"]]
            yield lesson(passages, [sometimes_bare(each, draws) for each in kinds], roles=())


def written_senses() -> dict[str, Any]:
    return read_yaml(SENSES)


def maven_lessons(folder: Path, draws: Random) -> Iterator[Document]:
    """Every trigger of a sentence, for types that have only a name and no roles."""
    sentences = [each for each in read_jsonl(folder).splits.get("train", []) if is_short(each.text)]
    names = sorted(event_types(sentences))
    for some in _in_groups(sentences, draws):
        asked = {*event_types(some), *draws.sample(names, min(ABSENT_TYPES, len(names)))}
        yield lesson(some, list(map(EventType, sorted(asked))), roles=())


def propbank_lessons(folder: Path, draws: Random) -> Iterator[Document]:
    """Who does what to whom, when and where, for every predicate of a sentence. They teach no type."""
    sentences = [
        (document, number)
        for document in map(with_general_roles, read_propbank(folder).splits["train"])
        for number in sorted({document.sentence_index(event.trigger) for event in document.events or ()})
        if is_short(document.slice((document.sentences or ())[number]))
    ]
    for some in _in_groups(sentences, draws):
        roles = {"Agent": draws.choice(AGENTS), "Patient": draws.choice(PATIENTS)}
        names = {old: role.name for old, role in roles.items()}
        passages = (renamed(as_users_mark(excerpt(document, [number])), names) for document, number in some)
        yield lesson(passages, [EventType(UNTYPED, "", tuple(roles.values()))], event_types=())


def renamed(document: Document, roles: dict[str, str]) -> Document:
    events = (
        replace(event, arguments=tuple(replace(a, role=roles.get(a.role, a.role)) for a in event.arguments))
        for event in document.events or ()
    )
    return replace(document, events=tuple(events))


def _in_groups(items: list[Item], draws: Random) -> Iterator[list[Item]]:
    draws.shuffle(items)
    return (items[start : start + SENTENCES_A_LESSON] for start in range(0, len(items), SENTENCES_A_LESSON))
