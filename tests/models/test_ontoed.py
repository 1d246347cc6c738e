import json
import math
import warnings
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import torch
from torch.nn.functional import cross_entropy, logsigmoid
from torch.utils._python_dispatch import TorchDispatchMode

import eventlight
from eventlight import Annotated, Document, Event, EventlightError, Relation
from eventlight.datamodules import SampleDataModule
from eventlight.encoding.sentences import with_sentences
from eventlight.experiments import find_variants
from eventlight.formats import iter_jsonl, write
from eventlight.lightning_modules import OntoED
from eventlight.models.base import Options
from eventlight.models.ontoed.ontology_embedding import OntologyEmbedding
from eventlight.nn.prototypes import distances
from eventlight.protocols.draws import Draw
from eventlight.protocols.ontology import RELATIONS, Ontology, Triple
from eventlight.runs.study import read_variants
from eventlight.scoring import TriggerMetric
from tests import results, tiny
from tests.paths import FIXTURES
from tests.processes import Job

#                      0         1         2         3         4         5
#                      012345678901234567890123456789012345678901234567890123456789
STORY = Document("d", "A storm hit. It was calm. Police shut down roads and left.", events=[
    Event("a", "W.Storm", (2, 7)), Event("b", "P.Close", (33, 42)), Event("c", "P.Leave", (53, 57)),
], relations=[Relation("b", "a", "CAUSEDBY"), Relation("a", "b", "BEFORE")])  # fmt: skip


PAPER = {"scale": None, "name_weight": 0, "alpha": 1.5, "gamma": 0.5, "own_weight": 0.5, "threshold": 0.5}


def built(encoder, **settings):
    model = OntoED(str(encoder), **PAPER | {"width": 8} | settings)
    model.build([with_sentences(STORY)])
    return model.eval()


def test_prediction_follows_a_change_of_the_prototypes(encoder):
    model = built(encoder)
    batch = model.task.collate(list(model.task.rows([with_sentences(STORY)], targets=False)))
    first = model.read([STORY], batch)
    model.load_state_dict(model.state_dict() | {"own_prototypes": model.own_prototypes * 2})
    second = model.read([STORY], batch)
    model.own_prototypes.data /= 2
    assert not torch.equal(first, second)
    assert torch.equal(first, model.eval().read([STORY], batch))


def test_type_names_are_encoded_once_for_many_predictions_and_again_after_a_weight_changes(encoder):
    model, passes = built(encoder, name_weight=0.5), []
    model.encoder.register_forward_hook(lambda *_: passes.append(1))
    assert model.predict([STORY]) == model.predict([STORY])
    assert len(passes) == 1 + 2
    with torch.no_grad():
        model.projection.weight.mul_(2)
    model.predict([STORY])
    assert len(passes) == 3 + 2


def rows_of(model):
    return list(model.task.rows([with_sentences(STORY)], targets=True))


def test_distances_are_euclidean_and_build_nothing_larger_than_their_result():
    sizes = []

    class Sizes(TorchDispatchMode):
        def __torch_dispatch__(self, function, types, args=(), kwargs=None):
            result = function(*args, **kwargs or {})
            sizes.append(result.numel())
            return result

    vectors, prototypes = torch.randn(50, 8, requires_grad=True), torch.randn(20, 8)
    with Sizes():
        found = distances(vectors, prototypes)
        found.sum().backward()
    torch.testing.assert_close(found, (vectors[:, None] - prototypes).norm(dim=2), atol=1e-3, rtol=0)
    assert max(sizes) == 50 * 20
    assert torch.autograd.grad(distances(vectors, vectors).sum(), vectors)[0].isfinite().all()


def embedding(ontology, known, width=3, **settings):
    torch.manual_seed(0)
    layer = OntologyEmbedding(ontology.links(), np.array([name in known for name in ontology.nodes]), width, **settings)
    layer.matrices.data = torch.randn_like(layer.matrices)
    return layer, dict(zip(RELATIONS, layer.matrices, strict=True)), torch.randn(len(ontology.nodes), width)


