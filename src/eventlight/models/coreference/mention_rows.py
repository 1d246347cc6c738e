"""A document's mentions, and its sentences with candidate triggers, as rows and as tensors."""

import zlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from eventlight.document import Document, Event, Span
from eventlight.encoding.cache import Row
from eventlight.encoding.concatenation import start_offsets
from eventlight.encoding.mentions import Window, tag_at
from eventlight.encoding.subwords import Subwords
from eventlight.encoding.tagging import ENTITY_KINDS, entity_kind
from eventlight.models.coreference.mention_pairs import CHARACTERS, TAGS
from eventlight.tasks.parts import runs, subword_counts, word_range
from eventlight.tasks.triggers import NO_EVENT, flat
from eventlight.tasks.words import EncodedSentence, Words, encode_sentences, encode_words, joined

WORD_LENGTH = 12
WORD_COLUMNS = ("ids", "lengths", "word_starts", "word_ends", "piece_positions", "piece_words", "characters")
FEATURES = ("slots", "forms", "tags", "kinds")
# A row has the columns of its sentences beside those of its mentions, under this prefix.
SENTENCES = "sentence_"
KINDS = (*ENTITY_KINDS, "OTHER")


def _hashed(text: str, rows: int) -> int:
    """From 1, since 0 is padding."""
    return 1 + zlib.crc32(text.encode(errors="replace")) % (rows - 1)


def _with_characters(subwords: Subwords, document: Document, row: Row) -> tuple[list[Span], list[str], Row]:
    spans = list(zip(row["word_starts"].tolist(), row["word_ends"].tolist(), strict=True))
    words = [subwords.rules.read(document.slice(span)).text for span in spans]
    padded = (word[:WORD_LENGTH].ljust(WORD_LENGTH, "\0") for word in words)
    return spans, words, row | {"characters": flat([[ord(letter) % CHARACTERS for letter in word] for word in padded])}


def _together(rows: Sequence[Row], extra: Sequence[str]) -> Row:
    return joined(rows) if rows else {name: flat([]) for name in (*WORD_COLUMNS, *extra)}


def encode_mentions(subwords: Subwords, document: Document, events: Sequence[Event], reach: int) -> Row:
    """Each word has a slot among its mention's 2 `reach` + 1, whose middle one is the trigger's."""
    kinds = np.zeros(len(document.text), dtype=np.int8)
    for entity in sorted(document.entities or (), key=lambda entity: entity.span[0] - entity.span[1]):
        kinds[slice(*entity.span)] = 1 + KINDS.index(entity_kind(entity.type))
    rows: list[Row] = []
    for number, event in enumerate(events):
        window = Window.around(document, event.trigger, reach, subwords.rules.read)
        if (encoded := encode_words(subwords, document, window.span, words=window.words)) is not None:
            spans, words, row = _with_characters(subwords, document, encoded)
            first_slot = number * (2 * reach + 1) + reach - window.centre
            features = {
                "slots": [first_slot + window.words.index(span) for span in spans],
                "forms": [_hashed(word.lower(), 2**31) for word in words],
                "tags": [_hashed(tag_at(document, start), TAGS) for start, _ in spans],
                "kinds": [kinds[start] for start, _ in spans],
            }
            rows.append(row | {name: flat([values]) for name, values in features.items()})
    return _together(rows, FEATURES) | {"mention_count": flat([[len(events)]])}


def mention_range(row: Row, start: int, stop: int, reach: int) -> Row:
    """What `encode_mentions` gives for some of a row's mentions."""
    slots = np.array([start, stop]) * (2 * reach + 1)
    (first, last), count = row["slots"].searchsorted(slots), {"mention_count": flat([[stop - start]])}
    words = word_range(row, first, last, ("characters", *FEATURES)) if first < last else _together([], FEATURES)
    return words | count | {"slots": words["slots"] - slots[0]}


def encode_candidates(
    subwords: Subwords, document: Document, triggers: Collection[str] | None, types: Sequence[str]
) -> Row:
    """The sentences with a word to ask about: a judged one that is in `triggers`, or with None any judged one."""
    rows = []
    for sentence in encode_sentences(subwords, document) if triggers is None or triggers else ():
        spans, words, row = _with_characters(subwords, document, sentence.row)
        known = (triggers is None or word.lower() in triggers for word in words)
        asked = [is_known and document.is_judged(span) for span, is_known in zip(spans, known, strict=True)]
        if any(asked):
            labels = _word_labels(sentence, spans, types, whole_spans=triggers is None)
            rows.append(row | {"asked": flat([asked]), "labels": labels, "sizes": flat([[len(spans)]])})
    return {SENTENCES + name: column for name, column in _together(rows, ("asked", "labels", "sizes")).items()}


