"""Each word's logit for each type: the network's, from the description, plus a correction that the examples give.

The correction is kernel logistic regression with the network's logit as its prior. An example that the network already
gets right changes little, and one that it gets wrong moves the words that are like it.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from eventlight.models.schema.passes import Passes, Sentence, WordVectors, stem
from eventlight.models.schema.shown import Shown
from eventlight.models.schema.tuning import Tuning
from eventlight.schema import EventType

# A type is fitted to its triggers and to this many other words: those that are the most easily taken for one.
MOST_NEGATIVES = 80
NEWTON_STEPS, LONGEST_STEP = 25, 2.0
# A word that is no trigger, and has less weight than this, is not kept.
NEGLIGIBLE = 1e-3
LONGEST_TRIGGER = 6
# One of these stands for a trigger only where it is all of it.
PARTICLES = ("off", "out", "up", "down", "away", "back", "over", "in", "on", "to", "of", "for", "-")


@dataclass(frozen=True)
class TypeScores:
    """`fitted` has the examples' words that matter, as `WordVectors`, with their `weights` (words, types).

    Its `phrases` are the triggers of several words, each a type and then stems, padded with -1.
    """

    kinds: Sequence[EventType]
    prototypes: Tensor
    fitted: Mapping[str, Tensor]
    tuning: Tuning

    def logits(self, words: WordVectors) -> Tensor:
        """Shaped (words, types), before any check."""
        logits = self.described(words)
        if "weights" not in self.fitted:
            return logits
        support = WordVectors(*(self.fitted[name] for name in WordVectors._fields))
        return logits + likeness(words, support, self.tuning) @ self.fitted["weights"]

    def described(self, words: WordVectors) -> Tensor:
        """The same without the examples."""
        return words.triggers @ self.prototypes.T + self.tuning.trigger_shift

    def checked(
        self, passes: Passes, sentences: Sequence[Sentence], also: Iterable[tuple[int, int]] = ()
    ) -> list[Tensor]:
        """Each sentence's logits. Where a type comes near, it is read again with that type, which has a say too.

        `also` has further pairs of a sentence and a type to read.
        """
        logits = [self.logits(each.vectors) for each in sentences]
        near = (np.flatnonzero(each.amax(dim=0).cpu() > self.tuning.least_checked).tolist() for each in logits)
        pairs = sorted({*also, *((number, kind) for number, kinds in enumerate(near) for kind in kinds)})
        checks = passes.checks([(self.kinds[kind], sentences[number]) for number, kind in pairs])
        for (number, kind), check in zip(pairs, checks, strict=True):
            alone = sentences[number].vectors.triggers @ self.prototypes[kind]
            logits[number][:, kind] += self.tuning.check_weight * (check - alone)
        return logits

    def like_a_trigger(self, words: WordVectors) -> Tensor:
        """Whether each word has the stem of an example's trigger, or an embedding near one."""
        if "weights" not in self.fitted:
            return torch.zeros_like(words.stems, dtype=torch.bool)
        is_near = words.embeddings @ self.fitted["embeddings"].T > self.tuning.least_likeness
        is_trigger = (self.fitted["weights"] > 0).any(dim=1)
        return ((is_near | (words.stems[:, None] == self.fitted["stems"])) & is_trigger).any(dim=1)

    def is_stray(self, sentence: Sentence, words: range, kind: int) -> bool:
        """Whether they are particles, such as the "off" of "took off", that no example has as its whole trigger."""
        if any(sentence.words[word].lower() not in PARTICLES for word in words):
            return False
        shown = self.fitted["stems"][self.fitted["weights"][:, kind] > 0].tolist() if "weights" in self.fitted else []
        return set(shown).isdisjoint(sentence.vectors.stems[words].tolist())

    def whole_phrase(self, sentence: Sentence, words: range, kind: int) -> range:
        """The words, grown to the longest of the type's example triggers that stands there."""
        stems, found = sentence.vectors.stems.tolist(), [range(0)]
        for own, *padded in self.fitted["phrases"].tolist() if "phrases" in self.fitted else ():
            phrase = [each for each in padded if each >= 0]
            starts = range(max(words.start - len(phrase) + 1, 0), words.stop) if own == kind else ()
            found += [range(at, at + len(phrase)) for at in starts if stems[at : at + len(phrase)] == phrase]
        longest = max(found, key=len) or words
        return range(min(words.start, longest.start), max(words.stop, longest.stop))


def likeness(words: WordVectors, others: WordVectors, tuning: Tuning) -> Tensor:
    """The kernel, shaped (words, others)."""
    in_context = normalize(words.triggers[:, :-1], dim=1) @ others.triggers[:, :-1].T
    in_meaning = words.embeddings @ others.embeddings.T
    return (
        tuning.any_word
        + tuning.in_context * ((in_context - 1) / tuning.context_reach).exp()
        + tuning.in_meaning * ((in_meaning - 1) / tuning.meaning_reach).exp()
        + tuning.same_stem * (words.stems[:, None] == others.stems)
    )


