"""The details of what tests/test_every_model.py asks of every model, on one."""

import io
import sys
from dataclasses import replace
from typing import ClassVar

import pytest
import pytorch_lightning as pl
import torch
import yaml
from pytorch_lightning.plugins import MixedPrecision
from pytorch_lightning.tuner import Tuner
from torch.optim import lr_scheduler

import eventlight
from eventlight import Document, EventlightError
from eventlight.callbacks import ResumeCheckpoint
from eventlight.datamodules import JSONLDataModule
from eventlight.formats import write
from eventlight.lightning_modules import PLMEE, SENDIR
from eventlight.training import Lora, Optimization, trainer_control
from tests import results, tiny
from tests.own_trainer import Rows, plain_trainer
from tests.processes import TRAINING_STEP, Job, Signal
from tests.training.toy_phases import SelfTraining

RATES = Optimization(learning_rate=0.003, head_learning_rate=0.01)


class Pulled(SENDIR):
    """Adds a term for each document and one for each pair."""

    loss_denominators: ClassVar = {"size": "relation"}

    def loss_sums(self, inputs):
        logits = self(inputs)
        added = {"mean": sum(each.mean() for each in logits), "size": torch.cat(logits).square().sum()}
        return super().loss_sums(inputs) | added


@pytest.fixture
def fitted(encoder, corpus, tmp_path):
    """Fits SENDIR on 4 steps an epoch, and returns it with what it logged."""

    def fit(kind=SENDIR, optimization=RATES, before=None, ckpt_path=None, **settings):
        model, log = kind(str(encoder), width=8, pair_width=8, optimization=optimization), Rows()
        trainer, data = plain_trainer(tmp_path, logger=log, **settings), JSONLDataModule(corpus, batch_size=3)
        if before:
            before(trainer, model, data)
        trainer.fit(model, datamodule=data, ckpt_path=ckpt_path)
        return model, log

    return fit


def assert_same_weights(model, other, atol=0):
    torch.testing.assert_close(model.state_dict(), other.state_dict(), rtol=0, atol=atol)


def test_added_terms_and_the_dev_loss_are_the_same_where_a_rank_has_nothing(sendir, tmp_path, monkeypatch):
    monkeypatch.setattr("eventlight.tasks.batches.PREDICTION_TOKENS", 150)
    own = [f"--model={__name__}.Pulled", "--model.dropout=0", "--model.optimization.optimizer=sgd"]
    command = ["fit", *sendir, *own, "--data.batch_size=2", "--trainer.max_epochs=1", "--trainer.log_every_n_steps=1"]
    output = Job(*command, f"--run_dir={tmp_path / '1'}").succeeds().output
    assert output.count('term "size" is divided by the count of "relation"') == 1
    assert output.count('term "mean" is divided by the items in the batch') == 1
    # The last of the 11 documents is a step of its own.
    Job(*command, f"--run_dir={tmp_path / '2'}", ranks=2).succeeds()
    for name in ("train/loss", "train/mean_loss", "train/size_loss", "dev/loss", "dev/size_loss"):
        one, two = ([float(row[name]) for row in results.metrics(tmp_path / each) if row[name]] for each in "12")
        assert [] != two == pytest.approx(one, abs=1e-5)


def test_asking_for_a_loader_starts_no_phase(fitted):
    calls = []

    class Noted(SelfTraining):
        def before_phase(self, trainer, module, phase):
            calls.append(phase.name)
            super().before_phase(trainer, module, phase)

    class AsksEarly(pl.callbacks.Checkpoint):
        def on_fit_start(self, trainer, module):
            calls.append(len(trainer.datamodule.train_dataloader()))

    fitted(callbacks=[Noted(), AsksEarly()], enable_checkpointing=True, max_epochs=1)
    assert calls == [1, "heads", "main", "self-training"]


