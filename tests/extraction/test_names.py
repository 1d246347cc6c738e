"""Naming a span from a document's entities, and the score of names."""

import re

import pytest

from eventlight import Argument, Document, Entity, Event
from eventlight.names import name_of, with_names
from eventlight.scoring.names import namings

NAMES = {"Ann Lee": "Ann Lee", "Lee": "Ann Lee", "she": "Ann Lee", "her": "Ann Lee", "mayor": "Ann Lee"}
NAMES |= {"Bank of Oslo": "Bank of Oslo", "Paris": "Paris", "son": "Tom", "police": None, "suspect": "Bo"}


def marked(text):
    entities = [
        Entity("place" if found[0] == "Paris" else "person", found.span(), name=NAMES[found[0]], chain=1)
        for found in re.finditer(rf"\b({'|'.join(NAMES)})\b", text)
    ]
    triggers = re.finditer(r"resigned|arrested|killed|attack|injured|shooting", text)
    return Document("d", text, entities=entities, events=[Event(str(at.start()), "E", at.span()) for at in triggers])


@pytest.mark.parametrize(
    ("phrase", "name"),
    [
        ("she", "Ann Lee"),
        ("her", "Ann Lee"),
        ("her son", "Tom"),
        ("Lee's son", "Tom"),
        ("Lee's", "Ann Lee"),
        ("by 52-year-old Ann Lee", "Ann Lee"),
        ("the injured mayor", "Ann Lee"),
        ("the mayor of Paris", "Ann Lee"),
        ("Lee, who was arrested", "Ann Lee"),
        ("the suspect in the shooting", "Bo"),
        ("at the Bank of Oslo", "Bank of Oslo"),
        ("in Paris, France", "Paris"),
        ("her car", None),
        ("the Paris attack", None),
        ("a house in Paris", None),
        ("police", None),
        ("Lee and her son", None),
        ("she was arrested", None),
        ("police arrested Lee", None),
        ("the bomb killed Lee", None),
        ("the mayor of Paris resigned", None),
        ("Lee, 52, resigned", None),
    ],
)
def test_a_phrase_has_the_name_of_its_head_and_a_clause_has_none(phrase, name):
    assert name_of(marked(f"So {phrase}."), (3, 3 + len(phrase))) == name


def test_a_part_of_a_name_has_the_whole():
    assert name_of(marked("Bank of Oslo"), (8, 12)) == "Bank of Oslo"


def test_arguments_keep_their_own_names_and_a_time_gets_none():
    arguments = [Argument("Agent", (0, 3)), Argument("Time", (0, 3)), Argument("Patient", (0, 3), name="Mine")]
    document = Document("d", "she left", entities=marked("she").entities, events=[Event("e", "E", (4, 8), arguments)])
    assert [each.name for each in with_names(document).events[0].arguments] == ["Ann Lee", None, "Mine"]


@pytest.mark.parametrize(("guess", "right"), [("Dr Ann Lee", True), ("Lee", True), ("Bo", False), (None, False)])
def test_a_name_is_right_if_it_stands_where_a_gold_name_does(guess, right):
    text = "Dr Ann\nLee met Bo. She left."
    gold = [Entity("person", (3, 10), name="Ann Lee", chain=1), Entity("person", (19, 22), chain=1)]
    predicted = Document("d", text, entities=[Entity("person", (19, 22), name=guess, chain=7)])
    (naming,) = namings(predicted, Document("d", text, entities=gold))
    assert (naming.names, naming.is_right(text)) == ([(3, 10)], right)
