"""A schema's reader, with the shipped schema model or another, and with its examples fitted only once."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from safetensors.torch import load_file, save
from torch import Tensor

from eventlight.encoding.cache import cached
from eventlight.errors import EventlightError
from eventlight.models.loading import MODELS, LoadedModel
from eventlight.models.schema.network import SchemaNetwork
from eventlight.models.schema.reader import SchemaReader
from eventlight.models.schema.tuning import TUNING
from eventlight.nn.precision import try_int8
from eventlight.ready import schema_folder
from eventlight.schema import Schema
from eventlight.storage.exported import StoredModel, model_digest, model_folder

# Raise this when the same examples would be fitted differently, so that cached fits are not reused.
FIT_VERSION = 3
FITTED = "fitted.safetensors"


def load_reader(
    schema: Schema,
    model: str | Path | None = None,
    device: str = "cpu",
    precision: str | None = None,
    fitted: Mapping[str, Tensor] | None = None,
    is_cached: bool = True,
) -> SchemaReader:
    """Without a `precision`, the shipped model runs in int8 where that is faster. `fitted` is as in `SchemaReader`."""
    source = model or schema_folder()
    digest = model_digest(source)
    network, precision = _network(source, digest, device, precision, model is None)
    if is_cached and fitted is None and any(kind.examples or kind.counter_examples for kind in schema.types):
        key = [FIT_VERSION, digest, precision or "float32", vars(TUNING), schema.digest]
        folder = cached(
            "schemas", key, lambda new: (new / FITTED).write_bytes(save(SchemaReader(network, schema).fitted()))
        )
        fitted = load_file(folder / FITTED)
    return SchemaReader(network, schema, fitted)


@lru_cache(maxsize=2)
def _network(
    source: str | Path, digest: str, device: str, precision: str | None, is_shipped: bool
) -> tuple[SchemaNetwork, str | None]:
    """With its precision. No reader changes it, so all share it for as long as its files have this `digest`."""
    # CTranslate2 cannot add the vector that marks a trigger.
    precision = "int8" if precision == "int8-ctranslate2" else precision
    network = LoadedModel(source, precision=precision or "float32").network.to(device)
    if not isinstance(network, SchemaNetwork):
        raise EventlightError(f"{source} holds no SchemaModel, so it cannot read a schema.")
    return network, "int8" if precision is None and is_shipped and try_int8(network.encoder) else precision


def without_schema_model(sources: Sequence[str]) -> tuple[tuple[str, ...], str | None]:
    """The other models, and the schema model if one is among them."""
    names = {source: StoredModel.read(model_folder(source), weights=False).name for source in sources}
    readers = [source for source in sources if MODELS.get(names[source]) is SchemaNetwork]
    if readers[1:]:
        raise EventlightError("two schema models would read the same schema. Give one.")
    return tuple(source for source in sources if source not in readers), next(iter(readers), None)
