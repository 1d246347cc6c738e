"""Characters to subwords and back, with long sentences cut into overlapping windows."""

import hashlib
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

import numpy as np
from tokenizers import Tokenizer

from eventlight.document import Span
from eventlight.encoding.sentences import TEXT_RULES, TextRules
from eventlight.words import trimmed

# SentencePiece puts this before any text that it is given.
WORD_START = "\u2581"
LEADING_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]*[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class EncodedText:
    """Sentences as an encoder reads them, and where each subword of the text is found in that.

    Attributes:
        ids: The windows end to end, each with its special tokens.
        lengths: The length of each window.
        positions: For each subword, its place in `ids`: in the window where it has the most context.
        spans: For each subword, its characters, shaped (subwords, 2).
        sentences: For each subword, the number of its sentence among those that were encoded.
    """

    ids: np.ndarray
    lengths: np.ndarray
    positions: np.ndarray
    spans: np.ndarray
    sentences: np.ndarray

    def overlapping(self, span: Span) -> range:
        """The subwords that share a character with a span. It is empty for white space."""
        first = np.searchsorted(self.spans[:, 1], span[0], side="right")
        return range(first, np.searchsorted(self.spans[:, 0], span[1], side="left"))


class Subwords:
    """A tokenizer, held as the data of its `tokenizer.json`, and the longest input that its encoder takes.

    It is given the text as `rules` read it, and its offsets are into the text as given.
    """

    def __init__(self, tokenizer_json: str, max_length: int, rules: TextRules = TEXT_RULES) -> None:
        self.tokenizer_json, self.max_length, self.rules = tokenizer_json, max_length, rules
        self.tokenizer = Tokenizer.from_str(tokenizer_json)
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        # "[SEP]" in a user's text is text.
        self.tokenizer.encode_special_tokens = True
        probe = self.tokenizer.encode("a")
        own = [index for index, sequence in enumerate(probe.sequence_ids) if sequence is not None]
        self.prefix, self.suffix = probe.ids[: own[0]], probe.ids[own[-1] + 1 :]
        self._placeholder = self.tokenizer.encode(".", add_special_tokens=False).ids[:1]

    def __reduce__(self) -> tuple[type, tuple[str, int, TextRules]]:
        return Subwords, (self.tokenizer_json, self.max_length, self.rules)

    def with_rules(self, rules: TextRules) -> "Subwords":
        return self if rules == self.rules else Subwords(self.tokenizer_json, self.max_length, rules)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(f"{self.rules.version} {self.max_length} {self.tokenizer_json}".encode()).hexdigest()

    def encode(
        self, text: str, sentences: Sequence[Span], cuts: Sequence[int] = (), together: bool = False
    ) -> EncodedText:
        """Encode each sentence alone, or all `together`. Each gets a subword at least, and none spans the `cuts`."""
        ids: list[int] = []
        lengths: list[int] = []
        positions: list[int] = []
        spans: list[Span] = []
        owners: list[int] = []
        inputs: list[list[int]] = []
        room = self.max_length - len(self.prefix) - len(self.suffix)
        for number, (start, end) in enumerate(sentences):
            # In running text, RoBERTa's subwords include the space before a word.
            found = self._pieces(text, (start, end), spaced=together and number > 0 and text[start - 1].isspace())
            found = [part for piece in found for part in self._cut(text, piece, cuts)] if cuts else found
            pieces = [piece for piece, _ in found] or self._placeholder
            spans += [span for _, span in found] or [trimmed(text, (start, end))]
            owners += [number] * len(pieces)
            inputs.append(pieces)
        for pieces in [list(chain(*inputs))] if together else inputs:
            for window, owned in windows(len(pieces), room):
                shift = len(ids) + len(self.prefix) - window.start
                positions += range(owned.start + shift, owned.stop + shift)
                ids += self.prefix + pieces[window.start : window.stop] + self.suffix
                lengths.append(len(self.prefix) + len(window) + len(self.suffix))
        return EncodedText(
            ids=np.array(ids, dtype=np.int64),
            lengths=np.array(lengths, dtype=np.int64),
            positions=np.array(positions, dtype=np.int64),
            spans=np.array(spans, dtype=np.int64).reshape(-1, 2),
            sentences=np.array(owners, dtype=np.int64),
        )

    def _pieces(self, text: str, span: Span, spaced: bool = False) -> list[tuple[int, Span]]:
        read = self.rules.read(text[span[0] : span[1]])
        start = self._first_kept(read.text)
        encoding = self.tokenizer.encode(" " * spaced + read.text[start:], add_special_tokens=False)
        shift = start - spaced
        spans = (trimmed(read.text, (max(shift + first, start), shift + last)) for first, last in encoding.offsets)
        return [(piece, read.given(own, span[0])) for piece, own in zip(encoding.ids, spans, strict=True)]

    def _first_kept(self, text: str) -> int:
        """SentencePiece's normaliser deletes control characters, and shifts all offsets if the text starts with one."""
        if not (controls := LEADING_CONTROLS.match(text)) or self.tokenizer.normalizer is None:
            return 0
        normal = self.tokenizer.normalizer.normalize_str
        return next((at for at in range(*controls.span()) if normal(f"{text[at]}a") != normal("a")), controls.end())

    def _cut(self, text: str, piece: tuple[int, Span], cuts: Sequence[int]) -> list[tuple[int, Span]]:
        start, end = piece[1]
        if not (inside := cuts[bisect_right(cuts, start) : bisect_left(cuts, end)]):
            return [piece]
        parts = (part for span in pairwise([start, *inside, end]) for part in self._pieces(text, span))
        return [part for part in parts if self.tokenizer.id_to_token(part[0]) != WORD_START]


def windows(count: int, size: int) -> list[tuple[range, range]]:
    """Half-overlapping windows over `count` items, each with the items that lie nearer its middle than another's."""
    starts = [*range(0, count - size, max(size // 2, 1)), max(count - size, 0)]
    cuts = [0, *((start + size + following) // 2 for start, following in pairwise(starts)), count]
    return [
        (range(start, min(start + size, count)), range(cuts[index], cuts[index + 1]))
        for index, start in enumerate(starts)
    ]
