import json
import os
from dataclasses import replace
from types import SimpleNamespace

import pytest
import torch

from eventlight import EventlightError
from eventlight.callbacks import GenerateSamples
from eventlight.datamodules import JSONLDataModule
from eventlight.experiments import find_recipe, find_variants
from eventlight.formats import iter_jsonl
from eventlight.generation import Agreement, Generator, Scorer
from eventlight.lightning_modules import SENDIR
from eventlight.runs.experiment import Experiment
from eventlight.runs.study import read_variants
from eventlight.scoring import EventMetric
from tests import results, tiny
from tests.commands.offline_wandb import table
from tests.commands.test_wandb import WANDB, leaked_phrases
from tests.own_trainer import plain_trainer
from tests.processes import TRAINING_STEP, Job, Signal


class Copies(Generator):
    """Any generator will do, for any model."""

    def generate(self, documents, times, seed, device):
        with open(os.environ["GENERATOR_LOG"], "a") as log:
            print(*(document.id for document in documents), file=log)
        return [replace(each, id=f"{each.id}/{copy}") for copy in range(int(times)) for each in documents]


class Shortest(Scorer):
    def score(self, samples, module):
        return [None if sample.id.endswith("/0") else -len(sample.text) for sample in samples]


class Rewrites(Generator):
    def generate(self, documents, times, seed, device):
        copies = Copies().generate(documents, times, seed, device)
        return [replace(each, meta={"prototype": each.id.partition("/")[0]}) for each in copies]


def callback(**settings):
    parts = {"generator": f"{__name__}.Copies", "scorer": f"{__name__}.Shortest", "keep": 1, "oversample": 2}
    return "--trainer.callbacks=" + json.dumps(
        [{"class_path": "eventlight.callbacks.GenerateSamples", "init_args": parts | settings}]
    )


@pytest.fixture
def generator_log(tmp_path, monkeypatch):
    monkeypatch.setenv("GENERATOR_LOG", str(tmp_path / "calls"))
    return tmp_path / "calls"


def saved(run):
    return [list(iter_jsonl(run / "generated" / f"{name}.jsonl")) for name in ("kept", "rejected")]


def test_the_best_samples_of_any_generator_and_scorer_join_the_training_data(sendir, generator_log, cli, tmp_path):
    cli("fit", *sendir, callback(oversample=3), f"--run_dir={tmp_path / 'run'}")
    kept, rejected = saved(tmp_path / "run")
    assert generator_log.read_text().split() == [story.id for story in tiny.stories("train")]
    assert (len(kept), len(rejected)) == (11, 22)
    refused = [sample.meta["score"] for sample in rejected]
    assert refused.count(None) == 11
    assert min(sample.meta["score"] for sample in kept) >= max(filter(None, refused))
    assert results.scores(tmp_path / "run")["training"]["steps"] == 2 * 8  # 22 documents, 3 at a time


@pytest.mark.parametrize(("settings", "covered"), [({}, 11), ({"per_prototype": False}, 6)])
def test_every_prototype_keeps_a_sample_before_any_keeps_two(sendir, generator_log, settings, covered, cli, tmp_path):
    generation = callback(generator=f"{__name__}.Rewrites", oversample=3, **settings)
    cli("fit", *sendir, generation, "--trainer.max_steps=1", "--test=false", f"--run_dir={tmp_path / 'run'}")
    kept, _ = saved(tmp_path / "run")
    assert (len(kept), len({sample.meta["prototype"] for sample in kept})) == (11, covered)


@pytest.mark.parametrize(("after", "ranks"), [(0.0, 1), (0.5, 2)])
def test_one_rank_generates_once_however_often_the_fit_resumes(sendir, generator_log, after, ranks, tmp_path):
    command = ["fit", *sendir, callback(after=after), "--trainer.max_epochs=9", "--trainer.max_steps=6"]
    Job(*command, f"--run_dir={tmp_path / 'unbroken'}", ranks=ranks).succeeds()
    generator_log.unlink()
    Job(*command, f"--run_dir={tmp_path / 'run'}", ranks=ranks, sabotage=Signal(TRAINING_STEP, 5)).is_killed()
    Job(*command, f"--run_dir={tmp_path / 'run'}", ranks=ranks).succeeds()
    assert len(generator_log.read_text().splitlines()) == 1
    assert results.scores(tmp_path / "run")["training"]["steps"] == 6
    results.assert_same_run(tmp_path / "run", tmp_path / "unbroken")


