"""Lessons in which a verb alone does not decide the type: to cut jobs is not to cut prices, nor to hire."""

from collections.abc import Iterator
from random import Random
from typing import Any

from eventlight.datamodules.lessons import SENTENCES_A_LESSON, SETTING, WRITTEN, lesson, sometimes_bare
from eventlight.datamodules.phrases import put_together
from eventlight.datamodules.plain_roles import OBJECT, SUBJECT, inflected, plain_name, plain_role
from eventlight.document import Document
from eventlight.files import read_yaml
from eventlight.schema import EventType, Example, Role

PHRASES = WRITTEN / "parts" / "pairings.yaml"
NEAR_MISSES, ASKED_TYPES = 5, 3
# How often a type takes its action on anything at all.
BROAD = 0.15


def pairing_lessons(draws: Random) -> Iterator[Document]:
    """Without end. A type pairs an action with a kind of thing, and its near misses share a verb or the thing."""
    phrases = read_yaml(PHRASES)
    verbs = {name: {each.partition("/")[0] for each in own["verbs"]} for name, own in phrases["actions"].items()}
    pairs = [(action, thing) for thing, own in phrases["things"].items() for action in own["actions"]]
    while True:
        action, thing = first = draws.choice(pairs)
        same_verb = [pair for pair in pairs if verbs[pair[0]] & verbs[action] and pair[1] != thing]
        same_thing = [pair for pair in pairs if pair[1] == thing and not verbs[pair[0]] & verbs[action]]
        others = draws.sample(same_thing, min(len(same_thing), 1))
        others += {pair[1]: pair for pair in draws.sample(same_verb, min(len(same_verb), NEAR_MISSES))}.values()
        is_broad = draws.random() < BROAD
        if is_broad:
            others = [pair for pair in others if pair[0] == action or pair in same_thing]
        asked = [first] if is_broad else [first, *draws.sample(others, min(len(others), ASKED_TYPES - 1))]
        kinds = {pair: _type(phrases, *pair, is_broad, draws) for pair in asked}
        kinds |= {pair: kinds[first] for pair in others if is_broad and pair[0] == action}
        told = draws.choices([first, *asked, *others], k=SENTENCES_A_LESSON)
        passages = [
            _sentence(phrases, *pair, draws).document(kinds[pair][0].name if pair in kinds else "none") for pair in told
        ]
        names = {kind.name: own for kind, own in kinds.values()}
        if len(names) == len(asked):
            yield lesson(passages, [kinds[pair][0] for pair in asked], names)


def _type(
    phrases: dict[str, Any], action: str, thing: str, is_broad: bool, draws: Random
) -> tuple[EventType, dict[str, str]]:
    """With the name that it gives each role of the sentences."""
    words, about = phrases["actions"][action], phrases["things"][thing]
    verb, noun = draws.choice(words["verbs"]).partition("/")[0], draws.choice(words["nouns"])
    actor, called = (
        ("someone", "something") if is_broad else (phrases["actors"][about["by"]][0], draws.choice(about["called"]))
    )
    roles = {
        SUBJECT: Role(plain_name(verb, SUBJECT, draws), plain_role(verb, SUBJECT, "who", draws)),
        OBJECT: Role(draws.choice([thing, plain_name(verb, OBJECT, draws)]), plain_role(verb, OBJECT, "what", draws)),
    }
    described = f"{actor} {inflected(verb, 's')} {called}.".capitalize()
    kind = sometimes_bare(EventType(noun if is_broad else f"{thing} {noun}", described, tuple(roles.values())), draws)
    return kind, {slot: role.name for slot, role in roles.items()}


def _sentence(phrases: dict[str, Any], action: str, thing: str, draws: Random) -> Example:
    words, about = phrases["actions"][action], phrases["things"][thing]
    base, *irregular = draws.choice(words["verbs"]).split("/")
    forms = irregular or [inflected(base, "ed")]
    blanks = phrases["blanks"] | {
        "actor": [f"[{each}]({SUBJECT})" for each in phrases["actors"][about["by"]][1:]],
        "thing": [f"[{each}]({OBJECT})" for each in about["like"]],
        "noun": [f"[{each}]" for each in words["nouns"]],
        **{name: [f"[{form}]"] for name, form in {"base": base, "past": forms[0], "done": forms[-1]}.items()},
    }
    text = put_together(draws.choice(phrases["sentences"]), lambda name: draws.choice(blanks[name]), draws)
    return Example.parse(text, [SUBJECT, OBJECT, *SETTING])
