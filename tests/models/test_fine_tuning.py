"""Fine-tuning a joint model: what it learns, and what it leaves alone."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
import torch

import eventlight
from eventlight import Annotated, Argument, Document, Event, EventlightError
from eventlight.cli import main
from eventlight.document import OTHER, UNTYPED
from eventlight.formats import read, write
from eventlight.lightning_modules import Joint
from eventlight.models.joint import parts
from eventlight.models.joint.decoding import Reading, decode
from eventlight.models.joint.labels import JointLabels, Lesson
from eventlight.models.joint.lessons import with_lesson
from eventlight.storage.exported import StoredModel
from tests import results, tiny

START = Path(__file__).parents[1] / "stored" / "release1" / "joint" / "model"
NEWS = [Document(each.id, each.text) for each in read(tiny.SAMPLE / "test.jsonl").documents]


def sentences(kind, trigger, role):
    """The trigger's object has the role."""
    documents = []
    for subject, thing in zip(("staff", "pupils", "members", "crews"), ("peas", "coins", "keys", "paper"), strict=True):
        text, start = f"The {subject} {trigger} the {thing} again.", len(subject) + 5
        end = start + len(trigger)
        event = Event("e1", kind, (start, end), [Argument(role, (end + 1, end + 5 + len(thing)))])
        documents.append(Document(subject, text, sentences=[(0, len(text))], events=[event]))
    return documents


MEALS, HOARDS = sentences("Meal", "eat", "Food"), sentences("Hoard", "keep", "Treasure")


def command(start, documents, folder, epochs=30):
    for split in ("train", "dev", "test"):
        write(documents, folder / "corpus" / f"{split}.jsonl")
    return [
        *("fit", "--config=joint/jsonl-cpu", f"--model.encoder={start}", f"--data.root={folder / 'corpus'}"),
        *(f"--run_dir={folder / 'run'}", "--model.optimization.head_learning_rate=0.03", "--trainer.accelerator=cpu"),
        *(f"--trainer.max_epochs={epochs}", f"--trainer.check_val_every_n_epoch={epochs}"),
        *("--model.max_sentence_distance=null", "--text_rules=1"),  # as the starting model has them
    ]


@pytest.fixture(scope="module")
def meals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("meals")
    assert main(command(START, MEALS, folder)) == 0
    return folder / "run"


def found(model, documents, kind, **options):
    predicted = eventlight.load(model, **options)([Document(each.id, each.text) for each in documents])
    return [
        (event.trigger, [(each.role, each.span) for each in event.arguments if each.role in ("Food", "Treasure")])
        for document in predicted
        for event in document.events
        if event.type == kind
    ]


def expected(documents):
    return [(each.events[0].trigger, [(one.role, one.span) for one in each.events[0].arguments]) for each in documents]


def changed_weights(start, run):
    before, after = (StoredModel.read(each / "model").weights for each in (start, run))
    return {name for name in before if not torch.equal(before[name], after[name])}


def test_new_labels_are_learned_and_no_old_weight_threshold_or_answer_changes(meals):
    assert found(meals, MEALS, "Meal") == expected(MEALS)
    assert changed_weights(START.parent, meals) == set()
    before, after = (eventlight.load(each)(NEWS) for each in (START, meals))
    unmarked = [place for place, each in enumerate(after) if all(event.type != "Meal" for event in each.events)]
    assert sum(bool(before[place].events) for place in unmarked) >= 3
    results.assert_same_documents(*([side[place] for place in unmarked] for side in (after, before)))


def test_fit_scores_the_corpus_own_labels_shows_their_layers_alone_and_reports_the_drift(meals, cli):
    scores = results.scores(meals)
    assert (scores["test"]["trigger/f1"], scores["test"]["argument/f1"]) == (1, 1)
    assert scores["training"]["drift"]["agreement"]["argument"] > 0.95
    shown = cli(*command(START, MEALS, meals.parent)).out
    assert [part in shown for part in ("argument/overlap_f1", "causal/", "Drift")] == [True, False, True]


