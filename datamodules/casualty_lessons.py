"""Lessons that tell the dead from the hurt and the missing, put together from model-written phrases."""

from collections.abc import Iterator
from random import Random
from typing import Any

from eventlight.datamodules.lessons import SENTENCES_A_LESSON, SETTING, WRITTEN, lesson, sometimes_bare
from eventlight.datamodules.phrases import put_together
from eventlight.document import Document
from eventlight.files import read_yaml
from eventlight.schema import EventType, Example, Role

PHRASES = WRITTEN / "parts" / "casualties.yaml"
FATES = ("dead", "hurt", "missing", "moved")
# How often a sentence tells of each fate, and how often a type has a role that counts it.
TOLD, COUNTED = (10, 10, 1, 1), (0.9, 0.9, 0.3, 0.3)
VICTIM, OFFENDER = "victim", "offender"


def casualty_lessons(draws: Random) -> Iterator[Document]:
    """Without end. Each has one type of calamity, and draws anew what its roles are called."""
    phrases = read_yaml(PHRASES)
    while True:
        name, calamity = draws.choice(list(phrases["calamities"].items()))
        asked = [fate for fate, share in zip(FATES, COUNTED, strict=True) if draws.random() < share]
        asked += [role for role in (VICTIM, OFFENDER) if draws.random() < 0.6 and (role == VICTIM or "did" in calamity)]
        roles = {role: _role(role, phrases["roles"][role], draws) for role in draws.sample(asked, len(asked))}
        names = {role: each.name for role, each in roles.items()}
        written = [_sentence(phrases["phrases"] | calamity, draws) for _ in range(SENTENCES_A_LESSON)]
        examples = [Example.parse(each, [*FATES, VICTIM, OFFENDER, *SETTING]) for each in written]
        kind = sometimes_bare(EventType(name, calamity["description"], tuple(roles.values())), draws)
        # The sentences name their calamity by other words too, unmarked, so they teach roles alone.
        yield lesson((each.document(name) for each in examples), [kind], {name: names}, event_types=())


def _role(role: str, words: dict[str, list[str]], draws: Random) -> Role:
    return Role(
        draws.choice(words["names"]), draws.choice(words["descriptions"]), "number" if role in FATES else "text"
    )


def _sentence(phrases: dict[str, Any], draws: Random) -> str:
    """A blank such as <place> takes any of that list's phrases, and <were1> one of "were" for the first fate."""
    first = draws.choices(FATES, TOLD)[0]
    fates = first, draws.choices(FATES, [weight * (fate != first) for fate, weight in zip(FATES, TOLD, strict=True)])[0]

    def phrase(blank: str) -> str:
        name, fate = (blank[:-1], fates[int(blank[-1]) - 1]) if blank[-1].isdigit() else (blank, "")
        chosen: str = draws.choice(own[fate] if isinstance(own := phrases[name], dict) else own)
        return chosen.replace("FATE", f"{fate}, {VICTIM}" if fate in FATES[:2] else fate)

    choices = phrases["sentence"] + (phrases["assault"] if "did" in phrases else [])
    return put_together(draws.choice(choices), phrase, draws)
