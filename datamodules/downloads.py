"""Downloading a public corpus from fixed commits, with every file checked against its hash."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from rich.console import Console
from rich.progress import track

from eventlight.errors import EventlightError, first_line
from eventlight.files import cache_folder, replacing

__all__: list[str] = []

HOST = "https://raw.githubusercontent.com"
CHECKSUMS = Path(__file__).with_name("checksums")
GIT_ID_LENGTH = 40


@dataclass(frozen=True)
class Download:
    """A corpus's files, listed in `checksums/<name>.txt`, each after its SHA-256 or its git blob id.

    `sources` maps the start of a file's path to the `owner/repository/commit/folder` that it stands for. The first
    that matches is used.
    """

    name: str
    sources: dict[str, str]

    def url(self, file: str) -> str:
        prefix = next(filter(file.startswith, self.sources))
        host = os.environ.get("EVENTLIGHT_MIRROR", HOST).rstrip("/")
        return f"{host}/{self.sources[prefix]}/{file.removeprefix(prefix)}"

    def fetch(self) -> Path:
        """The corpus's folder in the cache, after fetching whatever is missing or damaged there."""
        import pooch

        folder = cache_folder() / "corpora" / self.name
        lines = (CHECKSUMS / f"{self.name}.txt").read_text(encoding="utf-8").splitlines()
        checksums = {file: checksum for checksum, file in map(str.split, lines)}

        def fetch_file(file: str) -> None:
            try:
                with replacing(folder / file) as draft:
                    pooch.HTTPDownloader(timeout=30)(self.url(file), str(draft), None)
                    if not _matches(draft, checksums[file]):
                        raise OSError("it does not have the expected hash")
            except OSError as error:
                raise EventlightError(
                    f"cannot download {self.url(file)}: {first_line(error)}.\n"
                    "Run the command again to go on from there, or pass your own copy as --data.root."
                ) from None

        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")), ThreadPoolExecutor(8) as pool:
            wanted = [file for file, checksum in checksums.items() if not _matches(folder / file, checksum)]
            fetched, console = pool.map(fetch_file, wanted), Console(stderr=True)
            list(track(fetched, f"Downloading {self.name}", len(wanted), console=console, disable=not wanted))
        return folder


def _matches(file: Path, checksum: str) -> bool:
    if not file.is_file():
        return False
    content = file.read_bytes()
    if len(checksum) == GIT_ID_LENGTH:
        return hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest() == checksum
    return hashlib.sha256(content).hexdigest() == checksum
