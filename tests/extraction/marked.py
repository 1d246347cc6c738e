"""Predicted documents, written as marked text."""

import re

from eventlight import Argument, Document, Event
from eventlight.encoding.sentences import with_sentences

MARK = re.compile(r"\[([^\]|]+)(?:\|([^\]]+))?\]")


def marked(text, date="2024-05-13", clusters=None, fields=None, **layers):
    """`[shot]` is a trigger, whose id is its word, and `[on Monday|Time shot 0.4]` an argument, here with a score.

    Several roles are parted by commas. `fields` has further ones for some of the events.
    """
    plain, triggers, arguments = MARK.sub(r"\1", text), {}, []
    for mark in MARK.finditer(text):
        start = len(MARK.sub(r"\1", text[: mark.start()]))
        span = start, start + len(mark[1])
        if not mark[2]:
            triggers[mark[1]] = span
        for role, event, *score in map(str.split, mark[2].split(",") if mark[2] else ()):
            arguments.append((event, Argument(role, span, score=float(*score or [0.9]), text=mark[1])))
    events = [
        Event(name, "E", span, [each for event, each in arguments if event == name], **{"score": 0.9} | more)
        for name, span in triggers.items()
        for more in [(fields or {}).get(name, {})]
    ]
    return with_sentences(Document("d", plain, date, events=events, clusters=clusters, **layers))
