"""Running exported models on documents."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import overload

from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.lightning_modules import MODELS, DocumentModule, storage

__all__ = ["Pipeline", "load", "load_model"]


def load_model(folder: str | Path, classes: Sequence[type[DocumentModule]] = ()) -> DocumentModule:
    """The LightningModule in an exported model's folder. Its class is one of Eventlight's, or one of `classes`."""
    folder = Path(folder).expanduser()
    description = storage.read_description(folder)
    known = {kind.__name__: kind for kind in (*MODELS, *classes)}
    if (name := str(description.get("model"))) not in known:
        raise EventlightError(
            f'{folder} holds a "{name}" model, which is not one of Eventlight\'s. '
            "If you trust its code, import its class and pass that in `classes`."
        )
    return storage.rebuild(known[name], description, storage.read_weights(folder), folder, {})


class Pipeline:
    """Models that each add their layer to a document, in turn."""

    def __init__(self, models: Sequence[DocumentModule]) -> None:
        self.models = models

    @overload
    def __call__(self, inputs: str | Document) -> Document: ...  # type: ignore[overload-overlap]

    @overload
    def __call__(self, inputs: Iterable[str | Document]) -> list[Document]: ...

    def __call__(self, inputs: str | Document | Iterable[str | Document]) -> Document | list[Document]:
        """One text or document to a document, or several to a list. A text's id is its place among the inputs."""
        if isinstance(inputs, str | Document):
            return self([inputs])[0]
        documents = [Document(str(place), each) if isinstance(each, str) else each for place, each in enumerate(inputs)]
        for model in self.models:
            documents = model.predict(documents)
        return documents


def load(*folders: str | Path, device: str = "cpu", classes: Sequence[type[DocumentModule]] = ()) -> Pipeline:
    """A callable that runs the exported models in `folders`, in order. Loading is offline and runs no stored code."""
    if not folders:
        raise EventlightError("name at least one exported model's folder.")
    return Pipeline([load_model(folder, classes).to(device) for folder in folders])
