"""Files as people save them, and files that are broken, for each reader that has a fixture."""

import random
import shutil

import pytest

from eventlight import Document, EventlightError, formats
from eventlight.files import read_yaml
from eventlight.formats import READERS, write
from eventlight.limits import LONGEST_TEXT
from eventlight.reading import lines as reading_lines
from tests import tiny
from tests.paths import FIXTURES

NAMES = sorted(READERS.keys() - {"gigaword"})


def read(path, name):
    return formats.read(path, name, ["Damage"] * (name == "label-studio"))


def is_raw_text(file):
    """Offsets count it, so it must stay as it is."""
    return file.suffix == ".sgm" or file.name == "mast.txt" or bool({"source", "LDC2019T12"} & set(file.parts))


@pytest.fixture(params=NAMES)
def copy(request, tmp_path):
    folder = tmp_path / "my dätä"
    if request.param == "jsonl":
        write(tiny.stories("dev"), folder / "dev.jsonl")
    else:
        shutil.copytree(FIXTURES / request.param, folder)
    return folder, request.param, sorted(file for file in folder.rglob("*") if file.is_file())


def test_saving_files_another_way_changes_nothing(copy):
    folder, name, files = copy
    clean = read(folder, name).documents
    assert clean
    for file in files:
        if not is_raw_text(file):
            lines = file.read_bytes().removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").rstrip().split(b"\n")
            loose = file.suffix in (".jsonl", ".tab", ".txt", ".csv", ".ann", ".json")
            file.write_bytes(b"\xef\xbb\xbf" + (b" \r\n\r\n" if loose else b"\r\n").join(lines))
        file.rename(file.with_suffix(file.suffix.upper()))
        (file.parent / "__MACOSX").mkdir(exist_ok=True)
        for litter in (".DS_Store", f"._{file.name}", f"__MACOSX/._{file.name}"):
            (file.parent / litter).write_bytes(b"\x00\x05\x16\x07\xff")
    assert read(folder, name).documents == clean


def test_a_mutated_file_gives_documents_or_our_own_error(copy):
    folder, name, files = copy
    draws, refusals = random.Random(0), []
    for _ in range(120):
        file = draws.choice(files)
        content = file.read_bytes()
        start = draws.randrange(len(content))
        end, new = draws.choice(
            [
                (len(content), b""),
                (start + draws.randrange(1, 40), b""),
                (start + 1, draws.choice([b"\xff", b"9", b"-", b" ", b"\n", b'"'])),
            ]
        )
        file.write_bytes(content[:start] + new + content[end:])
        try:
            write(read(folder, name).documents, folder.parent / "out.jsonl")
        except EventlightError as error:
            refusals.append(str(error))
        file.write_bytes(content)
    assert refusals
    assert [message for message in refusals if str(folder.parent) not in message] == []


@pytest.mark.parametrize("depth", [60, 100_000])
def test_deep_nesting_is_refused(depth, tmp_path):
    nested = "[" * depth + "]" * depth
    for name, content in {"jsonl": f'{{"id": "d", "text": "", "x": {nested}}}', "label-studio": nested}.items():
        (tmp_path / "deep").write_text(content)
        with pytest.raises(EventlightError, match="nested more than 50 deep"):
            read(tmp_path / "deep", name)


def test_a_long_line_a_long_text_and_a_yaml_of_aliases_are_refused(tmp_path, monkeypatch):
    with pytest.raises(EventlightError, match="at most 4,000,000 characters"):
        Document("d", " " * (LONGEST_TEXT + 1))
    monkeypatch.setattr(reading_lines, "LONGEST_LINE", 20)
    write([Document("d", "a longer line")], tmp_path / "d.jsonl")
    with pytest.raises(EventlightError, match="line 1 has over 20 characters"):
        read(tmp_path / "d.jsonl", "jsonl")
    levels = (f"k{level}: &k{level} [{', '.join([f'*k{level - 1}'] * 10)}]" for level in range(1, 12))
    (tmp_path / "r.yaml").write_text("\n".join(["k0: &k0 x", *levels]))
    with pytest.raises(EventlightError, match="more than 1,000,000 values"):
        read_yaml(tmp_path / "r.yaml")
