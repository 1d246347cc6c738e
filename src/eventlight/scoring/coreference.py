"""MUC, B-cubed, CEAF-e and BLANC, as the CoNLL reference scorer and KBP's compute them."""

import re
from collections import Counter
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from eventlight.document import Document, Span
from eventlight.errors import EventlightError
from eventlight.scoring.metric import HIT, DocumentMetric, Mistake, label_table, set_outcomes

# Each has a numerator and a denominator of recall, and then those of precision.
MUC, B_CUBED, CEAF_E, LINKS, NON_LINKS, MENTIONS = range(6)


class Mention(NamedTuple):
    """`copy` tells apart gold mentions that agree in all else, as ACE has them."""

    spans: tuple[Span, ...]
    type: str
    copy: int


class CoreferenceMetric(DocumentMetric):
    """Counts are pooled over documents, and singletons are kept.

    Mentions align on their exact span and, if `typed`, their type, compared in lower case and without punctuation.
    Those that do not align stay in, as misses or false alarms.
    """

    headline = "coreference/avg_f1"

    def __init__(self, typed: bool = True, shape: tuple[int, ...] = (1, 6, 4)) -> None:
        super().__init__(shape)
        self.typed = typed

    def _chains(self, predicted: Document, gold: Document) -> tuple[dict[Mention, str], dict[Mention, str]]:
        """The key and the response, as each mention's chain."""
        if gold.clusters is None:
            return {}, {}
        key, response = self._mentions(gold, gold), self._mentions(predicted, gold)
        if repeated := [mention for mention in response if mention.copy and mention not in key]:
            raise EventlightError(
                f'document "{gold.id}" has the predicted mention {list(repeated[0].spans[0])} twice. Keep one.'
            )
        return key, response

    def _mentions(self, document: Document, gold: Document) -> dict[Mention, str]:
        chains = document.cluster_leaders()
        copies: Counter[tuple[tuple[Span, ...], str]] = Counter()
        found = {}
        for event in document.events or ():
            if gold.is_judged(event.trigger):
                identity = event.parts or (event.trigger,), plain_label(event.type) if self.typed else ""
                found[Mention(*identity, copies[identity])] = chains[event.id]
                copies[identity] += 1
        return found

    def count(self, predicted: Document, gold: Document) -> np.ndarray:
        key, response = self._chains(predicted, gold)
        (key_sizes, rows), (response_sizes, columns) = _numbered(key), _numbered(response)
        shared = np.zeros((len(key_sizes), len(response_sizes)))
        for mention in key.keys() & response.keys():
            shared[rows[key[mention]], columns[response[mention]]] += 1
        kept_links = (shared - 1).clip(min=0).sum()
        similarity = 2 * shared / (key_sizes[:, None] + response_sizes)
        best = similarity[linear_sum_assignment(similarity, maximize=True)].sum()
        links, key_links, response_links = map(_pairs, (shared, key_sizes, response_sizes))
        apart = _pairs(shared.sum()) - _pairs(shared.sum(axis=0)) - _pairs(shared.sum(axis=1)) + links
        counts = np.zeros((1, 6, 4))
        counts[0] = [
            [kept_links, len(key) - len(rows), kept_links, len(response) - len(columns)],
            [(shared**2 / key_sizes[:, None]).sum(), len(key), (shared**2 / response_sizes).sum(), len(response)],
            [best, len(rows), best, len(columns)],
            [links, key_links, links, response_links],
            [apart, _pairs(key_sizes.sum()) - key_links, apart, _pairs(response_sizes.sum()) - response_links],
            [shared.sum(), len(key), shared.sum(), len(response)],
        ]
        # To a binary fraction, so that sums are exact and do not depend on how documents are dealt to ranks.
        return np.round(counts * 2**30) / 2**30

    @staticmethod
    def scores(counts: np.ndarray) -> dict[str, float]:
        total = counts.sum(axis=0)
        recall, precision = (total[:, side] / np.maximum(total[:, side + 1], 1) for side in (0, 2))
        ratios = np.stack([precision, recall, 2 * precision * recall / np.maximum(precision + recall, 1e-300)], axis=1)
        # BLANC averages the kinds of pair that the key has.
        kinds = [kind for kind in (LINKS, NON_LINKS) if total[kind, 1]]
        blanc = ratios[kinds].mean(axis=0) if kinds else np.zeros(3)
        four = {"muc": ratios[MUC], "b_cubed": ratios[B_CUBED], "ceaf_e": ratios[CEAF_E], "blanc": blanc}
        named = four | {"link": ratios[LINKS], "mention": ratios[MENTIONS]}
        return {"coreference/avg_f1": float(np.mean([each[2] for each in four.values()]))} | {
            f"coreference/{name}_{ratio}": value
            for name, values in named.items()
            for ratio, value in zip(("precision", "recall", "f1"), values.tolist(), strict=True)
        }

    def by_label(self, counts: np.ndarray) -> dict[str, dict[str, float]]:
        return label_table(["link", "no link", "mention"], counts[0, LINKS:][:, [0, 3, 1]])

    def mistakes(self, predicted: Document, gold: Document) -> list[Mistake]:
        key, response = self._chains(predicted, gold)

        def items(chains: dict[Mention, str]) -> set[tuple[Mention, ...]]:
            links = (pair for pair in combinations(sorted(chains), 2) if chains[pair[0]] == chains[pair[1]])
            return {*links, *((mention,) for mention in chains)}

        return sorted(
            Mistake(outcome, "link" if item[1:] else "mention", tuple(mention.spans[0] for mention in item))
            for item, outcome in set_outcomes(items(response), items(key))
            if outcome != HIT
        )


def plain_label(label: str) -> str:
    """A label as KBP's scorer compares it."""
    return re.sub(r"[\W_]", "", label).lower()


def _numbered(chains: dict[Mention, str]) -> tuple[np.ndarray, dict[str, int]]:
    sizes = Counter(chains.values())
    return np.array(list(sizes.values()), dtype=float), {name: index for index, name in enumerate(sizes)}


def _pairs(sizes: np.ndarray) -> float:
    return float((sizes * (sizes - 1) / 2).sum())
