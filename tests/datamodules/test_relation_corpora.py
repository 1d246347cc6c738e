from collections import Counter

import pytest

from eventlight import EventlightError
from eventlight.datamodules import CausalTimeBankDataModule, EventStoryLineDataModule, MATRESDataModule
from eventlight.datamodules.jsonl import SampleDataModule
from eventlight.experiments import recipes
from eventlight.lightning_modules import SENDIR
from eventlight.protocols.pairs import candidate_pairs
from tests import results
from tests.paths import FIXTURES, real_data


def ids(data, split):
    return {document.id for document in data.documents(split)}


def topics(data, split):
    return {document.meta["topic"] for document in data.documents(split)}


@pytest.mark.parametrize(
    ("make", "folds"),
    [
        (lambda fold: EventStoryLineDataModule(FIXTURES / "eventstoryline", fold), 5),
        (lambda fold: EventStoryLineDataModule(FIXTURES / "eventstoryline", fold, fold_by="document"), 5),
        (lambda fold: CausalTimeBankDataModule(FIXTURES / "causal-timebank", fold), 10),
    ],
)
def test_folds_test_each_document_once_and_never_train_or_tune_on_it(make, folds):
    tested = Counter()
    for data in map(make, range(folds)):
        train, dev, test = (ids(data, split) for split in ("train", "dev", "test"))
        assert len(train | dev | test) == len(train) + len(dev) + len(test)
        tested.update(test)
    assert set(tested.values()) == {1}
    assert tested.keys() >= train | test
    with pytest.raises(EventlightError, match=f"no fold {folds}"):
        make(folds).documents("test")


def test_topic_folds_take_topics_in_numeric_order():
    folds = [EventStoryLineDataModule(FIXTURES / "eventstoryline", fold) for fold in range(5)]
    assert [topics(data, "test") for data in folds] == [{"1"}, {"3"}, {"4"}, {"12"}, {"13"}]
    assert topics(folds[0], "dev") == {"37", "41"}


def test_the_event_filter_and_direction_are_choices():
    def everything(**choices):
        data = EventStoryLineDataModule(FIXTURES / "eventstoryline", **choices)
        documents = [document for split in ("train", "dev", "test") for document in data.documents(split)]
        return [event for each in documents for event in each.events], [
            link for each in documents for link in each.relations
        ]

    (events, links), (all_events, all_links) = everything(), everything(events="all", directed=True)
    assert "ACTION_REPORTING" in {event.type for event in all_events} - {event.type for event in events}
    assert len(links) < len(all_links)
    assert not any(link.directed for link in links)
    assert all(link.directed == (link.type != "null") for link in all_links)


@pytest.mark.parametrize("recipe", [name for name in recipes() if name.startswith("sendir/")])
def test_every_recipe_trains(recipe, encoder, corpus, cli, tmp_path):
    name = recipe.removeprefix("sendir/").removesuffix("-cpu").removesuffix("-topics").removesuffix("-roberta")
    task = "temporal" if name in ("matres", "timebank-dense") else "causal"
    if name.startswith("maven-ere"):
        name, _, task = name.rpartition("-")
    root = corpus if name in ("jsonl", "sample") else FIXTURES / name
    small = [f"--model.encoder={encoder}", "--model.width=8", "--trainer.max_steps=2", "--trainer.accelerator=cpu"]
    cli("fit", f"--config={recipe}", f"--data.root={root}", *small, f"--run_dir={tmp_path}")
    protocol = results.scores(tmp_path)["protocol"]
    assert (protocol["corpus"], protocol["task"]) == (name, task)


def test_every_sample_story_has_every_layer_and_test_copies_no_training_sentence():
    data = SampleDataModule()
    stories = [story for split in ("train", "dev", "test") for story in data.documents(split)]
    for story in stories:
        assert story.date
        assert story.entities
        assert story.clusters
        assert {"CAUSE", "EQUAL"} <= {link.type for link in story.relations}
    sentences = [story.slice(span) for story in stories for span in story.sentences]
    assert len(set(sentences)) == len(sentences)
    spans = ([argument.span for argument in event.arguments] for story in stories for event in story.events)
    assert any(len(set(each)) < len(each) for each in spans)


def floor(encoder, parts):
    """The floor's F1, pooled over the test documents of several datamodules."""
    model = SENDIR(str(encoder), width=4, pair_width=4)
    model.build(parts[0].documents("train"))
    for data in parts:
        train, dev, test = (data.documents(split) for split in ("train", "dev", "test"))
        answer = model.task.floor(train, dev)
        model.metric.update([answer(model.task.strip(document)) for document in test], test)
    return model.metric.compute_floats()["relation/f1"]


def test_real_matres_has_the_known_splits_and_floor(encoder):
    data, larger = (MATRESDataModule(real_data("matres"), train_on) for train_on in ("timebank", "timebank+aquaint"))
    assert [len(ids(data, split)) for split in ("train", "dev", "test")] == [182, 73, 20]
    assert [len(ids(larger, split)) for split in ("train", "dev", "test")] == [240, 15, 20]
    assert floor(encoder, [data]) == pytest.approx(0.543, abs=5e-4)


def test_real_eventstoryline_has_the_known_floor(encoder):
    folds = [EventStoryLineDataModule(real_data("eventstoryline"), fold) for fold in range(5)]
    assert [len(topics(data, "test")) for data in folds] == [4] * 5
    assert floor(encoder, folds) == pytest.approx(0.190, abs=5e-4)


def test_real_causal_timebank_has_the_known_same_sentence_pairs():
    data = CausalTimeBankDataModule(real_data("causal-timebank"))
    documents = [document for split in ("train", "dev", "test") for document in data.documents(split)]
    assert sum(len(candidate_pairs(document, None)) for document in documents) == 9721
    assert sum(len(document.relations) for document in documents) == 298
