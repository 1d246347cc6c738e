"""Whether a time phrase lies behind or ahead of the day of writing."""

import re

from eventlight.document import Document, Event, Span

# How far from a span its sentence is read, in characters.
REACH = 300
SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.!?])[\"'\u201d]*\s+(?=[A-Z\"`\u201c])|\n\s*\n")
FUTURE = re.compile(
    r"\b(?:will|shall|won['\u2019]t|upcoming|(?:is|are) (?:to|due|expected|scheduled|planned|slated)"
    r"|(?<!was )(?<!were )(?<!been )(?:going|set|expected|scheduled|plans?|expects?|intends?) to)\b|['\u2019]ll\b"
)
UNREAL = re.compile(r"\b(?:to|would|could|should|may|might|must|can)(?: not| be)* $")
NOT_YET = re.compile(r"\b(?:to|is|are|be|being|remains?|stays?|for|ahead|before|plan\w*|schedul\w+)\b")
MODAL, TO = re.compile(r"\b(?:would|could|should|may|might|must)\b"), re.compile(r"\bto\b")
PAST = re.compile(
    r"\b(?:[a-z]+[a-df-z]ed|agreed|freed|was|were|had|did|said|told|took|made|came|went|gave|found|left|held|met|won"
    r"|lost|began|broke|fell|rose|struck|shot|caught|sent|sold|bought|brought|spoke|wrote|saw|ran|flew|fled|sank|led"
    r"|became|threw|drove|blew|swept|stole|fought|paid|kept|got|stood|grew|drew|withdrew|heard|felt|built|tore)\b"
)
# These two are matched against the words just before a phrase.
PLANNED = re.compile(
    r"\b(?P<then>(?:was|were|been|became) (?:\w+ )?)?"
    r"(?:payable|effective|due|expected|(?:scheduled|planned|slated|set) for|scheduled)(?: on| in)? $"
)
JUST_AFTER_PAST = re.compile(
    r"(?P<passive>\b(?:be|being|is|are|remains?|stays?) (?:\w+ly )?)?"
    rf"{PAST.pattern}(?: (?:here|early|earlier|late|later|on|in))* $"
)


def tense_of(document: Document, event: Event | None, phrase: Span) -> str | None:
    """Past or future, from the words just before the phrase, its event's tense, or the verbs of its sentence."""
    before, _ = _around(document, phrase)
    if match := PLANNED.search(before):
        # What "was due on Friday" may still lie ahead.
        return None if match["then"] else "future"
    # In "she said on Friday that she will go", Friday is behind whichever event it was given to.
    if (match := JUST_AFTER_PAST.search(before)) and not match["passive"] and not FUTURE.search(before):
        return "past"
    if event and (tense := _tense_of_event(document, event)):
        # In "they announced that they would meet on Monday", the announcement's tense is not Monday's.
        between = " ".join(document.text[event.trigger[1] : phrase[0]].split())
        return None if tense == "past" and (FUTURE.search(between) or MODAL.search(between)) else tense
    # In "shares fell on Friday to close at $20", only what precedes the phrase has a tense.
    if event and event.trigger < phrase:
        return None
    return "past" if PAST.search(before) and not any(each.search(before) for each in (FUTURE, MODAL, TO)) else None


def _tense_of_event(document: Document, event: Event) -> str | None:
    if event.tense == "past":
        return event.tense
    before, after = _around(document, event.trigger)
    trigger = document.slice(event.trigger).lower()
    if event.tense == "future":
        # A model may call "was held" future, and that would date it a week late.
        if any(each.search(before + trigger + after) for each in (FUTURE, MODAL)) or NOT_YET.search(before):
            return "future"
        return "past" if PAST.match(trigger) else None if PAST.search(before + after) else "future"
    if FUTURE.search(before):
        # In "he will visit the town that was flooded", the flood is not ahead.
        return None if PAST.match(trigger) and not before.endswith(("be ", "to ")) else "future"
    if UNREAL.search(before):
        return None
    if PAST.match(trigger):
        return "past"
    # A noun has no tense, and takes its sentence's. A present tense can point either way.
    return "past" if event.tense is None and not FUTURE.search(after) and PAST.search(before + after) else None


def _around(document: Document, span: Span) -> tuple[str, str]:
    """A span's sentence before it and after it, with single spaces."""
    start, end = span
    before, after = document.text[max(start - REACH, 0) : start], document.text[end : end + REACH]
    if document.sentences:
        first, last = document.sentences[document.sentence_index(span)]
        before, after = before[max(len(before) - (start - first), 0) :], after[: max(last - end, 0)]
    else:
        before, after = SENTENCE_END.split(before)[-1], SENTENCE_END.split(after)[0]
    return re.sub(r"\s+", " ", before), re.sub(r"\s+", " ", after)
