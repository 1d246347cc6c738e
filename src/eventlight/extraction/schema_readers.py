"""A schema's reader, with the shipped schema model or another, and with its examples fitted only once."""

from collections.abc import Mapping
from pathlib import Path

from safetensors.torch import load_file, save
from torch import Tensor

from eventlight.encoding.cache import cached
from eventlight.errors import EventlightError
from eventlight.models.loading import LoadedModel
from eventlight.models.schema.network import SchemaNetwork
from eventlight.models.schema.reader import SchemaReader
from eventlight.models.schema.tuning import TUNING
from eventlight.nn.precision import try_int8
from eventlight.ready import schema_folder
from eventlight.schema import Schema
from eventlight.storage.exported import model_digest

# Raise this when the same examples would be fitted differently, so that cached fits are not reused.
FIT_VERSION = 1
FITTED = "fitted.safetensors"


def load_reader(
    schema: Schema,
    model: str | Path | None = None,
    device: str = "cpu",
    precision: str | None = None,
    fitted: Mapping[str, Tensor] | None = None,
) -> SchemaReader:
    """Without a `precision`, the shipped model runs in int8 where that is faster. `fitted` is as in `SchemaReader`."""
    source = model or schema_folder()
    network = LoadedModel(source, precision=precision or "float32").network.to(device)
    if not isinstance(network, SchemaNetwork):
        raise EventlightError(f"{source} holds no SchemaModel, so it cannot read a schema.")
    if precision is None and model is None and try_int8(network.encoder):
        precision = "int8"
    if fitted is None and any(kind.examples or kind.counter_examples for kind in schema.types):
        key = [FIT_VERSION, model_digest(source), precision or "float32", vars(TUNING), schema.digest]
        folder = cached(
            "schemas", key, lambda new: (new / FITTED).write_bytes(save(SchemaReader(network, schema).fitted()))
        )
        fitted = load_file(folder / FITTED)
    return SchemaReader(network, schema, fitted)
