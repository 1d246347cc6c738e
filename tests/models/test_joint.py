"""The joint model's own parts. `test_every_model.py` holds it to all that the other models do."""

from dataclasses import replace
from itertools import permutations

import networkx as nx
import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

import eventlight
from eventlight import Annotated, Argument, Document, Event, EventlightError, Relation
from eventlight.datamodules import MixedDataModule
from eventlight.document import UNTYPED
from eventlight.formats import write
from eventlight.graph import without_contradictions
from eventlight.lightning_modules import PLMEE, Joint
from eventlight.models.base import Options
from eventlight.models.joint.argument_head import TriggerWords
from eventlight.models.joint.decoding import argument_spans, trigger_spans
from eventlight.scoring import EventMetric, JointMetric
from eventlight.tasks.context import Context
from eventlight.tasks.words import encode_sentences
from tests import results, tiny

TEXT = "A storm hit Leeds. The gale closed schools."
STORM, HIT, LEEDS, GALE, CLOSED, SCHOOLS = (2, 7), (8, 11), (12, 17), (23, 27), (28, 34), (35, 42)
STORY = Document(
    "story",
    TEXT,
    sentences=[(0, 18), (19, 43)],
    events=[
        Event("e1", "Storm", STORM, [Argument("Place", LEEDS)], negated=False, tense="past"),
        Event("e2", "Storm", GALE, negated=False),
        Event("e3", "Closure", CLOSED, [Argument("Patient", SCHOOLS)], negated=True, modal=True),
    ],
    relations=[Relation("e2", "e3", "CAUSE"), Relation("e3", "e1", "AFTER")],
    clusters=[["e1", "e2"]],
)


@pytest.fixture(scope="module")
def model(encoder):
    model = Joint(str(encoder), dropout=0.0)
    model.build([STORY])
    return model


def losses(model, *documents):
    sums = model.loss_sums(model.task.collate(list(model.task.rows(documents, targets=True))))
    return {name: value.item() for name, value in sums.items() if value.item()}


def bare(document, **limits):
    events = [Event(each.id, UNTYPED, each.trigger) for each in document.events]
    return replace(document, events=events, relations=None, clusters=None, annotated=Annotated(**limits))


def test_a_document_teaches_only_what_it_annotates(model):
    assert losses(model, STORY).keys() == set(model.task.loss_terms) - {"name"}
    assert losses(model, bare(STORY)).keys() == {"trigger", "argument"}
    assert losses(model, bare(STORY, roles=())).keys() == {"trigger"}
    assert losses(model, bare(STORY, roles=(), event_types=())) == {}
    by_role = [losses(model, bare(STORY, roles=[role]))["argument"] for role in ("Place", "Patient")]
    assert sum(by_role) == pytest.approx(losses(model, bare(STORY))["argument"])


def test_an_unmarked_word_may_have_a_type_that_its_corpus_did_not_look_for(model):
    storms = replace(bare(STORY, roles=(), event_types=["Storm"]), events=STORY.events[:2])
    targets = model.task.collate(model.task.encode_with_targets(storms)).targets
    # The columns are "none of them", Closure and Storm. "storm" is the second word, and "closed" the eighth.
    assert targets.accepted_types[[1, 7]].tolist() == [[False, False, True], [True, True, False]]
    assert targets.tags[[1, 7]].tolist() == [1, -100]


def test_a_flag_on_one_event_teaches_that_the_others_lack_it(model):
    attributes = model.task.collate(model.task.encode_with_targets(STORY)).targets.attributes
    assert attributes.T.tolist() == [[0, 0, 1], [0, 0, 1], [0, -100, -100]]


def test_only_linked_pairs_teach_order_and_all_pairs_teach_causes(model):
    pairs = model.task.collate(model.task.encode_with_targets(STORY)).targets.pairs
    found = {
        name: dict(zip(map(tuple, each.pairs.events.tolist()), each.accepted.long().argmax(1).tolist(), strict=True))
        for name, each in pairs.items()
    }
    assert found == {
        "coreference": {(0, 1): 1, (0, 2): 0, (1, 2): 0},
        "causal": {(0, 1): 0, (0, 2): 0, (1, 2): 1},
        "temporal": {(0, 2): 1},
    }


