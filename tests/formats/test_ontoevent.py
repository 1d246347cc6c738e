import shutil

import pytest

from eventlight import EventlightError
from eventlight.datamodules import OntoEventDataModule
from eventlight.datamodules.downloads import CHECKSUMS, _matches
from eventlight.formats import read
from tests.paths import FIXTURES, real_data

FOLDER = FIXTURES / "ontoevent"


def test_instances_become_documents_with_their_relations():
    corpus = read(FOLDER, "ontoevent")
    fort = corpus.splits["train"][0]
    assert [(event.type, fort.slice(event.trigger)) for event in fort.events] == [
        ("Conflict.Attack", "stormed"),
        ("Life.Bodily-Harm", "wounded"),
        ("Life.Death", "passed away"),
    ]
    assert len(fort.sentences) == 2
    assert [(link.source, link.type, link.target) for link in fort.relations] == [("e1", "CAUSE", "e3")]
    assert [document.id for document in corpus.splits["test"]] == ["test/fort", "port"]
    assert sorted(corpus.dropped.values()) == [1, 1, 1, 3]


def test_types_without_instances_are_in_the_ontology():
    assert ("Justice.Pardon", "COSUPER", "Justice.Arrest") in OntoEventDataModule(FOLDER).ontology().triples


def test_a_broken_instance_is_named(tmp_path):
    file = shutil.copytree(FOLDER, tmp_path / "copy") / "event_dict_test_data.json"
    file.write_text(file.read_text().replace('"doc_id": "port", ', ""))
    with pytest.raises(EventlightError, match=r"test_data.json, Life.Death, instance 1: an instance needs"):
        read(tmp_path / "copy", "ontoevent")


def test_the_real_subset_has_its_known_counts_and_is_not_taken_for_the_whole():
    folder = real_data("ontoevent")
    corpus = read(folder, "ontoevent")
    assert [sum(len(each.events) for each in split) for split in corpus.splits.values()] == [4040, 523, 440]
    assert sum(len(each.relations) for each in corpus.documents) == 3289
    listed = map(str.split, (CHECKSUMS / "ontoevent.txt").read_text().splitlines())
    whole = [file for checksum, file in listed if _matches(folder / file.rpartition("/")[2], checksum)]
    assert whole == ["baselines/DMCNN/data/labels.json", "event_relation.json"]
