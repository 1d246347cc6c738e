"""The ready model, the schema model and the linker, each shipped as its difference from a Hugging Face encoder."""

from collections.abc import Mapping
from pathlib import Path

from safetensors import safe_open
from torch import Tensor

from eventlight.encoding.cache import cached
from eventlight.files import file_digest
from eventlight.ready.packing import DIFFERENCE, PACKED_FILES, unpack

# How a user names it in the place of a model's folder.
READY = "ready"
PACKED = Path(__file__).parent
PACKED_SCHEMA, PACKED_LINKER = PACKED / "schema", PACKED / "linker"


def ready_folder() -> Path:
    """The model as any other exported one, in the cache. The first call downloads the encoder."""
    return unpacked(PACKED)


def schema_folder() -> Path:
    """The shipped schema model, likewise."""
    return unpacked(PACKED_SCHEMA)


def linker_folder() -> Path:
    """The shipped linker, likewise."""
    return unpacked(PACKED_LINKER)


def unpacked(packed: Path) -> Path:
    key = [file_digest(packed / name) for name in PACKED_FILES]
    return cached("models", key, lambda folder: unpack(packed, folder))


def has_ready_weights(weights: Mapping[str, Tensor], prefix: str) -> bool:
    """Whether a model has a part of the ready model, as those made from it do. Biases and norms are compared."""
    with safe_open(PACKED / DIFFERENCE, "pt") as stored:
        names = [name for name in stored.keys() if name.startswith(prefix)]  # noqa: SIM118
        whole = [name for name in names if len(stored.get_slice(name).get_shape()) == 1]
        same = [name in weights and stored.get_tensor(name).equal(weights[name].cpu()) for name in whole]
    return bool(same) and all(same)
