"""A masked language model over lists of words: tuning it, embedding with it, and filling in whole words."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from eventlight.document import Span
from eventlight.errors import EventlightError
from eventlight.generation.sentences import Word
from eventlight.nn.onednn import use_onednn
from eventlight.nn.pretrained import load_masked_lm
from eventlight.words import WORD

log = logging.getLogger(__name__)

MASKED_SHARE = 0.15
TUNING_BATCH, BATCH = 16, 64

# A sentence as each word's subword ids.
Pieces = list[list[int]]


class LanguageModel:
    def __init__(self, name: str, device: torch.device, bfloat16: bool = False) -> None:
        self.model, self.subwords, self.tokenizer = load_masked_lm(name)
        self.device, self.bfloat16 = device, bfloat16
        use_onednn(self.model.to(device).eval())
        self._pieces: dict[Word, list[int]] = {}

    def pieces(self, words: Sequence[Word]) -> Pieces:
        for word in set(words) - self._pieces.keys():
            ids = self.subwords.tokenizer.encode(" " * word.spaced + word.text, add_special_tokens=False).ids
            self._pieces[word] = ids or [self.tokenizer.mask_token_id]
        return [self._pieces[word] for word in words]

    def fits(self, words: Sequence[Word]) -> bool:
        return len(self._ids(self.pieces(words))) <= self.subwords.max_length

    def _ids(self, pieces: Pieces) -> list[int]:
        return [*self.subwords.prefix, *(piece for word in pieces for piece in word), *self.subwords.suffix]

    def _starts(self, pieces: Pieces) -> np.ndarray:
        """Where each word starts among the ids, and where the last ends."""
        return np.cumsum([len(self.subwords.prefix), *map(len, pieces)])

    def _batches(self, sequences: Sequence[Sequence[int]], size: int) -> Iterator[tuple[list[int], Tensor, Tensor]]:
        """The indices, padded ids and attention mask of sequences of like length."""
        order = sorted(range(len(sequences)), key=lambda index: len(sequences[index]))
        for start in range(0, len(order), size):
            indices = order[start : start + size]
            lengths = torch.tensor([len(sequences[index]) for index in indices])
            mask = torch.arange(int(lengths.max())) < lengths[:, None]
            ids = torch.full(mask.shape, self.tokenizer.pad_token_id or 0)
            ids[mask] = torch.tensor([piece for index in indices for piece in sequences[index]])
            yield indices, ids.to(self.device), mask.long().to(self.device)

    @contextmanager
    def _precision(self) -> Iterator[None]:
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.bfloat16):
            yield

    def _logits(self, ids: Tensor, mask: Tensor, asked: Tensor) -> Tensor:
        """At the `asked` positions only: the vocabulary layer is a third of a small model's work."""
        with self._precision(), self.model.get_output_embeddings().register_forward_pre_hook(lambda _, x: x[0][asked]):
            return self.model(input_ids=ids, attention_mask=mask).logits.float()

    def tune(self, windows: Sequence[Sequence[int]], epochs: int, rate: float) -> None:
        """With BERT's objective. It uses torch's seed."""
        from transformers import DataCollatorForLanguageModeling

        masking = DataCollatorForLanguageModeling(self.tokenizer, mlm_probability=MASKED_SHARE)
        optimizer = torch.optim.AdamW(self.model.parameters(), rate, fused=True)
        batches = list(self._batches(windows, TUNING_BATCH))
        special = torch.tensor(self.tokenizer.all_special_ids, device=self.device)
        self.model.train()
        for epoch in range(epochs):
            log.info(f"Tuning the language model: epoch {epoch + 1} of {epochs}, {len(batches)} steps.")
            for number in torch.randperm(len(batches)).tolist():
                _, ids, mask = batches[number]
                unmaskable = torch.isin(ids, special) | ~mask.bool()
                noisy, labels = masking.torch_mask_tokens(ids.cpu().clone(), unmaskable.cpu())
                if (asked := (labels >= 0).to(self.device)).any():
                    cross_entropy(self._logits(noisy.to(self.device), mask, asked), ids[asked]).backward()
                    torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0)
                    optimizer.step()
                    optimizer.zero_grad()
        self.model.eval()

    @torch.no_grad()
    def embed(
        self, sentences: Sequence[Sequence[Word]], spans: Sequence[Sequence[Span]] | None = None
    ) -> tuple[np.ndarray, list[list[np.ndarray]]]:
        """Unit vectors: each sentence's first state ([CLS]), and the mean state of each of its `spans` of words."""
        pieces = list(map(self.pieces, sentences))
        whole = np.zeros((len(sentences), self.model.config.hidden_size), dtype=np.float32)
        parts: list[list[np.ndarray]] = [[] for _ in sentences]
        for indices, ids, mask in self._batches(list(map(self._ids, pieces)), BATCH):
            with self._precision():
                states = (
                    self.model.base_model(input_ids=ids, attention_mask=mask).last_hidden_state.float().cpu().numpy()
                )
            for index, own in zip(indices, states, strict=True):
                starts, whole[index] = self._starts(pieces[index]), _unit(own[0])
                parts[index] = [
                    _unit(own[starts[a] : starts[b]].mean(axis=0)) for a, b in (spans[index] if spans else ())
                ]
        return whole, parts

    @torch.no_grad()
    def fill(
        self,
        sentences: Sequence[Sequence[Word]],
        blanks: Sequence[Sequence[int]],
        choices: "Choices",
        temperature: float,
    ) -> list[list[tuple[str, float]]]:
        """A whole word for each blank, in text order, and its probability. A blank is one mask.

        The word is sampled with torch's seed. At a `temperature` of 0 it is the likeliest.
        """
        mask_id = self.tokenizer.mask_token_id
        pieces = [
            [[mask_id] if place in own else word for place, word in enumerate(self.pieces(words))]
            for words, own in zip(sentences, blanks, strict=True)
        ]
        filled: list[list[tuple[str, float]]] = [[] for _ in sentences]
        for indices, ids, mask in self._batches(list(map(self._ids, pieces)), BATCH):
            places = [(row, index, word) for row, index in enumerate(indices) for word in sorted(blanks[index])]
            asked = torch.zeros_like(ids, dtype=torch.bool)
            asked[[row for row, _, _ in places], [self._starts(pieces[index])[word] for _, index, word in places]] = (
                True
            )
            allowed = torch.stack([choices.like(sentences[index][word]) for _, index, word in places]).to(self.device)
            logits = self._logits(ids, mask, asked)
            chosen = _drawn(logits[:, : allowed.shape[1]].masked_fill(~allowed, -torch.inf), temperature)
            probabilities = logits.softmax(dim=1).gather(1, chosen[:, None])[:, 0]
            for (_, index, _), probability, piece in zip(places, probabilities.tolist(), chosen.tolist(), strict=True):
                filled[index].append((choices.words[piece], probability))
        return filled