def test_plmee_with_generation_is_the_same_experiment_on_one_and_three_processes(encoder, corpus, tmp_path):
    command = ["fit", *tiny.flags("plmee", encoder, corpus), "--model.dropout=0", "--model.optimization.optimizer=sgd"]
    command += ["--model.shared_encoder=false", "--data.batch_size=4", "--trainer.max_epochs=1"]
    for ranks in (1, 3):
        Job(*command, f"--run_dir={tmp_path / str(ranks)}", ranks=ranks).succeeds()
    final = [results.checkpoint(tmp_path / name)["state_dict"] for name in "13"]
    torch.testing.assert_close(*final, rtol=0, atol=1e-6)


def test_agreement_rejects_a_sample_whose_roles_the_model_reads_otherwise():
    story = tiny.stories("train")[0]
    first = next(event for event in story.events if event.arguments)
    flipped = replace(first, arguments=[replace(first.arguments[0], role="Other"), *first.arguments[1:]])
    drifted = replace(story, events=[flipped if event is first else event for event in story.events])
    module = SimpleNamespace(metric=EventMetric(roles=["any"]), predict=lambda samples: [story] * len(samples))
    assert Agreement().score([story, drifted], module) == [1, None]
    fewer = replace(story, events=[replace(each, arguments=each.arguments[each is first :]) for each in story.events])
    unlabelled = replace(story, events=story.events[1:], relations=None, clusters=None)
    lenient = Agreement(min_score=0.5, then=Shortest())
    assert Agreement().score([fewer], module) == [None]
    assert lenient.score([fewer, drifted, unlabelled], module) == [-len(story.text), None, None]
    with pytest.raises(EventlightError, match="Set `after`"):
        GenerateSamples(Copies(), Agreement())


def test_each_filter_keeps_other_samples_at_an_equal_number_of_steps(encoder, corpus, cli, tmp_path):
    kept = {}
    for name, flags in read_variants(find_variants("plmee/filters")).items():
        cli(
            "fit",
            *tiny.flags("plmee", encoder, corpus),
            "--trainer.max_steps=4",
            *flags,
            f"--run_dir={tmp_path / name}",
        )
        assert results.scores(tmp_path / name)["training"]["steps"] == 4
        kept[name] = None if name == "none" else tuple(sample.id for sample in saved(tmp_path / name)[0])
    assert len(set(kept.values())) == 5


def test_a_language_model_that_cannot_be_loaded_shows_before_any_training(encoder, corpus, cli):
    flags = [*tiny.flags("plmee", encoder, corpus), "--trainer.callbacks.generator.language_model=./nowhere"]
    assert "cannot load the masked language model" in cli("prepare", *flags, status=1).err


def test_the_papers_grids_set_m_n_and_lambda():
    def settings(name):
        recipe = f"--config={find_recipe('plmee/ace2005-generation')}"
        return [
            Experiment([recipe, *flags]).config_init.trainer.callbacks[0]
            for flags in read_variants(find_variants(name)).values()
        ]

    grid = {(each.generator.rewrite, each.keep) for each in settings("plmee/grid-m-n")}
    assert grid == {(m, n) for m in (0.2, 0.4, 0.6, 0.8, 1.0) for n in (0.5, 1, 2)}
    assert [each.scorer.weight for each in settings("plmee/grid-lambda")] == [0, 0.5, 1]


@pytest.mark.parametrize("log_text", [False, True])
def test_samples_reach_wandb_only_on_request(encoder, corpus, log_text, tmp_path, monkeypatch):
    monkeypatch.setenv("WANDB_DATA_DIR", str(tmp_path / "staging"))
    flags = [*tiny.flags("plmee", encoder, corpus), *WANDB, f"--wandb.log_text={log_text}"]
    Job("fit", *flags, f"--run_dir={tmp_path}").succeeds()
    assert bool(leaked_phrases(tmp_path)) == log_text
    if log_text:
        rows = [(row["text"], row["score"]) for row in table(tmp_path, "generated/samples") if row["verdict"] == "kept"]
        assert rows == [(sample.text, sample.meta["score"]) for sample in saved(tmp_path)[0]]


def test_in_a_plain_trainer_it_replaces_only_its_own_samples(encoder, corpus, generator_log, tmp_path):
    def fit():
        trainer = plain_trainer(tmp_path, max_steps=1, limit_val_batches=1, callbacks=[GenerateSamples(Copies())])
        trainer.fit(SENDIR(str(encoder)), datamodule=JSONLDataModule(corpus))

    fit()
    fit()
    (tmp_path / "generated" / "kept.jsonl").write_text("mine")
    generator_log.unlink()
    with pytest.raises(EventlightError, match=r"kept\.jsonl has been changed.*default_root_dir"):
        fit()
    assert ((tmp_path / "generated" / "kept.jsonl").read_text(), generator_log.exists()) == ("mine", False)
