"""Linking the mentions of a bundle's articles into chains, one article after another."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from eventlight.document import Document, Event, in_text_order
from eventlight.errors import EventlightError
from eventlight.models.linker.baseline import same_stem_in_like_articles
from eventlight.models.linker.batches import LinkBatch
from eventlight.models.linker.candidates import MemoryInLists, candidates
from eventlight.models.linker.comparison import Comparison, LinkRow
from eventlight.models.linker.profiles import profile_of
from eventlight.protocols.bundles import articles
from eventlight.protocols.compatibility import COMPATIBLE
from eventlight.tasks.base import Task

if TYPE_CHECKING:
    from eventlight.scoring.across_documents import LinkingMetric


@dataclass(eq=False)
class LinkTask(Task):
    """A row is some of an article's mentions, with the earlier ones of that article and of its candidates.

    So the negatives that training sees are the hard ones: those that the look-up finds most like the article.
    """

    # Raise this when profiles change too. A collection then refuses to mix them with its stored ones.
    encoding_version = 1
    loss_terms = ("coreference", "story", "compatibility")
    # Mining asks whether its pairs need parts of speech.
    tagged = False

    window: int
    candidates: int
    max_antecedents: int
    spacy_pipeline: str

    @property
    def decisions(self) -> tuple[str, ...]:
        return ("coreference",)

    def protocol(self) -> dict[str, Any]:
        return {
            "task": "linking",
            "mentions": "gold",
            "chains": "within and across articles, without gold topics",
            "floor": "the same Porter stem in a cluster of similar articles",
        }

    def is_annotated(self, document: Document) -> bool:
        return document.events is not None and document.clusters is not None

    def strip(self, document: Document) -> Document:
        return replace(document, clusters=None, cluster_scores=None, cluster_relations=None)

    def mentions(self, document: Document) -> list[Event]:
        """In the order in which rows number them."""
        return [event for event in in_text_order(document.events) if document.is_judged(event.trigger)]

    def encode(self, document: Document) -> list[LinkRow]:
        if document.events is None:
            raise EventlightError('it has no "events", and a linker finds none. Add that layer.')
        return [row for row, _ in self._compared(document)]

    def _compared(self, document: Document) -> Iterator[tuple[LinkRow, list[range]]]:
        """Each row, with the mentions of each of its articles."""
        memory, owned, count = MemoryInLists(), list[range](), 0
        wanted = {event.id for event in self.mentions(document)}
        for article in articles(document):
            if groups := [[event] for event in in_text_order(article.events) if event.id in wanted]:
                profile = profile_of(article, groups, self.subwords, self.window)
                found = candidates(profile, memory, self.candidates)
                owned.append(range(count, count := count + len(groups)))
                spans = [owned[number] for number in (*found, -1)]
                numbers = np.concatenate(spans)
                for row in Comparison([*map(memory.profile, found), profile], memory).rows(self.max_antecedents):
                    yield row | {"mentions": numbers[row["mentions"]]}, spans
                memory.add(profile)

    def encode_with_targets(self, document: Document) -> list[LinkRow]:
        leaders, rows, last = document.cluster_leaders(), [], None
        _, chains = np.unique([leaders[event.id] for event in self.mentions(document)], return_inverse=True)
        compared = list(self._compared(document))
        told = _story_chains({span: set(chains[span].tolist()) for _, spans in compared for span in spans})
        for row, spans in compared:
            first, second = chains[row["mentions"][row["pairs"].reshape(-1, 2)]].T
            is_mined = COMPATIBLE in document.meta
            labels = np.full(len(first), document.meta[COMPATIBLE]) if is_mined else first == second
            # Whether two articles tell one story is asked once, in the new one's first row.
            stories = [not told[spans[-1]].isdisjoint(chains[span]) if spans != last else -1 for span in spans[:-1]]
            row["labels"], row["mined"] = labels.astype(np.int64), np.full(len(labels), int(is_mined))
            row["story_labels"] = np.array([*stories, -1])
            rows.append(row)
            last = spans
        return rows

    def loss_counts(self, row: LinkRow) -> dict[str, int]:
        mined, stories = int(row["mined"].sum()), int((row["story_labels"] >= 0).sum())
        return {"coreference": len(row["mined"]) - mined, "story": stories, "compatibility": mined}

    def collate(self, rows: Sequence[LinkRow]) -> LinkBatch:
        return LinkBatch.of(rows, self.subwords)

    def metric(self) -> "LinkingMetric":
        from eventlight.scoring.across_documents import LinkingMetric

        return LinkingMetric()

    def floor(self, train: Sequence[Document], dev: Sequence[Document]) -> Callable[[Document], Document]:
        return lambda document: same_stem_in_like_articles(document, self.subwords)


def _story_chains(chains: dict[range, set[int]]) -> dict[range, set[int]]:
    """For each article, the chains of its story: its own, and those of the articles with which it shares one.

    Corpora mark only a few sentences of an article, so two on one story often have no marked event in common.
    """
    beside = defaultdict[int, set[int]](set)
    for own in chains.values():
        for chain in own:
            beside[chain] |= own
    return {article: set().union(*map(beside.__getitem__, own)) for article, own in chains.items()}
