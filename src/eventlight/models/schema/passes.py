"""The encoder's passes in prediction. None depends on a schema's examples, so readers can share them."""

import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np
import snowballstemmer
import torch
from torch import Tensor
from torch.nn.functional import normalize

from eventlight.document import Document, Span
from eventlight.encoding.cache import Row
from eventlight.models.schema.descriptions import described
from eventlight.models.schema.inputs import Pass, Pieces, together
from eventlight.models.schema.role_head import Search, Searches
from eventlight.nn.transfer import moved, sent
from eventlight.schema import PLACE, TIME, EventType, Role
from eventlight.tasks.parts import runs
from eventlight.tasks.words import covering_words, encode_words, means

if TYPE_CHECKING:
    from eventlight.models.schema.network import SchemaNetwork

Item = TypeVar("Item")
Result = TypeVar("Result")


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
    pieces: Pieces
    vectors: WordVectors

    def __len__(self) -> int:
        return len(self.pieces.sizes)

    @cached_property
    def words(self) -> list[str]:
        return [self.text[start:end] for start, end in zip(self.row["word_starts"], self.row["word_ends"], strict=True)]

    def words_in(self, span: Span, start: int = 0) -> range:
        """Those that a span touches, in a text where the sentence begins at `start`."""
        found = covering_words(self.row, (span[0] - start, span[1] - start))
        return range(found[0], found[1] + 1) if found else range(0)

    def span(self, words: range, start: int = 0) -> Span:
        return start + int(self.row["word_starts"][words[0]]), start + int(self.row["word_ends"][words[-1]])


class Question(NamedTuple):
    """What fills this trigger's roles? `sentences` are its `home`, alone or with its neighbours."""

    kind: EventType
    sentences: tuple[Sentence, ...]
    home: int
    trigger: range

    @property
    def extents(self) -> list[range]:
        """Each sentence's words among those of all."""
        return [range(*pair) for pair in pairwise(accumulate(map(len, self.sentences), initial=0))]

    @property
    def search(self) -> Search:
        home, last = self.extents[self.home], self.extents[-1]
        return Search(home[self.trigger.start : self.trigger.stop], home, range(last.stop))


class Answer(NamedTuple):
    """For each word of a question's sentences, its logit for each role, and the vector that examples compare it by."""

    logits: Tensor
    vectors: Tensor


