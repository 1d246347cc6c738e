"""PLMEE's generation: replace a sentence's arguments, then rewrite the words around them."""

import logging
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np
import torch

from eventlight.document import Document
from eventlight.encoding.cache import cached, digest
from eventlight.errors import EventlightError
from eventlight.formats.jsonl import iter_jsonl, write_jsonl
from eventlight.generation.argument_pools import ArgumentPools
from eventlight.generation.interfaces import Generator
from eventlight.generation.language_model import MASKED_SHARE, Choices, LanguageModel
from eventlight.generation.sentences import Sentence, Word, prototypes
from eventlight.nn.pretrained import load_masked_lm

log = logging.getLogger(__name__)

# Raise this when the method changes, so that cached samples are not reused.
VERSION = 3
SAMPLES = "samples.jsonl"


class MaskedLMGenerator(Generator):
    """New sentences from the training sentences that have an event. Triggers stay, and labels are inherited.

    Each sample's `meta` has its `prototype`, `ppl` (the mean probability of the rewritten words) and `dis` (the mean
    cosine distance of its [CLS] vector from the prototypes'), and counts the words that were `rewritten` and those
    that this `changed`. Samples are cached, so runs that differ only in how they filter share them.

    Args:
        language_model: A masked language model's name or folder.
        rewrite: m, the share of the other words that are rewritten.
        replace: The probability that an argument is replaced.
        neighbours: How many of the nearest arguments a replacement is drawn from, or which share if under 1.
        epochs: Passes over the training text that tune the language model.
        learning_rate: The rate of that tuning.
        bfloat16: Whether the language model runs in mixed precision.
        temperature: Rewritten words are sampled at this temperature. At 0 each is the likeliest word, which is often
            the one that was there.
    """

    def __init__(
        self,
        language_model: str = "google-bert/bert-base-cased",
        rewrite: float = 0.4,
        replace: float = 0.8,
        neighbours: float = 10,
        epochs: int = 3,
        learning_rate: float = 5e-5,
        bfloat16: bool = False,
        temperature: float = 1.0,
    ) -> None:
        if not (0 <= rewrite <= 1 and 0 <= replace <= 1 and neighbours > 0):
            raise EventlightError("`rewrite` and `replace` must be from 0 to 1, and `neighbours` must be above 0.")
        if not temperature >= 0:
            raise EventlightError(f"`temperature` must be 0 or more, not {temperature}.")
        self.language_model, self.rewrite, self.replace, self.neighbours = language_model, rewrite, replace, neighbours
        self.epochs, self.learning_rate, self.bfloat16, self.temperature = epochs, learning_rate, bfloat16, temperature

    def prepare(self) -> None:
        load_masked_lm(self.language_model)

    def generate(self, documents: Sequence[Document], times: float, seed: int, device: torch.device) -> list[Document]:
        model = LanguageModel(self.language_model, device, self.bfloat16)
        weights = [float(weight.detach().cpu().double().sum()) for weight in model.model.parameters()]
        settings = vars(self) | {"text_rules": self.text_rules.version}
        key = [VERSION, settings, weights, device.type, digest(documents), float(times), seed]

        def write(folder: Path) -> None:
            write_jsonl(self._generate(model, documents, times, seed), folder / SAMPLES)

        return list(iter_jsonl(cached("generated", key, write) / SAMPLES))

    def _generate(self, model: LanguageModel, documents: Sequence[Document], times: float, seed: int) -> list[Document]:
        found = list(prototypes(documents, self.text_rules))
        corpus = [sentence for sentence in found if model.fits(sentence.words)]
        if len(corpus) < len(found):
            log.info(f"{len(found) - len(corpus):,} sentences are too long for the language model to generate from.")
        if not corpus:
            raise EventlightError("the training data has no sentence with an event to generate from.")
        torch.manual_seed(seed)
        subwords = model.subwords.with_rules(self.text_rules)
        texts = (subwords.encode(document.text, document.sentences or ()) for document in documents)
        windows = [
            ids.tolist() for text in texts if len(text.ids) for ids in np.split(text.ids, np.cumsum(text.lengths)[:-1])
        ]
        model.tune(windows, self.epochs, self.learning_rate)

        phrases = [sentence.phrases() for sentence in corpus]
        corpus_vectors, vectors = model.embed(
            [each.words for each in corpus], [[p.span for p in own] for own in phrases]
        )
        embedded = [list(zip(*own, strict=True)) for own in zip(phrases, vectors, strict=True)]
        usage = Counter(word.text for sentence in corpus for word in sentence.words[1:])
        donors = ((phrase.mid_sentence(usage), vector) for own in embedded for phrase, vector in own)
        pools = ArgumentPools(donors, self.neighbours)

        random, wanted = np.random.default_rng(seed), math.ceil(times * len(corpus))
        log.info(f"Generating {wanted:,} sentences from {len(corpus):,}.")
        drafts = []
        for index in np.resize(random.permutation(len(corpus)), wanted):
            draft = corpus[index]
            # From the right, so that the spans of those still to come do not move.
            for phrase, vector in reversed(embedded[index]):
                if random.random() < self.replace:
                    changed = draft.with_phrase(phrase, pools.draw(phrase, vector, random))
                    draft = changed if changed.stutters() <= draft.stutters() else draft
            drafts.append(draft if model.fits(draft.words) else corpus[index])
        rewrites, probabilities = self._rewrite(model, drafts, random)

        distances = 1 - model.embed([each.words for each in rewrites])[0] @ corpus_vectors.mean(axis=0)
        seen = {_text(sentence) for sentence in corpus}
        samples: list[Document] = []
        # A sentence with no word to rewrite must not rank as the most fluent, or as the least.
        usual = fmean([fmean(own) for own in probabilities if own] or [1.0])
        for draft, rewrite, own, distance in zip(drafts, rewrites, probabilities, distances.tolist(), strict=True):
            if _text(rewrite) not in seen:
                seen.add(_text(rewrite))
                differing = sum(old != new for old, new in zip(draft.words, rewrite.words, strict=True))
                measures = {"ppl": fmean(own or [usual]), "dis": distance, "rewritten": len(own), "changed": differing}
                samples.append(rewrite.to_document(f"generated-{len(samples) + 1}", measures))
        return samples

    def _rewrite(
        self, model: LanguageModel, drafts: Sequence[Sentence], random: np.random.Generator
    ) -> tuple[list[Sentence], list[list[float]]]:
        """In rounds that each mask 15% of a sentence's words, while the rest stay visible."""
        sentences, choices = [list(draft.words) for draft in drafts], Choices(model)
        probabilities: list[list[float]] = [[] for _ in drafts]
        adjuncts = (draft.adjuncts() for draft in drafts)
        least = 1 if self.rewrite else 0
        waiting = [random.permutation(own)[: max(round(self.rewrite * len(own)), least)].tolist() for own in adjuncts]
        while active := [index for index, places in enumerate(waiting) if places]:
            blanks = [_take_round(waiting[index], len(sentences[index])) for index in active]
            filled = model.fill([sentences[index] for index in active], blanks, choices, self.temperature)
            for index, places, words in zip(active, blanks, filled, strict=True):
                for place, (text, probability) in zip(places, words, strict=True):
                    sentences[index][place] = _written_like(sentences[index][place], text, opens=place == 0)
                    probabilities[index].append(probability)
        return [
            replace(draft, words=tuple(words)) for draft, words in zip(drafts, sentences, strict=True)
        ], probabilities


def _take_round(waiting: list[int], length: int) -> list[int]:
    """The next words to mask. Neighbours would be filled without seeing each other, and give "the the"."""
    taken: list[int] = []
    for place in list(waiting):
        if len(taken) < math.ceil(MASKED_SHARE * length) and not {place - 1, place + 1} & set(taken):
            taken.append(place)
            waiting.remove(place)
    return sorted(taken)


def _written_like(old: Word, text: str, opens: bool) -> Word:
    """An uncased model knows nothing of capitals."""
    if text.lower() == old.text.lower():
        return old
    return Word(text.capitalize() if opens and text.islower() and not old.text.islower() else text, old.spaced)


def _text(sentence: Sentence) -> tuple[str, ...]:
    return tuple(word.text.lower() for word in sentence.words)
