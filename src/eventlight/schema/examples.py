"""Sentences marked as "[Acme](employer) [cut] [300](jobs) jobs.", where bare brackets hold the trigger."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from eventlight.document import Argument, Document, Event, Span
from eventlight.errors import EventlightError, unknown
from eventlight.words import trimmed

MARK = re.compile(r"\\(?P<literal>[\[\]()\\])|(?P<open>\[)|(?P<close>\])(?:\((?P<roles>[^()\[\]]*)(?P<end>\)?))?")
# What would be read as a mark. A parenthesis is one only after a bracket.
LIKE_A_MARK = re.compile(r"[\[\]\\]|^\(")
# Of a sentence that is taken from a document, in characters from the trigger.
LONGEST_SIDE = 300
SAMPLE = '"[Acme](employer) [cut] [300](jobs) jobs."'


@dataclass(frozen=True)
class Example:
    """A sentence without its marks, and the spans that they held. A counter-example may have no trigger."""

    text: str
    trigger: Span | None = None
    arguments: tuple[Argument, ...] = ()

    @classmethod
    def parse(cls, written: str, roles: Sequence[str] = (), needs_trigger: bool = True) -> "Example":
        """`roles` are the names that may follow a bracket, in any letter case. Brackets may lie inside each other."""
        text, marks = _unmarked(written)
        triggers = [span for span, names in marks if names is None]
        if len(triggers) > 1:
            first, second = (text[start:end] for start, end in triggers[:2])
            raise EventlightError(
                f'an example must have one trigger in brackets, and "{first}" and "{second}" are two. A role follows '
                f"its bracket with no space, as in {SAMPLE} For two events, write the sentence twice."
            )
        if needs_trigger and not triggers:
            raise EventlightError(
                f"an example must have one trigger in brackets: the word that names the event, as in {SAMPLE}"
            )
        filled = {(span, _role(name, roles)) for span, names in marks if names is not None for name in names.split(",")}
        return cls(text, next(iter(triggers), None), tuple(Argument(role, span) for span, role in sorted(filled)))

    @classmethod
    def around(cls, document: Document, event: Event) -> "Example":
        """The event in its sentence, with the arguments that lie there, on one line."""
        sentence = (document.sentences or [(0, len(document.text))])[document.sentence_index(event.trigger)]
        start = min(max(sentence[0], event.trigger[0] - LONGEST_SIDE), event.trigger[0])
        start, end = trimmed(
            document.text, (start, max(min(sentence[1], event.trigger[1] + LONGEST_SIDE), event.trigger[1]))
        )

        def moved(span: Span) -> Span:
            first, last = (len(" ".join((document.text[start:offset] + ".").split())) - 1 for offset in span)
            return first, last

        inside = [each for each in event.arguments if start <= each.span[0] and each.span[1] <= end]
        arguments = tuple(Argument(each.role, moved(each.span)) for each in inside)
        return cls(" ".join(document.text[start:end].split()), moved(event.trigger), arguments)

    def document(self, type_name: str, document_id: str = "example") -> Document:
        """The example as a labelled document, with an event where it has a trigger."""
        events = [Event("e1", type_name, self.trigger, self.arguments)] if self.trigger else []
        return Document(document_id, self.text, events=tuple(events))

    @property
    def marked(self) -> str:
        """As it is written in a schema. Of two spans that cross, the second is left out."""
        closings = [(self.trigger, "]")] if self.trigger else []
        for span, arguments in groupby(sorted(self.arguments, key=lambda each: each.span), lambda each: each.span):
            closings.append((span, f"]({', '.join(each.role for each in arguments)})"))
        closings.sort(key=lambda closing: (closing[0][0], -closing[0][1], -len(closing[1])))
        marks: list[tuple[int, str]] = []
        unclosed: list[tuple[int, str]] = []
        for (start, end), closing in closings:
            while unclosed and unclosed[-1][0] <= start:
                marks.append(unclosed.pop())
            if not unclosed or end <= unclosed[-1][0]:
                marks.append((start, "["))
                unclosed.append((end, closing))
        written, done = "", 0
        for place, mark in (*marks, *reversed(unclosed), (len(self.text), "")):
            written += LIKE_A_MARK.sub(r"\\\g<0>", self.text[done:place]) + mark
            done = place
        return written


def _unmarked(written: str) -> tuple[str, list[tuple[Span, str | None]]]:
    """The text, and each pair of brackets with what stands in the parentheses after it."""
    text, done, marks = "", 0, []
    opened: list[int] = []
    for mark in MARK.finditer(written):
        text += written[done : mark.start()] + (mark["literal"] or "")
        done = mark.end()
        if mark["open"]:
            opened.append(len(text))
        elif mark["close"]:
            if not opened:
                raise EventlightError('a "]" closes no "[". For a bracket of the text itself, write "\\]".')
            if mark["roles"] is not None and not mark["end"]:
                raise EventlightError(f'the "(" of "({mark["roles"].partition(" ")[0]}" is never closed.')
            start, end = trimmed(text, (opened.pop(), len(text)))
            if start == end:
                raise EventlightError(f"a pair of brackets is empty. Put words inside, as in {SAMPLE}")
            marks.append(((start, end), mark["roles"]))
    if opened:
        raise EventlightError('a "[" is never closed. For a bracket of the text itself, write "\\[".')
    return text + written[done:], marks


def _role(written: str, roles: Sequence[str]) -> str:
    name = " ".join(written.split())
    if role := next((role for role in roles if role.casefold() == name.casefold()), None):
        return role
    if not roles:
        raise EventlightError(f'"({name})" marks a role, and only the trigger is marked here: "The hill [slid] away."')
    raise EventlightError(f'{unknown("role", name, roles)} A new role is listed under "roles" first.')
