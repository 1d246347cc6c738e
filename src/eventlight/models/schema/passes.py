"""The encoder's passes over sentences and descriptions. None depends on a schema, so readers can share them."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import snowballstemmer
import torch
from torch import Tensor
from torch.nn.functional import normalize

from eventlight.document import Document, Span
from eventlight.encoding.cache import Row
from eventlight.models.schema.descriptions import Description
from eventlight.nn.transfer import moved, sent
from eventlight.tasks.parts import runs
from eventlight.tasks.words import Words, covering_words, encode_words, means

if TYPE_CHECKING:
    from eventlight.models.schema.network import SchemaNetwork


class WordVectors(NamedTuple):
    """What a type's examples are compared by, for each of some words."""

    triggers: Tensor  # the trigger head's
    embeddings: Tensor  # before any context, of unit length
    stems: Tensor  # hashed

    @classmethod
    def joined(cls, parts: Iterable["WordVectors"]) -> "WordVectors":
        return cls(*map(torch.cat, zip(*parts, strict=True)))

    def picked(self, places: Tensor) -> "WordVectors":
        return WordVectors(*(each[places] for each in self))


@dataclass(frozen=True, eq=False)
class Sentence:
    """An encoded sentence. Its spans count characters from its own start."""

    text: str
    row: Row
    states: Tensor
    vectors: WordVectors

    def __len__(self) -> int:
        return len(self.states)

    @cached_property
    def words(self) -> list[str]:
        return [self.text[start:end] for start, end in zip(self.row["word_starts"], self.row["word_ends"], strict=True)]

    def words_in(self, span: Span, start: int = 0) -> range:
        """Those that a span touches, in a text where the sentence begins at `start`."""
        found = covering_words(self.row, (span[0] - start, span[1] - start))
        return range(found[0], found[1] + 1) if found else range(0)

    def span(self, words: range, start: int = 0) -> Span:
        return start + int(self.row["word_starts"][words[0]]), start + int(self.row["word_ends"][words[-1]])


class Passes:
    """Encodes on request, and keeps descriptions and the sentences that it is told to `keep`."""

    def __init__(self, network: "SchemaNetwork") -> None:
        self.network, self.subwords = network, network.task.subwords
        self._sentences: dict[str, Sentence] = {}
        self._descriptions: dict[Description, Tensor] = {}

    def sentences(self, texts: Iterable[str], keep: bool = False) -> dict[str, Sentence]:
        """By their texts. One that has no word is left out."""
        known = {text: self._sentences.get(text) for text in texts}
        encoded = ((text, self._row(text)) for text, sentence in known.items() if sentence is None)
        rows = {text: row for text, row in encoded if row is not None}
        for (text, row), states, embeddings in zip(rows.items(), *self._read(list(rows.values())), strict=True):
            stems = [stem(text[start:end]) for start, end in zip(row["word_starts"], row["word_ends"], strict=True)]
            vectors = self._vectors(self.network.trigger_head.words(states), embeddings, stems)
            known[text] = Sentence(text, row, states, vectors)
        read = {text: sentence for text, sentence in known.items() if sentence is not None}
        self._sentences |= read if keep else {}
        return read

    def descriptions(self, wanted: Sequence[Description]) -> Tensor:
        """Their states, shaped (descriptions, width)."""
        new = [each for each in dict.fromkeys(wanted) if each not in self._descriptions]
        states, _ = self._read([each.encoded(self.subwords) for each in new])
        self._descriptions |= dict(zip(new, states, strict=True))
        return torch.cat([self._descriptions[each] for each in wanted])

    def guesses(self, words: Sequence[str]) -> WordVectors:
        """The words' likely vectors in any sentence, without a pass of the encoder."""
        pieces = [self.subwords.tokenizer.encode(f" {word}", add_special_tokens=False).ids or [0] for word in words]
        owners = np.repeat(np.arange(len(words)), list(map(len, pieces)))
        ids, owned = (sent(each, self.network.device) for each in (np.concatenate(pieces), owners))
        embeddings = means(self.network.encoder.embed(ids).float(), owned, len(words))
        return self._vectors(self.network.trigger_head.guessed_words(embeddings), embeddings, list(map(stem, words)))

    def _row(self, text: str) -> Row | None:
        return encode_words(self.subwords, Document("", text), (0, len(text)))

    def _read(self, rows: Sequence[Row]) -> tuple[list[Tensor], list[Tensor]]:
        """Each row's states and embeddings."""
        states: list[Tensor] = []
        embeddings: list[Tensor] = []
        for run in runs([len(row["ids"]) for row in rows]) if rows else ():
            words = moved(Words.of(rows[run]), self.network.device)
            states += self.network(words).split(words.counts.tolist())
            embeddings += self.network.embeddings(words).split(words.counts.tolist())
        return states, embeddings

    def _vectors(self, triggers: Tensor, embeddings: Tensor, stems: Sequence[int]) -> WordVectors:
        return WordVectors(
            triggers, normalize(embeddings - self._centre, dim=1), sent(np.array(stems), triggers.device)
        )

    @cached_property
    def _centre(self) -> Tensor:
        """What all embeddings have in common, which would make any two words alike."""
        return self.network.encoder.transformer.get_input_embeddings().weight.detach().mean(dim=0).float()


@lru_cache(maxsize=100_000)
def stem(word: str) -> int:
    return zlib.crc32(snowballstemmer.stemmer("english").stemWord(word.lower()).encode(errors="replace"))
