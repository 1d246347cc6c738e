"""What every paper's model must do. A line in `tiny.PAPERS` adds one."""

import shutil
import sys
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path

import pytest
import pytorch_lightning as pl
import torch
import yaml
from pytorch_lightning.tuner import Tuner
from torch.utils.data import DataLoader

import eventlight
from eventlight import Document, Event
from eventlight.cli import main
from eventlight.models.loading import MODELS
from eventlight.nn.encoder import Windows
from eventlight.training import Lora
from tests import results, tiny
from tests.own_trainer import Rows, experiment_of, plain_trainer, variant
from tests.processes import PREDICTION, TRAINING_STEP, Job, Signal, finish, python
from tests.shared import shared_folder


@dataclass
class Trained:
    flags: list
    run: Path

    def experiment(self, *flags):
        return experiment_of([*self.flags, *flags])


@pytest.fixture(scope="module", params=tiny.PAPERS)
def flags(request, encoder, corpus):
    return tiny.flags(request.param, encoder, corpus)


@pytest.fixture(scope="module")
def trained(flags, encoder, tmp_path_factory):
    """Trained until it knows the training stories, which are its dev and test too. Its encoder's folder is gone."""

    def fit(folder):
        shutil.copytree(encoder, folder / "encoder")
        for split in tiny.SIZES:
            eventlight.formats.write(tiny.stories("train"), folder / "data" / f"{split}.jsonl")
        own = [f"--model.encoder={folder / 'encoder'}", f"--data.root={folder / 'data'}", "--model.dropout=0"]
        steps = ["--trainer.max_epochs=60", "--trainer.check_val_every_n_epoch=30"]
        assert main(["fit", *flags, *own, *steps, f"--run_dir={folder / 'run'}"]) == 0
        shutil.rmtree(folder / "encoder")

    paper = flags[0].removeprefix("--config=").removesuffix("/sample")
    return Trained(flags, shared_folder(tmp_path_factory, f"trained-{paper}", fit) / "run")


def test_every_model_is_in_this_test():
    assert sorted(map(str.lower, MODELS)) == sorted(tiny.PAPERS)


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


def test_it_predicts_without_lightning(trained):
    script = (
        "import sys, eventlight; from eventlight.cli import main;"
        "assert main(['extract', sys.argv[1], '--model', sys.argv[2]]) == 0;"
        "assert not {'pytorch_lightning', 'lightning_fabric', 'torchmetrics', 'transformers'} & sys.modules.keys()"
    )
    finish(python("-c", script, trained.run.with_name("data") / "test.jsonl", trained.run))


def test_its_export_and_its_checkpoint_each_reload_alone(trained, tmp_path):
    shutil.copytree(trained.run / "model", tmp_path / "model")
    shutil.copy(trained.run / "checkpoints" / "best.ckpt", tmp_path)
    exported = eventlight.load(tmp_path / "model").models[0]
    for model in (exported, type(exported).load_from_checkpoint(tmp_path / "best.ckpt")):
        results.assert_same_documents(model.predict(tiny.stories("train")), results.predictions(trained.run))


def test_its_export_can_be_fine_tuned_on_other_labels(trained, cli, tmp_path):
    # The schema model has no weights for a label. It reads the name, and a random encoder knows no other word for it.
    name = "Business.Close" if any("schemamodel/" in str(flag) for flag in trained.flags) else "A.Shut"

    def renamed(story):
        events = [replace(each, type=each.type.replace("Business.Close", name)) for each in story.events]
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
    pipeline = eventlight.load(trained.run / "model")
    *textless, lonely = predicted = pipeline(documents)
    assert [(each.id, each.text) for each in predicted] == [(each.id, each.text) for each in documents]
    # An empty layer says that nothing was found, and a missing one that nothing was looked for.
    assert all(map(pipeline.models[0].task.is_annotated, predicted))
    assert not any(each.events or each.relations or each.clusters for each in textless)
    if pipeline.models[0].task.strip(story).events:
        kept = tuple(replace(each, salience=None) for each in lonely.events)
        assert (kept, lonely.relations or (), lonely.clusters or ()) == (story.events[:1], (), ())
    else:
        assert [each.trigger for each in lonely.events] == [each.trigger for each in pipeline(story.text).events] != []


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