def test_propagation_fills_types_without_instances_from_their_neighbours_and_uses_inferred_triples():
    ontology = Ontology.of("abcd", given=[Triple("a", "CAUSE", "b"), Triple("b", "EQUAL", "c")])
    layer, m, p = embedding(ontology, "a")
    b = p[0] @ m["CAUSE"]
    torch.testing.assert_close(layer(p), torch.stack([p[0], b, b @ m["EQUAL"], p[3]]))
    assert layer.reached.tolist() == [True, True, True, False]
    layer, m, p = embedding(replace(ontology, infers=True), "abcd")
    expected = [(p[1] @ m["AFTER"] + p[1] @ m["CAUSEDBY"]) / 2, (p[0] @ m["CAUSE"] + p[0] @ m["BEFORE"]) / 2]
    torch.testing.assert_close(layer(p)[:2], torch.stack(expected))


def test_an_inferred_triple_counts_as_much_as_its_axiom_is_true():
    ontology = replace(Ontology.of("abc", given=[Triple("a", "BEFORE", "b"), Triple("b", "BEFORE", "c")]), infers=True)
    layer = OntologyEmbedding(ontology.links(), np.ones(3, dtype=bool), 1, ontology.axioms(), squared=False)
    before, after = RELATIONS.index("BEFORE"), RELATIONS.index("AFTER")
    # Only BEFORE is not the identity. It misses its inverse axiom by 2 - 1, and its transitive one by 4 - 2.
    layer.matrices.data.fill_(1)[before] = 2
    weights = layer.link_weights()
    torch.testing.assert_close(weights[before], torch.tensor([[0, 1, 1 / 3], [0, 0, 1], [0, 0, 0]]))
    torch.testing.assert_close(weights[after], torch.tensor([[0, 0, 0], [1 / 2, 0, 0], [1, 1 / 2, 0]]))
    assert not weights.requires_grad
    a, b, _ = p = torch.tensor([[1.0], [10.0], [100.0]])
    torch.testing.assert_close(layer(p)[2], (2 * b + 2 * a / 3) / (1 + 1 / 3))


def test_truth_values_change_the_triple_loss_and_are_reported(encoder):
    plain, weighted = (built(encoder, truth_values=setting) for setting in (False, True))
    torch.nn.init.normal_(plain.embedding.matrices)
    weighted.load_state_dict(plain.state_dict())
    prototypes = plain.prototypes()[1:]
    assert weighted.embedding.triple_loss(prototypes, 8) != plain.embedding.triple_loss(prototypes, 8)
    assert min(weighted.facts()["truth values"]["inverse"]) < 1


@pytest.mark.parametrize("scale", [None, 5])
def test_the_triple_loss_weighs_each_true_triple_against_its_false_ones(scale):
    layer, m, p = embedding(Ontology.of("abcd", given=[Triple("a", "CAUSE", "b")]), "abcd")
    b, c, d = (p[0] @ m["CAUSE"] @ tail * (scale / p[0].norm() / tail.norm() if scale else 1) for tail in p[1:])
    torch.testing.assert_close(
        layer.triple_loss(p, scale), -(logsigmoid(b) + (logsigmoid(-c) + logsigmoid(-d)) / 2) / 2
    )


def test_the_constraint_loss_on_a_worked_example_is_finite_and_pulls_the_matrices_together():
    layer, *_ = embedding(Ontology.of("a"), "a", width=1, squared=False)
    layer.matrices.data.fill_(1)
    assert layer.constraint_loss((0.5, 0.5, 1)) == 0
    layer.matrices.data[RELATIONS.index("BEFORE")] = 3
    # Inverse: the gaps are 0, 2 and 0. Transitive: five of 0 and one of 6. Sub is alone in its group.
    loss = layer.constraint_loss((0.5, 0.5, 1))
    assert loss.item() == pytest.approx(-0.5 * math.log(1 / 3) - math.log(1 / 7))
    slopes = dict(zip(RELATIONS, torch.autograd.grad(loss, layer.matrices)[0].flatten().tolist(), strict=True))
    assert (slopes["BEFORE"], slopes["CAUSE"]) == pytest.approx((0.5 + 0.5 + 5, -0.5))


