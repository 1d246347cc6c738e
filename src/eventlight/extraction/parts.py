"""An extraction's work, kept as a file for each chunk of the input until all are there.

A part is named by its chunk's content, the models and the settings. So any number of processes can share the work, a
stopped run goes on with what is missing, and nothing stale is ever reused. Its first line is a hash of the rest, so
one that was cut short or changed is made again.
"""

import hashlib
import json
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from eventlight.encoding.cache import digest
from eventlight.errors import EventlightError, SetupError
from eventlight.extraction.pipeline import Pipeline, chunks
from eventlight.files import replacing, write_text
from eventlight.reading.documents import Placed, Source
from eventlight.reading.inputs import read_sources
from eventlight.reading.values import strict_json

# Starts the line of a skipped document in a part.
SKIPPED = "!"


@dataclass(frozen=True)
class Parts:
    sources: Sequence[Source]
    pipeline: Pipeline
    folder: Path
    skip_bad: bool

    def _named(self) -> Iterator[tuple[Path, list[Placed]]]:
        for chunk in chunks(read_sources(self.sources)):
            errors = [(item.place, item.error) if item.error else item.as_written for item in chunk]
            key = [self.pipeline.digest, errors, digest(filter(None, (item.document for item in chunk)))]
            yield self.folder / f"{hashlib.sha256(json.dumps(key).encode()).hexdigest()[:32]}.part", chunk

    def compute(self, rank: int, world_size: int, advance: Callable[[int], None]) -> None:
        """Write this rank's missing parts. `advance` is told of each chunk that it passes."""
        for number, (file, chunk) in enumerate(self._named()):
            if not self.skip_bad and (bad := next((item for item in chunk if item.error), None)):
                raise _stop(bad.place, bad.error)
            if number % world_size == rank and _stored_lines(file) is None:
                if file.exists():
                    warnings.warn(f"{file} is damaged, so its documents are read again.", stacklevel=1)
                lines = "".join(f"{line}\n" for line in self._lines(chunk))
                write_text(file, f"{hashlib.sha256(lines.encode()).hexdigest()}\n{lines}")
            advance(len(chunk))

    def _lines(self, chunk: list[Placed]) -> Iterator[str]:
        try:
            annotated = iter(self.pipeline.annotate_placed(chunk))
        except (EventlightError, torch.OutOfMemoryError) as error:
            if isinstance(error, SetupError):
                raise
            if len(chunk) > 1:
                yield from (line for item in chunk for line in self._lines([item]))
                return
            if not self.skip_bad:
                raise _stop(chunk[0].place, str(error)) from None
            chunk = [Placed(chunk[0].place, error=str(error))]
        for item in chunk:
            if item.document:
                yield strict_json(next(annotated).to_dict() | item.as_written)
            else:
                yield SKIPPED + json.dumps([item.place, item.error])

    def merge(self, output: Path, skipped: Callable[[str], None], notes: Counter[str]) -> int:
        """Write the documents in the input's order, and return how many there are. `notes` counts theirs."""
        count, first_error = 0, None
        with replacing(output, self.folder) as draft, draft.open("wb") as merged:
            for file, chunk in self._named():
                notes.update(note for item in chunk for note in item.notes)
                if (lines := _stored_lines(file)) is None:
                    raise EventlightError(
                        "the input changed while it was read, or the nodes share no folder. Run it again."
                    )
                for line in lines:
                    if line.startswith(SKIPPED.encode()):
                        place, error = json.loads(line[1:])
                        first_error = first_error or _stop(place, error)
                        if not self.skip_bad:
                            raise first_error
                        skipped(f"{place}: {error}")
                    else:
                        count += bool(merged.write(line))
            if first_error and not count:
                raise EventlightError(f"every document was skipped. The first: {str(first_error).splitlines()[0]}")
        return count


def _stored_lines(part: Path) -> list[bytes] | None:
    """None where the part is missing or damaged."""
    written, _, lines = (part.read_bytes() if part.exists() else b"").partition(b"\n")
    return lines.splitlines(keepends=True) if written == hashlib.sha256(lines).hexdigest().encode() else None


def _stop(place: str, error: str) -> EventlightError:
    return EventlightError(
        f"{place}: {error}\nThe same command goes on from here. With --skip_bad it leaves such documents out."
    )