def test_early_stopping_can_watch_an_added_term(fitted):
    stopper = pl.callbacks.EarlyStopping("dev/size_loss", min_delta=1e9, patience=1)
    model, log = fitted(Pulled, max_epochs=5, limit_train_batches=1, callbacks=[stopper])
    assert model.trainer.global_step == len(log.column("dev/size_loss")) == 2


@pytest.mark.parametrize(
    ("term", "denominators", "message"),
    [(torch.ones(2), {}, r'"added" has the shape \(2,\)'), (torch.ones(()), {"added": "relations"}, "Did you mean")],
)
def test_a_mistaken_term_is_named(fitted, term, denominators, message):
    class Mistaken(SENDIR):
        loss_denominators = denominators

        def loss_sums(self, inputs):
            return super().loss_sums(inputs) | {"added": term}

    with pytest.raises(EventlightError, match=message):
        fitted(Mistaken, max_steps=1)


def test_the_dev_loss_is_the_mean_over_dev_and_changes_nothing(fitted, monkeypatch):
    monkeypatch.setattr("eventlight.tasks.batches.PREDICTION_TOKENS", 150)
    model, log = fitted(max_epochs=2)
    rows = list(model.task.rows(tiny.stories("dev"), targets=True))
    total = model.eval().loss_sums(model.task.collate(rows))["relation"].item()
    assert log.column("dev/loss")[-1] == pytest.approx(total / sum(len(row["first"]) for row in rows), rel=1e-5)
    monkeypatch.setattr(SENDIR, "logs_dev_loss", False)
    silent, other = fitted(max_epochs=2)
    assert (other.column("dev/loss"), other.column("dev/relation/f1")) == ([], log.column("dev/relation/f1"))
    assert_same_weights(model, silent)


@pytest.mark.parametrize("paper", ["plmee", "ontoed"])
def test_a_dev_label_that_training_lacks_is_left_out_of_the_dev_loss(paper, encoder, cli, tmp_path):
    first, *others = tiny.stories("dev")
    write(tiny.stories("train"), tmp_path / "train.jsonl")
    write(
        [replace(first, events=[replace(each, type="New") for each in first.events]), *others], tmp_path / "dev.jsonl"
    )
    flags = [flag for flag in tiny.flags(paper, encoder, tmp_path) if "callbacks" not in flag]
    cli(
        "fit",
        *flags,
        "--trainer.callbacks=null",
        "--trainer.max_steps=1",
        "--test=false",
        f"--run_dir={tmp_path / 'run'}",
    )
    assert 0 < float(results.metrics(tmp_path / "run")[-1]["dev/loss"]) < 1e4


def test_our_schedule_is_a_stock_scheduler_that_a_monitor_sees(fitted):
    model, log = fitted(max_steps=3, callbacks=[pl.callbacks.LearningRateMonitor("step")], limit_val_batches=0)
    assert [type(each.scheduler) for each in model.trainer.lr_scheduler_configs] == [lr_scheduler.LambdaLR]
    assert log.column("lr-AdamW/pg1") == log.column("train/rate") == pytest.approx([0.003, 0.002, 0.001])


def test_a_users_bare_optimiser_keeps_its_rate(fitted):
    class Own(SENDIR):
        def configure_optimizers(self):
            return torch.optim.SGD(self.parameters(), lr=0.1)

    assert fitted(Own, max_steps=3, limit_val_batches=0)[1].column("train/rate") == [0.1] * 3


class Stopped(Exception):
    pass