def test_a_batchs_loss_is_the_sum_of_its_documents(model):
    other = replace(STORY, id="other", text=f"{TEXT} It rained.", sentences=[*STORY.sentences, (44, 54)])
    apart = [losses(model, each) for each in (other, bare(STORY, roles=()), STORY)]
    expected = {name: sum(each.get(name, 0) for each in apart) for name in apart[0]}
    assert losses(model, other, bare(STORY, roles=()), STORY) == pytest.approx(expected, rel=1e-4)


def test_the_encoder_reads_each_subword_once_however_many_events_there_are(model):
    read = []
    with model.encoder.register_forward_hook(lambda _, inputs, __: read.append(len(inputs[0].ids))):
        (found,) = model.network.predict([Document("new", TEXT)], Options({"trigger": 1e-6}))
    assert len(found.events) > 2
    assert read == [len(model.task.encode(STORY)[0]["ids"])]


def test_given_events_keep_their_types_attributes_and_the_roles_that_the_model_lacks(model):
    options = Options({"argument": 0.999}, given_events=True)
    own = Event(
        "mine",
        "Gust",
        GALE,
        [Argument("Speed", HIT), Argument("Place", HIT)],
        negated=True,
        modal=False,
        tense="future",
    )
    (found,) = model.network.predict([Document("new", TEXT, events=[own])], options)
    assert found.events == (replace(own, arguments=own.arguments[:1]),)


@pytest.mark.parametrize(
    ("context", "sizes", "windows"),
    [
        (Context(3, 1), [1] * 6, [(0, 3), (2, 5), (4, 6)]),
        (Context(2, 0), [1] * 3, [(0, 2), (2, 3)]),
        (Context(3, 2), [4, 4, 30, 4], [(0, 2), (2, 3), (3, 4)]),
    ],
)
def test_windows_cover_every_sentence_and_fit_the_encoder(context, sizes, windows):
    assert [(each.start, each.stop) for each in context.windows(sizes, room=10)] == windows


@pytest.mark.parametrize("context", [Context(2, 1), Context(3, 2), Context(4, 0)])
def test_a_word_stands_on_its_own_subwords_in_any_context(model, context):
    story = tiny.stories("test")[0]
    rows = [each.row for each in encode_sentences(model.task.subwords, story)]
    rows[2:2] = [each.row for each in encode_sentences(model.task.subwords, STORY)] * 2
    alone, together = (each.join(model.task.subwords, rows) for each in (Context(), context))
    assert together["ids"][together["piece_positions"]].tolist() == alone["ids"][alone["piece_positions"]].tolist()
    assert together["lengths"].sum() == len(together["ids"])
    assert together["lengths"].tolist() != alone["lengths"].tolist()
    assert together["lengths"].max() <= model.task.subwords.max_length


