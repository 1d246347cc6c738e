import hashlib
import json

import pytest

from eventlight import EventlightError
from eventlight.datamodules import news_labels
from eventlight.datamodules.ecbplus import TOPICS
from eventlight.document import UNTYPED
from eventlight.formats.corpora.tdg import read_tdg
from eventlight.protocols.general_roles import GENERAL_ROLES
from tests.paths import FIXTURES, real_data

TEXT = "A ferry (the Gull) sank on Monday after it hit rocks.\nCrews watched, and didn't help."
SANK, HIT, WATCHED, HELP = (
    [TEXT.index(word), TEXT.index(word) + len(word)] for word in ("sank", "hit", "watched", "help")
)
LABELS = {
    "corpus": "tdg",
    "id": "7",
    "split": "dev",
    "sha256": hashlib.sha256(TEXT.encode()).hexdigest()[:16],
    "sentences": [1, 2],
    "triggers": [SANK, HIT, WATCHED, HELP],
    "arguments": [[0, "Patient", 0, 18]],
    "clusters": [[2, 3]],
    "causes": [[0, 2]],
    "timelines": [[[1], [0], [2]], [[2], [1]]],
}


@pytest.fixture
def read(tmp_path, monkeypatch):
    def with_labels(**changes):
        monkeypatch.setattr(news_labels, "LABELS", file := tmp_path / "labels")
        file.write_text(json.dumps(LABELS | changes) + "\n" + json.dumps(LABELS | {"corpus": "ecbplus"}))
        return news_labels.read_labelled_tdg(FIXTURES / "tdg")

    return with_labels


@pytest.fixture(scope="module")
def shipped():
    return [json.loads(line) for line in news_labels.LABELS.read_text().splitlines()]


def links(document, name):
    return [(each.source, each.target) for each in document.relations if each.type == name]


def test_labels_give_roles_and_clusters_but_neither_types_nor_attributes(read):
    [document] = read()["dev"]
    assert (document.text, document.clusters, document.entities) == (TEXT, (("e2", "e3"),), None)
    assert document.slice(document.events[0].arguments[0].span) == "A ferry (the Gull)"
    assert (document.annotated.roles, document.annotated.pairs) == (GENERAL_ROLES, None)
    assert {(each.type, each.negated, each.modal, each.tense) for each in document.events} == {
        (UNTYPED, None, None, None)
    }


def test_a_link_holds_for_every_mention_unless_it_is_contradicted(read):
    [document] = read()["dev"]
    assert links(document, "CAUSE") == [("e0", "e2"), ("e0", "e3")]
    assert links(document, "BEFORE") == [("e0", "e2"), ("e0", "e3"), ("e1", "e0")]


@pytest.mark.parametrize("change", [{"sha256": "0" * 16}, {"id": "8"}, {"sentences": [1, 9]}])
def test_another_text_is_refused(read, change):
    with pytest.raises(EventlightError, match=r'lacks the article "\d" as it was labelled'):
        read(**change)


def test_shipped_labels_keep_to_ecbplus_topics_and_give_no_span_two_roles(shipped):
    for labels in shipped:
        if labels["corpus"] == "ecbplus":
            assert labels["split"] == TOPICS.get(int(labels["id"].split("_")[0]), "train") != "test"
        spans = [(number, start, end) for number, _, start, end in labels["arguments"]]
        assert len(spans) == len(set(spans)), labels["id"]


@pytest.mark.slow
def test_shipped_labels_fit_the_real_corpora_and_keep_to_tdgs_split(shipped):
    ecbplus = news_labels.read_labelled_ecbplus(real_data("ecbplus"))
    tdg, own = news_labels.read_labelled_tdg(real_data("tdg")), read_tdg(real_data("tdg")).splits
    assert "test" not in tdg
    for split, part in tdg.items():
        assert {each.id for each in part} <= {each.id for each in own[split]}
    documents = [each for part in (*ecbplus.values(), *tdg.values()) for each in part]
    assert len(documents) == len(shipped)
    for document in documents:
        home = {each.id: document.sentence_index(each.trigger) for each in document.events}
        assert all(abs(home[each.source] - home[each.target]) <= 1 for each in document.relations)
        assert all(document.sentence_index(a.span) == home[each.id] for each in document.events for a in each.arguments)
