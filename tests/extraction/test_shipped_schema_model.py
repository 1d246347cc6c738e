"""The schema model that ships. Like the ready model's tests, these need its encoder in the Hugging Face cache."""

import pytest

from eventlight import Document
from eventlight.encoding.sentences import with_sentences
from eventlight.extraction.schema_readers import load_reader
from eventlight.ready import PACKED_SCHEMA, packing
from eventlight.schema import Schema

LAYOFF = {
    "description": "An employer dismisses some of its staff.",
    "roles": {"employer": "who dismisses them", "jobs": {"description": "how many jobs go", "type": "number"}},
    "examples": ["[Acme](employer) [cut] [300](jobs) jobs."],
}
RECALL = {"description": "A company asks for a faulty product back.", "examples": ["Ford [recalled] its new vans."]}
TOLLS = {name: {"description": f"how many people are {name}", "type": "number"} for name in ("killed", "injured")}


@pytest.fixture
def read(ready):
    def events(schema, text):
        (document,) = load_reader(Schema.from_dict(schema)).find([with_sentences(Document("d", text))])
        return [(e.type, e.text, {each.role: each.text for each in e.arguments}) for e in document.events]

    return events


def test_the_weights_are_at_most_12_mb():
    assert (PACKED_SCHEMA / packing.DIFFERENCE).stat().st_size <= 12_000_000


def test_a_name_alone_finds_a_type_that_it_never_trained_on(read):
    found = read({"Baptism": {"roles": ["priest"]}}, "It rained. Father Okon baptized the twins on Sunday.")
    assert found == [("Baptism", "baptized", {"priest": "Father Okon", "Time": "Sunday"})]


def test_a_type_is_judged_in_its_context(read):
    misses = "The Fed cut interest rates. A judge dismissed the lawsuit. France recalled its ambassador."
    hits = "Amazon laid off 18,000 employees. Tesla recalled some cars."
    layoff, recall = read({"Layoff": LAYOFF, "ProductRecall": RECALL}, f"{misses} {hits}")
    assert (layoff[:2], layoff[2]["employer"], recall[:2]) == (
        ("Layoff", "laid off"),
        "Amazon",
        ("ProductRecall", "recalled"),
    )
    assert layoff[2]["jobs"].startswith("18,000")


@pytest.mark.parametrize(
    "text", ["The blast killed four and injured seven.", "Seven were hurt and four died in the blast."]
)
def test_counts_are_told_apart(read, text):
    ((*_, roles),) = read({"Blast": {"description": "Something explodes.", "roles": TOLLS}}, text)
    assert {role: count.lower() for role, count in roles.items()} == {"killed": "four", "injured": "seven"}
