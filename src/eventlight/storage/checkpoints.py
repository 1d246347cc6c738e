"""Reading a checkpoint: it is checked, brought to today's format, and never a source of code."""

import zipfile
from pathlib import Path
from typing import IO, Any

import torch

from eventlight.errors import EventlightError, first_line
from eventlight.files import check_format_version
from eventlight.storage.migrations import upgrade_checkpoint


def read_checkpoint(path: Path, way_out: str = "Use another copy.") -> dict[str, Any]:
    if not path.is_file():
        raise EventlightError(f"{path} does not exist. {way_out}")
    with path.open("rb") as file:
        return read_open_checkpoint(file, path, way_out)


def read_open_checkpoint(file: IO[bytes], path: Path, way_out: str = "Use another copy.") -> dict[str, Any]:
    try:
        # torch.load does not check the archive's checksums, so it would take flipped bits for weights.
        with zipfile.ZipFile(file) as archive:
            if archive.testzip() is not None:
                raise ValueError("a checksum does not match")
        file.seek(0)
        checkpoint = torch.load(file, map_location="cpu", weights_only=True)
        version = checkpoint.get("eventlight", {}).get("format_version")
    except Exception as error:
        raise EventlightError(
            f"{path} is damaged or holds more than data ({first_line(error)}). It was left as it is.\n{way_out}"
        ) from None
    check_format_version(version, path)
    upgrade_checkpoint(checkpoint)
    return checkpoint
