import pytest
import torch

from eventlight.training import Optimization
from tests import results
from tests.processes import TRAINING_STEP, Job, Signal
from tests.training.toy_phases import FLAG


@pytest.fixture(scope="module")
def phased(sendir):
    """3 steps on the heads, 8 on everything, and 6 on the 11 training and 5 added stories."""
    return ["fit", *sendir, FLAG, "--checkpoint_every=2"]


def test_each_phase_has_its_own_budget_schedule_and_claim_to_best(phased, cli, tmp_path):
    cli(*phased, "--trainer.log_every_n_steps=1", f"--run_dir={tmp_path}")
    rows = results.metrics(tmp_path)
    steps = [row for row in rows if row["train/loss"]]
    assert [row["phase"] for row in steps] == ["0"] * 3 + ["1"] * 8 + ["2"] * 6
    rates = [float(row["train/rate"]) / 0.003 for row in steps[3:]]
    assert rates == pytest.approx([1, *(left / 7 for left in range(7, 0, -1)), 1, 1, 0.8, 0.6, 0.4, 0.2])
    validations = [row for row in rows if row["dev/relation/f1"]]
    assert [(row["step"], bool(row["dev/best"])) for row in validations] == [
        *(("3", False), ("7", True), ("11", True), ("17", True))
    ]


def test_a_phase_trains_only_its_parameters(phased, tmp_path):
    states = []
    for _ in range(2):
        Job(*phased, "--checkpoint_every=1", f"--run_dir={tmp_path}", sabotage=Signal(TRAINING_STEP, 2)).is_killed()
        states.append(results.checkpoint(tmp_path)["state_dict"])
    changed = {name.partition(".")[0] for name in states[0] if not torch.equal(states[0][name], states[1][name])}
    assert changed == {"classifier", "pair"}


@pytest.mark.parametrize("ranks", [1, 2])
def test_a_fit_resumes_exactly_in_each_phase_without_preparing_it_again(phased, ranks, tmp_path, monkeypatch):
    Job(*phased, f"--run_dir={tmp_path / 'unbroken'}", ranks=ranks).succeeds()
    monkeypatch.setenv("PHASE_LOG", str(tmp_path / "phases"))
    places = []
    for call in (3, 2, 4, 6, 4):
        Job(*phased, f"--run_dir={tmp_path / 'run'}", ranks=ranks, sabotage=Signal(TRAINING_STEP, call)).is_killed()
        saved = results.checkpoint(tmp_path / "run")
        places.append((saved["eventlight"]["progress"]["phase"], saved["global_step"]))
    assert places == [(0, 2), (1, 3), (1, 6), (2, 11), (2, 14)]
    Job(*phased, f"--run_dir={tmp_path / 'run'}", ranks=ranks).succeeds()
    results.assert_same_run(tmp_path / "run", tmp_path / "unbroken")
    assert (tmp_path / "phases").read_text().split() == ["heads", "main", "self-training"]


def test_the_rate_warms_up_and_then_falls_or_stays():
    linear, constant = Optimization(warmup=0.4), Optimization(warmup=0.4, schedule="constant")
    assert [linear.rate_factor(step, 5) for step in range(5)] == pytest.approx([0.5, 1, 1, 2 / 3, 1 / 3])
    assert [constant.rate_factor(step, 5) for step in range(5)] == [0.5, 1, 1, 1, 1]


@pytest.mark.parametrize(
    ("flag", "validated"),
    [
        ("--trainer.max_steps=6", [4, 6]),
        ("--trainer.limit_train_batches=2", [2, 4]),
        ("--trainer.val_check_interval=0.5", [2, 4, 6, 8]),
        ("--trainer.check_val_every_n_epoch=5", [8]),
        ("--trainer.limit_val_batches=0", []),
        ("--trainer.fast_dev_run=true", [1]),
    ],
)
def test_the_trainers_limits_count_optimiser_steps(sendir, flag, validated, cli, tmp_path):
    cli("fit", *sendir, flag, "--trainer.accumulate_grad_batches=2", f"--run_dir={tmp_path}")
    if "fast_dev_run" not in flag:
        assert [int(row["step"]) for row in results.metrics(tmp_path) if row.get("dev/best")] == validated
    assert results.scores(tmp_path)["training"]["steps"] == (validated or [8])[-1]
    assert len(results.predictions(tmp_path)) == 5


def test_stock_early_stopping_can_watch_the_dev_score(sendir, cli, tmp_path):
    stopper = ["--trainer.callbacks+=EarlyStopping", "--trainer.callbacks.monitor=dev/relation/f1"]
    stopper += ["--trainer.callbacks.min_delta=2", "--trainer.callbacks.patience=1", "--trainer.callbacks.mode=max"]
    for epochs in (9, 10):
        cli("fit", *sendir, *stopper, f"--trainer.max_epochs={epochs}", f"--run_dir={tmp_path}")
        assert results.scores(tmp_path)["training"]["steps"] == 8