@pytest.mark.parametrize(
    "schedule",
    [
        lambda optimizer, trainer: {"scheduler": lr_scheduler.CosineAnnealingLR(optimizer, trainer.max_epochs)},
        lambda optimizer, trainer: {"scheduler": lr_scheduler.ExponentialLR(optimizer, 0.9), "interval": "step"},
        lambda optimizer, trainer: {
            "scheduler": lr_scheduler.ReduceLROnPlateau(optimizer, "max", 0.5, patience=0, threshold=9),
            "monitor": "dev/loss",
        },
    ],
    ids=["epochs", "steps", "plateau"],
)
def test_a_users_scheduler_resumes_exactly(fitted, schedule, tmp_path):
    class Own(SENDIR):
        def configure_optimizers(self):
            optimizer = super().configure_optimizers()
            return {"optimizer": optimizer, "lr_scheduler": schedule(optimizer, self.trainer)}

    def stop(trainer, *_):
        if trainer.global_step in (3, 4) and trainer.global_step > (trainer.lightning_module.runner.resumed_step or 0):
            raise Stopped

    limits, last = {"max_epochs": 4, "limit_train_batches": 2}, tmp_path / "last.ckpt"
    unbroken, log = fitted(Own, **limits)
    assert log.column("train/rate")[0] == 0.003 > log.column("train/rate")[4] > log.column("train/rate")[6]
    for start in (None, last):
        callbacks = [ResumeCheckpoint(tmp_path, every=1), pl.callbacks.LambdaCallback(on_train_batch_start=stop)]
        with pytest.raises(Stopped):
            fitted(Own, **limits, callbacks=callbacks, enable_checkpointing=True, ckpt_path=start)
    assert_same_weights(fitted(Own, **limits, ckpt_path=last)[0], unbroken)


@pytest.mark.parametrize("as_callback", [False, True])
def test_a_fit_in_phases_after_lr_find_is_a_fresh_fit_at_that_rate(fitted, as_callback):
    search = {"max_lr": 0.01, "early_stop_threshold": None}
    finder = [pl.callbacks.LearningRateFinder(num_training_steps=14, **search)] * as_callback

    def find(trainer, model, data):
        if not as_callback:
            Tuner(trainer).lr_find(model, datamodule=data, num_training=14, **search)

    tuned, _ = fitted(before=find, max_steps=2, callbacks=[*finder, SelfTraining()])
    found = Optimization(tuned.learning_rate, tuned.learning_rate)
    assert tuned.optimization == found != RATES
    assert_same_weights(tuned, fitted(optimization=found, max_steps=2, callbacks=[SelfTraining()])[0])


def test_a_fused_optimiser_clips_the_true_gradients_under_loss_scaling(fitted):
    def norms(scale):
        plugin, found = MixedPrecision("16-mixed", "cpu", torch.amp.GradScaler("cpu", init_scale=scale)), []

        class Noting(SENDIR):
            def configure_gradient_clipping(self, optimizer, *arguments, **keywords):
                super().configure_gradient_clipping(optimizer, *arguments, **keywords)
                found.append(torch.nn.utils.get_total_norm([each.grad for each in self.parameters()]).item())

        model, _ = fitted(Noting, max_steps=2, plugins=[plugin], gradient_clip_val=1000, limit_val_batches=0)
        assert model.trainer.optimizers[0].defaults["fused"]
        return found

    assert norms(scale=256) == pytest.approx(norms(scale=1), rel=0.05)


def test_an_unfused_adamw_may_still_use_foreach():
    assert RATES.build([], [torch.nn.Parameter(torch.ones(1))], fused=False).defaults["fused"] is None


def test_a_checkpoint_loads_from_an_open_file_with_a_settings_file(sendir_run, tmp_path):
    file = sendir_run / "checkpoints" / "best.ckpt"
    (tmp_path / "hparams.yaml").write_text("{dropout: 0.4, beta1: 0.5, batch_size: 3, optimization: {warmup: 0.2}}")
    opened = io.BytesIO(file.read_bytes())
    model = SENDIR.load_from_checkpoint(opened, lambda storage, _: storage, tmp_path / "hparams.yaml", beta1=0.6)
    assert (model.settings.beta1, model.optimization.warmup, model.encoder.transformer.embeddings.dropout.p) == (
        0.6,
        0.2,
        0.4,
    )
    assert_same_weights(model, SENDIR.load_from_checkpoint(file.as_uri(), map_location=None))
    assert SENDIR.load_from_checkpoint(file, map_location={"cpu": "meta"}).device.type == "meta"