@pytest.mark.parametrize("width", [1, 4])
def test_the_squared_penalty_fades_near_the_identity_and_is_the_same_at_any_width(width):
    layer, *_ = embedding(Ontology.of("a"), "a", width)

    def slope(factor):
        layer.matrices.data[:] = torch.eye(width)
        layer.matrices.data[RELATIONS.index("EQUAL")] *= factor
        return torch.autograd.grad(layer.constraint_loss((0.5, 0.5, 1)), layer.matrices)[0].sum().item()

    # EQUAL is only transitive. At m times the identity, F' = (m^2 - m)^2, and its slope is 2 (m^2 - m) (2 m - 1).
    assert [slope(1), slope(1.001), slope(2)] == pytest.approx([0, 0.002, 12], rel=0.01)


@pytest.mark.parametrize(("flags", "apart"), [([], True), (["--model.penalty=distance"], False)])
def test_before_after_and_cause_end_as_different_maps(encoder, flags, apart, cli, tmp_path):
    story = replace(STORY, relations=[Relation("a", "b", "CAUSE"), Relation("b", "c", "BEFORE")])
    steps = ["--trainer.max_epochs=40", "--trainer.check_val_every_n_epoch=40", "--test=false"]
    weights = results.checkpoint(fit(cli, encoder, tmp_path, [story], *steps, *flags))["state_dict"]
    (matrices,) = (dict(zip(RELATIONS, value, strict=True)) for key, value in weights.items() if "matrices" in key)
    pairs = combinations((matrices[name] for name in ("BEFORE", "AFTER", "CAUSE")), 2)
    gaps = [((first - second).norm() / first.norm()).item() for first, second in pairs]
    assert [gap > 0.05 for gap in gaps] == [apart] * 3


def test_linked_sentences_are_one_row_with_every_pair_of_their_instances(encoder):
    model = built(encoder)
    batch = model.task.collate(rows_of(model)[::-1])
    assert batch.labels.tolist() == [0, 0, 0, 0, 0, 3, 0, 0, 0, 1, 1, 0, 0, 2, 0]
    assert (batch.instances.words.tolist(), batch.instances.owners.tolist()) == ([5, 9, 10, 13], [0, 1, 1, 2])
    assert set(batch.words.windows.ids[batch.instances.openings].tolist()) == set(model.task.subwords.prefix)
    assert batch.pairs.tolist() == [[0, 1], [0, 2], [1, 2]]
    assert batch.accepted.nonzero().tolist() == [[0, 1], [0, 4], [1, 0], [2, 0]]  # BEFORE and CAUSE; none; none


def test_a_relation_that_nobody_judged_is_not_taught_as_absent(encoder):
    model = built(encoder)
    links, causal = (
        [Relation("a", "b", "CAUSE"), Relation("b", "c", "CAUSE", directed=False)],
        Annotated(relation_types=["CAUSE"]),
    )
    batch = model.task.collate(
        model.task.encode_with_targets(with_sentences(replace(STORY, relations=links, annotated=causal)))
    )
    assert (batch.pairs.tolist(), batch.accepted[1].tolist()) == ([[0, 1], [0, 2]], [True] * 4 + [False] * 2)
    assert len(rows_of(built(encoder, instance_relations=False))) == len(rows_of(model))


def test_the_loss_is_the_papers(encoder):
    model = built(encoder, alpha=2.0, beta=3.0, gamma=0.25, own_weight=0.7)
    batch = model.task.collate(rows_of(model))
    words, openings = model.vectors(batch)
    own = torch.cat([model.own_prototypes[1:], torch.zeros(2, 8)])
    mixed = 0.7 * own + 0.3 * model.embedding(own)
    prototypes = torch.cat([model.own_prototypes[:1], mixed[:3]])
    torch.testing.assert_close(model.prototypes()[:4], prototypes)
    x, y = (openings + batch.instances.pool(words))[batch.pairs].unbind(dim=1)
    classes = model.pair_classifier.classifier(torch.cat([x, y, x * y, x - y], dim=1)).softmax(dim=1)
    expected = {
        "detection": 2 * 0.25 * cross_entropy(-torch.cdist(words, prototypes), batch.labels, reduction="sum"),
        "instance_relation": 2 * 0.75 * -(classes * batch.accepted).sum(dim=1).log().sum(),
        "triple": 2 * 3 * model.embedding.triple_loss(model.prototypes()[1:], model.settings.triple_scale),
        "constraint": 2 * model.embedding.constraint_loss((0.5, 0.5, 1)),
    }
    torch.testing.assert_close(model.loss_sums(batch), expected, rtol=1e-3, atol=0)