class Choices:
    """A vocabulary's whole words. A word is rewritten as a word, and punctuation as punctuation."""

    def __init__(self, model: LanguageModel) -> None:
        tokenizer = model.subwords.tokenizer
        decoded = tokenizer.decode_batch([[piece] for piece in range(tokenizer.get_vocab_size())])
        self.words = [word.strip() for word in decoded]
        self._masks = {}
        for spaced in (True, False):
            again = tokenizer.encode_batch([" " * spaced + word for word in self.words], add_special_tokens=False)
            whole = [
                each.ids == [piece] and bool(WORD.fullmatch(self.words[piece])) for piece, each in enumerate(again)
            ]
            for is_word in (True, False):
                fitting = [usable and _is_word(word) == is_word for usable, word in zip(whole, self.words, strict=True)]
                self._masks[spaced, is_word] = torch.tensor(fitting)
        if not self._masks[True, True].any():
            raise EventlightError("the language model's vocabulary has no whole word to write.")

    def like(self, word: Word) -> Tensor:
        kind = _is_word(word.text)
        return next(
            (mask for mask in (self._masks[word.spaced, kind], self._masks[True, kind]) if mask.any()),
            self._masks[True, True],
        )


def _drawn(logits: Tensor, temperature: float) -> Tensor:
    return torch.multinomial((logits / temperature).softmax(dim=1), 1)[:, 0] if temperature else logits.argmax(dim=1)


def _is_word(text: str) -> bool:
    return any(map(str.isalnum, text))


def _unit(vector: np.ndarray) -> np.ndarray:
    return vector / max(float(np.linalg.norm(vector)), 1e-12)
