"""Roles in users' words, such as "who is paid", made from a verb and from where a role's fillers stand beside it."""

import re
from collections import Counter
from collections.abc import Iterable
from random import Random

from eventlight.document import Document, Event

SUBJECT, OBJECT = "subject", "object"
PREPOSITIONS = {"about", "against", "as", "at", "by", "for", "from", "in", "into", "of", "on", "over", "to", "with"}
PEOPLE = {"i", "me", "you", "he", "him", "she", "her", "we", "us", "who"}
# The shares of such pronouns among its fillers from which a role is for people, and for people or things.
FOR_PEOPLE, FOR_BOTH = 0.15, 0.04
# Names that leave it to the description to say what a role is.
VAGUE = {SUBJECT: ("agent", "actor", "party", "source"), OBJECT: ("theme", "patient", "target", "object", "item")}


def inflected(verb: str, ending: str) -> str:
    """With "s", "ed", "er" or "ing", as if it were regular. A particle stays behind it."""
    head, space, rest = verb.partition(" ")
    if ending != "ing" and re.search("[^aeiou]y$", head):
        head = head[:-1] + ("ie" if ending == "s" else "i")
    elif ending == "s":
        head += "e" * head.endswith(("s", "sh", "ch", "x", "o"))
    elif re.fullmatch("[^aeiou]+[aeiou][bdgmnpt]", head):
        head += head[-1]
    else:
        head = head.removesuffix("e")
    return head + ending + space + rest


def slots(uses: Iterable[tuple[Document, Event]]) -> dict[str, str]:
    """For each role of one verb, where most of its fillers stand: SUBJECT, OBJECT or after a preposition."""
    seen: dict[str, Counter[str]] = {}
    for document, event in uses:
        before = document.text[: event.trigger[0]].lower().split()[-2:]
        is_passive = {"is", "are", "was", "were", "be", "been", "being"} & {*before}
        if is_passive or document.text[event.trigger[1] :].startswith(" by "):
            continue
        for argument in event.arguments:
            first = "".join(document.slice(argument.span).lower().split()[:1])
            after = first if first in PREPOSITIONS else OBJECT if argument.span[0] <= event.trigger[1] + 1 else ""
            seen.setdefault(argument.role, Counter())[SUBJECT if argument.span[0] < event.trigger[0] else after] += 1
    commonest = sorted(((*counts.most_common(1)[0], role) for role, counts in seen.items()), key=lambda each: each[1])
    # Where two roles have one slot, the commoner keeps it.
    return {role: slot for slot, role in {slot: role for slot, _, role in commonest if slot}.items()}


def asking_word(fillers: list[str]) -> str:
    share = sum(each.lower() in PEOPLE for each in fillers) / max(len(fillers), 1)
    return "who" if share > FOR_PEOPLE else "who or what" if share > FOR_BOTH else "what"


def plain_role(verb: str, slot: str, asks: str, draws: Random) -> str:
    noun = {"who": draws.choice(["the person who", "the one who"]), "what": "the thing that"}.get(asks, asks)
    opening, does, done = draws.choice([asks, asks, asks, noun]), inflected(verb, "s"), inflected(verb, "ed")
    if slot == SUBJECT:
        return f"{opening} {does}{draws.choice(['', '', ' it', ' them'])}"
    if slot == OBJECT:
        return draws.choice([f"{opening} is {done}"] * 3 + [f"{opening} they {verb}"])
    return draws.choice([f"{opening} it is {done} {slot}", f"{opening} they {verb} {slot}"])


def plain_name(verb: str, slot: str, draws: Random) -> str:
    if slot not in VAGUE:
        return draws.choice(["other", "matter", "participant", f"{inflected(verb, 'ed')} {slot}"])
    own = inflected(verb.partition(" ")[0], "er") if slot == SUBJECT else inflected(verb, "ed")
    return draws.choice([own, draws.choice(VAGUE[slot])])
