import re
from dataclasses import FrozenInstanceError, replace

import pytest

from eventlight.document import Annotated, Argument, Document, Entity, Event, Relation
from eventlight.errors import EventlightError
from tests.formats.samples import STORM

TEXT = "Rain fell."
TWO_EVENTS = [Event("a", "Rain", (0, 4)), Event("b", "Fall", (5, 9))]


@pytest.mark.parametrize(
    ("layers", "message"),
    [
        ({"events": [Event("a", "X", (5, 11))]}, "event a's trigger [5, 11] ends past the text (10 characters)"),
        ({"events": [Event("a", "X", (-1, 4))]}, "starts before the text"),
        ({"events": [Event("a", "X", (4, 4))]}, "is empty or runs backwards"),
        ({"events": [Event("a", "X", (0, 4), [Argument("Place", (9, 12))])]}, "event a's Place argument [9, 12]"),
        ({"events": [Event("a", "X", (0, 10), parts=[(0, 4), (5, 9)])]}, "from its first part to its last"),
        ({"events": [Event("a", "X", (0, 4)), Event("a", "X", (5, 9))]}, 'two events have the id "a"'),
        ({"entities": [Entity("PER", (0, 4), head=(8, 20))]}, "PER entity [8, 20]"),
        ({"sentences": [(0, 6), (5, 10)]}, "sentence [5, 10] starts before sentence [0, 6] ends"),
        ({"tokens": [(5, 9), (0, 4)]}, "List tokens in text order"),
        ({"tokens": [(0, 4)], "tags": ["NN", "VBD"]}, "2 tags for 1 tokens"),
        ({"relations": [Relation("a", "c", "CAUSE")]}, 'names "c", which is not the id of an event'),
        ({"relations": [Relation("a", "a", "CAUSE")]}, 'names "a" twice'),
        ({"clusters": [["a", "b"], ["b"]]}, 'event "b" is in two clusters'),
        ({"annotated": Annotated(pairs=[("a", "z")])}, "annotated pair ['a', 'z']"),
        ({"annotated": Annotated(spans=[(0, 11)])}, "annotated span [0, 11]"),
    ],
)
def test_a_wrong_offset_or_reference_is_refused_by_name(layers, message):
    with pytest.raises(EventlightError, match=re.escape(message)):
        Document("d", TEXT, **{"events": TWO_EVENTS, **layers})


def test_a_changed_copy_is_checked_again():
    with pytest.raises(EventlightError, match="ends past the text"):
        replace(STORM, text="Short.")


def test_a_document_does_not_change_with_the_lists_it_was_given():
    sentences = [[0, 10]]
    document = Document("d", TEXT, sentences=sentences)
    sentences[0][1] = 99
    assert document.sentences == ((0, 10),)
    with pytest.raises(FrozenInstanceError):
        document.text = ""


def test_a_span_belongs_to_the_sentence_in_which_it_starts():
    assert [STORM.sentence_index(span) for span in [(0, 1), (12, 27), (19, 22)]] == [0, 0, 1]


def test_only_spans_wholly_inside_the_annotated_text_are_judged():
    partly = Document("d", TEXT, annotated=Annotated(spans=[(0, 6)]))
    assert [partly.is_judged(span) for span in [(0, 4), (5, 9)]] == [True, False]
    assert Document("d", TEXT).is_judged((5, 9))
