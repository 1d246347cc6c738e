import re

import pytest

from eventlight.errors import EventlightError
from eventlight.formats import read
from tests.formats.samples import by_id, copy_fixture, edit, frames, resave_on_windows, write_lines
from tests.paths import FIXTURES

FORMATS = ["oneie", "textee", "dygie", "eeqa", "nlpcl", "wikievents"]
SENTENCE = {"sentence": ["Rain", "fell"], "s_start": 0, "event": []}


@pytest.mark.parametrize("name", ["oneie", "textee", "dygie", "nlpcl", "wikievents"])
def test_one_story_reads_the_same_in_every_format(name):
    documents = read(FIXTURES / name, name).documents
    join = "." if name == "dygie" else ":"
    attack = [("Attacker", "Rebels"), ("Target", "the old depot"), ("Place", "the old depot")]
    assert frames(*documents) == [
        (f"Conflict{join}Attack", "attacked", attack),
        (f"Life{join}Die", "died", [("Victim", "Two guards")]),
    ]
    sentences = [document.slice(sentence) for document in documents for sentence in document.sentences]
    assert sentences == ["Rebels attacked the old depot ( again ) .", "Two guards died .", "Rain fell ."]
    assert sum(len(document.tokens) for document in documents) == 16
    assert [entity.type for document in documents for entity in document.entities] == ["PER", "FAC", "PER"]


@pytest.mark.parametrize("name", FORMATS)
def test_files_saved_on_another_system_read_the_same(tmp_path, name):
    folder = copy_fixture(name, tmp_path)
    resave_on_windows(folder)
    assert read(folder, name) == read(FIXTURES / name, name)


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("other", FORMATS)
def test_a_file_in_another_format_is_refused(name, other):
    if name == other or {name, other} == {"oneie", "textee"}:
        assert read(FIXTURES / other, name).documents
    else:
        with pytest.raises(EventlightError, match="--format"):
            read(FIXTURES / other, name)


def test_a_line_remembers_the_text_it_was_cut_from():
    document = read(FIXTURES / "oneie", "oneie").documents[1]
    assert (document.id, document.meta) == ("raid-1", {"doc_id": "raid"})


def test_eeqa_offsets_count_from_s_start_and_a_trigger_may_be_one_token(tmp_path):
    line = SENTENCE | {"s_start": 40, "event": [[[41, "Fall"], [40, 40, "Theme"]]]}
    documents = read(write_lines(tmp_path / "dev.json", line), "eeqa").documents
    assert frames(*documents) == [("Fall", "fell", [("Theme", "Rain")])]


def test_a_token_of_white_space_keeps_its_index():
    document = by_id(read(FIXTURES / "eeqa", "eeqa"))["1_2"]
    assert [document.slice(token) for token in document.tokens[:3]] == ["The", " ", "tablets"]
    assert frames(document)[0][1] == "led to"


def test_duplicate_arguments_and_entity_relations_are_counted():
    assert read(FIXTURES / "eeqa", "eeqa").dropped == {"duplicate arguments": 1}
    assert read(FIXTURES / "dygie", "dygie").dropped == {"relations between entities": 1}


def test_a_file_without_any_entity_has_that_layer_unannotated():
    assert {document.entities for document in read(FIXTURES / "eeqa", "eeqa").documents} == {None}
    assert read(FIXTURES / "oneie", "oneie").documents[2].entities == ()


def test_nlpcl_arguments_take_their_entity_s_head():
    document = read(FIXTURES / "nlpcl", "nlpcl").documents[0]
    assert (document.id, document.slice(document.events[0].arguments[1].head)) == ("dev-1", "depot")


def test_ids_are_unique_across_the_files_of_a_folder(tmp_path):
    for split in ("dev", "test"):
        write_lines(tmp_path / f"{split}.json", SENTENCE | {"id": 1}, "", SENTENCE)
    assert list(by_id(read(tmp_path, "eeqa"))) == ["1", "dev-2", "test/1", "test-2"]


def test_an_id_twice_in_one_file_is_refused(tmp_path):
    with pytest.raises(EventlightError, match='line 2: line 1 has the same id, "a"'):
        read(write_lines(tmp_path / "dev.json", SENTENCE | {"id": "a"}, SENTENCE | {"id": "a"}), "eeqa")


def test_another_json_file_in_the_folder_is_passed_over_and_named(tmp_path):
    write_lines(tmp_path / "dev.json", SENTENCE)
    write_lines(tmp_path / "ontology.json", {"Attack": []})
    corpus = read(tmp_path, "eeqa")
    assert list(corpus.splits) == ["dev"]
    assert corpus.dropped == {"the file ontology.json, which has no sentence or event": 1}


@pytest.mark.parametrize(
    ("name", "old", "new", "place", "cause"),
    [
        ("eeqa", '[1, 1, "Potential', '[1, 5, "Potential', "line 2", "[1, 5] lies outside the 5 tokens"),
        ("dygie", '[11, "Life.Die"]', '["Life.Die"]', "line 1", "a trigger must be [start, end, label] or"),
        ("dygie", "]]], []]}", "]]]]}", "line 1", '"events" has 2 lists for 3 sentences'),
        ("textee", '"start": 2, "end": 3', '"start": 2, "end": 2', "line 2", "tokens from 0, end exclusive"),
        ("oneie", '"entity_id": "raid-1-E0"', '"entity_id": "E9"', "line 2", '"E9", is not in "entity_mentions"'),
        ("oneie", '"event_type": "Life:Die"', '"event_type": 3', "line 2", '"event_type" must be a string, not 3'),
        ("wikievents", '["Rebels", "attacked"', '["attacked"', "line 1", 'holds 16 tokens and "tokens" 15'),
        ("nlpcl", '"role": "Victim", ', "", "sentence 2", '"role" is missing'),
    ],
)
def test_an_error_names_the_file_the_place_and_the_cause(tmp_path, name, old, new, place, cause):
    file = min(copy_fixture(name, tmp_path).iterdir())
    edit(file, old, new)
    with pytest.raises(EventlightError, match=f"(?s)^{re.escape(str(file))}, {place}: .*{re.escape(cause)}"):
        read(file, name)
