"""Downloading a public corpus from fixed commits, with every file checked against its hash."""

import logging
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from rich.console import Console
from rich.progress import track

from eventlight.errors import EventlightError, first_line
from eventlight.files import cache_folder

__all__: list[str] = []

HOST = "https://raw.githubusercontent.com"
CHECKSUMS = Path(__file__).with_name("checksums")


@dataclass(frozen=True)
class Download:
    """A corpus's files, as `sha256sum` lists them in `checksums/<name>.txt`.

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

        pooch.get_logger().setLevel(logging.WARNING)
        folder = cache_folder() / "corpora" / self.name
        lines = (CHECKSUMS / f"{self.name}.txt").read_text(encoding="utf-8").splitlines()
        hashes = {file: checksum for checksum, file in map(str.split, lines)}
        store = pooch.create(folder, "", registry=hashes, urls={file: self.url(file) for file in hashes})

        def fetch_file(file: str) -> None:
            try:
                store.fetch(file, downloader=pooch.HTTPDownloader(timeout=30))
            except (OSError, ValueError) as error:
                cause = first_line(error) if isinstance(error, OSError) else "it does not have the expected SHA-256"
                raise EventlightError(
                    f"cannot download {self.url(file)}: {cause}.\n"
                    "Run the command again to go on from there, or pass your own copy as --data.root."
                ) from None

        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")), ThreadPoolExecutor(8) as pool:
            wanted = [
                file
                for file, checksum in hashes.items()
                if not (folder / file).is_file() or pooch.file_hash(str(folder / file)) != checksum
            ]
            for file in wanted:
                (folder / file).parent.mkdir(parents=True, exist_ok=True)
            fetched, console = pool.map(fetch_file, wanted), Console(stderr=True)
            list(track(fetched, f"Downloading {self.name}", len(wanted), console=console, disable=not wanted))
        return folder