def test_a_long_document_is_read_in_parts_to_the_same_result(trained, monkeypatch):
    pipeline, stories = eventlight.load(trained.run), tiny.stories("train")
    book = Document("book", " ".join(story.text for story in stories))
    (model,), sizes = pipeline.models, []
    if model.task.needs_events:
        starts = accumulate((len(story.text) + 1 for story in stories), initial=0)
        spans = [(at + a, at + b) for at, story in zip(starts, stories, strict=False) for a, b in triggers_of(story)]
        book = replace(book, events=[Event(f"e{number}", "Event", span) for number, span in enumerate(spans)])
    for setting in {"max_events", "max_antecedents"} & model.task.settings().keys():
        monkeypatch.setattr(model.task, setting, 6)
    monkeypatch.setattr("eventlight.models.plmee.network.TRIGGERS_AT_ONCE", 4)
    monkeypatch.setattr("eventlight.models.joint.mentions.MOST_EARLIER", 6)
    model.encoder.register_forward_pre_hook(lambda _, given: sizes.append(len(given[0].ids)))
    whole, largest = pipeline(book), max(sizes)
    sizes.clear()
    monkeypatch.setattr("eventlight.tasks.parts.PART_TOKENS", 40)
    monkeypatch.setattr("eventlight.models.joint.parts.MOST_PARTS_BACK", 9)
    monkeypatch.setattr("eventlight.models.coreference.task.MENTIONS_AT_ONCE", 5)
    results.assert_same_documents([pipeline(book)], [whole])
    assert len(whole.events) > 20
    assert max(sizes) < largest / 2


def triggers_of(story):
    return [event.trigger for event in story.events]


def test_it_trains_in_a_plain_trainer_to_the_same_weights(flags, trained, cli, tmp_path):
    cli("fit", *flags, f"--run_dir={tmp_path / 'run'}")
    experiment = trained.experiment()
    model, data = experiment.model, experiment.datamodule
    own = experiment.config_init.trainer.callbacks
    trainer = pl.Trainer(
        accelerator="cpu",
        max_epochs=2,
        gradient_clip_val=experiment.config.trainer.gradient_clip_val,
        default_root_dir=tmp_path,
        callbacks=own,
    )
    trainer.fit(model, datamodule=data)
    torch.testing.assert_close(model.state_dict(), results.checkpoint(tmp_path / "run")["state_dict"], rtol=0, atol=0)
    # Two epochs may score 0, which a Trainer that scored nothing would match.
    (model,) = eventlight.load(trained.run / "model").models
    data, scores = (
        trained.experiment(f"--data.root={trained.run.with_name('data')}").datamodule,
        results.scores(trained.run),
    )
    score = trainer.test(model, datamodule=data)[0][f"test/{scores['headline']}"]
    assert 0.9 < score == pytest.approx(scores["test"][scores["headline"]])
    predicted = [document for batch in trainer.predict(model, datamodule=data) for document in batch]
    results.assert_same_documents(predicted, model.predict(tiny.stories("train")))


def test_it_trains_in_mixed_precision(flags, cli, tmp_path):
    for precision in ("32-true", "bf16-mixed"):
        cli("fit", *flags, f"--trainer.precision={precision}", f"--run_dir={tmp_path / precision}")
    full, mixed = (results.losses(tmp_path / name)[0] for name in ("32-true", "bf16-mixed"))
    assert mixed != full
    assert mixed == pytest.approx(full, rel=0.05)
    stored = results.weights(tmp_path / "bf16-mixed").values()
    assert {weight.dtype for weight in stored if weight.is_floating_point()} == {torch.float32}


# A Lightning user's habits, in their own Trainer


@pytest.fixture(scope="module")
def unbuilt(flags):
    """Its model is only copied, by `variant`."""
    return experiment_of(flags)


