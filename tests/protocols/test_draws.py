from collections import Counter
from dataclasses import replace

import pytest

from eventlight import Annotated, EventlightError
from eventlight.datamodules import SampleDataModule
from eventlight.lightning_modules import OntoED
from eventlight.protocols.draws import Draw, event_types
from eventlight.protocols.excerpts import excerpt, linked_sentences
from tests import tiny

WHOLE = SampleDataModule()


def sentences(documents):
    return [each.slice(span) for each in documents for span in each.sentences]


def test_an_excerpt_keeps_every_annotation_of_its_sentences_on_its_text():
    def mentions(document, numbers):
        spans = [span for each in document.events for span in (each.trigger, *(a.span for a in each.arguments))]
        spans += [entity.span for entity in document.entities]
        return [document.slice(span) for span in spans if document.sentence_index(span) in numbers]

    story = tiny.stories("train")[0]
    story = replace(story, annotated=Annotated(spans=[(0, story.sentences[2][0] + 11)]))
    part = excerpt(story, [2, 0])
    assert part.text.split("\n") == [sentences([story])[0], sentences([story])[2]]
    assert mentions(part, {0, 1}) == mentions(story, {0, 2})
    assert list(map(part.slice, part.annotated.spans)) == [sentences([story])[0], "The company"]


def test_a_share_is_a_seeded_draw_of_sentences_that_keeps_relations_and_shrinks_dev():
    first, again, second = (SampleDataModule(draw=Draw(share=0.1), fold=fold) for fold in (0, 0, 1))
    assert first.splits == again.splits != second.splits
    for split in ("train", "dev"):
        assert len(sentences(first.documents(split))) == round(len(sentences(WHOLE.documents(split))) / 10)
    assert set(sentences(first.documents("train"))) < set(sentences(WHOLE.documents("train")))
    assert any(len(group) > 1 for each in first.documents("train") for group in linked_sentences(each))
    assert first.documents("test") == WHOLE.documents("test")


def training_labels(data, encoder):
    """The label that training gives each word, by its sentence and its text."""
    model = OntoED(str(encoder), instance_relations=False)
    model.build_for(data)
    for document in data.documents("train"):
        for row in model.task.rows([document], targets=True):
            for start, end, label in zip(row["word_starts"], row["word_ends"], row["labels"], strict=True):
                if label >= 0:
                    sentence = document.sentences[document.sentence_index((start, end))]
                    yield document.slice(sentence), document.text[start:end], ("none", *model.task.types)[label]


def triggers(types):
    return {
        (story.slice(story.sentences[story.sentence_index(event.trigger)]), word)
        for story in WHOLE.documents("train")
        for event in story.events
        if event.type in types
        for word in story.slice(event.trigger).split()
    }


def test_k_shots_are_exactly_k_and_other_instances_are_not_taught_as_no_event(encoder):
    data = SampleDataModule(draw=Draw(shots=2))
    assert event_types(data.documents("train")) == Counter(dict.fromkeys(WHOLE.known_types(), 2))
    as_none = {(sentence, word) for sentence, word, label in training_labels(data, encoder) if label == "none"}
    assert as_none
    assert not as_none & triggers(WHOLE.known_types())


@pytest.mark.parametrize("fold", [0, 1])
def test_no_instance_of_an_unseen_type_reaches_training_not_even_as_no_event(fold, encoder):
    data = SampleDataModule(draw=Draw(unseen=0.15), fold=fold)
    tested, in_dev = (set(event_types(data.documents(split))) for split in ("test", "dev"))
    assert (len(tested), len(in_dev), tested & in_dev) == (2, 2, set())
    hidden = {sentence for sentence, _ in triggers(tested | in_dev)}
    trained = {sentence for sentence, _, _ in training_labels(data, encoder)}
    assert trained == set(sentences(WHOLE.documents("train"))) - hidden
    model = OntoED(str(encoder))
    model.build_for(data)
    assert model.task.ontology.lifted
    assert not {name for head, _, tail in model.task.ontology.lifted for name in (head, tail)} & (tested | in_dev)
    protocol = data.protocol(model.task)
    assert protocol["unseen types"] == sorted(tested)
    assert protocol["given links of unseen types"]["SUBSUPER"] == 2


@pytest.mark.parametrize(
    ("draw", "fold", "message"),
    [({"share": 10}, 0, "0.01 is 1%"), ({"share": 0.1, "shots": 1}, 0, "not both"), ({}, 1, "each fold is one sample")],
)
def test_a_wrong_draw_is_refused(draw, fold, message):
    with pytest.raises(EventlightError, match=message):
        SampleDataModule(draw=Draw(**draw), fold=fold)
