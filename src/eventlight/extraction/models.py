"""Loading an exported model from a folder or from the Hugging Face Hub."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from eventlight.errors import EventlightError, first_line
from eventlight.lightning_modules import MODELS, DocumentModule, storage

__all__: list[str] = []


def model_folder(source: str | Path) -> Path:
    """A model's folder, that of a run's model, or the downloaded copy of `owner/name`."""
    folder = storage.exported_folder(source) or Path(source).expanduser()
    # A mistyped path under a folder that exists is not sent to the Hub.
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", str(source)) or folder.parent.exists():
        return folder
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(str(source), allow_patterns=[*storage.FILES, "README.md"]))
    except Exception as error:
        raise EventlightError(
            f'"{source}" is no folder here, and the Hugging Face Hub did not give it: {first_line(error)}.'
        ) from None


def load_model(source: str | Path, classes: Sequence[type[DocumentModule]] = ()) -> DocumentModule:
    """An exported model's LightningModule. Its class is one of Eventlight's, or one of `classes`."""
    folder = model_folder(source)
    description = storage.read_description(folder)
    known = {kind.__name__: kind for kind in (*MODELS, *classes)}
    if (name := str(description.get("model"))) not in known:
        raise EventlightError(
            f'{folder} holds a "{name}" model, which is not one of Eventlight\'s. '
            "If you trust its code, import its class and pass that in `classes`, or name it with --class."
        )
    return storage.rebuild(known[name], description, storage.read_weights(folder), folder, {})


def model_digest(source: str | Path) -> str:
    summary, folder = hashlib.sha256(), model_folder(source)
    for name in storage.FILES:
        with (folder / name).open("rb") as file:
            summary.update(hashlib.file_digest(file, "sha256").digest())
    return summary.hexdigest()
