import pytest
import pytorch_lightning as pl
import torch

import eventlight
from eventlight import Document, Event, EventlightError, Relation
from eventlight.datamodules import JSONLDataModule
from eventlight.formats import write
from eventlight.nn.losses import focal_loss
from tests import tiny
from tests.models.test_sendir import batch_of, built


def story(text, causal=True):
    """Each word is an event, and the first may cause the second."""
    words = text.replace(".", "").split()
    events = [Event(word, "E", (text.index(word), text.index(word) + len(word))) for word in words]
    return Document(text, text, events=events, relations=[Relation(*words[:2], "CAUSE")] if causal else [])


TRAINING = [story("Rain floods."), story("Rains flooded."), story("Rain. Flood.", False), story("Flood rain.", False)]


def remembering(encoder, documents=TRAINING, **settings):
    model = built(encoder, documents, **settings)
    model.memory.remember(model.task.training_passages(documents))
    return model


def recalled(model, document, targets=False):
    """The first pair's counts of no relation and CAUSE."""
    return model.memory.recall(batch_of(model, [document], targets).passages[0])[0, :, :2].tolist()


def test_a_pair_recalls_its_stems_in_order_in_any_order_as_near_and_each_alone(encoder):
    model = remembering(encoder, memory=0.5)
    assert recalled(model, story("Raining flooding.")) == [[1, 2], [2, 2], [1, 2], [2, 2], [2, 2]]
    assert recalled(model, story("Floods. Rain.")) == [[1, 0], [2, 2], [1, 0], [2, 2], [2, 2]]
    assert recalled(model, story("Rain strike.")) == [[0, 0], [0, 0], [0, 0], [2, 2], [0, 0]]


def test_a_training_document_does_not_recall_its_own_labels(encoder):
    model = remembering(encoder, memory=0.5)
    assert recalled(model, TRAINING[0], targets=True) == [[1, 1], [2, 1], [1, 1], [2, 1], [2, 1]]


def test_nor_those_of_its_other_windows(encoder):
    events = [Event(str(n), "E", (6 * n, 6 * n + 4)) for n in range(12)]
    links = [Relation(str(n), str(n + 1), "CAUSE") for n in range(11)]
    long = Document("long", "Rain. " * 12, events=events, relations=links)
    model = remembering(encoder, [long], memory=0.5, max_events=4)
    assert (recalled(model, long)[0][1], recalled(model, long, targets=True)) == (11, [[0, 0]] * 5)


def test_each_fit_counts_its_own_data_and_a_test_keeps_the_counts(encoder, tmp_path):
    model, new = remembering(encoder, memory=0.5), story("Storm strike.")
    for split in tiny.SIZES:
        write([new], tmp_path / f"{split}.jsonl")
    trainer = pl.Trainer(max_steps=1, accelerator="cpu", logger=False, enable_checkpointing=False)
    trainer.test(model, datamodule=JSONLDataModule(tmp_path), verbose=False)
    assert (recalled(model, TRAINING[0])[0], recalled(model, new)[0]) == ([1, 2], [0, 0])
    trainer.fit(model, datamodule=JSONLDataModule(tmp_path))
    assert (recalled(model, TRAINING[0])[0], recalled(model, new)[0]) == ([0, 0], [0, 1])


def test_each_classifier_has_its_own_loss_and_its_share_of_the_vote(encoder):
    model = remembering(encoder, memory=0.25)
    batch = batch_of(model, TRAINING[:1], targets=True)
    (passage,) = batch.passages
    network, memory = model(batch)[0], model.memory(passage)
    losses = [focal_loss(logits, passage.accepted) for logits in (network, memory)]
    torch.testing.assert_close(model.loss_sums(batch)["relation"], sum(losses))
    torch.testing.assert_close(model.read(TRAINING[:1], batch)[0][1], 0.75 * network + 0.25 * memory)


def test_an_exported_model_keeps_its_memory(encoder, tmp_path):
    model, new = remembering(encoder, memory=1.0, threshold=0.001), story("Raining flooding.")
    model.export(tmp_path)
    (loaded,) = eventlight.load(tmp_path).models
    assert recalled(loaded, new) == recalled(model, new)
    assert loaded.predict([new])[0].relations == model.predict([new])[0].relations != ()


def test_memory_is_a_share(encoder):
    with pytest.raises(EventlightError, match="memory is a share"):
        built(encoder, memory=67)
