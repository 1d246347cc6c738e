"""ACE 2005 (LDC2006T06): events, arguments and event coreference in news, talk and forums. It is licensed."""

import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from eventlight.datamodules.events import EventDataModule
from eventlight.datamodules.split_lists import listed_ids
from eventlight.document import Argument, Document
from eventlight.formats import mention_kind, read
from eventlight.protocols.draws import Draw


class ACE2005DataModule(EventDataModule):
    """The raw LDC release, with no preprocessing step. No sentence ends inside a trigger or an argument.

    Args:
        root: The release's folder.
        split: "usual" is 529 / 30 / 40 documents, "dygie" that of DyGIE++ and OneIE, and the others are TextEE's five.
        arguments: Whether an argument is its whole "extent", as in PLMEE, or its "head".
        times_and_values: Whether times, and values such as sums of money, are arguments.
        batch_size: Items in an optimiser step: sentences, for event extraction.
        num_workers: Processes that prepare training batches.
        ontology: A YAML file with the event types' supertypes, descriptions and relations.
        draw: A few-shot or zero-shot protocol.
        fold: Which draw.
    """

    corpus = "ace2005"
    how_to_get = (
        "ACE 2005 cannot be downloaded. License it from the Linguistic Data Consortium "
        "(https://catalog.ldc.upenn.edu/LDC2006T06), and pass its folder as --data.root."
    )

    def __init__(
        self,
        root: str | Path | None = None,
        split: Literal["usual", "dygie", "textee1", "textee2", "textee3", "textee4", "textee5"] = "usual",
        arguments: Literal["extent", "head"] = "extent",
        times_and_values: bool = True,
        batch_size: int = 28,
        num_workers: int = 0,
        ontology: str | Path | None = None,
        draw: Draw | None = None,
        fold: int = 0,
    ) -> None:
        super().__init__(root, batch_size, num_workers, ontology, draw, fold)
        self.split, self.arguments, self.times_and_values = split, arguments, times_and_values

    def read_splits(self, root: Path) -> dict[str, list[Document]]:
        corpus = read(root, "ace2005")
        documents = {document.id: document for document in corpus.documents}
        listed = listed_ids(f"ace2005-{self.split}")
        if missing := [name for ids in listed.values() for name in ids if name not in documents]:
            warnings.warn(
                f"{root} lacks {len(missing)} documents of the {self.split} split, such as {missing[0]}, so scores "
                "cannot be compared with others'. `eventlight inspect --format ace2005` shows what it has.",
                stacklevel=1,
            )
        return {
            split: [self._prepared(documents[name]) for name in ids if name in documents]
            for split, ids in listed.items()
        }

    def _prepared(self, document: Document) -> Document:
        events = document.events or ()
        # From the whole annotation, so that sentences are the same under every choice of arguments.
        spans = [span for event in events for span in (event.trigger, *(each.span for each in event.arguments))]
        chosen = tuple(replace(event, arguments=self._arguments(event.arguments)) for event in events)
        return replace(self.with_sentences(document, unbroken=spans), events=chosen)

    def _arguments(self, arguments: tuple[Argument, ...]) -> tuple[Argument, ...]:
        kept = (each for each in arguments if self.times_and_values or mention_kind(each) == "entity")
        if self.arguments == "head":
            kept = (replace(each, span=each.head or each.span) for each in kept)
        return tuple(dict.fromkeys(kept))

    def split_protocol(self) -> dict[str, Any]:
        return {
            "split": self.split,
            "arguments": self.arguments,
            "times and values": "in" if self.times_and_values else "out",
            "sentences": "split by rule, never inside an annotated span",
        }