class Passes:
    """Encodes on request. What it reads while `keeps` is set, such as examples, it need not read again."""

    def __init__(self, network: "SchemaNetwork") -> None:
        self.network, self.subwords, self.keeps = network, network.task.subwords, False
        self._known: dict[Any, Any] = {}
        self._described = lru_cache(maxsize=1024)(partial(described, self.subwords))

    @contextmanager
    def keeping(self) -> Iterator[None]:
        before, self.keeps = self.keeps, True
        try:
            yield
        finally:
            self.keeps = before

    def sentences(self, texts: Iterable[str]) -> dict[str, Sentence]:
        """By their texts. One that has no word is left out."""
        rows = {text: self._known[text].row if text in self._known else self._row(text) for text in texts}
        worded = {text: row for text, row in rows.items() if row is not None}

        def sentence(text: str, states: Tensor) -> Sentence:
            row = worded[text]
            stems = [stem(text[start:end]) for start, end in zip(row["word_starts"], row["word_ends"], strict=True)]
            embeddings = self._embeddings(pieces := Pieces.of(row))
            return Sentence(
                text, row, pieces, self._vectors(self.network.trigger_head.words(states), embeddings, stems)
            )

        return dict(zip(worded, self._read(worded, lambda text: Pass(Pieces.of(worded[text])), sentence), strict=True))

    def descriptions(self, kinds: Sequence[EventType]) -> Tensor:
        """Their states, shaped (types, width)."""
        with self.keeping():
            bare = [EventType(kind.name, kind.description) for kind in kinds]
            return torch.cat(self._read(bare, lambda kind: Pass(self._described(kind)), lambda _, states: states))

    def checks(self, pairs: Sequence[tuple[EventType, Sentence]]) -> list[Tensor]:
        """Each word's logit for the type, with the sentence read in the light of its description."""

        def asked(pair: tuple[EventType, Sentence]) -> Pass:
            return Pass(pair[1].pieces, self._described(pair[0]))

        def logits(_: object, states: Tensor) -> Tensor:
            return self.network.trigger_head.checked(states[1:], states[:1].expand_as(states[1:]))

        return self._read([(EventType(kind.name, kind.description), each) for kind, each in pairs], asked, logits)

    def answers(self, questions: Sequence[Question]) -> list[Answer]:
        """The role head reads each alone, so that no batch changes it. Nor does the order of a schema's roles."""

        def asked(question: Question) -> Pass:
            text, kind = Pieces.joined([each.pieces for each in question.sentences]), question.kind
            return Pass(text, self._described(kind, _in_order(kind.roles)), question.search.trigger)

        def answer(question: Question, states: Tensor) -> Answer:
            head, first = self.network.role_head, 1 + len(question.kind.roles)
            fillers = head.fillers(states[first:], Searches.of([question.search], states.device))
            embeddings = torch.cat([each.vectors.embeddings for each in question.sentences])
            roles = states[1:first][list(map(_in_order(question.kind.roles).index, question.kind.roles))]
            return Answer(fillers @ head.roles(roles).T, torch.cat([fillers, embeddings], dim=1))

        bare = [each._replace(kind=replace(each.kind, examples=(), counter_examples=())) for each in questions]
        return self._read(bare, asked, answer)

    def guesses(self, words: Sequence[str]) -> WordVectors:
        """The words' likely vectors in any sentence, without a pass of the encoder."""
        pieces = [self.subwords.tokenizer.encode(f" {word}", add_special_tokens=False).ids or [0] for word in words]
        embeddings = self._embeddings(Pieces(np.concatenate(pieces), np.array(list(map(len, pieces)))))
        return self._vectors(self.network.trigger_head.guessed_words(embeddings), embeddings, list(map(stem, words)))

    def _row(self, text: str) -> Row | None:
        return encode_words(self.subwords, Document("", text), (0, len(text)))

    def _read(
        self, items: Collection[Item], asked: Callable[[Item], Pass], result: Callable[[Item, Tensor], Result]
    ) -> list[Result]:
        """What `result` makes of the words' states in each item's pass."""
        new = [item for item in dict.fromkeys(items) if item not in self._known]
        passes, results = list(map(asked, new)), self._known if self.keeps else {}
        for run in runs([len(each.text.ids) + len(each.query.ids) for each in passes]) if new else ():
            words = moved(together(self.subwords, passes[run]), self.network.device)
            states = self.network(words).split(words.counts.tolist())
            results |= {item: result(item, own) for item, own in zip(new[run], states, strict=True)}
        return [results[item] if item in results else self._known[item] for item in items]

    def _embeddings(self, pieces: Pieces) -> Tensor:
        owners = np.repeat(np.arange(len(pieces.sizes)), pieces.sizes)
        ids, owned = (sent(each, self.network.device) for each in (pieces.ids, owners))
        return means(self.network.encoder.embed(ids).float(), owned, len(pieces.sizes))

    def _vectors(self, triggers: Tensor, embeddings: Tensor, stems: Sequence[int]) -> WordVectors:
        return WordVectors(
            triggers, normalize(embeddings - self._centre, dim=1), sent(np.array(stems), triggers.device)
        )

    @cached_property
    def _centre(self) -> Tensor:
        """What all embeddings have in common, which would make any two words alike."""
        return self.network.encoder.transformer.get_input_embeddings().weight.detach().mean(dim=0).float()


def _in_order(roles: Sequence[Role]) -> tuple[Role, ...]:
    return tuple(sorted(roles, key=lambda role: (role.name == PLACE.name, role.name == TIME.name, role.name)))


@lru_cache(maxsize=100_000)
def stem(word: str) -> int:
    return zlib.crc32(snowballstemmer.stemmer("english").stemWord(word.lower()).encode(errors="replace"))
