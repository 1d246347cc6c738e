"""Downloading a public corpus from fixed commits, with every file checked against its hash."""

import hashlib
import logging
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

from requests import RequestException
from rich.console import Console
from rich.progress import track
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from eventlight.errors import EventlightError, first_line
from eventlight.files import cache_folder, locked, replacing

log = logging.getLogger(__name__)

HOST = "https://raw.githubusercontent.com"
CHECKSUMS = Path(__file__).with_name("checksums")
GIT_ID_LENGTH = 40
TRIES = 5
# Seconds. A wait that the server does not name doubles with each try, and GitHub asks for a minute after a 429.
FIRST_WAIT, FIRST_WAIT_WHEN_LIMITED, LONGEST_WAIT = 0.5, 60.0, 3600.0


@dataclass(frozen=True)
class Download:
    """A corpus's files, listed in `checksums/<name>.txt`, each after its SHA-256 or its git blob id.

    A file after `-` is pinned by its commit alone, and whatever reads it checks its contents.

    `sources` maps the start of a file's path to the `owner/repository/commit/folder` that it stands for. The first
    that matches is used.
    """

    name: str
    sources: dict[str, str]

    def url(self, file: str) -> str:
        prefix = next(filter(file.startswith, self.sources))
        host = os.environ.get("EVENTLIGHT_MIRROR", HOST).rstrip("/")
        return f"{host}/{self.sources[prefix]}/{file.removeprefix(prefix)}"

    def checksums(self) -> dict[str, str]:
        lines = (CHECKSUMS / f"{self.name}.txt").read_text(encoding="utf-8").splitlines()
        return {file: checksum for checksum, file in map(str.split, lines)}

    def fetch(self) -> Path:
        """The corpus's folder in the cache, after fetching whatever is missing or damaged there."""
        folder, checksums = cache_folder() / "corpora" / self.name, self.checksums()
        if all(_matches(folder / file, checksum) for file, checksum in checksums.items()):
            return folder
        fetcher = _Fetcher()
        with locked(folder), ThreadPoolExecutor(8) as pool:
            wanted = [file for file, checksum in checksums.items() if not _matches(folder / file, checksum)]
            try:
                fetched = pool.map(lambda file: fetcher.fetch(self.url(file), folder / file, checksums[file]), wanted)
                console = Console(stderr=True)
                list(track(fetched, f"Downloading {self.name}", len(wanted), console=console, disable=not wanted))
            finally:
                fetcher.ended.set()
        return folder


class _Fetcher:
    """Fetches files with retries. A server limits the client as a whole, so when one thread must wait, all do."""

    def __init__(self) -> None:
        self.ended = threading.Event()
        self._not_before, self._lock = 0.0, threading.Lock()

    def fetch(self, url: str, target: Path, checksum: str) -> None:
        import pooch

        for tries in range(1, TRIES + 1):
            while not self.ended.is_set() and (left := self._not_before - time.monotonic()) > 0:
                self.ended.wait(left)
            if self.ended.is_set():
                return
            try:
                with replacing(target) as draft:
                    pooch.HTTPDownloader(timeout=30)(url, str(draft), None)
                    if not _matches(draft, checksum):
                        raise RequestException("it does not have the expected hash")
                return
            except RequestException as error:
                seconds = _seconds_to_wait(error, tries)
                if seconds is None or seconds > LONGEST_WAIT or tries == TRIES:
                    later = f" in {seconds / 60:.0f} minutes" if seconds and seconds >= 120 else ""
                    raise EventlightError(
                        f"cannot download {url}: {first_line(error)}.\nThe files fetched so far are kept. Run the "
                        f"command again{later} to fetch the rest, or pass your own copy as --data.root."
                    ) from None
                self._pause(seconds, error)

    def _pause(self, seconds: float, error: RequestException) -> None:
        with self._lock:
            now = time.monotonic()
            if seconds >= 1 and self._not_before <= now:
                log.info(f"Waiting {seconds:.0f} s to try again, after: {first_line(error)}.")
            self._not_before = max(self._not_before, now + seconds)


def _seconds_to_wait(error: RequestException, tries: int) -> float | None:
    """None where another try would get the same answer."""
    first = FIRST_WAIT
    if error.response is not None:
        with suppress(KeyError, InvalidHeader):
            return Retry().parse_retry_after(error.response.headers["Retry-After"])
        if error.response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
            first = FIRST_WAIT_WHEN_LIMITED
        elif error.response.status_code < HTTPStatus.INTERNAL_SERVER_ERROR:
            return None
    return first * 2 ** (tries - 1)


def _matches(file: Path, checksum: str) -> bool:
    if checksum == "-" or not file.is_file():
        return file.is_file()
    content = file.read_bytes()
    if len(checksum) == GIT_ID_LENGTH:
        return hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest() == checksum
    return hashlib.sha256(content).hexdigest() == checksum
