"""The XML of the CAT annotation tool, in which EventStoryLine, ECB+ and Causal-TimeBank come."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from eventlight.document import Event, Span
from eventlight.errors import EventlightError
from eventlight.formats.tokenised import TokenDocument
from eventlight.reading.xml_files import Element, attribute


class TokenText(TokenDocument):
    """The text of <token> elements, which markables name by their `id_attribute`."""

    def __init__(self, tokens: Sequence[Element], id_attribute: str, dropped: Counter[str]) -> None:
        words = {token: word for token in tokens if (word := " ".join((token.text or "").split()))}
        dropped["empty tokens"] += len(tokens) - len(words)
        sentences = groupby(words, key=lambda token: attribute(token, "sentence"))
        super().__init__(([words[token] for token in sentence] for _, sentence in sentences), dropped)
        self.spans = {attribute(token, id_attribute): span for token, span in zip(words, self.tokens, strict=True)}
        self.id_attribute = id_attribute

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