def test_a_sentence_is_read_from_the_window_in_whose_middle_it_stands(model):
    rows = [each.row for each in encode_sentences(model.task.subwords, STORY)][:1] * 4
    row = Context(3, 2).join(model.task.subwords, rows)
    assert (row["piece_positions"].reshape(4, -1)[:, 0] // row["lengths"][0]).tolist() == [0, 0, 1, 1]


def test_each_trigger_reads_its_own_sentence_in_both_directions():
    items = TriggerWords.of(triggers=np.array([[1, 2], [4, 4]]), sentences=np.array([[0, 3], [4, 5]]))
    assert items.words.tolist() == [0, 1, 2, 3, 4, 5]
    assert (items.offsets - items.offsets[1]).tolist() == [-1, 0, 0, 1, 0, 1]
    assert items.backwards.tolist() == [3, 2, 1, 0, 5, 4]


def test_neighbouring_triggers_stay_apart_and_none_crosses_a_sentence():
    none, begins, continues = np.eye(3) * 0.7 + 0.1
    tags = np.array([begins, continues, begins, none, begins, continues])
    spans, scores = trigger_spans(tags, np.array([5, 1]), least=0.5)
    assert spans.tolist() == [[0, 1], [2, 2], [4, 4], [5, 5]]
    assert scores == pytest.approx([0.9] * 4)


def test_an_argument_bridges_a_doubtful_word_and_a_role_can_have_two():
    starts, ends, inside = [2, -5, -5, -5, 1], [-5, -5, 2, -5, 1], [3, -2, 2, -6, 1]
    found = list(argument_spans(np.array([starts, ends, inside], dtype=float).T, least=0.3))
    assert found == [(0, 2, pytest.approx(0.9526, abs=1e-4)), (4, 4, pytest.approx(0.7311, abs=1e-4))]


LINKS = st.tuples(st.sampled_from(list(permutations("abcdef", 2))), st.sampled_from(["BEFORE", "AFTER", "CAUSE"]))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(LINKS, max_size=25))
def test_the_likeliest_links_that_fit_one_order_are_kept(drawn):
    document = Document("d", "x", events=[Event(name, "E", (0, 1)) for name in "abcdef"], clusters=[["a", "f"]])
    links = [Relation(*pair, kind, score=1 / rank) for rank, (pair, kind) in enumerate(drawn, start=1)]
    edges, expected = [], []
    for link in links:
        edge = [name.replace("f", "a") for name in (link.source, link.target)][:: -1 if link.type == "AFTER" else 1]
        if nx.is_directed_acyclic_graph(nx.DiGraph([*edges, tuple(edge)])):
            edges.append(tuple(edge))
            expected.append(link)
    assert without_contradictions(document, links[::-1]) == expected[::-1]


def counted(predicted, gold):
    metric = JointMetric()
    table = metric.by_label(metric.count(predicted, gold))
    return {name: (round(row["precision"], 2), round(row["recall"], 2)) for name, row in table.items()}


GUESS = replace(
    STORY,
    events=[
        Event("a", "Storm", (0, 7), [Argument("Place", (12, 18)), Argument("Time", HIT)], tense="future"),
        Event("b", "other", HIT, [Argument("Patient", LEEDS)]),
        Event("c", "Storm", CLOSED, negated=True),
    ],
    relations=[Relation("a", "c", "BEFORE"), Relation("a", "b", "BEFORE"), Relation("b", "c", "CAUSE")],
    clusters=[["a", "b"]],
)


def test_the_scorer_accepts_overlap_and_counts_all_that_hangs_on_a_missed_or_spurious_trigger():
    assert counted(GUESS, STORY) == {
        "trigger": (0.67, 0.67),
        "type": (0.5, 0.33),
        "argument": (0.33, 0.5),
        "negated": (1, 1),
        "modal": (0, 0),
        "tense": (0, 0),
        "coreference": (0, 0),
        "causal": (0, 0),
        "temporal": (1, 1),
    }


def test_the_scorers_pass_over_what_a_corpus_did_not_look_for():
    gold = replace(STORY, annotated=Annotated(event_types=["Storm", "Closure"], roles=["Place"]))
    scores = counted(GUESS, gold)
    assert ("trigger" in scores, scores["argument"]) == (False, (1, 1))
    flood = Event("e4", "Flood", HIT, [Argument("Place", LEEDS)])
    timed = replace(STORY.events[1], arguments=[Argument("Time", HIT)])
    predicted = replace(STORY, events=[STORY.events[0], timed, STORY.events[2], flood])
    assert EventMetric().mistakes(predicted, gold) == []
    assert len(EventMetric().mistakes(predicted, STORY)) == 3


def test_plmee_too_learns_only_what_is_annotated(encoder):
    plmee = PLMEE(str(encoder), dropout=0.0, role_weights="equal")
    plmee.build([STORY])
    by_role = [losses(plmee, replace(STORY, annotated=Annotated(roles=[role]))) for role in ("Place", "Patient")]
    assert sum(each["argument"] for each in by_role) == pytest.approx(losses(plmee, STORY)["argument"])
    rows = plmee.task.encode_with_targets(replace(STORY, annotated=Annotated(event_types=["Storm"])))
    assert rows[0]["labels"].tolist() == [-100, 2, -100, -100, -100]