def _word_labels(
    sentence: EncodedSentence, spans: Sequence[Span], types: Sequence[str], whole_spans: bool
) -> np.ndarray:
    """A trigger's first word has its type, and the rest a last class. Only `whole_spans` allows several words."""
    labels = np.full(len(spans), NO_EVENT)
    for _, event, (first, last) in reversed(sentence.events):
        if event.type in types and (whole_spans or event.trigger == spans[first]):
            labels[first], labels[first + 1 : last + 1] = 1 + types.index(event.type), 1 + len(types)
    return labels


def column(rows: Sequence[Row], name: str) -> Tensor:
    return torch.from_numpy(np.concatenate([row[name] for row in rows]))


@dataclass
class Mentions:
    """M mentions of `length` slots each, which W words fill."""

    words: Words
    count: int
    length: int
    slots: Tensor  # (W,)
    characters: Tensor  # (W, WORD_LENGTH)
    tags: Tensor  # (W,)
    kinds: Tensor  # (W,)
    forms: Tensor  # (M, length), a hash of each slot's word, or 0
    trigger_words: Tensor  # the places, among the W, of those in a middle slot

    @classmethod
    def of(cls, rows: Sequence[Row], reach: int, marked: bool) -> "Mentions":
        counts, length, words = column(rows, "mention_count").numpy(), 2 * reach + 1, Words.of(rows)
        slots = column(rows, "slots") + torch.from_numpy(np.repeat(start_offsets(counts), words.counts) * length)
        if marked:
            words.windows.marks = torch.zeros_like(words.windows.ids)
            words.windows.marks[words.piece_positions[slots[words.piece_words] % length == reach]] = 1
        forms = torch.zeros(counts.sum() * length, dtype=torch.int64).index_copy(0, slots, column(rows, "forms"))
        features = column(rows, "characters").view(-1, WORD_LENGTH), column(rows, "tags"), column(rows, "kinds")
        triggers = (slots % length == reach).nonzero().flatten()
        return cls(words, int(counts.sum()), length, slots, *features, forms.view(-1, length), triggers)

    def at_triggers(self, values: Tensor) -> Tensor:
        """From (W, width) to (M, width)."""
        words = self.trigger_words
        owners = self.slots[words] // self.length
        return values.new_zeros(self.count, values.shape[1]).index_copy(0, owners, values.index_select(0, words))

    def spread(self, values: Tensor) -> Tensor:
        """From (W, width) to (M, length, width), with zeros in the empty slots."""
        slots = values.new_zeros(self.count * self.length, values.shape[1])
        return slots.index_copy(0, self.slots, values).unflatten(0, (self.count, self.length))


@dataclass
class Candidates:
    """Sentences' words end to end, C of which the detector is asked about."""

    words: Words
    characters: Tensor
    sizes: np.ndarray  # words in each sentence
    places: Tensor  # (C,), among the words
    labels: Tensor  # (C,)
    origins: np.ndarray  # (C, 3): the row, and the word's characters

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "Candidates | None":
        own = list(map(_sentences, rows))
        return cls._of_sentences(own) if column(own, "asked").any() else None

    @classmethod
    def parts(cls, rows: Sequence[Row]) -> Iterator["Candidates"]:
        """The same candidates in the same order, with a long document's in several parts."""
        own = [part for row in map(_sentences, rows) if len(row["sizes"]) for part in _sentence_runs(row)]
        return (cls._of_sentences(own[run]) for run in runs([len(part["ids"]) for part in own]) if own)

    @classmethod
    def _of_sentences(cls, own: Sequence[Row]) -> "Candidates":
        places, words = column(own, "asked").nonzero().flatten(), Words.of(own)
        origins = np.stack(
            [
                np.repeat(np.arange(len(own)), words.counts),
                *(column(own, name) for name in ("word_starts", "word_ends")),
            ],
            axis=1,
        )
        characters, sizes = column(own, "characters").view(-1, WORD_LENGTH), column(own, "sizes").numpy()
        return cls(words, characters, sizes, places, column(own, "labels")[places], origins[places.numpy()])


def _sentences(row: Row) -> Row:
    return {name.removeprefix(SENTENCES): row[name] for name in row if name.startswith(SENTENCES)}


def _sentence_runs(row: Row) -> Iterator[Row]:
    edges = np.cumsum([0, *row["sizes"]])
    for run in runs(subword_counts(row, row["sizes"])):
        words = word_range(row, edges[run.start], edges[run.stop], ("characters", "asked", "labels"))
        yield words | {"sizes": row["sizes"][run]}