def test_a_second_fine_tuning_keeps_the_first_ones_labels(meals, tmp_path, cli):
    cli(*command(meals, HOARDS, tmp_path))
    assert found(tmp_path / "run", HOARDS, "Hoard") == expected(HOARDS)
    assert found(tmp_path / "run", MEALS, "Meal") == expected(MEALS)
    assert changed_weights(meals, tmp_path / "run") == set()


def test_the_same_labels_again_start_from_their_heads_and_replace_them(meals):
    (again := Joint(str(meals))).build(MEALS)
    (first,) = eventlight.load(meals).models
    assert again.task.labels.lessons == first.task.labels.lessons
    torch.testing.assert_close(*(dict(each.heads.lessons.named_parameters()) for each in (again, first)))


def test_a_new_type_follows_the_users_threshold_types_given_events_and_survives_parts(meals, monkeypatch):
    (score,) = [each.score for each in eventlight.load(meals)(MEALS[0].text).events if each.type == "Meal"]
    assert found(meals, MEALS[:1], "Meal", thresholds={"type": (1 + score) / 2}) == []
    given = replace(MEALS[0], events=[Event("mine", UNTYPED, MEALS[0].events[0].trigger)])
    (event,) = eventlight.load(meals, keep_events=True)(given).events
    assert (event.id, event.type, "Food" in [each.role for each in event.arguments]) == ("mine", "Meal", True)
    long = [Document("long", " ".join(each.text for each in MEALS))]
    whole = found(meals, long, "Meal")
    monkeypatch.setattr(parts, "runs", lambda sizes: [slice(at, at + 1) for at in range(len(sizes))])
    assert found(meals, long, "Meal") == whole
    assert len(whole) == 4


def test_correcting_one_type_moves_its_prototype_alone(tmp_path, cli):
    types = eventlight.load(START).models[0].task.labels.types
    corrected = [replace(each, events=[Event("e1", types[2], each.events[0].trigger)]) for each in MEALS]
    cli(*command(START, corrected, tmp_path, epochs=3), "--model.optimization.weight_decay=0")
    name = "heads.types.prototypes"
    assert changed_weights(START.parent, tmp_path / "run") == {name}
    moved = (results.weights(START.parent)[name] != results.weights(tmp_path / "run")[name]).any(dim=1)
    assert moved.nonzero().flatten().tolist() == [3]


def test_a_fine_tuning_resumes_without_its_starting_model(tmp_path, cli):
    start = shutil.copytree(START, tmp_path / "start")
    cli(*command(start, MEALS, tmp_path, epochs=2))
    shutil.rmtree(start)
    assert "Resuming" in cli(*command(start, MEALS, tmp_path, epochs=2), "--trainer.max_epochs=3").err
    assert changed_weights(START.parent, tmp_path / "run") == set()


def test_without_keep_old_everything_is_trained(tmp_path, cli):
    cli(*command(START, MEALS, tmp_path, epochs=2), "--model.keep_old=false")
    labels = eventlight.load(tmp_path / "run").models[0].task.labels
    assert ("Meal" in labels.types, labels.lessons) == (True, [])
    name = "heads.trigger.weight"
    assert not torch.equal(results.weights(START.parent)[name], results.weights(tmp_path / "run")[name])
    assert "drift" in results.scores(tmp_path / "run")["training"]


def with_type(document, kind, **changes):
    return replace(document, events=[replace(document.events[0], type=kind, **changes)])


@pytest.mark.parametrize(
    ("documents", "complete", "teaches"),
    [
        (MEALS, None, False),
        (MEALS, True, True),
        ([*MEALS[:3], with_type(MEALS[3], OTHER)], None, True),
        ([*MEALS[:3], with_type(MEALS[3], OTHER)], False, False),
        ([with_type(MEALS[0], UNTYPED, arguments=())], None, True),
        ([replace(MEALS[0], annotated=Annotated(event_types=["Meal"]))], True, False),
    ],
)
def test_an_unmarked_word_is_no_event_only_if_the_corpus_says_so(documents, complete, teaches):
    (model := Joint(str(START), complete=complete)).build(documents)
    tags = model.task.encode_with_targets(documents[0])[0]["tags"]
    assert (tags == 0).any() == teaches == ("trigger" in model.task.corrections.layers)


