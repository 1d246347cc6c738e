"""The user's own documents, and the embedded sample."""

from importlib.resources import files
from pathlib import Path
from typing import Any

from eventlight.datamodules.base import SPLITS, DocumentDataModule
from eventlight.datamodules.events import EventDataModule
from eventlight.document import Document
from eventlight.encoding.sentences import check_language
from eventlight.errors import EventlightError
from eventlight.formats.jsonl import iter_jsonl
from eventlight.graph import with_omitted_order
from eventlight.protocols.draws import Draw
from eventlight.protocols.ontology import Ontology
from eventlight.protocols.ontology_files import read_ontology
from eventlight.protocols.pairs import undirected
from eventlight.reading.paths import find_files

SAMPLE = Path(str(files("eventlight") / "sample"))
LAYOUT = "a folder with train.jsonl, dev.jsonl and test.jsonl"


class JSONLDataModule(EventDataModule):
    """Documents in Eventlight's own format.

    Args:
        root: A folder with train.jsonl, dev.jsonl and test.jsonl.
        directed: Whether relations keep their direction, or say only that two events are linked.
        batch_size: Items in an optimiser step: documents or sentences, as the model takes them.
        num_workers: Processes that prepare training batches.
        ontology: A YAML file with the event types' supertypes, descriptions and relations.
        draw: A few-shot or zero-shot protocol.
        fold: Which draw.
        language: The documents' language, such as de or zh. Its rules split sentences, also in the model's later input.
    """

    corpus = "jsonl"

    def __init__(
        self,
        root: str | Path | None = None,
        directed: bool = True,
        batch_size: int = 1,
        num_workers: int = 0,
        ontology: str | Path | None = None,
        draw: Draw | None = None,
        fold: int = 0,
        language: str = "en",
    ) -> None:
        super().__init__(root, batch_size, num_workers, ontology, draw, fold)
        self.directed = directed
        # The default leaves a subclass's own language as it is.
        if language != DocumentDataModule.language:
            check_language(language)
            self.language = language

    def read_splits(self, root: Path) -> dict[str, list[Document]]:
        found = {file.stem.lower(): file for file in find_files(root, ".jsonl", expected=LAYOUT) if file.parent == root}
        if missing := [name for name in ("train", "dev") if name not in found]:
            raise EventlightError(
                f"{root} holds no {missing[0]}.jsonl. Expected {LAYOUT}.\n`eventlight split` makes one from a file."
            )
        read = {name: iter_jsonl(found[name], name=f"{name}.jsonl") for name in SPLITS if name in found}
        return {
            name: [each if self.directed else undirected(each) for each in map(with_omitted_order, documents)]
            for name, documents in read.items()
        }

    def place(self, split: str) -> object:
        return self.locate() / f"{split}.jsonl" if split in SPLITS else super().place(split)

    def split_protocol(self) -> dict[str, Any]:
        return {"split": "train.jsonl / dev.jsonl / test.jsonl"}


class SampleDataModule(JSONLDataModule):
    """The short news stories that ship with Eventlight, for trying it out. Model-written and model-labelled."""

    corpus = "sample"

    def locate(self) -> Path:
        return self.root or SAMPLE

    def ontology(self) -> Ontology:
        return super().ontology() if self.ontology_file else read_ontology(SAMPLE / "ontology.yaml", self.known_types())
