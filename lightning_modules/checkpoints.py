"""`load_from_checkpoint`, with Lightning's arguments. Unlike Lightning's own, it imports nothing named in a file."""

import inspect
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from lightning_fabric.utilities.cloud_io import get_filesystem
from pytorch_lightning.core.saving import load_hparams_from_tags_csv

from eventlight.errors import EventlightError
from eventlight.files import read_yaml
from eventlight.storage.checkpoints import read_checkpoint, read_open_checkpoint
from eventlight.storage.exported import StoredModel


def load(
    kind: Any, source: Any, map_location: Any, hparams_file: Any, strict: bool | None, overrides: dict[str, Any]
) -> Any:
    """`source` is a path, a URL that fsspec opens, or an open file."""
    if isinstance(source, str) and "://" in source:
        with get_filesystem(source).open(source, "rb") as file:
            return load(kind, file, map_location, hparams_file, strict, overrides)
    is_open = hasattr(source, "read")
    name = Path(str(getattr(source, "name", "the checkpoint")) if is_open else source)
    checkpoint = read_open_checkpoint(source, name) if is_open else read_checkpoint(name)
    if hparams_file is not None:
        overrides = _read_settings(Path(hparams_file), kind) | overrides
    stored = StoredModel.of_checkpoint(checkpoint, name)
    module = kind.from_stored(stored, strict, overrides, lambda built: built.on_load_checkpoint(checkpoint))
    if isinstance(map_location, Mapping) or callable(map_location):
        # These go by the device that the weights were saved from, which only torch.load is told.
        if is_open:
            source.seek(0)
        weights = torch.load(source, map_location=map_location, weights_only=True)["state_dict"]
        map_location = next(iter(weights.values())).device
    return module.to("cpu" if map_location is None else map_location)


def _read_settings(file: Path, kind: Any) -> dict[str, Any]:
    """A logger's file has the datamodule's settings too, which the model does not take."""
    if file.suffix.lower() not in (".yaml", ".yml", ".csv") or not file.is_file():
        raise EventlightError(f"hparams_file must be a .yaml or .csv file that exists, and {file} is not.")
    settings = load_hparams_from_tags_csv(file) if file.suffix.lower() == ".csv" else read_yaml(file)
    taken = {name for each in kind.__mro__ for name in inspect.signature(each.__init__).parameters}
    taken |= kind.network_class.settings_class.__dataclass_fields__.keys()
    return {name: value for name, value in settings.items() if name in taken}