def test_data_that_can_teach_nothing_is_refused():
    bare = replace(with_type(MEALS[0], UNTYPED, arguments=()), annotated=Annotated(event_types=[]))
    with pytest.raises(EventlightError, match="only triggers"):
        Joint(str(START)).build([bare])


def test_a_subclass_trains_the_layer_that_it_adds_and_may_not_replace_one_that_stays_frozen():
    class Adding(Joint):
        def build_network(self, encoder):
            super().build_network(encoder)
            self.extra = torch.nn.Linear(1, 1)

    class Replacing(Joint):
        def build_network(self, encoder):
            super().build_network(encoder)
            self.heads.trigger = torch.nn.Sequential(self.heads.trigger)

    (model := Adding(str(START))).build(MEALS)
    assert [model.phases()[0].trains(name) for name in ("extra.weight", "heads.trigger.weight")] == [True, False]
    with pytest.raises(EventlightError, match="keep_old false"):
        Replacing(str(START)).build(MEALS)


OLD = JointLabels(["trigger", "type", "argument"], ["Attack"], ["Agent", "Place"])


def test_roles_belong_to_their_types_unless_a_complete_corpus_corrects_the_models_own():
    marked = [("Meal", "Food"), ("Meal", "Place"), ("Attack", "Weapon"), ("Attack", "Agent")]
    documents = [with_type(MEALS[0], kind, arguments=[Argument(role, (0, 3))]) for kind, role in marked]
    partial, complete = (with_lesson(OLD, documents, each)[0] for each in (False, True))
    assert partial.role_heads("Meal") == {"Agent": 0, "Place": 1, "Food": 1}
    assert partial.role_heads("Attack") == complete.role_heads("Attack") == {"Agent": 1, "Place": 0, "Weapon": 1}
    assert (partial.role_heads(OTHER), complete.role_heads(OTHER)) == (
        {"Agent": 0, "Place": 0},
        {"Agent": 1, "Place": 0},
    )


@pytest.mark.parametrize(
    ("kind", "role", "complete", "earlier", "trains"),
    [
        ("Attack", "Agent", True, [], True),
        ("Attack", "Agent", True, [Lesson(["Attack"], {UNTYPED: ["Place"]})], True),
        ("Attack", "Agent", True, [Lesson(["Meal"], {})], False),
        ("Attack", "Agent", False, [], False),
        ("Attack", "Food", True, [], False),
        ("Meal", "Agent", True, [], False),
    ],
)
def test_only_a_corpus_that_repeats_what_the_model_knows_trains_the_encoder(kind, role, complete, earlier, trains):
    documents = [with_type(MEALS[0], kind, arguments=[Argument(role, (0, 3))])]
    assert with_lesson(replace(OLD, lessons=earlier), documents, complete)[1].encoder == trains


def test_a_new_types_trigger_replaces_the_one_that_it_overlaps_only_above_its_own_threshold():
    labels, food = replace(OLD, lessons=[Lesson(["Meal"], {"Meal": ["Food"]})]), Argument("Food", (0, 3), score=0.4)
    events = [Event("", UNTYPED, (10, 13), score=0.9), Event("", "Meal", (10, 17), score=0.6)]
    reading = Reading(Document("d", MEALS[0].text), events, [("Attack", 0.9)] * 2, [{1: [food]}] * 2)
    thresholds = {"trigger": 0.7, "type": 0.5, "argument": 0.5, "argument, lesson 1": 0.3}
    (low,), (high,) = (decode(reading, thresholds | {"type, lesson 1": at}, labels, False).events for at in (0.5, 0.7))
    assert (low.type, low.trigger, low.arguments) == ("Meal", (10, 17), (food,))
    assert (high.type, high.trigger, high.arguments) == ("Attack", (10, 13), ())
