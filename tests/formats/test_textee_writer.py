from dataclasses import replace

from eventlight.document import Argument, Document, Event
from eventlight.formats import read, write
from tests.formats.samples import STORM, load_lines
from tests.paths import FIXTURES


def written(folder, *documents):
    write(documents, folder / "out.json", "textee")
    return load_lines(folder / "out.json")


def test_a_textee_file_is_written_back_as_it_was(tmp_path, caplog):
    documents = read(FIXTURES / "textee", "textee").documents
    assert written(tmp_path, *documents) == load_lines(FIXTURES / "textee" / "dev.json")
    assert not caplog.messages


def test_each_sentence_is_a_line_with_its_own_offsets(tmp_path):
    first, second = written(tmp_path, STORM)
    assert (first["doc_id"], first["wnd_id"], second["wnd_id"]) == ("d1", "d1-0", "d1-1")
    assert second["tokens"] == ["The", "gale", "shut", "schools", "down", "."]
    assert second["event_mentions"][0]["trigger"] == {"text": "gale", "start": 1, "end": 2}


def test_an_argument_without_an_entity_gets_one_that_its_roles_share(tmp_path):
    arguments = [Argument("Target", (9, 15)), Argument("Place", (9, 15))]
    [line] = written(tmp_path, Document("d", "They hit a port.", events=[Event("e", "Attack", (5, 8), arguments)]))
    assert line["entity_mentions"] == [{"id": "d-E0", "entity_type": "Entity", "text": "a port", "start": 2, "end": 4}]
    assert [argument["entity_id"] for argument in line["event_mentions"][0]["arguments"]] == ["d-E0", "d-E0"]


def test_a_span_inside_a_word_splits_it_with_a_warning(tmp_path, caplog):
    [line] = written(tmp_path, Document("d", "Antiwar rally, again", events=[Event("e", "Attack", (4, 7))]))
    assert line["tokens"] == ["Anti", "war", "rally", ",", "again"]
    assert line["event_mentions"][0]["trigger"] == {"text": "war", "start": 1, "end": 2}
    assert "will not line up" in caplog.text


def test_gold_and_predicted_files_have_the_same_lines_and_tokens(tmp_path):
    far_argument = Event("p", "Closure", (28, 32), [Argument("Cause", (2, 7))])
    predicted = replace(STORM, events=[far_argument], relations=None, clusters=None, annotated=Document.annotated)
    gold_lines, predicted_lines = written(tmp_path, STORM), written(tmp_path, predicted)
    assert [(line["wnd_id"], line["tokens"]) for line in predicted_lines] == [
        (line["wnd_id"], line["tokens"]) for line in gold_lines
    ]


def test_everything_that_the_format_cannot_hold_is_reported(tmp_path, caplog):
    extra = [Event("x", "Closure", (28, 32), [Argument("Cause", (2, 7))]), Event("y", "Storm", (12, 22))]
    written(tmp_path, replace(STORM, events=[*STORM.events, *extra]))
    assert {message.split("cannot hold ")[1].split(" left out")[0] for message in caplog.messages} == {
        "relations between events (2",
        "coreference clusters (1",
        "heads of arguments and entities (1",
        "gaps in triggers (1",
        "marks of text as unannotated (1",
        "arguments outside their trigger's sentence (1",
        "events whose trigger is not within one sentence (1",
    }
