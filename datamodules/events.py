"""What the corpora of typed events share: an ontology, and few-shot and zero-shot draws."""

import hashlib
import json
from collections import Counter
from functools import cached_property
from pathlib import Path
from typing import Any

from eventlight.datamodules.base import DocumentDataModule
from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.models.ontoed.task import TypeTask
from eventlight.protocols.draws import Draw, event_types
from eventlight.protocols.ontology import Ontology
from eventlight.protocols.ontology_files import read_ontology
from eventlight.tasks.base import Task


class EventDataModule(DocumentDataModule):
    """Each few-shot or zero-shot sample is a fold, so `study` repeats it and `compare` pairs it.

    Args:
        root: The corpus's folder. Without it, a public corpus is downloaded.
        batch_size: Items in an optimiser step, which are sentences for most models.
        num_workers: Processes that prepare training batches.
        ontology: A YAML file with the event types' supertypes, descriptions and relations.
        draw: A few-shot or zero-shot protocol.
        fold: Which draw.
    """

    def __init__(
        self,
        root: str | Path | None = None,
        batch_size: int = 32,
        num_workers: int = 0,
        ontology: str | Path | None = None,
        draw: Draw | None = None,
        fold: int = 0,
    ) -> None:
        super().__init__(root, batch_size, num_workers)
        self.ontology_file = None if ontology is None else Path(ontology).expanduser()
        self.draw, self.fold = draw or Draw(), fold
        self.folds = 1 if self.draw.is_whole else self.draw.repeats
        if not 0 <= fold < self.folds:
            way_out = "Set --data.draw.share, .shots or .unseen" if self.draw.is_whole else "Raise --data.draw.repeats"
            raise EventlightError(f"there is no fold {fold}: each fold is one sample, counted from 0. {way_out}.")

    @cached_property
    def splits(self) -> dict[str, list[Document]]:
        return self.draw.apply(self.corpus_splits, self.fold)

    def known_types(self) -> list[str]:
        """The training split's types before any draw: their names are known even where their instances are not."""
        return sorted(event_types(self.corpus_splits["train"]))

    def ontology(self) -> Ontology:
        types = self.known_types()
        return read_ontology(self.ontology_file, types) if self.ontology_file else Ontology.of(types)

    def protocol(self, task: Task) -> dict[str, Any]:
        protocol = super().protocol(task)
        if not self.draw.is_whole:
            protocol |= {"draw": self.draw.protocol(), "fold": self.fold}
        if unseen := self.draw.unseen_types(self.corpus_splits, self.fold):
            triples = (each for each in self.ontology().triples if {each.head, each.tail} & set(unseen["test"]))
            links = Counter(triple.relation for triple in triples)
            protocol |= {"unseen types": unseen["test"], "given links of unseen types": dict(sorted(links.items()))}
        if isinstance(task, TypeTask) and self.ontology_file:
            stated = json.dumps(self.ontology().settings(), sort_keys=True)
            protocol["ontology"] = hashlib.sha256(stated.encode()).hexdigest()[:16]
        return protocol
