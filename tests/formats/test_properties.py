import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eventlight.document import Argument, Document, Event, Relation
from eventlight.errors import EventlightError
from eventlight.formats import read, write
from tests.formats.samples import STORM, frames, load_lines, write_lines
from tests.paths import FIXTURES

quick = settings(max_examples=60, derandomize=True, database=None, deadline=None)
LABELS = st.sampled_from(["Attack", "Life.Die", "天気"])
ODD_VALUES = [None, True, -1, 0, 2, 10**30, 1.5, float("inf"), "", " ", "e1", "\ud800", [], [[]], [3, 1], {}, {"a": 1}]
REMOVE = object()


@st.composite
def documents(draw):
    text = draw(st.text('ab é🌧.,"\\\n\r\t\x85\u2028\ufeff', min_size=1, max_size=20))
    spans = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    arguments = st.lists(st.builds(Argument, LABELS, spans), max_size=2)
    events = [Event(f"e{n}", draw(LABELS), draw(spans), draw(arguments)) for n in range(draw(st.integers(0, 3)))]
    relations = [Relation(a.id, b.id, draw(LABELS), draw(st.booleans())) for a, b in pairwise(events)]
    return Document("d", text, events=events, relations=draw(st.sampled_from([None, relations])))


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("properties") / "sample.jsonl"


@quick
@given(document=documents())
def test_any_document_survives_jsonl(file, document):
    write([document], file, overwrite=True)
    assert read(file).documents == [document]


@quick
@given(document=documents())
def test_any_trigger_with_a_visible_character_survives_textee(file, document):
    def triggers(one):
        return [(kind, "".join(trigger.split())) for kind, trigger, _ in frames(one) if trigger.strip()]

    write([document], file, "textee", overwrite=True)
    assert triggers(*read(file, "textee").documents) == triggers(document)


def places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


def first_record(format):
    if format == "jsonl":
        return json.loads(json.dumps(STORM.to_dict()))
    sample = min((FIXTURES / format).iterdir())
    return json.loads(sample.read_bytes())[0] if format == "nlpcl" else load_lines(sample)[0]


@pytest.mark.parametrize("format", ["jsonl", "oneie", "textee", "dygie", "eeqa", "nlpcl", "wikievents"])
@quick
@given(data=st.data())
def test_a_damaged_record_gives_a_writable_document_or_a_message(file, format, data):
    record = first_record(format)
    found = list(places(record))
    owner, key = found[data.draw(st.integers(0, len(found) - 1))]
    if (value := data.draw(st.sampled_from([REMOVE, *ODD_VALUES]))) is REMOVE:
        del owner[key]
    else:
        owner[key] = value
    try:
        result = read(write_lines(file, [record] if format == "nlpcl" else record), format).documents
    except EventlightError as error:
        result = str(error)
    if isinstance(result, str):
        assert result.startswith(str(file))
    else:
        write(result, file, overwrite=True)
        assert read(file).documents == result
