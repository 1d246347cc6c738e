"""Stored files: written so that a failure or a kill never leaves half of one, and read with clear errors."""

import errno
import hashlib
import json
import os
import shutil
import sys
import uuid
import warnings
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import yaml

from eventlight.errors import EventlightError, SetupError, located
from eventlight.limits import MOST_YAML_VALUES, TOO_DEEP, check_nesting

PARTIAL = ".partial"
ACCESS_LIST = "system.posix_acl_access"
# Of checkpoints, exported models and run folders.
FORMAT_VERSION = 2
# The first line of a run's config.yaml, before that version.
RUN_HEADER = "# Eventlight run, format version "
# A full disk, a full quota, and a limit on a file's size.
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def check_can_write(folder: Path) -> None:
    """In a folder that may not exist yet. The error names the folder, where the system's would name a hidden draft."""
    nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
    if not nearest.is_dir():
        raise EventlightError(f"cannot write in {folder}: {nearest} is a file. Name a folder.")
    if not os.access(nearest, os.W_OK, effective_ids=True):
        raise EventlightError(f"cannot write in {nearest}: it is read-only. Nothing in it has changed.")


def make_folder(folder: Path) -> None:
    check_can_write(folder)
    folder.mkdir(parents=True, exist_ok=True)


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
    make_folder(drafts or target.parent)
    draft = (drafts or target.parent) / f".{target.name}.{uuid.uuid4().hex[:8]}{PARTIAL}"
    try:
        with writing(target):
            yield draft
    finally:
        _remove(draft)


@contextmanager
def replacing(target: Path, drafts: Path | None = None) -> Iterator[Path]:
    """Yield a path to write a file at. It takes `target`'s place and permissions if the block succeeds.

    It lies beside `target`, or in the folder `drafts` on the same file system. For a path that a user has named,
    `outputs.Writer` says first whether it may be replaced.
    """
    target = target.resolve()
    with drafting(target, drafts) as draft:
        if target.is_file():
            draft.touch(0o600)
        yield draft
        if target.exists() and not target.is_file():
            raise EventlightError(f"{target} is not a plain file. Name a file to write.")
        move_into_place({target: draft})


def move_into_place(drafts: Mapping[Path, Path], absent_meanwhile: Path | None = None) -> None:
    """Replace each file by its draft, in this order."""
    for target, draft in drafts.items():
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        if target.is_file():
            _copy_permissions(target, draft)
    if absent_meanwhile:
        absent_meanwhile.unlink(missing_ok=True)
    for target, draft in drafts.items():
        draft.replace(target)


def _copy_permissions(source: Path, target: Path) -> None:
    """As far as the file system has them, and this user may give them."""
    status = source.stat()
    for owner in ((-1, status.st_gid), (status.st_uid, -1)):
        with suppress(OSError):
            os.chown(target, *owner)
    with suppress(OSError):
        shutil.copymode(source, target)
        if sys.platform == "linux":
            os.setxattr(target, ACCESS_LIST, os.getxattr(source, ACCESS_LIST))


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
    except EventlightError:
        raise SetupError(
            f"{entry} is missing or damaged, and the cache cannot be written. Run this once where it can be, "
            "or set EVENTLIGHT_CACHE to a folder of your own."
        ) from None
    repeated = "processes that run together may repeat each other's work. Run `eventlight prepare` first to avoid that."
    with holding_lock(entry.with_name(f"{entry.name}.lock"), True, repeated):
        yield


@contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    """Hold a folder against other commands. One that this created and that stays empty is removed again.

    Loader workers outlive a killed trainer by some seconds, but filelock lets no forked process keep the lock.
    """
    created, lock_file = not folder.exists(), folder / ".lock"
    make_folder(folder)
    with ExitStack() as stack:
        try:
            stack.enter_context(holding_lock(lock_file, False, "start one command in it at a time."))
        except TimeoutError:
            raise EventlightError(
                f"another eventlight command is running in {folder}. Wait for it, or choose another folder."
            ) from None
        try:
            yield
        finally:
            if created and set(folder.iterdir()) <= {lock_file}:
                lock_file.unlink(missing_ok=True)
                # NFS keeps a deleted file under another name while it is open.
                with suppress(OSError):
                    folder.rmdir()


def remove_drafts(folder: Path) -> None:
    """Delete what a killed process was writing. The caller must be the only writer under `folder`."""
    for draft in list(folder.rglob(f".*.{'[0-9a-f]' * 8}{PARTIAL}")):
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


def file_digest(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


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
