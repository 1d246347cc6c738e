"""The one rule for outputs: a command replaces only an empty file, or its own output that nobody has changed."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from eventlight.errors import EventlightError
from eventlight.files import RUN_HEADER, check_can_write, drafting, move_into_place
from eventlight.marks import Mark, drop_note, marks_on, new_mark, put_mark, valid_mark

# What these write is about articles, and is not one.
RESULT_WRITERS = ("extract", "view", "demo", "events")
# In the head of every page, so a page is known even where it has no mark.
PAGE_TITLE = b"<title>Eventlight</title>\n<style>"


@dataclass(frozen=True)
class Writer:
    """A command or a function that writes files for the user.

    Args:
        name: What its files are marked with.
        overwrite: Whether the user allows it to replace any file.
        inputs: The files and folders that it reads. It makes its output from the first.
        owns_folder: For a kind of folder that says what it is, such as a run's: whether this is one. Copying loses
            marks, so there a file without one counts as the writer's own, and one that has changed does not.
        foreign: Files in such a folder that do not count as its own without a mark.
        way_out: What a refusal tells the user to do.
    """

    name: str
    overwrite: bool = False
    inputs: Sequence[Path] = ()
    owns_folder: bool | None = None
    foreign: Sequence[Path] = ()
    way_out: str = "Name another output, or pass --overwrite (in Python, overwrite=True)"

    def check(self, *files: Path) -> None:
        """Raise unless all of the files may be written. It changes nothing, so call it before the work starts."""
        resolved = [file.resolve() for file in files]
        folders, seen = {folder for file in resolved for folder in file.parents}, set()
        for file, place in zip(files, resolved, strict=True):
            if place in seen or place in folders:
                raise EventlightError(f"two outputs would be written at {file}. Give each a file of its own.")
            seen.add(place)
            if file.exists() and not file.is_file():
                raise EventlightError(f"{file} is not a plain file. Give each output a file of its own, not a folder.")
        for folder in dict.fromkeys(file.parent for file in resolved):
            check_can_write(folder)
        for file in () if self.overwrite else files:
            if objection := self._objection(file):
                raise EventlightError(f"{file} {objection}. {self.way_out}.")

    def owns(self, file: Path) -> bool:
        return (mark := valid_mark(file)) is not None and mark.writer == self.name

    def _objection(self, file: Path) -> str | None:
        # An empty .ann is an annotator's word that the text has no event.
        if not file.exists() or (not file.stat().st_size and file.suffix != ".ann"):
            return None
        mark = valid_mark(file)
        if self._reads(file, mark):
            return "is among what this command reads, so it would overwrite the input"
        if mark:
            return None if mark.writer == self.name else f"exists, and `{mark.writer}` wrote it, not `{self.name}`"
        if earlier := next(marks_on(file), None):
            return f"has been changed since `{earlier.writer}` wrote it, and the changes would be lost"
        if self.owns_folder and file not in self.foreign:
            return None
        return f"exists, and is not known to be an unchanged output of `{self.name}`"

    def _reads(self, file: Path, mark: Mark | None) -> bool:
        """A file in an input folder is an input, unless it was made from that folder."""
        source = mark and mark.source_of(file)
        return any(
            file.resolve().is_relative_to(each.resolve()) and each.resolve() != source
            if each.is_dir()
            else each.exists() and file.samefile(each)
            for each in self.inputs
        )

    @contextmanager
    def writing(self, *files: Path) -> Iterator[None]:
        """Check the files, and mark those that the block puts in place."""
        self.check(*files)
        before = {file: (_identity(file), valid_mark(file)) for file in files}
        # What takes an input's place holds that input, so it must not pass for something that can be made again.
        consumed = {file for file, (there, mark) in before.items() if there and self._reads(file, mark)}
        for file in files:
            # A kill must not leave the new file with the old one's note, as if it had been edited.
            drop_note(file)
        try:
            yield
        finally:
            for file, (identity, mark) in before.items():
                if _identity(file) not in (None, identity):
                    mark = new_mark(file, self.name, self.inputs[0] if self.inputs and file not in consumed else None)
                if mark and file.exists():
                    put_mark(file, mark, noted=self.owns_folder is not None)

    @contextmanager
    def filling(self, folder: Path, earlier: Sequence[Path] = (), last: str = "") -> Iterator[Path]:
        """Yield an empty folder, whose files go into `folder` if the block succeeds. Other files there stay.

        Those of the `earlier` files that are not written again are deleted. The file named `last` is absent while
        the others change, so that a kill leaves no mix of old and new that looks whole.
        """
        self.check(*earlier)
        with drafting(folder, folder if folder.is_dir() else None) as draft:
            draft.mkdir()
            yield draft
            names = sorted((file.name for file in draft.iterdir()), key=lambda name: name == last)
            written = [folder / name for name in names]
            with self.writing(*dict.fromkeys([*earlier, *written])):
                if not folder.exists():
                    draft.replace(folder.resolve())
                    return
                moves = {file: draft / file.name for file in written}
                move_into_place(moves, absent_meanwhile=folder / last if last else None)
                for file in set(earlier) - set(written):
                    file.unlink(missing_ok=True)


def callback_writer(root: Path) -> Writer:
    """For a callback's files under a Trainer's `default_root_dir`. In a run's folder, `fit` has checked them."""
    config = root / "config.yaml"
    in_run = config.is_file() and RUN_HEADER.encode() in config.read_bytes()
    return Writer("fit", in_run, way_out="Move it, or give the Trainer another default_root_dir")


def _identity(file: Path) -> tuple[int, int, int] | None:
    status = os.stat(file) if file.exists() else None
    return status and (status.st_ino, status.st_mtime_ns, status.st_size)


def is_result(file: Path, folder: Path) -> bool:
    """Whether a file in an input folder is what a command made of that input, and so no part of it."""
    try:
        if file.suffix.lower() in (".html", ".htm"):
            with file.open("rb") as page:
                return PAGE_TITLE in page.read(1000)
        mark = valid_mark(file)
    except OSError:
        return False  # The reader says why it cannot be opened.
    if mark is None or mark.writer in RESULT_WRITERS:
        return mark is not None
    # A folder that `split` wrote is a corpus, whatever else it holds.
    if (source := mark.source_of(file)) is None or (mark.writer == "split" and file.parent.samefile(folder)):
        return False
    of_source = valid_mark(source) if source.is_relative_to(folder.resolve()) else None
    return source == folder.resolve() or (of_source is not None and of_source.writer in RESULT_WRITERS)
