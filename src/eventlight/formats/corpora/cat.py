"""The XML of the CAT annotation tool, in which EventStoryLine, ECB+ and Causal-TimeBank come."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from eventlight.document import Event, Span
from eventlight.errors import EventlightError
from eventlight.reading.xml_files import Element, attribute


@dataclass(frozen=True)
class TokenText:
    """Tokens joined into a text: a space between tokens and a line break between sentences."""

    text: str
    sentences: tuple[Span, ...]
    spans: dict[str, Span]
    id_attribute: str

    @classmethod
    def join(cls, tokens: Sequence[Element], id_attribute: str, dropped: Counter[str]) -> "TokenText":
        lines, sentences, spans, position = [], [], {}, 0
        for _, sentence in groupby(tokens, key=lambda token: attribute(token, "sentence")):
            words, start = [], position
            for token in sentence:
                if word := " ".join((token.text or "").split()):
                    spans[attribute(token, id_attribute)] = (position, position + len(word))
                    words.append(word)
                    position += len(word) + 1
                else:
                    dropped["empty tokens"] += 1
            if words:
                lines.append(" ".join(words))
                sentences.append((start, position - 1))
        return cls("\n".join(lines), tuple(sentences), spans, id_attribute)

    def anchors(self, markable: Element) -> list[str]:
        """The ids of a markable's tokens."""
        ids = [attribute(anchor, self.id_attribute) for anchor in markable.iter("token_anchor")]
        if missing := [name for name in ids if name not in self.spans]:
            raise EventlightError(f"line {markable.sourceline}: <{markable.tag}> names the unknown token {missing[0]}.")
        return ids

    def parts(self, token_ids: Sequence[str]) -> list[Span]:
        """The unbroken stretches of text that tokens cover."""
        parts: list[Span] = []
        for start, end in sorted({self.spans[name] for name in token_ids}):
            if parts and parts[-1][1] + 1 == start:
                start = parts.pop()[0]
            parts.append((start, end))
        return parts

    def hull(self, token_ids: Sequence[str]) -> Span:
        parts = self.parts(token_ids)
        return parts[0][0], parts[-1][1]

    def event(self, event_id: str, event_type: str, token_ids: Sequence[str]) -> Event:
        parts = self.parts(token_ids)
        return Event(event_id, event_type, self.hull(token_ids), parts=tuple(parts) if len(parts) > 1 else None)
