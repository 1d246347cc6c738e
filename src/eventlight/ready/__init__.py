"""The ready model, which ships in this folder as its difference from a pretrained encoder on the Hugging Face Hub."""

from pathlib import Path

from eventlight.encoding.cache import cached
from eventlight.files import file_digest
from eventlight.ready.packing import PACKED_FILES, unpack

# How a user names it in the place of a model's folder.
READY = "ready"
PACKED = Path(__file__).parent


def ready_folder() -> Path:
    """The model as any other exported one, in the cache. The first call downloads the encoder."""
    key = [file_digest(PACKED / name) for name in PACKED_FILES]
    return cached("models", key, lambda folder: unpack(PACKED, folder))