@pytest.fixture(scope="module")
def corpora(tmp_path_factory):
    """One corpus with every layer, and one with triggers alone."""
    root = tmp_path_factory.mktemp("corpora")
    for split in tiny.SIZES:
        write(tiny.stories(split)[:4], root / "full" / f"{split}.jsonl")
        write([bare(each, roles=()) for each in tiny.stories(split)[-2:]], root / "triggers" / f"{split}.jsonl")
    return root


def test_weights_repeat_or_thin_a_corpus_in_training_alone(corpora):
    data = MixedDataModule(corpora, {"full": 0.5, "triggers": 3, "absent": 0})
    names = {split: [each.meta["corpus"] for each in data.documents(split)] for split in ("train", "dev")}
    assert names == {"train": ["full"] * 2 + ["triggers"] * 6, "dev": ["full"] * 4 + ["triggers"] * 2}
    with pytest.raises(EventlightError, match='"mine" has no download, and there is no folder'):
        MixedDataModule(corpora, {"mine": 1}).documents("train")


@pytest.fixture(scope="module")
def mixed_run(corpora, encoder, tmp_path_factory):
    from eventlight.cli import main

    folder = tmp_path_factory.mktemp("mixed")
    data = ["--data=MixedDataModule", f"--data.root={corpora}", "--data.weights={full: 2, triggers: 1}"]
    flags = tiny.flags("joint", encoder, corpora)
    assert main(["fit", *flags, *data, "--trainer.max_epochs=12", f"--run_dir={folder}"]) == 0
    return folder


def test_each_corpus_has_its_own_dev_scores_and_each_layer_its_threshold(mixed_run):
    scores = results.scores(mixed_run)
    rows = scores["by_label"]["dev"].keys()
    assert {"full trigger", "full causal"} <= rows
    assert [name for name in rows if name.startswith("triggers")] == ["triggers trigger"]
    assert len(set(scores["model"]["thresholds"].values())) > 1
    assert eventlight.load(mixed_run).models[0].thresholds == scores["model"]["thresholds"]


def test_fine_tuning_keeps_the_layers_that_the_new_data_lacks(mixed_run):
    old, new = eventlight.load(mixed_run).models[0], Joint(str(mixed_run))
    new.build([replace(STORY, relations=None, clusters=None)])
    assert set(new.task.types) == {*old.task.types, "Storm", "Closure"}
    assert new.thresholds.items() > old.thresholds.items()
    torch.testing.assert_close(new.heads.pairs.state_dict(), old.heads.pairs.state_dict())


def test_marking_only_some_types_teaches_no_triggers_and_needs_a_trained_model(mixed_run, encoder):
    some = replace(STORY, annotated=Annotated(event_types=["Storm", "Closure"]))
    (tuned := Joint(str(mixed_run))).build([some])
    assert {"trigger", "type"} & losses(tuned, some).keys() == {"type"}
    with pytest.raises(EventlightError, match="none shows what is not an event"):
        Joint(str(encoder)).build([some])
    with pytest.raises(EventlightError, match='not the relation type "SUBEVENT"'):
        Joint(str(encoder)).build([replace(STORY, relations=[Relation("e1", "e3", "SUBEVENT")])])


def test_a_type_is_added_by_example_and_changes_nothing_else(mixed_run, tmp_path):
    eventlight.add_type(mixed_run, tmp_path / "new", "Gust", examples=["The [gale] closed schools."])
    story = replace(bare(STORY), annotated=Annotated())
    before, after = (eventlight.load(each, keep_events=True)(story) for each in (mixed_run, tmp_path / "new"))
    assert before.events[1].type != "Gust"
    assert after == replace(before, events=[before.events[0], replace(before.events[1], type="Gust"), before.events[2]])
    with pytest.raises(EventlightError, match="has no ontology"):
        eventlight.add_type(mixed_run, tmp_path / "other", "Gust", supertype="Weather")