def test_a_type_without_instances_is_outside_the_loss_and_one_without_anything_is_never_predicted(encoder):
    model = OntoED(str(encoder), **PAPER | {"width": 8, "alpha": 2.0})
    model._ontology = Ontology.of(["P.Close", "P.Leave", "W.Storm", "W.Fire", "Alone"])
    model.build([with_sentences(STORY)])
    batch = model.eval().task.collate(rows_of(model))
    logits = model.read([], batch)
    assert logits.isfinite().all(dim=0).tolist() == [True] * 5 + [False]
    torch.testing.assert_close(
        model.loss_sums(batch)["detection"], cross_entropy(logits[:, :4], batch.labels, reduction="sum")
    )


def test_prototypes_start_from_the_mean_of_their_instances(encoder, cli, tmp_path):
    still = ["--model.optimization.learning_rate=0", "--model.optimization.head_learning_rate=0", "--model.scale=null"]
    model = eventlight.load(fit(cli, encoder, tmp_path, [STORY], *still, "--trainer.max_epochs=1") / "model").models[0]
    batch = model.task.collate(rows_of(model))
    words = model.vectors(batch)[0]
    means = torch.stack([words[batch.labels == label].mean(dim=0) for label in range(4)])
    torch.testing.assert_close(model.own_prototypes, means)


def fit(cli, encoder, folder, documents, *flags):
    for split in tiny.SIZES:
        write(documents, folder / "data" / f"{split}.jsonl")
    own = ["--config=ontoed/jsonl-cpu", *tiny.flags("ontoed", encoder, folder / "data")[1:]]
    cli("fit", *own, *flags, f"--run_dir={folder / 'run'}")
    return folder / "run"


def test_it_finds_several_triggers_none_and_one_of_two_words(encoder, cli, tmp_path):
    run = fit(cli, encoder, tmp_path, [STORY], "--trainer.max_epochs=15", "--trainer.check_val_every_n_epoch=15")
    found = [(event.type, event.text) for event in eventlight.load(run / "model")(STORY.text).events]
    assert found == [("W.Storm", "storm"), ("P.Close", "shut down"), ("P.Leave", "left")]
    scores = results.scores(run)
    assert scores["test"]["trigger/f1"] == scores["test"]["type/accuracy"] == 1
    more = f"{STORY.text} A fire began."
    eventlight.add_type(run, tmp_path / "new", "W.Fire", examples=["A [fire] began."])
    before, after = (
        [(each.type, each.text) for each in eventlight.load(model)(more).events] for model in (run, tmp_path / "new")
    )
    assert (before[:3], after[:3], ("W.Fire", "fire") in after) == (found, found, True)
    assert scores["model"]["triples"]["CAUSE"] == {"hierarchy": 0, "given": 0, "lifted": 0, "inferred": 1}


def test_typing_keeps_the_given_events_and_never_sees_their_types(encoder):
    model = built(encoder, triggers="given")
    typed = model.predict([STORY])[0]
    assert [(each.id, each.trigger) for each in typed.events] == [(each.id, each.trigger) for each in STORY.events]
    assert typed.relations == STORY.relations
    assert model.predict([replace(STORY, events=[replace(each, type="x") for each in STORY.events])]) == [typed]
    asked = model.predict([replace(STORY, meta={"candidate_types": ["P.Leave"]})])[0]
    assert {(each.type, each.score) for each in asked.events} == {("P.Leave", 1)}


def test_dev_chooses_the_threshold_and_the_exported_model_keeps_it(encoder, corpus, cli, tmp_path):
    cli("fit", *tiny.flags("ontoed", encoder, corpus), f"--run_dir={tmp_path}")
    model, scores = eventlight.load(tmp_path / "model").models[0], results.scores(tmp_path)
    chosen, by_threshold = model.thresholds["trigger"], {}
    for tenths in range(1, 10):
        options, metric = Options({"trigger": tenths / 10}), TriggerMetric(model.task.types)
        metric.update(model.network.predict(tiny.stories("dev"), options), tiny.stories("dev"))
        by_threshold[tenths / 10] = metric.compute_floats()["trigger/f1"]
    assert by_threshold[0.5] < by_threshold[chosen] == max(by_threshold.values()) == scores["dev"]["trigger/f1"]
    assert scores["model"]["threshold"] == chosen