def test_a_recipes_own_logger_gets_every_setting(sendir, cli, tmp_path):
    logger = ["--trainer.logger=CSVLogger", f"--trainer.logger.save_dir={tmp_path / 'own'}"]
    cli("fit", *sendir, *logger, "--trainer.max_steps=1", f"--run_dir={tmp_path / 'run'}")
    logged = yaml.safe_load(next(tmp_path.rglob("hparams.yaml")).read_text())
    assert (logged["model.width"], logged["data.batch_size"], logged["trainer.max_steps"]) == (32, 3, 1)


def test_a_lora_run_resumes_exactly_and_not_without_its_adapters(sendir, cli, tmp_path):
    command = ["fit", *sendir, "--model.optimization.lora={rank: 2, dropout: 0.1}", "--checkpoint_every=1"]
    cli(*command, "--trainer.max_steps=3", f"--run_dir={tmp_path / 'unbroken'}")
    command += ["--trainer.max_steps=3", f"--run_dir={tmp_path / 'run'}"]
    Job(*command, sabotage=Signal(TRAINING_STEP, 3)).is_killed()
    assert "lora" in cli(*command, "--model.optimization.lora=null", status=1).err
    assert "after step 2" in cli(*command, "--model.optimization.gradient_checkpointing=true").err
    results.assert_same_run(tmp_path / "run", tmp_path / "unbroken")


def test_lora_names_a_wrong_target_and_a_missing_peft(fitted, monkeypatch):
    with pytest.raises(EventlightError, match=r'"q_proj" is no linear layer\. This encoder has: query, key, value'):
        fitted(optimization=Optimization(lora=Lora(targets=["query", "q_proj"])), max_steps=1)
    monkeypatch.setitem(sys.modules, "peft", None)
    with pytest.raises(EventlightError, match="pip install peft"):
        fitted(optimization=Optimization(lora=Lora()), max_steps=1)


def test_an_attribute_that_lightning_has_renamed_is_not_written_in_silence(fitted):
    def rename(trainer, model, data):
        loop = vars(trainer.fit_loop.epoch_loop)
        loop["_renamed"] = loop.pop("_batches_that_stepped")

    with pytest.raises(EventlightError, match=r"has no `fit_loop\.epoch_loop\._batches_that_stepped`"):
        fitted(before=rename, max_steps=1)
    with pytest.raises(EventlightError, match="has no `limit_batches`"):
        trainer_control.assign(pl.Trainer(), "limit_batches", 1)


@pytest.mark.parametrize("flag", ["model.argument_weight", "data.batch_size", "trainer.callbacks.keep"])
def test_a_null_that_a_setting_does_not_take_is_named(flag, cli, tmp_path):
    error = cli("fit", "--config=plmee/sample", f"--{flag}=null", f"--run_dir={tmp_path}", status=1).err
    assert f"error: --{flag} cannot be null for " in error


def test_after_a_nan_the_advice_is_a_new_folder(sendir, cli, tmp_path):
    wild = ["--model.optimization.head_learning_rate=1e30", "--model.optimization.warmup=0"]
    assert "new --run_dir" in cli("fit", *sendir, *wild, f"--run_dir={tmp_path}", status=1).err


def test_a_model_splits_text_by_the_language_that_it_was_trained_with(encoder, corpus, tmp_path):
    # "bzw." ends a sentence for English rules, and is an abbreviation for German ones.
    text, counts = Document("d", "Sturm bzw. Regen kam."), {}
    for language in ("en", "de"):
        model = PLMEE(str(encoder))
        model.build_for(JSONLDataModule(corpus, language=language))
        model.export(tmp_path / language)
        (loaded,) = eventlight.load(tmp_path / language).models
        counts[loaded.language] = len(loaded.predict([text])[0].sentences)
    assert counts == {"en": 2, "de": 1}
    with pytest.raises(EventlightError, match='no rules for the language "german"'):
        JSONLDataModule(corpus, language="german")
