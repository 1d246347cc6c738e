"""Stored files: written so that a failure or a kill never leaves half of one, and read with clear errors."""

import errno
import json
import os
import shutil
import uuid
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import yaml

from eventlight.errors import EventlightError, SetupError, located
from eventlight.limits import MOST_YAML_VALUES, TOO_DEEP, check_nesting

__all__: list[str] = []

PARTIAL = ".partial"
# Of checkpoints, exported models and run folders.
FORMAT_VERSION = 2
# A full disk, a full quota, and a limit on a file's size.
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def make_folder(folder: Path) -> None:
    """A folder to write in. Its error names the folder, where the system's would name a hidden draft."""
    folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK, effective_ids=True):
        raise EventlightError(f"cannot write in {folder}: it is read-only. Nothing in it has changed.")


@contextmanager
def writing(target: Path) -> Iterator[None]:
    """Turn running out of room into an OSError that names `target`, where it names no file or a hidden draft."""
    try:
        yield
    except EventlightError:
        raise
    except Exception as error:
        # safetensors and tokenizers raise errors of their own, with the system's number in the text.
        code = next((code for code in NO_ROOM if f"(os error {code})" in str(error)), getattr(error, "errno", None))
        named = getattr(error, "filename", None)
        if code not in NO_ROOM or (named and PARTIAL not in str(named)):
            raise
        raise OSError(code, os.strerror(code), str(target)) from None


@contextmanager
def drafting(target: Path, drafts: Path | None = None) -> Iterator[Path]:
    """Yield a hidden path beside `target`, or in the folder `drafts`. Whatever is left there afterwards is deleted."""
    make_folder(target.parent)
    draft = (drafts or target.parent) / f".{target.name}.{uuid.uuid4().hex[:8]}{PARTIAL}"
    try:
        with writing(target):
            yield draft
    finally:
        _remove(draft)


@contextmanager
def replacing(target: Path, drafts: Path | None = None) -> Iterator[Path]:
    """Yield a path to write a file or a folder at. It takes `target`'s place if the block succeeds.

    It lies beside `target`, or in the folder `drafts` on the same file system.
    """
    target = target.resolve()
    with drafting(target, drafts) as draft:
        yield draft
        if draft.is_dir():
            _remove(target)
        elif target.exists() and not target.is_file():
            raise EventlightError(f"{target} is not a plain file. Name a file to write.")
        else:
            with draft.open("rb") as written:
                os.fsync(written.fileno())
        draft.replace(target)


@contextmanager
def holding_lock(file: Path, wait: bool, unprotected: str) -> Iterator[None]:
    """Hold the kernel's lock, which ends with its process. Where there is none, warn of what is `unprotected`.

    Without `wait`, a lock that another holds raises TimeoutError.
    """
    from filelock import FileLock

    with ExitStack() as stack:
        try:
            # A soft lock would outlive a job that was killed on another host.
            stack.enter_context(FileLock(file, blocking=wait, fallback_to_soft=False))
        except TimeoutError:
            raise
        except OSError as error:
            warnings.warn(f"{file.parent} cannot be locked ({error.strerror}), so {unprotected}", stacklevel=1)
        yield


@contextmanager
def locked(entry: Path) -> Iterator[None]:
    """Wait until no other process or thread is making a cache entry. Reading a whole one needs no lock."""
    try:
        make_folder(entry.parent)
    except (EventlightError, OSError) as error:
        if isinstance(error, OSError) and error.errno not in (errno.EACCES, errno.EROFS):
            raise
        raise SetupError(
            f"the cache is read-only, and {entry} is missing or damaged. Run this once where the cache can be "
            "written, or set EVENTLIGHT_CACHE to a folder of your own."
        ) from None
    repeated = "processes that run together may repeat each other's work. Run `eventlight prepare` first to avoid that."
    with holding_lock(entry.with_name(f"{entry.name}.lock"), True, repeated):
        yield


def remove_drafts(folder: Path) -> None:
    """Delete what a killed process was writing. The caller must be the only writer under `folder`."""
    for draft in list(folder.rglob(f".*{PARTIAL}")):
        _remove(draft)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


def write_json(path: Path, value: Any) -> None:
    write_text(path, json.dumps(value, indent=2, ensure_ascii=False) + "\n")


def read_json(path: Path) -> Any:
    try:
        content = json.loads(path.read_bytes())
    except RecursionError:
        raise EventlightError(f"{path}: {TOO_DEEP}") from None
    except UnicodeDecodeError as error:
        line = 1 + error.object.count(b"\n", 0, error.start)
        raise EventlightError(f"{path}, line {line}: not UTF-8. Save the file as UTF-8.") from None
    except ValueError as error:
        raise EventlightError(f"{path} is not valid JSON: {error}.") from None
    with located(path):
        check_nesting(content)
    return content


def cache_folder() -> Path:
    """Where downloads and encoded corpora are kept."""
    import pooch

    return Path(os.environ.get("EVENTLIGHT_CACHE") or pooch.os_cache("eventlight"))


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        content = yaml.safe_load(path.read_bytes())
    except RecursionError:
        raise EventlightError(f"{path}: {TOO_DEEP}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise EventlightError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from None
    with located(path):
        check_nesting(content, MOST_YAML_VALUES)
    if not isinstance(content, dict):
        raise EventlightError(f"{path} must hold a YAML mapping of names to values.")
    return content


def check_format_version(version: object, path: Path) -> None:
    if type(version) is not int:
        raise EventlightError(f"{path} has no format version, so Eventlight did not write it.")
    if version > FORMAT_VERSION:
        raise EventlightError(
            f"{path} has format version {version}, and this release reads up to {FORMAT_VERSION}. Upgrade Eventlight."
        )
