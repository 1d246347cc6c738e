import hashlib
import json

import pytest

from eventlight import EventlightError
from eventlight.datamodules import factuality_labels
from eventlight.datamodules.factuality_labels import read_factuality, written_factuality


def flags(documents):
    return [(each.slice(event.trigger), event.negated, event.modal) for each in documents for event in each.events]


def test_labels_are_laid_over_the_sentence_that_was_labelled_and_no_other(tmp_path, monkeypatch):
    sentence = "It will not open."
    labels = {"corpus": "wikinews", "split": "dev", "id": "a", "sentence": [11, 28], "triggers": [[12, 16, "nm"]]}
    labels["sha256"] = hashlib.sha256(sentence.encode()).hexdigest()[:8]
    (tmp_path / "labels").write_text(json.dumps(labels))
    monkeypatch.setattr(factuality_labels, "LABELS", tmp_path / "labels")
    articles = tmp_path / "articles.jsonl"
    articles.write_text(json.dumps({"id": "a", "text": f"Rain fell. {sentence}"}))
    assert flags(read_factuality("wikinews", tmp_path)["dev"]) == [("open", True, True)]
    articles.write_text(json.dumps({"id": "a", "text": f"Snow came in. {sentence}"}))
    with pytest.raises(EventlightError, match='lacks the article "a" as it was labelled'):
        read_factuality("wikinews", tmp_path)


def test_written_sentences_lose_their_marks_and_keep_their_flags():
    documents = written_factuality()
    assert not any(mark in each.text for each in documents for mark in "[]|")
    assert flags(documents)[:3] == [("hurt", True, False), ("caved in", False, False), ("said", False, False)]


def test_no_sentence_is_in_two_splits():
    records = [json.loads(line) for line in factuality_labels.LABELS.read_text().splitlines()]
    assert len({each["sha256"] for each in records}) == len(records)