def fit_types(described: TypeScores, passes: Passes, shown: Sequence[Shown]) -> dict[str, Tensor]:
    """What `TypeScores` needs of the examples. A type that has none is left as its description gives it."""
    sentences = {each.text: each for one in shown for each in one.sentences.values()}
    starts = dict(zip(sentences, np.cumsum([0, *map(len, sentences.values())]).tolist(), strict=False))
    words = WordVectors.joined(each.vectors for each in sentences.values())
    numbers, tuning = {text: number for number, text in enumerate(sentences)}, described.tuning
    own = ((numbers[each.text], one.kind) for one in shown for each, _ in one.words(one.example.trigger))
    priors = torch.cat(described.checked(passes, list(sentences.values()), own))
    weights = torch.zeros_like(priors)
    for kind in sorted({each.kind for each in shown}):
        is_trigger, counts = _labels(shown, kind, starts, priors[:, kind], words.stems, tuning)
        triggers, others = is_trigger.nonzero()[:, 0], (~is_trigger & (counts > 0)).nonzero()[:, 0]
        nearest = likeness(words.picked(others), words.picked(triggers), tuning).amax(dim=1) if len(triggers) else 0
        risks = priors[others, kind] + nearest + counts[others].log()
        chosen = torch.cat([triggers, others[risks.argsort(descending=True, stable=True)[:MOST_NEGATIVES]]])
        kernel = likeness(words.picked(chosen), words.picked(chosen), tuning)
        weights[chosen, kind] = _newton(kernel, priors[chosen, kind], is_trigger[chosen], counts[chosen]).to(priors)
    kept = ((weights > 0) | (weights < -NEGLIGIBLE)).any(dim=1).nonzero()[:, 0]
    return words.picked(kept)._asdict() | {"weights": weights[kept], "phrases": _phrases(shown)}


def _labels(
    shown: Sequence[Shown], kind: int, starts: Mapping[str, int], priors: Tensor, stems: Tensor, tuning: Tuning
) -> tuple[Tensor, Tensor]:
    """For each word, whether it is a trigger of the type, and how much that counts."""

    def places(sentence: Sentence, words: range) -> slice:
        return slice(starts[sentence.text] + words.start, starts[sentence.text] + words.stop)

    own = [places(*each.trigger) for each in shown if each.is_event and each.kind == kind]
    # One word stands for a trigger, or every "off" would be a "laid off".
    merits = priors.masked_fill(torch.isin(stems, stems.new_tensor(list(map(stem, PARTICLES)))), -torch.inf)
    heads = torch.tensor([each.start + int(merits[each].argmax()) for each in own], dtype=torch.int64).to(stems)
    # An example marks one event, so another word like a trigger may well be one too.
    counts = tuning.unmarked_weight * ~torch.isin(stems, stems[heads]) * (tuning.unmarked_doubt - priors).sigmoid()
    for each in (each for each in shown if each.is_event == (each.kind != kind)):
        # Another type's trigger, or this type's counter-example.
        for sentence, words in each.words(each.example.trigger):
            counts[places(sentence, words)] = tuning.rival_weight if each.is_event else tuning.counter_weight
    for trigger in own:
        counts[trigger] = 0
    counts[heads] = tuning.trigger_weight
    return torch.zeros_like(priors, dtype=torch.bool).index_fill(0, heads, True), counts


def _newton(kernel: Tensor, priors: Tensor, labels: Tensor, counts: Tensor) -> Tensor:
    """The a that minimises sum of counts * cross-entropy(priors + K a, labels) + a K a / 2."""
    kernel, priors, labels, counts = (each.cpu().double() for each in (kernel, priors, labels, counts))
    weights, identity = torch.zeros_like(priors), torch.eye(len(priors))
    for _ in range(NEWTON_STEPS):
        chances = (priors + kernel @ weights).sigmoid()
        curvature = counts * chances * (1 - chances)
        step = torch.linalg.solve(identity + curvature[:, None] * kernel, counts * (labels - chances) - weights)
        # Far from the answer the loss is nearly flat, and a whole step would overshoot.
        longest = float((kernel @ step).abs().max())
        weights += step * LONGEST_STEP / max(longest, LONGEST_STEP)
        if longest < NEGLIGIBLE:
            break
    return weights.float()


def _phrases(shown: Sequence[Shown]) -> Tensor:
    phrases = set()
    for each in (each for each in shown if each.is_event):
        sentence, words = each.trigger
        if 1 < len(words) <= LONGEST_TRIGGER:
            stems = sentence.vectors.stems[words.start : words.stop].tolist()
            phrases.add((each.kind, *stems, *[-1] * (LONGEST_TRIGGER - len(words))))
    return torch.tensor(sorted(phrases), dtype=torch.int64).reshape(-1, 1 + LONGEST_TRIGGER)
