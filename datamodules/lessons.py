"""Lessons for the schema model: a few sentences as one document, with the definitions of the types that they teach."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from eventlight.datamodules.plain_roles import OBJECT, SUBJECT, plain_name, plain_role
from eventlight.document import Annotated, Argument, Document, Event, Span
from eventlight.encoding.sentences import with_sentences
from eventlight.files import read_yaml
from eventlight.formats.corpora.propbank import read_propbank
from eventlight.formats.own_files import read_jsonl
from eventlight.models.schema.descriptions import DEFINED, definitions
from eventlight.protocols.draws import event_types
from eventlight.protocols.excerpts import excerpt
from eventlight.protocols.general_roles import with_general_roles
from eventlight.schema import PLACE, TIME, EventType, Role, Schema

Item = TypeVar("Item")

WRITTEN = Path(__file__).with_name("written")
SENSES = WRITTEN / "senses.yaml"
PLAIN = WRITTEN / "parts" / "plain.yaml"
MAVEN = WRITTEN / "parts" / "maven.yaml"
# The roles that every type has.
SETTING = TIME.name, PLACE.name
LONGEST_SENTENCE = 50  # in words, since a longer one costs more and teaches no more
SENTENCES_A_LESSON, MOST_PREDICATES = 16, 2
# How often a type comes without its description, and its roles without theirs, as in many a user's schema.
BARE_TYPES, BARE_ROLES = 0.2, 0.2
# Types that a lesson asks about and has no sentence for.
ABSENT_TYPES = 6
PLAIN_SENTENCES, UNASKED_ROLES = 4, 0.1
# Users mark "Paris" where the corpora mark "in Paris". A word that changes the meaning, such as "before", stays.
PREPOSITION = re.compile(r"(?:about|against|as|at|by|for|from|in|into|of|on|onto|over|to|upon|with) +(?=\S)", re.I)
RELATIVE_PRONOUNS = {"who", "whom", "whose", "which", "that", "where", "when"}


def lesson(
    passages: Iterable[Document],
    kinds: Sequence[EventType],
    names: Mapping[str, Mapping[str, str]] | None = None,
    **limits: tuple[str, ...],
) -> Document:
    """The passages a line each, with their events of these types and those events' arguments in the types' roles.

    `names` has, by type, the role that each of the passages' roles becomes. Time and Place stay what they are.
    `limits` are those of `Annotated`.
    """
    roles = {kind.name: {role.name: role.name for role in kind.roles} for kind in kinds}
    roles |= {kind: {name: name for name in SETTING} | dict(own) for kind, own in (names or {}).items()}
    text, sentences = "", list[Span]()
    events: list[Event] = []

    def moved(span: Span) -> Span:
        return span[0] + len(text), span[1] + len(text)

    for passage in passages:
        sentences += map(moved, with_sentences(passage).sentences or ())
        for event in (each for each in passage.events or () if each.type in roles):
            own = roles[event.type]
            arguments = dict.fromkeys(Argument(own[a.role], moved(a.span)) for a in event.arguments if a.role in own)
            parts = event.parts and tuple(map(moved, event.parts))
            events.append(Event(f"e{len(events) + 1}", event.type, moved(event.trigger), tuple(arguments), parts))
        text += passage.text + "\n"
    annotated, meta = Annotated(**limits), {DEFINED: definitions(kinds)}  # type: ignore[arg-type]
    return Document("lesson", text, None, tuple(sentences), events=tuple(events), annotated=annotated, meta=meta)


def sometimes_bare(kind: EventType, draws: Random, roles_too: bool = True) -> EventType:
    """With its roles in another order, and at times without descriptions."""
    own = [role for role in kind.roles if role not in (TIME, PLACE)]
    if roles_too and draws.random() < BARE_ROLES:
        own = [replace(role, description="") for role in own if role.name not in SETTING]
    kind = replace(kind, roles=tuple(draws.sample(own, len(own))))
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
    """Without end. Each round pairs the types anew, and gives each pair a few sentences of plain news."""
    plain = read_yaml(PLAIN)["sentences"]
    while True:
        order = draws.sample(kinds, len(kinds))
        for pair in zip(order[::2], order[1::2], strict=False):
            passages = [example.document(kind.name) for kind in pair for example in kind.examples]
            passages += [Document("", example.text) for kind in pair for example in kind.counter_examples]
            passages += [Document("", text) for text in draws.sample(plain, PLAIN_SENTENCES)]
            absent = [kind for kind in draws.sample(kinds, min(ABSENT_TYPES, len(kinds))) if kind not in pair]
            asked = [sometimes_bare(_with_fewer_roles(each, draws), draws) for each in (*pair, *absent)]
            yield lesson(draws.sample(passages, len(passages)), asked)


def _with_fewer_roles(kind: EventType, draws: Random) -> EventType:
    """So that what no role asks for is left alone."""
    return replace(kind, roles=tuple(role for role in kind.roles if draws.random() > UNASKED_ROLES))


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
    """Every trigger of a sentence, for types that have a model-written description and no roles."""
    sentences = [each for each in read_jsonl(folder).splits.get("train", []) if is_short(each.text)]
    names, described = sorted(event_types(sentences)), read_yaml(MAVEN)
    for some in in_groups(sentences, draws):
        asked = {*event_types(some), *draws.sample(names, min(ABSENT_TYPES, len(names)))}
        kinds = [sometimes_bare(EventType(name, described.get(name, "")), draws) for name in sorted(asked)]
        yield lesson(some, kinds, roles=())


def propbank_lessons(folder: Path, draws: Random) -> Iterator[Document]:
    """Who does what to whom, when and where, for a few predicates of each sentence. They teach no type."""
    sentences = [
        excerpt(document, [number])
        for document in map(with_general_roles, read_propbank(folder).splits["train"])
        for number in sorted({document.sentence_index(event.trigger) for event in document.events or ()})
        if is_short(document.slice((document.sentences or ())[number]))
    ]
    for some in in_groups(list(map(as_users_mark, sentences)), draws):
        passages = [_typed_by_verb(with_few_events(each, draws)) for each in some]
        verbs = sorted(event_types(passages))
        roles = {verb: _general_roles(verb, draws) for verb in verbs}
        kinds = [EventType(verb, "", tuple(draws.sample(list(roles[verb].values()), 2))) for verb in verbs]
        names = {verb: {old: role.name for old, role in own.items()} for verb, own in roles.items()}
        yield lesson(passages, kinds, names, event_types=())


def with_few_events(sentence: Document, draws: Random) -> Document:
    events = sentence.events or ()
    return replace(sentence, events=tuple(draws.sample(events, min(len(events), MOST_PREDICATES))))


def _typed_by_verb(sentence: Document) -> Document:
    events = sentence.events or ()
    verbs = (str(event.meta["roleset"]).partition(".")[0].replace("_", " ") for event in events)
    return replace(sentence, events=tuple(replace(e, type=verb) for e, verb in zip(events, verbs, strict=True)))


def _general_roles(verb: str, draws: Random) -> dict[str, Role]:
    """PropBank's first two roles, as a user might put them."""
    agent = draws.choice([plain_role(verb, SUBJECT, "who", draws), "who does it", "what causes it"])
    patient = draws.choice([plain_role(verb, OBJECT, "who or what", draws)] * 2 + ["who or what it happens to"])
    return {
        "Agent": Role(plain_name(verb, SUBJECT, draws), agent),
        "Patient": Role(plain_name(verb, OBJECT, draws), patient),
    }


def in_groups(items: list[Item], draws: Random) -> Iterator[list[Item]]:
    """Round after round, in a new order each time."""
    while items:
        draws.shuffle(items)
        yield from (items[start : start + SENTENCES_A_LESSON] for start in range(0, len(items), SENTENCES_A_LESSON))
