"""Predicted arguments in the four general roles, negations and clusters, without what would mislead a reader.

The corpora that teach these roles are about grammar: to them "in the leg" and "on Twitter" are places.
"""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence

from eventlight.document import Argument, Document, Event, Span, changed
from eventlight.event_words import trigger_words
from eventlight.timeline.arguments import is_house_number
from eventlight.words import seen


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# By themselves these name no place.
EMPTY = _words(
    "in on at near inside outside within into onto to from of off by over under around across along through behind "
    "up down out back above below beside between and or just right both each all one a an the this that these those "
    "my your his her its our their me you him it them us himself herself themselves which what else s "
    "here there where wherever everywhere somewhere anywhere nowhere elsewhere nearby online offline place display"
)
BODY = _words(
    "head skull brain face forehead eye ear nose mouth jaw chin cheek lip temple neck throat shoulder arm armpit elbow "
    "forearm wrist hand palm finger thumb chest breast rib heart lung torso body stomach abdomen belly gut liver spine "
    "hip waist pelvis groin buttock backside leg thigh knee shin calf ankle foot feet toe heel limb extremity"
)
OF_BODY = _words("left upper lower front side top area region part middle inner outer times once twice")
MEDIA = _words(
    "twitter facebook instagram youtube tiktok snapchat telegram whatsapp reddit weibo media internet web website "
    "blog post tweet email account page television tv radio camera video tape footage phone statement release letter "
    "interview report affidavit complaint document study survey questionnaire journal article speech"
)
ADDRESS = re.compile(r"https?:|www\.|\w\.(?:com|org|net|gov)\b|^\W*(?:(?:on|at) )?@")
WORD = re.compile(r"[^\W_]+")
# Where "in the leg at his home" goes on to a second place.
NEXT_PLACE = re.compile(r"(?<=[\s,])(?:in|at|on|near|outside|inside) ")
PHONE = re.compile(r"\b\d{3}[-.]\d{4}\b")
PASSIVE = re.compile(r"\b(?:is|are|was|were|be|been|being|got) (?:\w+ly |also |then |later |not )?$")
BARE_PASSIVE = re.compile(
    r"(?:shot|killed|injured|wounded|hurt|stabbed|attacked|robbed|arrested|charged|jailed|rescued|found)"
    r" (?:in|by|after|near|outside|during|while|over|with|for|dead)\b|(?:hit|struck) by\b",
    re.IGNORECASE,
)
ANOTHER = re.compile(r"\b(?:another|a second|a third|a separate|an unrelated) (?:[\w-]+ ){0,2}", re.IGNORECASE)
# Their subject looks on, and does not do what their object names.
LOOKS_ON = re.compile(
    r"(?:condemn|denounc|deplor|critici[sz]|mourn|witness|saw$|sees?$|seen$|hear|watch|investigat|prob(?:e|ing)|surviv"
    r"|prevent|foil|thwart|confirm|describ|blam|welcom|prais|film|escap|fled|flee|respond|react)"
)
OBJECT_START = re.compile(r" (?:(?:to|on) )?(?:the|an?|this|that|\w+['\u2019]s) (?:[\w-]+ ){0,3}")
ASKS_WHO = re.compile(r" (?:who|what|why|how) (?:[\w-]+ ){0,3}")
NEGATION = re.compile(r"\b(?:no|not|never|nobody|none|nothing|neither|cannot|failed|refused)\b", re.IGNORECASE)


def tidied(document: Document, has_schema: bool = False) -> Document:
    """A schema's roles are the user's own, even if it calls them Agent and Patient."""
    if not document.events:
        return document
    onlookers, events = set(_onlookers(document)), []
    for event in document.events:
        kept = list(event.arguments)
        if not has_schema:
            kept = [each for each in kept if each.role != "Agent" or (event.id, each.span) not in onlookers]
            kept = _in_one_role(document, event, _in_headline(document, event, kept))
        real = filter(None, (_real(document, each) for each in kept))
        events.append(event if (arguments := tuple(real)) == event.arguments else changed(event, arguments=arguments))
    return _without_others(changed(document, events=tuple(_taken_for_granted(document.text, events))))


def _real(document: Document, argument: Argument) -> Argument | None:
    if argument.score is None or argument.role not in ("Time", "Place"):
        return argument
    (start, end), text = argument.span, document.text
    if argument.role == "Time":
        is_empty = text[start:end].lower().strip(" .,") in ("", "when", "while")
        return None if is_empty or PHONE.search(text, start, end) or is_house_number(text, argument.span) else argument
    starts = [start, *(found.start() for found in NEXT_PLACE.finditer(text, start + 1, end))]
    first = next((at for at, stop in zip(starts, [*starts[1:], end], strict=True) if _is_place(text[at:stop])), None)
    if first is None:
        return None
    # "Just outside Leeds" keeps its first word.
    is_whole = EMPTY.issuperset(WORD.findall(text[start:first].lower()))
    return argument if is_whole else changed(argument, span=(first, end), text=text[first:end], head=None)


