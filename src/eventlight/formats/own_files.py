"""Users' own files as a corpus: what `extract` reads, with each file as a split."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from eventlight.compression import OPENERS, unpacked
from eventlight.errors import EventlightError, located
from eventlight.formats.corpus import Corpus
from eventlight.outputs import is_result
from eventlight.reading import kinds
from eventlight.reading.documents import WITH_COLUMNS, InputOptions, Source
from eventlight.reading.inputs import OUR_OUTPUT, annotated_documents, in_folder, told
from eventlight.reading.paths import find_files, split_name

EXPECTED = "a JSON Lines file, or a folder of them. For other files, pass --format"
ARTICLES = kinds.SUFFIXES.keys() - {"jsonl"}
JSON_LINES = tuple(suffix + packed for suffix in kinds.SUFFIXES["jsonl"] for packed in ("", *OPENERS))


def read_jsonl(path: Path) -> Corpus:
    return read_own_files(path, InputOptions("jsonl"))


def read_own_files(path: Path, options: InputOptions) -> Corpus:
    corpus, notes = Corpus(), Counter[str]()
    for source in _sources(path, options, corpus):
        # Files that are one document each make one split together.
        is_split = source.path == path or source.kind in WITH_COLUMNS
        name = split_name(unpacked(source.path), unpacked(path) if source.path == path else path)
        corpus.splits.setdefault(name if is_split else "all", []).extend(
            annotated_documents(source, notes, corpus.dropped)
        )
    corpus.notes += told(notes)
    return corpus


def _sources(path: Path, options: InputOptions, corpus: Corpus) -> list[Source]:
    if not path.is_dir():
        find_files(path, expected=EXPECTED)
        if not options.format:
            with located(path):
                kinds.check_readable(path)
        format = options.format or (None if kinds.named_kind(path) else "jsonl")
        return [Source(path, path.as_posix(), replace(options, format=format))]
    unread: dict[Path, str] = {}
    if options.format not in (None, "jsonl"):
        sources = in_folder(path, path, options, unread)
        corpus.dropped.update(f"the file {file.relative_to(path)}: {reason}" for file, reason in unread.items())
        return sources
    found = []
    with suppress(EventlightError):
        found = find_files(path, *JSON_LINES, expected=EXPECTED)
    results = [file for file in found if is_result(file, path)]
    if files := [file for file in found if file not in results]:
        corpus.notes += [f"{file} is not read: {OUR_OUTPUT}" for file in results]
        others = [file for file in find_files(path, "", expected=EXPECTED) if kinds.named_kind(file) in ARTICLES]
        if others := [file for file in others if not options.format and not is_result(file, path)]:
            corpus.notes.append(f"Only the folder's JSONL is read, and not its other files, such as {others[0]}.")
    else:
        # A folder with any other file may be a corpus, whose annotations would be lost.
        with suppress(EventlightError):
            sources = [] if options.format else in_folder(path, path, options, unread)
            if sources and set(unread.values()) <= {OUR_OUTPUT}:
                corpus.notes += [f"{file} is not read: {OUR_OUTPUT}" for file in unread]
                return sources
        # A folder of results alone is read as it is.
        if not (files := results):
            raise EventlightError(f"{path} holds no .jsonl file. Expected {EXPECTED}.")
    plain = set(files)
    return [
        Source(file, file.relative_to(path).as_posix(), options)
        for file in files
        if file == unpacked(file) or unpacked(file) not in plain
    ]
