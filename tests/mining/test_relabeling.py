import json
from dataclasses import replace
from math import comb
from statistics import mean
from unittest.mock import ANY, Mock

import pytest
import torch

from eventlight import EventlightError
from eventlight.callbacks import RelabelPairs
from eventlight.datamodules import JSONLDataModule
from eventlight.lightning_modules import Coreference
from eventlight.mining import PairSource
from eventlight.training import PhaseCallback
from tests import results, tiny
from tests.own_trainer import plain_trainer
from tests.processes import TRAINING_STEP, Job, Signal


@pytest.fixture
def flags(encoder, corpus):
    return [*tiny.flags("coreference", encoder, corpus), "--trainer.max_epochs=1"]


def rounds(run):
    return json.loads((run / "relabeling.json").read_text())


@pytest.fixture
def phases(monkeypatch):
    """Scores pairs in a cycle of 0.9, 0.8, 0.5, 0.2 and 0.1, and notes each phase's name, weights and pairs."""
    seen, plain = [], PhaseCallback.on_train_epoch_start

    def note(self, trainer, module):
        pairs = {pair.id: pair.meta["compatible"] for pair in trainer.datamodule.documents("compatibility")}
        seen.append((module.runner.phase.name, module.compatibility_head.weight.clone(), pairs))
        plain(self, trainer, module)

    monkeypatch.setattr(PhaseCallback, "on_train_epoch_start", note)
    monkeypatch.setattr(Coreference, "score_pairs", lambda _, pairs: ([0.9, 0.8, 0.5, 0.2, 0.1] * 99)[: len(pairs)])
    return seen


THRESHOLDS = ["--trainer.callbacks.keep_above=0.8", "--trainer.callbacks.flip_below=0.2"]


@pytest.mark.parametrize("carry_over", [False, True])
def test_rounds_alternate_and_relabel_above_08_and_below_02(flags, phases, carry_over, cli, tmp_path):
    cli("fit", *flags, *THRESHOLDS, f"--trainer.callbacks.carry_over={carry_over}", f"--run_dir={tmp_path}")
    names, weights, pairs = zip(*phases, strict=True)
    assert names == ("compatibility, round 1", "main, round 1", "compatibility, round 2", "main, round 2")
    compatible = [name for name, label in pairs[0].items() if label]
    original = {name: False for name, label in pairs[0].items() if not label}
    assert len(compatible) == 5
    assert pairs[2] == original | dict.fromkeys(compatible[::5], True) | dict.fromkeys(compatible[4::5], False)
    assert not torch.equal(weights[1], weights[0])
    assert torch.equal(weights[2], weights[0]) != carry_over
    dev = [float(row["dev/coreference/avg_f1"]) for row in results.metrics(tmp_path) if row["dev/best"]]
    assert rounds(tmp_path) == [
        {"round": 1, "kept": 5, "flipped": 0, "left out": 0, "dev": dev[0], "compatibility_auc": ANY},
        {"round": 2, "kept": 1, "flipped": 1, "left out": 3, "dev": dev[1], "compatibility_auc": ANY},
    ]
    assert results.scores(tmp_path)["dev"]["coreference/avg_f1"] == max(dev)
    assert [row["relabeling/flipped"] for row in results.metrics(tmp_path) if row["relabeling/round"]] == ["0", "1"]


def test_pretraining_is_scored_by_how_it_ranks_devs_gold_pairs(flags, cli, tmp_path, monkeypatch):
    scored, own = [], Coreference.compatibility_of_gold_pairs
    monkeypatch.setattr(
        Coreference, "compatibility_of_gold_pairs", lambda *given: scored.append(own(*given)) or scored[0]
    )
    cli("fit", *flags, "--trainer.callbacks.rounds=1", f"--run_dir={tmp_path}")
    ((scores, labels),) = scored
    assert sum(labels) == sum(comb(len(chain), 2) for story in tiny.stories("dev") for chain in story.clusters)
    true, false = ([score for score, label in zip(scores, labels, strict=True) if label == side] for side in (1, 0))
    wins = mean((one > other) + (one == other) / 2 for one in true for other in false)
    assert rounds(tmp_path)[0]["compatibility_auc"] == pytest.approx(wins)