def test_it_says_how_to_build_its_network(unbuilt):
    model = variant(unbuilt.model)
    with pytest.raises(AttributeError, match=r"model\.build_for\(datamodule\)"):
        _ = model.encoder
    model.build_for(unbuilt.datamodule)
    assert model.encoder.width == 32


def test_a_term_added_to_its_loss_is_trained_and_logged(unbuilt, tmp_path):
    class Pulled(type(unbuilt.model)):
        def build_network(self, encoder):
            super().build_network(encoder)
            self.pulled = torch.nn.Parameter(torch.tensor(3.0))

        def loss_sums(self, inputs):
            return super().loss_sums(inputs) | {"pull": self.pulled**2}

    model, log = variant(unbuilt.model, Pulled), Rows()
    plain_trainer(tmp_path, max_steps=2, logger=log).fit(model, datamodule=unbuilt.datamodule)
    assert log.column("train/pull_loss")[0] == pytest.approx(9 / unbuilt.datamodule.batch_size)
    assert model.pulled < 3
    assert log.column("dev/loss")[-1] > log.column("dev/pull_loss")[-1] > 0


def test_it_takes_a_users_optimiser_and_scheduler(unbuilt, tmp_path):
    class Own(type(unbuilt.model)):
        def configure_optimizers(self):
            optimizer = torch.optim.RMSprop(self.parameters(), lr=0.004)
            falling = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, self.trainer.estimated_stepping_batches)
            return {"optimizer": optimizer, "lr_scheduler": {"scheduler": falling, "interval": "step"}}

    log = Rows()
    trainer = plain_trainer(tmp_path, max_epochs=2, limit_train_batches=2, limit_val_batches=0, logger=log)
    trainer.fit(variant(unbuilt.model, Own), datamodule=unbuilt.datamodule)
    assert type(trainer.optimizers[0]) is torch.optim.RMSprop
    assert log.column("train/rate") == pytest.approx([0.004, 0.003, 0.002, 0.001])


def test_lr_find_suggests_a_rate_that_the_next_fit_uses(unbuilt, tmp_path):
    model, data, log = variant(unbuilt.model), unbuilt.datamodule, Rows()
    model.build_for(data)
    before, trainer = deepcopy(list(model.parameters())), plain_trainer(tmp_path, max_steps=1, logger=log)
    search = Tuner(trainer).lr_find(model, datamodule=data, max_lr=0.01, num_training=14, early_stop_threshold=None)
    assert len(search.results["lr"]) == len(set(search.results["loss"])) == 14
    torch.testing.assert_close(list(model.parameters()), before, rtol=0, atol=0)
    trainer.fit(model, datamodule=data)
    assert log.column("train/rate") == [search.suggestion()]


def test_overfit_batches_repeats_the_same_batches(unbuilt, tmp_path):
    still = replace(unbuilt.model.optimization, learning_rate=0, head_learning_rate=0)
    # A random mask would change the loss of the same batch.
    fixed = {"mask": "narrative"} if "mask" in unbuilt.model.hparams else {}
    model, log = variant(unbuilt.model, optimization=still, dropout=0.0, **fixed), Rows()
    trainer = plain_trainer(tmp_path, overfit_batches=2, max_epochs=3, check_val_every_n_epoch=3, logger=log)
    trainer.fit(model, datamodule=unbuilt.datamodule)
    first, second, *_ = losses = log.column("train/loss")
    assert first != second
    assert losses == pytest.approx([first, second] * 3, rel=1e-6)


