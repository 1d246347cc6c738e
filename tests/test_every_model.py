"""What every paper's model must do. A line in `tiny.PAPERS` adds one."""

import shutil
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
import pytorch_lightning as pl
import torch

import eventlight
from eventlight.cli import main
from eventlight.experiments import find_recipe
from eventlight.lightning_modules import MODELS
from eventlight.runs.experiment import Experiment
from tests import results, tiny
from tests.processes import PREDICTION, TRAINING_STEP, Job, Signal


@dataclass
class Trained:
    flags: list
    run: Path

    def experiment(self, *flags):
        recipe = find_recipe(self.flags[0].removeprefix("--config="))
        return Experiment([f"--config={recipe}", *self.flags[1:], *flags])


@pytest.fixture(scope="module", params=tiny.PAPERS)
def flags(request, encoder, corpus):
    return tiny.flags(request.param, encoder, corpus)


@pytest.fixture(scope="module")
def trained(flags, encoder, tmp_path_factory):
    """Trained until it knows the training stories, which are its dev and test too. Its encoder's folder is gone."""
    folder = tmp_path_factory.mktemp("trained")
    shutil.copytree(encoder, folder / "encoder")
    for split in tiny.SIZES:
        eventlight.formats.write(tiny.stories("train"), folder / "data" / f"{split}.jsonl")
    own = [f"--model.encoder={folder / 'encoder'}", f"--data.root={folder / 'data'}", "--model.dropout=0"]
    steps = ["--trainer.max_epochs=60", "--trainer.check_val_every_n_epoch=30"]
    assert main(["fit", *flags, *own, *steps, f"--run_dir={folder / 'run'}"]) == 0
    shutil.rmtree(folder / "encoder")
    return Trained(flags, folder / "run")


def test_every_model_is_in_this_test():
    assert sorted(model.__name__.lower() for model in MODELS) == sorted(tiny.PAPERS)


def test_it_learns_a_tiny_corpus(trained):
    scores = results.scores(trained.run)
    assert scores["test"][scores["headline"]] > 0.9


def test_every_parameter_gets_a_gradient(trained, tmp_path):
    experiment, reached = trained.experiment("--trainer.max_epochs=1"), set()

    def note(trainer, model):
        reached.update(name for name, each in model.named_parameters() if each.grad is not None and each.grad.any())

    trainer = experiment.make_trainer(tmp_path, [pl.callbacks.LambdaCallback(on_after_backward=note)])
    trainer.fit(experiment.model, datamodule=experiment.datamodule)
    assert reached == dict(experiment.model.named_parameters()).keys()


def test_it_predicts_the_same_alone_batched_and_without_its_gold_layer(trained):
    pipeline, stories = eventlight.load(trained.run / "model"), tiny.stories("train")
    batched = pipeline(stories)
    stripped = [pipeline.models[0].task.strip(story) for story in stories]
    assert stripped != stories
    assert batched != stripped
    results.assert_same_documents([pipeline(story) for story in stories], batched)
    results.assert_same_documents(pipeline(stories[::-1])[::-1], batched)
    assert pipeline(stripped) == batched
    results.assert_same_documents(batched, results.predictions(trained.run))


def test_its_export_and_its_checkpoint_each_reload_alone(trained, tmp_path):
    shutil.copytree(trained.run / "model", tmp_path / "model")
    shutil.copy(trained.run / "checkpoints" / "best.ckpt", tmp_path)
    exported = eventlight.load(tmp_path / "model").models[0]
    for model in (exported, type(exported).load_from_checkpoint(tmp_path / "best.ckpt")):
        results.assert_same_documents(model.predict(tiny.stories("train")), results.predictions(trained.run))


def test_its_export_can_be_fine_tuned_on_other_labels(trained, cli, tmp_path):
    def renamed(story):
        events = [replace(each, type=each.type.replace("Business.Close", "A.Shut")) for each in story.events]
        return replace(story, events=events)

    for split in tiny.SIZES:
        eventlight.formats.write(map(renamed, tiny.stories("train")), tmp_path / f"{split}.jsonl")
    still = ["--model.optimization.learning_rate=1e-9", "--model.optimization.head_learning_rate=1e-9"]
    own = [
        f"--model.encoder={trained.run}",
        f"--data.root={tmp_path}",
        "--trainer.max_steps=1",
        "--trainer.callbacks=null",
    ]
    cli(
        "fit",
        *(flag for flag in trained.flags if "callbacks" not in flag),
        *own,
        *still,
        f"--run_dir={tmp_path / 'run'}",
    )
    scores = results.scores(tmp_path / "run")
    assert scores["test"][scores["headline"]] > 0.7


def test_its_export_holds_no_corpus_text(trained):
    stored = b"".join(file.read_bytes() for file in (trained.run / "model").iterdir())
    phrases = [" ".join(story.slice(span).split()[:3]) for story in tiny.stories("train") for span in story.sentences]
    assert [phrase for phrase in phrases if phrase.encode() in stored] == []


