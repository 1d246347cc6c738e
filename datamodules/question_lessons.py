"""QANom and QA-SRL as lessons. A predicate's verb is its type, and the questions about that verb are its roles."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from eventlight.datamodules.lessons import as_users_mark, in_groups, is_short, lesson, with_few_events
from eventlight.datamodules.plain_roles import OBJECT, PREPOSITIONS, SUBJECT, inflected, plain_name, plain_role
from eventlight.document import Document
from eventlight.formats.corpora.qasrl import question_role, read_qasrl
from eventlight.schema import EventType, Role

# How often a type asks for its subject, its object, and each of two other slots.
ASKED = 0.9, 0.9, 0.6, 0.3


def question_lessons(nouns: Path, verbs: Path, draws: Random) -> Iterator[Document]:
    """Without end, from all parts of both corpora. They teach no type."""
    sentences = _sentences(nouns)
    # QA-SRL gives no dictionary forms, so it is read for those of QANom's verbs that are regular.
    known = sorted({event.type for each in sentences for event in each.events or ()})
    forms = {inflected(verb, ending): verb for verb in known for ending in ("s", "ed", "ing")} | {v: v for v in known}
    for each in _sentences(verbs):
        events = tuple(replace(e, type=forms[e.type]) for e in each.events or () if e.type in forms)
        sentences += [replace(each, events=events)] if events else []
    asked = defaultdict[str, list[str]](list)
    for event in (event for each in sentences for event in each.events or ()):
        asked[event.type] += [argument.role for argument in event.arguments]
    for some in in_groups(sentences, draws):
        passages = [with_few_events(each, draws) for each in some]
        own = sorted({event.type for each in passages for event in each.events or ()})
        roles = {verb: _roles(verb, asked[verb], draws) for verb in own}
        kinds = [EventType(verb, "", tuple(dict.fromkeys(roles[verb].values()))) for verb in own]
        names = {verb: {q: role.name for q, role in roles[verb].items()} for verb in own}
        yield lesson(passages, kinds, names, event_types=())


def _sentences(folder: Path) -> list[Document]:
    every = (each for part in read_qasrl(folder, _slot, typed_by_verb=True).splits.values() for each in part)
    return [as_users_mark(each) for each in every if each.events and is_short(each.text)]


def _slot(question: Mapping[str, str], verb: str) -> str:
    """Where the answer would stand beside the active verb, and the word that asks for it, as in "subject who"."""
    role, asks = question_role(question, verb), question["wh"].lower()
    if asks not in ("who", "what"):
        return role
    if role == "Agent" or not (question["subj"] or question["is_passive"].lower() == "true"):
        return f"{SUBJECT} {asks}"
    if role == "Patient":
        return f"{OBJECT} {asks}"
    return f"{question['prep']} {asks}" if question["prep"] in PREPOSITIONS and not question["obj2"] else role


def _roles(verb: str, questions: Sequence[str], draws: Random) -> dict[str, Role]:
    """By question. They come from all the verb's uses, so a sentence leaves some empty."""
    asking = defaultdict[str, Counter[str]](Counter)
    for slot, asks in (each.split() for each in questions if " " in each):
        asking[slot][asks] += 1
    others = sorted({*asking} - {SUBJECT, OBJECT}, key=lambda slot: (-asking[slot].total(), slot))
    slots = [slot for slot, share in zip([SUBJECT, OBJECT, *others], ASKED, strict=False) if draws.random() < share]
    roles: dict[str, Role] = {}
    for slot in draws.sample(slots, len(slots)):
        (asks, count), *_ = asking[slot].most_common() or [("who", 0)]
        described = plain_role(verb, slot, asks if count > 0.8 * asking[slot].total() else "who or what", draws)
        if (name := plain_name(verb, slot, draws)) not in {role.name for role in roles.values()}:
            roles |= dict.fromkeys([f"{slot} who", f"{slot} what"], Role(name, described))
    return roles