def test_it_predicts_from_a_plain_dataloader(trained, tmp_path):
    pipeline, stories = eventlight.load(trained.run / "model"), tiny.stories("train")[:5]

    def predicted(inputs, **settings):
        batches = plain_trainer(tmp_path).predict(pipeline.models[0], DataLoader(inputs, batch_size=2, **settings))
        return [document for batch in batches for document in batch]

    for settings in ({}, {"collate_fn": list}):
        results.assert_same_documents(predicted(stories, **settings), results.predictions(trained.run)[:5])
    texts = [story.text for story in stories]
    if pipeline.models[0].task.needs_events:
        with pytest.raises(eventlight.EventlightError, match='needs Documents with "events"'):
            predicted(texts)
    else:
        numbered = [eventlight.Document(str(place), text) for place, text in enumerate(texts)]
        results.assert_same_documents(predicted(texts), pipeline(numbered))


def test_its_checkpoint_loads_with_lightnings_arguments(unbuilt, trained):
    class Larger(type(unbuilt.model)):
        def build_network(self, encoder):
            super().build_network(encoder)
            self.added = torch.nn.Linear(2, 2)

    file = trained.run / "checkpoints" / "best.ckpt"
    with pytest.raises(eventlight.EventlightError, match=r"added\.weight"):
        Larger.load_from_checkpoint(file)
    with pytest.warns(UserWarning, match=r"stay as initialised: added\.weight, added\.bias"):
        model = Larger.load_from_checkpoint(file, map_location={"cuda:0": "cpu"}, strict=False)
    results.assert_same_documents(model.predict(tiny.stories("train")), results.predictions(trained.run))


def test_stock_loggers_get_its_hyperparameters(unbuilt, tmp_path):
    logger = pl.loggers.CSVLogger(tmp_path)
    trainer = plain_trainer(tmp_path, max_steps=1, limit_val_batches=0, logger=logger)
    trainer.fit(variant(unbuilt.model, dropout=0.25), datamodule=unbuilt.datamodule)
    logged = yaml.safe_load(Path(logger.log_dir, "hparams.yaml").read_text())
    assert (logged["dropout"], logged["optimization"]["learning_rate"]) == (0.25, 0.003)
    assert logged["batch_size"] == unbuilt.datamodule.batch_size


def test_lora_trains_adapters_alone_and_its_export_needs_no_peft(unbuilt, tmp_path, monkeypatch):
    model = variant(unbuilt.model, optimization=replace(unbuilt.model.optimization, lora=Lora(rank=2, alpha=64)))
    model.build_for(unbuilt.datamodule)
    before, trainer = deepcopy(model.state_dict()), plain_trainer(tmp_path, max_steps=3, limit_val_batches=0)
    trainer.fit(model, datamodule=unbuilt.datamodule)
    changed = {name for name, weight in model.state_dict().items() if not torch.equal(weight, before[name])}
    assert (
        {name for name in changed if ".transformer." in name} == {name for name in before if ".lora_" in name} != set()
    )
    trainer.save_checkpoint(tmp_path / "lora.ckpt")
    model.export(tmp_path / "model")
    loaded = [type(model).load_from_checkpoint(tmp_path / "lora.ckpt")]
    monkeypatch.setitem(sys.modules, "peft", None)
    loaded += eventlight.load(tmp_path / "model").models
    windows = Windows(torch.arange(5, 25), torch.tensor([12, 8]).numpy())
    for each in loaded:
        torch.testing.assert_close(each.encoder(windows), model.eval().encoder(windows), atol=1e-4, rtol=0)
        results.assert_same_documents(each.predict(tiny.stories("test")), model.predict(tiny.stories("test")))


def test_gradient_checkpointing_keeps_less_and_gives_the_same_weights(unbuilt, tmp_path):
    weights, kept = {}, {False: [], True: []}
    for on, sizes in kept.items():
        model = variant(unbuilt.model, optimization=replace(unbuilt.model.optimization, gradient_checkpointing=on))
        with torch.autograd.graph.saved_tensors_hooks(lambda x, sizes=sizes: sizes.append(x.numel()) or x, lambda x: x):
            plain_trainer(tmp_path, max_steps=2, limit_val_batches=0).fit(model, datamodule=unbuilt.datamodule)
        weights[on] = model.state_dict()
    assert sum(kept[True]) < sum(kept[False])
    torch.testing.assert_close(weights[True], weights[False], rtol=0, atol=0)