def _is_place(phrase: str) -> bool:
    phrase = seen(phrase).text
    # "US" is a place, and so is the town of Temple.
    words = [word if word == "US" else word.lower() for word in WORD.findall(phrase)]
    is_name = any(map(str.istitle, phrase.split()[1:]))
    named = [word.removesuffix("s") for word in words if word not in EMPTY]
    # "On her Facebook page" is a medium, and "at the Washington Post" a place.
    is_medium = MEDIA.issuperset(named[-2:] if is_name else named[-1:])
    if not named or is_medium or ADDRESS.search(phrase):
        return False
    return is_name or not (BODY | OF_BODY).issuperset(named)


def _in_headline(document: Document, event: Event, arguments: list[Argument]) -> list[Argument]:
    """Headlines have no past tense, so "Man shot in park" is a passive without its "was"."""
    if not (document.sentences and BARE_PASSIVE.match(document.text, event.trigger[0])):
        return arguments
    end = document.sentences[document.sentence_index(event.trigger)][1]
    if not document.text[end - 1].isalnum() or any(
        each.role == "Patient" and each.span > event.trigger for each in arguments
    ):
        return arguments
    subjects = [each for each in arguments if each.role == "Agent" and each.score and each.span < event.trigger]
    if patients := [each.span for each in arguments if each.role == "Patient"]:
        return [each for each in arguments if each not in subjects or each.span not in patients]
    return [changed(each, role="Patient") if each in subjects else each for each in arguments]


def _in_one_role(document: Document, event: Event, arguments: Sequence[Argument]) -> list[Argument]:
    """Words that are both Agent and Patient keep the likelier role, which after "was" is Patient."""
    agents, patients = ([each for each in arguments if each.role == role] for role in ("Agent", "Patient"))
    wrong = []
    for agent, patient in ((one, other) for one in agents for other in patients if _are_one(one.span, other.span)):
        if agent.score is not None and patient.score is not None:
            start = event.trigger[0]
            is_passive = agent.span[1] <= start and not trigger_words(document, event).partition(" ")[0].endswith("ing")
            is_passive = is_passive and bool(PASSIVE.search(document.text[max(start - 40, 0) : start]))
            wrong.append(agent if is_passive or patient.score >= agent.score else patient)
    return [each for each in arguments if each not in wrong]


def _are_one(first: Span, second: Span) -> bool:
    """Whether they end in the same word, or share half of their characters. "Its" and "its plan" are two."""
    shared = min(first[1], second[1]) - max(first[0], second[0])
    return first[1] == second[1] or 2 * shared > max(first[1], second[1]) - min(first[0], second[0])


def _onlookers(document: Document) -> Iterator[tuple[str, Span]]:
    """In "she condemned the stabbing", the stabbing's id with the span of "she"."""
    for event in document.events or ():
        start = max(event.trigger[0] - 80, 0)
        for agent in (each for each in event.arguments if each.role == "Agent" and each.score is not None):
            between = WORD.finditer(document.text, max(agent.span[1], start), event.trigger[0])
            verbs = (word for word in between if LOOKS_ON.match(word[0].lower()))
            if any(OBJECT_START.fullmatch(document.text, verb.end(), event.trigger[0]) for verb in verbs):
                yield event.id, agent.span


def _taken_for_granted(text: str, events: Sequence[Event]) -> Iterator[Event]:
    """In "no one saw who stole it", the negation stops at "who"."""
    ends = sorted(each.trigger[1] for each in events if each.negated)
    for event in events:
        start = event.trigger[0]
        place = bisect(ends, start) if event.negated and event.score is not None else 0
        clause = ASKS_WHO.fullmatch(text, ends[place - 1], start) if place else None
        yield changed(event, negated=False) if clause and not NEGATION.search(clause[0]) else event


def _without_others(document: Document) -> Document:
    """In a predicted cluster, "another shooting" and "another man was shot" do not repeat an earlier mention."""
    if not document.cluster_scores:
        return document
    events = {event.id: event for event in document.events or ()}

    def is_another(event: Event) -> bool:
        start = event.trigger[0]
        before = (found.end() == start for found in ANOTHER.finditer(document.text, max(start - 50, 0), start))
        patients = (each.span[0] for each in event.arguments if each.role == "Patient")
        return any(before) or any(ANOTHER.match(document.text, place) for place in patients)

    scores = {}
    for (first, *later), score in zip(document.clusters or (), document.cluster_scores, strict=True):
        if same := [name for name in later if is_another(events[first]) or not is_another(events[name])]:
            scores[first, *same] = score
    return changed(document, clusters=tuple(scores), cluster_scores=tuple(scores.values()))