def test_one_round_can_be_measured_alone(flags, cli, tmp_path):
    cli("fit", *flags, "--trainer.callbacks.last_round_only=true", f"--run_dir={tmp_path}")
    training = results.scores(tmp_path)["training"]
    assert [bool(row["dev/best"]) for row in results.metrics(tmp_path) if row["dev/coreference/avg_f1"]] == [
        False,
        True,
    ]
    assert training["chosen_step"] == training["steps"]


def test_it_stops_when_the_labels_settle(flags, phases, cli, tmp_path):
    more = ["--trainer.callbacks.rounds=5", "--trainer.callbacks.settled=0.01"]
    assert "have settled" in cli("fit", *flags, *THRESHOLDS, *more, f"--run_dir={tmp_path}").err
    assert phases[-1][0] == "main, round 2"


def test_an_empty_compatible_set_ends_the_rounds_with_a_message(flags, cli, tmp_path):
    command = ["fit", *flags, "--trainer.callbacks.keep_above=1", f"--run_dir={tmp_path}"]
    assert "the compatible set is empty" in cli(*command).err
    scores = results.scores(tmp_path)
    assert scores["dev"]["coreference/avg_f1"] == rounds(tmp_path)[0]["dev"]
    (tmp_path / "scores.json").unlink()
    cli(*command)
    assert results.scores(tmp_path)["test"] == scores["test"]


class Unrelated(PairSource):
    def pairs(self, module, data):
        return [replace(story, meta={"compatible": False}) for story in data.documents("train")]


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("--trainer.callbacks.source.related_above=99", "no two triggers corefer"),
        (f"--trainer.callbacks.source={__name__}.Unrelated", "found no compatible pair"),
        ("--trainer.callbacks.source.unlabeled=nowhere", "nowhere does not exist"),
    ],
)
def test_nothing_to_pretrain_on_shows_before_training(flags, flag, message, cli):
    assert message in cli("prepare", *flags, flag, status=1).err


def test_two_processes_share_the_scoring_and_resume_exactly_in_every_phase(flags, tmp_path):
    command = ["fit", *flags, "--model.dropout=0", "--model.optimization.optimizer=sgd", "--checkpoint_every=1"]
    command.append("--trainer.callbacks.batch_size=4")
    Job(*command, f"--run_dir={tmp_path / 'one'}").succeeds()
    Job(*command, f"--run_dir={tmp_path / 'two'}", ranks=2).succeeds()
    scoring = Signal("eventlight.lightning_modules:Coreference.score_pairs", 1)
    for sabotage in (Signal(TRAINING_STEP, 2), scoring, Signal(TRAINING_STEP, 2), Signal(TRAINING_STEP, 3)):
        Job(*command, f"--run_dir={tmp_path / 'killed'}", ranks=2, sabotage=sabotage).is_killed()
    Job(*command, f"--run_dir={tmp_path / 'killed'}", ranks=2).succeeds()
    results.assert_same_run(tmp_path / "killed", tmp_path / "two")
    assert rounds(tmp_path / "killed") == rounds(tmp_path / "two") == rounds(tmp_path / "one")
    final = (results.checkpoint(tmp_path / name)["state_dict"] for name in ("one", "two"))
    torch.testing.assert_close(*final, rtol=0, atol=1e-5)


def test_in_a_plain_trainer_a_users_file_of_the_reports_name_stops_the_fit(encoder, corpus, tmp_path):
    (tmp_path / "relabeling.json").write_text("[1]")
    trainer = plain_trainer(tmp_path, max_steps=1, callbacks=[RelabelPairs(Mock(PairSource))])
    with pytest.raises(EventlightError, match=r"relabeling\.json exists.*default_root_dir"):
        trainer.fit(Coreference(str(encoder), width=16), datamodule=JSONLDataModule(corpus))
    assert (rounds(tmp_path), trainer.global_step) == ([1], 0)
