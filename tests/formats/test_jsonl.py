import re

import pytest

from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.formats import read, write
from eventlight.reading.records import from_record
from tests.formats.samples import STORM, load_lines, resave_on_windows, write_lines

RAIN = {"id": "d2", "text": "Rain fell."}
EVENT = {"id": "e1", "type": "Rain", "trigger": [0, 4]}


def test_every_layer_survives_writing_and_reading(tmp_path):
    write([STORM], tmp_path / "out.jsonl")
    assert read(tmp_path / "out.jsonl").splits == {"out": [STORM]}


def test_a_missing_layer_stays_apart_from_an_empty_one(tmp_path):
    write([Document("a", "x"), Document("b", "x", events=[])], tmp_path / "out.jsonl")
    assert load_lines(tmp_path / "out.jsonl") == [{"id": "a", "text": "x"}, {"id": "b", "text": "x", "events": []}]
    assert [document.events for document in read(tmp_path / "out.jsonl").documents] == [None, ()]


def test_offsets_count_characters_rather_than_bytes_or_utf16_units(tmp_path):
    file = write_lines(tmp_path / "a.jsonl", {"id": "d", "text": "🌧é rain", "events": [EVENT | {"trigger": [3, 7]}]})
    [document] = read(file).documents
    assert document.slice(document.events[0].trigger) == "rain"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"id": "d2", "text": "Rain', "not valid JSON"),
        ("[1, 2]", "not a JSON object"),
        ({"id": "d2"}, 'there is no field "text"'),
        ({"id": [], "text": ""}, "id must be a string or a number"),
        ({"id": "d1", "text": ""}, "line 1 has the same id"),
        (RAIN | {"text": 5}, "text must be a string, not 5"),
        (RAIN | {"text": "\ud83c"}, "half a character"),
        (RAIN | {"event": []}, 'Did you mean "events"?'),
        (RAIN | {"events": {}}, "events must be a list"),
        (RAIN | {"events": ["e1"]}, "events[0] must be an object"),
        (RAIN | {"events": [{"id": "e1", "type": "Rain"}]}, 'events[0] has no "trigger"'),
        (RAIN | {"events": [EVENT | {"trigger": "Rain"}]}, "events[0].trigger must be [start, end]"),
        (RAIN | {"events": [EVENT | {"trigger": [0, 3.5]}]}, "two whole numbers"),
        (RAIN | {"events": [EVENT | {"trigger": [5, 12]}]}, "[5, 12] ends past the text (10 characters)"),
        (RAIN | {"events": [EVENT | {"score": "high"}]}, "events[0].score must be a number"),
        (RAIN | {"relations": [{"source": "a", "target": "b", "type": "X", "directed": 0}]}, "true or false"),
        (RAIN | {"annotated": {"pairs": [["e1"]]}}, "annotated.pairs[0] must be two event ids"),
    ],
)
def test_an_error_names_the_file_the_line_and_the_cause(tmp_path, line, cause):
    file = write_lines(tmp_path / "train.jsonl", STORM.to_dict(), "", line)
    with pytest.raises(EventlightError, match=f"^{re.escape(str(file))}, line 3\\b.*{re.escape(cause)}"):
        read(file)


def test_an_error_names_the_document(tmp_path):
    with pytest.raises(EventlightError, match=r'line 1 \(document "d2"\): '):
        read(write_lines(tmp_path / "a.jsonl", RAIN | {"events": 1}))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_named_as_the_cause(tmp_path, encoding):
    (tmp_path / "a.jsonl").write_text('{"id": "d", "text": "café"}\n', encoding)
    with pytest.raises(EventlightError, match="line 1: not UTF-8"):
        read(tmp_path / "a.jsonl")


def test_a_missing_path_an_empty_folder_and_an_unknown_format_are_explained(tmp_path):
    with pytest.raises(EventlightError, match="nowhere does not exist"):
        read(tmp_path / "nowhere")
    with pytest.raises(EventlightError, match=r"holds no \.jsonl file"):
        read(tmp_path)
    with pytest.raises(EventlightError, match='Did you mean "matres"'):
        read(tmp_path, "maters")


def test_each_file_of_a_folder_is_a_split_however_it_was_saved(tmp_path):
    write([STORM], tmp_path / "train.JSONL")
    write_lines(tmp_path / "extra" / "dev.jsonl", "", RAIN)
    resave_on_windows(tmp_path)
    assert read(tmp_path).splits == {"train": [STORM], "extra/dev": [Document("d2", "Rain fell.")]}


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("2024-01-31", "2024-01-31"),
        ("2024-01-31T10:30:00", "2024-01-31T10:30:00"),
        ("2024/02/01", "2024-02-01"),
        ("20240201", "2024-02-01"),
        ("31/01/2024", "2024-01-31"),
        ("1 Feb 2024", "2024-02-01"),
        ("", None),
    ],
)
def test_a_date_with_one_meaning_becomes_iso(written, date):
    assert from_record(RAIN | {"date": written}).date == date


def test_unknown_keys_move_into_meta_or_are_counted(tmp_path):
    event = EVENT | {"mood": "grim", "arguments": [{"role": "Place", "span": [0, 4], "colour": "red"}]}
    corpus = read(write_lines(tmp_path / "a.jsonl", RAIN | {"outlet": "wire", "events": [event]}))
    [document] = corpus.documents
    assert (document.meta, document.events[0].meta) == ({"outlet": "wire"}, {"mood": "grim"})
    assert corpus.dropped == {'the key "colour" of argument objects': 1}


def test_numeric_ids_whole_floats_nulls_and_capitalised_keys_are_understood():
    document = from_record({"ID": 7, "Text": "Rain fell.", "sentences": [[0.0, 10.0]], "events": None})
    assert document == Document("7", "Rain fell.", sentences=[(0, 10)])


@pytest.mark.parametrize("format", ["jsonl", "textee"])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, format):
    file = write_lines(tmp_path / "out.jsonl", RAIN)
    with pytest.raises(EventlightError, match="would hold two"):
        write([STORM, STORM], file, format, overwrite=True)
    assert list(tmp_path.iterdir()) == [file]
    assert load_lines(file) == [RAIN]


def test_names_values_and_salience_are_read_and_other_tools_keys_of_those_names_are_not():
    ours = {"role": "Amount", "span": [5, 9], "name": "Rain", "value": {"amount": 3, "currency": "USD"}}
    record = RAIN | {"events": [EVENT | {"salience": 0.5, "arguments": [ours]}]}
    assert from_record(record).to_dict() == record
    foreign = EVENT | {"salience": "high", "arguments": [ours | {"name": 7, "value": "three"}]}
    [event] = from_record(RAIN | {"events": [foreign]}).events
    assert (event.salience, event.meta) == (None, {"salience": "high"})
    assert (event.arguments[0].name, event.arguments[0].value) == (None, None)
