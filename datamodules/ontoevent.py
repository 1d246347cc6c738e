"""OntoEvent (Deng et al. 2021): 100 event types in 13 supertypes, with causal and temporal relations."""

import warnings
from pathlib import Path
from typing import Any

from eventlight.datamodules.downloads import Download
from eventlight.datamodules.events import EventDataModule
from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.formats.corpora.ontoevent import KNOWN_INSTANCES, read_ontoevent, read_ontoevent_types
from eventlight.protocols.draws import event_types
from eventlight.tasks.base import Task

COMMIT = "231sm/Reasoning_In_EE/13cdcc0af51aac85738a0860762b91ee21c0c809"


class OntoEventDataModule(EventDataModule):
    """The official files and their split. `root` is the folder with the `event_dict_*` files.

    In a batch, sentences that a relation links count as one.
    """

    corpus = "ontoevent"
    download = Download(corpus, {"baselines/DMCNN/data/": f"{COMMIT}/baselines/DMCNN/data", "": f"{COMMIT}/OntoEvent"})

    def read_splits(self, root: Path) -> dict[str, list[Document]]:
        splits = read_ontoevent(root).splits
        if not {"train", "dev"} <= splits.keys():
            raise EventlightError(f"{root} needs both event_dict_train_data.json and event_dict_valid_data.json.")
        return splits

    def protocol(self, task: Task) -> dict[str, Any]:
        if "trigger" in task.decisions and not task.needs_events:
            warnings.warn(
                "OntoEvent's files leave many triggers unmarked, which this run takes for no event. "
                "They are for typing given triggers: see --model.triggers.",
                stacklevel=1,
            )
        return super().protocol(task)

    def known_types(self) -> list[str]:
        return sorted({*super().known_types(), *read_ontoevent_types(self.locate())})

    def split_protocol(self) -> dict[str, Any]:
        count = sum(event_types(documents).total() for documents in self.corpus_splits.values())
        return {"split": "as in the files", "instances": f"{count:,} of OntoEvent's {KNOWN_INSTANCES:,}"}