def test_each_module_can_be_switched_off(encoder):
    def terms(flags):
        model = built(encoder, **{flag.removeprefix("--model.").partition("=")[0]: False for flag in flags})
        return set(model.loss_sums(model.task.collate(rows_of(model)))), set(model.task.ontology.triples.values())

    every, origins = {"detection", "instance_relation", "triple", "constraint"}, {"hierarchy", "lifted", "inferred"}
    variants = read_variants(find_variants("ontoed/ablations"))
    assert [terms(flags) for name, flags in variants.items() if not name.startswith("no-names")] == [
        (every, origins),
        (every - {"instance_relation"}, {"hierarchy"}),
        (every - {"triple", "constraint"}, origins),
        (every - {"constraint"}, origins - {"inferred"}),
    ]


def test_a_module_without_data_is_warned_of(encoder, caplog):
    OntoED(str(encoder)).build([Document("d", "A storm.", events=[Event("e", "Storm", (2, 7))])])
    assert [message.partition(" has no data")[0] for message in caplog.messages if "has no data" in message] == [
        "instance_relations",
        "ontology_embedding",
        "correlation_inference",
    ]


def test_types_that_cannot_be_predicted_are_warned_of_once(encoder):
    model, data = (
        OntoED(str(encoder), ontology_embedding=False, name_weight=0),
        SampleDataModule(draw=Draw(unseen=0.15)),
    )
    with pytest.warns(UserWarning, match="the model cannot predict"):
        model.build_for(data)
    with warnings.catch_warnings(action="error"):
        model.build_for(data)


@pytest.mark.parametrize(("name_weight", "apart"), [(0.0, False), (0.5, True)])
def test_only_names_tell_unseen_siblings_apart(encoder, name_weight, apart):
    model = OntoED(str(encoder), name_weight=name_weight)
    model._ontology = Ontology.of(["P.Close", "P.Leave", "W.Storm", "W.Fire", "W.Flood"])
    model.build([with_sentences(STORY)])
    assert (model.taught.tolist(), model.usable.all()) == ([True] * 4 + [False] * 2, True)
    fire, flood = model.eval().prototypes()[4:6]
    assert ((fire - flood).norm() > 0.01) == apart


def test_a_study_repeats_zero_shot_draws_and_reports_each_condition(encoder, cli, tmp_path):
    flags = [*tiny.flags("ontoed", encoder, tiny.SAMPLE), "--data.draw.unseen=0.15", "--data.draw.repeats=2"]
    flags.append("--trainer.max_steps=2")
    for fold in (0, 1):
        cli("fit", *flags, f"--data.fold={fold}", f"--run_dir={tmp_path / 'base' / f'fold{fold}-seed1'}")
    assert "2 runs: 2 finished" in cli("study", *flags, f"--run_dir={tmp_path}").err
    metrics = json.loads((tmp_path / "summary.json").read_text())["variants"]["base"]["metrics"]
    assert metrics["type/accuracy"]["mean"] > metrics["type/accuracy, gold triggers, among all types"]["mean"]
    assert metrics["trigger/f1"]["floor"] == 0
    assert "B - A = +0.0000" in cli("compare", tmp_path, tmp_path, "--samples=100", "--metric=trigger/macro_f1").out


def test_generation_in_the_few_shot_setting_uses_the_draw_alone(encoder, cli, tmp_path):
    flags = [*tiny.flags("ontoed", encoder, tiny.SAMPLE)[1:], "--data.draw.share=0.05", "--trainer.max_steps=2"]
    language_model = f"--trainer.callbacks.generator.language_model={encoder}"
    cli("fit", "--config=ontoed/few-shot-generation-cpu", *flags, language_model, f"--run_dir={tmp_path}")
    used = {sample.meta["prototype"] for sample in iter_jsonl(tmp_path / "generated" / "kept.jsonl")}
    assert set() < used <= {each.id for each in SampleDataModule(draw=Draw(share=0.05)).documents("train")}