def test_it_copes_with_documents_that_have_nothing_to_find(trained):
    story = tiny.stories("test")[0]
    documents = [
        eventlight.Document("empty", "", events=()),
        eventlight.Document("blank", " \n", events=()),
        replace(story, events=story.events[:1], relations=None, clusters=None),
    ]
    predicted = eventlight.load(trained.run / "model")(documents)
    assert [(each.id, each.text) for each in predicted] == [(each.id, each.text) for each in documents]
    assert not any(each.relations for each in predicted)


def test_it_resumes_exactly(flags, tmp_path):
    command = ["fit", *flags, "--checkpoint_every=3"]
    Job(*command, f"--run_dir={tmp_path / 'unbroken'}").succeeds()
    for sabotage in (Signal(TRAINING_STEP, 4), Signal(PREDICTION, 2)):
        Job(*command, f"--run_dir={tmp_path / 'run'}", sabotage=sabotage).is_killed()
    assert "Resuming" in Job(*command, f"--run_dir={tmp_path / 'run'}").succeeds().output
    results.assert_same_run(tmp_path / "run", tmp_path / "unbroken")


def test_it_scores_the_same_on_two_processes(trained, tmp_path):
    Job("test", f"--run_dir={trained.run}", f"--output={tmp_path}", "--trainer.accelerator=cpu", ranks=2).succeeds()
    assert results.scores(tmp_path)["environment"]["processes"] == 2
    assert results.scores(tmp_path)["test"] == results.scores(trained.run)["test"]
    results.assert_same_documents(results.predictions(tmp_path), results.predictions(trained.run))


def test_it_trains_in_a_plain_trainer_to_the_same_weights(flags, trained, cli, tmp_path):
    cli("fit", *flags, f"--run_dir={tmp_path / 'run'}")
    experiment = trained.experiment()
    model, data = experiment.model, experiment.datamodule
    own = experiment.config_init.trainer.callbacks
    trainer = pl.Trainer(
        accelerator="cpu", max_epochs=2, gradient_clip_val=1.0, default_root_dir=tmp_path, callbacks=own
    )
    trainer.fit(model, datamodule=data)
    torch.testing.assert_close(model.state_dict(), results.checkpoint(tmp_path / "run")["state_dict"], rtol=0, atol=0)
    assert trainer.test(model, datamodule=data)[0][f"test/{model.metric.headline}"] >= 0
    predicted = [document for batch in trainer.predict(model, datamodule=data) for document in batch]
    results.assert_same_documents(predicted, model.predict(tiny.stories("test")))


def test_it_trains_in_mixed_precision(flags, cli, tmp_path):
    for precision in ("32-true", "bf16-mixed"):
        cli("fit", *flags, f"--trainer.precision={precision}", f"--run_dir={tmp_path / precision}")
    full, mixed = (results.losses(tmp_path / name)[0] for name in ("32-true", "bf16-mixed"))
    assert mixed != full
    assert mixed == pytest.approx(full, rel=0.05)
    stored = results.weights(tmp_path / "bf16-mixed").values()
    assert {weight.dtype for weight in stored if weight.is_floating_point()} == {torch.float32}


@pytest.mark.gpu
@pytest.mark.parametrize("precision", ["bf16-mixed", "16-mixed"])
def test_it_trains_and_resumes_on_a_gpu(flags, precision, tmp_path):
    command = ["fit", *flags, "--trainer.accelerator=cuda", f"--trainer.precision={precision}", "--checkpoint_every=2"]
    Job(*command, f"--run_dir={tmp_path / 'unbroken'}").succeeds()
    Job(*command, f"--run_dir={tmp_path / 'run'}", sabotage=Signal(TRAINING_STEP, 4)).is_killed()
    Job(*command, f"--run_dir={tmp_path / 'run'}").succeeds()
    resumed, unbroken = (results.metrics(tmp_path / name) for name in ("run", "unbroken"))
    assert [row["step"] for row in resumed] == [row["step"] for row in unbroken]
    assert results.losses(tmp_path / "run") == pytest.approx(results.losses(tmp_path / "unbroken"), rel=0.05)


@pytest.mark.gpu
@pytest.mark.parametrize(("first", "then"), [("cuda", "cpu"), ("cpu", "cuda")])
def test_its_checkpoint_moves_between_gpu_and_cpu(flags, first, then, tmp_path, monkeypatch):
    monkeypatch.setattr(torch.backends.cudnn, "allow_tf32", False)
    command = ["fit", *flags, "--checkpoint_every=2", f"--run_dir={tmp_path}"]
    Job(*command, f"--trainer.accelerator={first}", sabotage=Signal(TRAINING_STEP, 4)).is_killed()
    assert "Resuming" in Job(*command, f"--trainer.accelerator={then}").succeeds().output
    on_cpu = eventlight.load(tmp_path / "model")(tiny.stories("test"))
    results.assert_same_documents(on_cpu, eventlight.load(tmp_path / "model", device="cuda")(tiny.stories("test")))
