"""The counts were computed from the corpora's files, apart from these readers."""

from collections import Counter
from itertools import combinations

from eventlight.formats import read, write
from tests.formats.samples import frames
from tests.paths import real_data

FILTERED_CLASSES = ("ASPECTUAL", "CAUSATIVE", "PERCEPTION", "REPORTING")


def total(documents, layer):
    return sum(len(getattr(document, layer)) for document in documents)


def sizes(corpus, layer):
    return {name: (len(documents), total(documents, layer)) for name, documents in corpus.splits.items()}


def pair_counts(documents, without=()):
    """(pairs, linked pairs) within sentences, and the same across sentences."""
    pairs, linked = Counter(), Counter()
    for document in documents:
        links = {frozenset((link.source, link.target)) for link in document.relations}
        for first, second in combinations([event for event in document.events if not event.type.endswith(without)], 2):
            within = document.sentence_index(first.trigger) == document.sentence_index(second.trigger)
            pairs[within] += 1
            linked[within] += {first.id, second.id} in links
    return (pairs[True], linked[True]), (pairs[False], linked[False])


def test_eventstoryline_has_its_known_counts():
    corpus = read(real_data("eventstoryline"), "eventstoryline")
    documents = corpus.documents
    assert (len({document.meta["topic"] for document in documents}), len(documents)) == (22, 258)
    assert [total(documents, layer) for layer in ("events", "sentences", "relations")] == [5334, 4316, 5625]
    assert pair_counts(documents) == ((10347, 1770), (60232, 3855))
    assert pair_counts(documents, without=FILTERED_CLASSES) == ((7805, 1746), (46251, 3833))
    assert sum(bool(event.parts) for document in documents for event in document.events) == 30
    assert sum(not link.directed for document in documents for link in document.relations) == 23
    assert corpus.dropped["event markables without a token"] == 1941


def test_causal_timebank_has_its_known_counts():
    documents = read(real_data("causal-timebank"), "causal-timebank").documents
    assert (len(documents), total(documents, "events"), total(documents, "relations")) == (183, 6811, 318)
    assert pair_counts(documents)[0] == (9721, 298)
    starts = {(document.id, event.id): event.trigger for document in documents for event in document.events}
    links = [(document.id, link) for document in documents for link in document.relations]
    assert sum(starts[name, link.source] > starts[name, link.target] for name, link in links) == 167


def test_matres_has_its_known_counts():
    corpus = read(real_data("matres"), "matres")
    assert [len(corpus.splits[name]) for name in ("timebank", "aquaint", "platinum")] == [182, 73, 20]
    assert (total(corpus.documents, "relations"), total(corpus.splits["platinum"], "relations")) == (13573, 837)
    assert corpus.dropped["rows whose instance number names no event"] == 4


def test_phee_has_its_known_counts():
    corpus = read(real_data("phee"), "eeqa")
    assert sizes(corpus, "events") == {"train": (2898, 3006), "dev": (961, 1003), "test": (968, 1010)}
    events = frames(*corpus.documents)
    assert len({event_type for event_type, _, _ in events}) == 2
    assert len({role for _, _, arguments in events for role, _ in arguments}) == 16
    assert sum(document.slice(token).isspace() for document in corpus.documents for token in document.tokens) == 6
    assert corpus.dropped == {"duplicate arguments": 11}


def test_geneva_has_its_known_counts():
    corpus = read(real_data("geneva"), "textee")
    assert sizes(corpus, "events") == {"val": (783, 1442), "test": (933, 1893)}
    assert len({event_type for event_type, _, _ in frames(*corpus.documents)}) == 115


def test_wikievents_has_its_known_counts():
    assert sizes(read(real_data("wikievents"), "wikievents"), "events") == {"dev": (20, 345)}


def test_phee_survives_the_textee_writer(tmp_path):
    documents = read(real_data("phee") / "dev.json", "eeqa").documents
    write(documents, tmp_path / "dev.json", "textee")
    again = read(tmp_path / "dev.json", "textee").documents
    assert [(one.id, one.tokens, one.events) for one in again] == [
        (one.id, one.tokens, one.events) for one in documents
    ]