@pytest.mark.filterwarnings("ignore:.*documents of the usual split")
@pytest.mark.parametrize("corpus_name", ["ontoevent", "ace2005"])
def test_it_trains_on_ontoevent_and_ace(corpus_name, encoder, cli, tmp_path):
    flags = tiny.flags("ontoed", encoder, FIXTURES / corpus_name)[1:]
    cli("fit", f"--config=ontoed/{corpus_name}", *flags, f"--run_dir={tmp_path}")
    assert "type/accuracy" in results.scores(tmp_path)["test"]


def test_it_is_the_same_experiment_on_one_and_two_processes(encoder, corpus, tmp_path):
    command = ["fit", *tiny.flags("ontoed", encoder, corpus), "--model.dropout=0", "--model.optimization.optimizer=sgd"]
    for ranks in (1, 2):
        Job(*command, "--trainer.max_steps=3", f"--run_dir={tmp_path / str(ranks)}", ranks=ranks).succeeds()
    torch.testing.assert_close(*(results.checkpoint(tmp_path / name)["state_dict"] for name in "12"), rtol=0, atol=1e-5)


@pytest.fixture
def exported(encoder, tmp_path):
    def export(**settings):
        built(encoder, triggers="given", scale=10.0, **settings).export(tmp_path / "old")
        return tmp_path / "old"

    return export


def test_a_type_added_by_examples_is_found_and_no_example_is_stored(exported, cli, tmp_path):
    old, example = exported(), "Fire crews [rescued] the driver."
    before = {file.name: file.read_bytes() for file in old.iterdir()}
    (tmp_path / "examples.txt").write_text(f"\r\n{example}\r\n", encoding="utf-8-sig")
    flags = ["--name=P.Rescue", f"--examples={tmp_path / 'examples.txt'}", "--link=w.storm cause P.Rescue"]
    cli("add-type", f"--model={old}", f"--output={tmp_path / 'new'}", *flags)
    new = eventlight.load(tmp_path / "new")
    asked = Document("d", "Fire crews rescued the driver.", events=[Event("e", "?", (11, 18))])
    assert new(asked).events[0].type == "P.Rescue"
    assert new.models[0].task.ontology.triples["P.Rescue", "AFTER", "W.Storm"] == "inferred"
    assert {file.name: file.read_bytes() for file in old.iterdir()} == before
    assert not any(b"crews rescued" in file.read_bytes() for file in (tmp_path / "new").iterdir())
    assert "CAUSEDBY" in cli("ontology", f"--model={tmp_path / 'new'}", f"--output={tmp_path / 'o.ttl'}").out
    assert "P.Rescue" in (tmp_path / "o.ttl").read_text()


@pytest.mark.parametrize(
    ("settings", "name", "about"),
    [({"name_weight": 0.5}, "Fire", {"description": "it burns"}), ({}, "W.Fire", {}), ({}, "Fire", {"supertype": "w"})],
)
def test_a_type_can_be_added_by_its_name_or_its_place_alone(exported, settings, name, about, tmp_path):
    eventlight.add_type(exported(**settings), tmp_path / "new", name, **about)
    asked = replace(STORY, meta={"candidate_types": [name]})
    assert {event.type for event in eventlight.load(tmp_path / "new")(asked).events} == {name}


def test_a_type_that_is_a_mere_copy_of_its_neighbour_is_warned_of(exported, tmp_path):
    with pytest.warns(UserWarning, match='hardly told from "P.Close"'):
        eventlight.add_type(
            exported(own_weight=1.0, correlation_inference=False), tmp_path / "new", "Sue", links=["P.Close CAUSE Sue"]
        )


@pytest.mark.parametrize(
    ("name", "about", "message"),
    [
        ("Fire", {}, "trained without names"),
        ("w.storm", {}, "already"),
        ("Fire", {"links": ["Fire CAUSE P.Clos"]}, 'Did you mean "P.Close"'),
        ("Fire", {"links": ["W.Storm CAUSE P.Close"]}, "does not name the new type"),
        ("Fire", {"examples": ["It burned."]}, "in brackets"),
        ("Fire", {"examples": [STORY]}, "no example has an event"),
    ],
)
def test_a_type_that_cannot_be_added_says_why_and_writes_nothing(exported, name, about, message, tmp_path):
    with pytest.raises(EventlightError, match=message):
        eventlight.add_type(exported(), tmp_path / "new", name, **about)
    assert not (tmp_path / "new").exists()
