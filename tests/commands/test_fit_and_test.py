import json
import shutil

import pytest
import yaml

from eventlight.cli.arguments import parse_arguments
from eventlight.cli.training import recipe_flags
from eventlight.experiments import find_recipe
from eventlight.runs.advice import advice
from eventlight.runs.experiment import Experiment
from eventlight.runs.tracking import Tracking
from tests import results
from tests.own_trainer import experiment_of


def test_a_run_folder_is_whole(sendir_run):
    files = {file.relative_to(sendir_run).as_posix() for file in sendir_run.rglob("*")}
    assert files >= {
        *("config.yaml", "metrics.csv", "scores.json", "checkpoints/last.ckpt", "checkpoints/best.ckpt"),
        *("predictions/test.jsonl", "model/model.safetensors", "model/config.json", "model/tokenizer.json"),
    }
    scores = results.scores(sendir_run)
    assert scores["dev"].keys() == scores["test"].keys() == scores["floor"].keys() >= {"relation/f1"}
    assert all(0 <= value <= 1 for part in ("dev", "test", "floor") for value in scores[part].values())
    assert scores["protocol"]["documents"] == {"train": 11, "dev": 5, "test": 5}
    assert f"{scores['floor']['relation/f1']:.4f}" in (sendir_run / "model" / "README.md").read_text()


def test_fit_shows_progress_with_the_time_left_and_no_warning(sendir, cli, tmp_path):
    lines = cli("fit", *sendir, f"--run_dir={tmp_path}").err.splitlines()
    assert [line.split("  ")[:2] for line in lines[:2]] == [["epoch 1", "step 4/8"], ["epoch 2", "step 8/8"]]
    assert "0:00:00 left" in lines[1]
    # Eight steps may end under the baseline.
    assert lines[2:] == [f"note: {note}" for note in advice(results.scores(tmp_path))]


def test_a_runs_config_repeats_the_run(sendir_run, cli, tmp_path):
    cli("fit", f"--config={sendir_run / 'config.yaml'}", f"--run_dir={tmp_path}")
    results.assert_same_run(tmp_path, sendir_run)


def test_score_gives_the_scores_that_fit_reported(sendir_run, corpus, cli):
    predicted = sendir_run / "predictions" / "test.jsonl"
    output = cli("score", "--task=causal", f"--gold={corpus / 'test.jsonl'}", f"--predicted={predicted}", "--json").out
    assert json.loads(output) == results.scores(sendir_run)["test"]


def test_without_testing_no_test_data_is_needed_and_it_can_be_scored_later(sendir, sendir_run, corpus, cli, tmp_path):
    data, run = shutil.copytree(corpus, tmp_path / "data", ignore=shutil.ignore_patterns("test.*")), tmp_path / "run"
    command = ["fit", *sendir, f"--data.root={data}", f"--run_dir={run}"]
    assert "--test false" in cli(*command, status=1).err
    cli(*command, "--test", "false")
    assert results.scores(run)["test"] == {}
    assert not (run / "predictions" / "test.jsonl").exists()
    shutil.copy(corpus / "test.jsonl", data)
    cli("test", f"--run_dir={run}")
    assert results.scores(run)["test"] == results.scores(sendir_run)["test"]
    assert "nothing to train" in cli(*command).err


def test_scores_on_other_data_never_replace_a_runs_own(sendir_run, corpus, cli, tmp_path):
    run, data = shutil.copytree(sendir_run, tmp_path / "run"), shutil.copytree(corpus, tmp_path / "data")
    shutil.copy(data / "train.jsonl", data / "test.jsonl")
    assert "--output" in cli("test", f"--run_dir={run}", f"--data.root={data}", status=1).err
    cli("test", f"--run_dir={run}", f"--data.root={data}", f"--output={tmp_path / 'other'}")
    assert len(results.predictions(tmp_path / "other")) == 11
    assert results.scores(run) == results.scores(sendir_run)


def test_testing_a_run_imports_nothing_that_its_folder_names(sendir_run, cli, tmp_path, monkeypatch):
    run = shutil.copytree(sendir_run, tmp_path / "run")
    (tmp_path / "planted_data.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    monkeypatch.syspath_prepend(tmp_path)
    config = (run / "config.yaml").read_text()
    (run / "config.yaml").write_text(config.replace("eventlight.datamodules.Sample", "planted_data.Sample"))
    assert "may not choose code" in cli("test", f"--run_dir={run}", status=1).err
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--config=sendir/matress"], 'Did you mean "sendir/matres"?'),
        (["--config=none.yaml"], "none.yaml does not exist"),
        (["--data.root=/no/such/folder"], "/no/such/folder does not exist"),
        (["--model.encoder=./no-such-encoder"], 'cannot load the encoder "./no-such-encoder"'),
        (["--model.mask=narative"], "--model.mask: Expected one of ['narrative', 'flashback', "),
        (["--model.threshold=high"], "--model.threshold: Expected a float."),
        (["--no-such-flag", "--model.dropout=x"], "--model.dropout: Expected a float. Got value: x"),
        (["--print_config", "--model.dropout=x"], "--model.dropout: Expected a float. Got value: x"),
        (
            ["--model.width", "8", "--model.dropout", "x", "--model.beta3=1"],
            "--model.dropout: Expected a float. Got value: x",
        ),
        (["--model=no_such.Model"], "No module named 'no_such'.\nPut its folder on PYTHONPATH"),
        (["--trainer.callbacks=no_such.Callback"], "--trainer.callbacks: No module named 'no_such'"),
        (["--trainer.callbacks+=eventlight.callbacks.Relabel"], "has no attribute 'Relabel'"),
        (["--model.widht=3"], '--model.widht: there is no such setting.\nDid you mean "--model.width"?'),
        (["--run-dir", "x"], 'Did you mean "--run_dir"?'),
        (["--trainer.max_epohcs", "3"], 'Did you mean "--trainer.max_epochs"?'),
        (["--model.task=spatial"], "The tasks are: causal, temporal"),
        (["--model.optimization.warmup=2"], "warmup is from 0 to 1"),
        (["--data.batch_size=0"], "batch_size must be at least 1"),
        (["--trainer.max_epochs=many"], "max_epochs"),
        (["--trainer.devices=0"], "devices"),
        (["--checkpoint_every=0"], "at least 1"),
        (["--trainer.max_epochs=0"], "would train nothing"),
        (["--trainer.accumulate_grad_batches=0"], "would train nothing"),
        (["--trainer.max_epochs=-1"], "Set max_epochs"),
        (["--trainer.precision=bf16-true"], 'Did you mean "bf16-mixed"?'),
        (["--trainer.strategy=ddp_spawn"], "--trainer.strategy ddp"),
        (["--no-such-flag"], "--no-such-flag"),
    ],
)
def test_a_mistake_gets_a_short_message_and_leaves_nothing(sendir, flags, message, cli, tmp_path):
    error = cli("fit", *sendir, *flags, f"--run_dir={tmp_path / 'run'}", status=1).err
    assert message in error
    assert len(error.splitlines()) <= 3
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("setting", "message"),
    [("widht: 3", "mine.yaml, model.widht: there is no such"), ("dropout: x", "mine.yaml, model.dropout: Expected")],
)
def test_a_mistake_in_a_recipe_names_the_file_and_the_cause(sendir, setting, message, cli, tmp_path):
    (tmp_path / "mine.yaml").write_text(f"model: {{init_args: {{{setting}}}}}")
    error = cli("fit", *sendir, "--config", str(tmp_path / "mine.yaml"), f"--run_dir={tmp_path / 'run'}", status=1).err
    assert message in error
    assert len(error.splitlines()) == 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"trigger":[', '"trigger":[9000,9005],"was":[', 'test.jsonl, line 1 (document "test-001"): event'),
        ('"CAUSE"', '"ENABLES"', 'test.jsonl: document "test-001" has the unknown relation type "ENABLES"'),
        ("}\n", "\n", "test.jsonl, line 1: not valid JSON"),
    ],
)
def test_a_mistake_in_the_test_data_shows_before_training(sendir, corpus, old, new, message, cli, tmp_path):
    data = shutil.copytree(corpus, tmp_path / "data")
    (data / "test.jsonl").write_text((data / "test.jsonl").read_text().replace(old, new, 1))
    assert message in cli("fit", *sendir, f"--data.root={data}", f"--run_dir={tmp_path / 'run'}", status=1).err
    assert not (tmp_path / "run").exists()


def test_null_clears_one_setting_of_a_group_and_keeps_the_others():
    flags = ["--data.draw.repeats=5", "--data.draw.share", "null", "--data.draw.unseen=0.1"]
    flags += ["--model.optimization.patience=3", "--model.optimization.patience=null"]
    experiment = experiment_of(["--config=ontoed/few-shot-cpu", *flags])
    assert experiment.settings()["data"]["init_args"]["draw"] == {
        "share": None,
        "shots": None,
        "unseen": 0.1,
        "repeats": 5,
    }
    assert (experiment.model.optimization.patience, experiment.model.optimization.learning_rate) == (None, 2e-4)


def test_a_recipe_may_have_a_bom_and_crlf_and_its_own_relation_types(sendir, corpus, cli, tmp_path):
    data = shutil.copytree(corpus, tmp_path / "my dätä")
    for file in data.iterdir():
        file.write_text(file.read_text().replace('"CAUSE"', '"ENABLES"'))
    recipe = yaml.safe_load(find_recipe("sendir/jsonl-cpu").read_text())
    recipe["model"]["init_args"]["relation_types"] = [{"name": "ENABLES", "task": "enabling"}]
    (tmp_path / "mine.yaml").write_text(yaml.safe_dump(recipe), encoding="utf-8-sig", newline="\r\n")
    config, run = f"--config={tmp_path / 'mine.yaml'}", tmp_path / "run"
    cli("fit", config, *sendir[1:], f"--data.root={data}", f"--run_dir={run}")
    cli("test", f"--run_dir={run}")
    files = [f"--gold={data / 'test.jsonl'}", f"--predicted={run / 'predictions' / 'test.jsonl'}"]
    assert json.loads(cli("score", "--task=enabling", config, *files, "--json").out) == results.scores(run)["test"]


def test_a_folder_with_the_users_own_files_is_not_overwritten(sendir, cli, tmp_path):
    (tmp_path / "config.yaml").write_text("mine: true")
    assert "config.yaml exists" in cli("fit", *sendir, f"--run_dir={tmp_path}", status=1).err
    assert (tmp_path / "config.yaml").read_text() == "mine: true"


def test_a_diverging_run_says_so(sendir, cli, tmp_path):
    flags = ["--model.optimization.head_learning_rate=1e30", f"--run_dir={tmp_path}"]
    assert "Lower the learning rates" in cli("fit", *sendir, *flags, status=1).err


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        (["--trainer.limit_val_batches=0.5"], 1, "Leave limit_val_batches at 1.0"),
        (["--trainer.callbacks=EarlyStopping", "--trainer.callbacks.monitor=val_loss"], 1, "dev/relation/f1"),
        (["--model.optimization.frozen=[embedings]"], 0, '"embedings" matches no parameter'),
    ],
)
def test_a_setting_that_cannot_work_is_named(sendir, flags, status, message, cli, tmp_path):
    assert message in cli("fit", *sendir, *flags, f"--run_dir={tmp_path}", status=status).err


def test_test_refuses_flags_that_could_not_change_the_model(sendir_run, cli):
    assert "--model.mask has no effect" in cli("test", f"--run_dir={sendir_run}", "--model.mask=banded", status=1).err


def test_wandb_flags_can_be_typed_plainly():
    def tracking(*flags):
        options = parse_arguments(["fit", "--config=sendir/sample", *flags])
        return Experiment(recipe_flags(options)).tracking

    expected = Tracking("p", tags=["a", "1"], offline=True)
    assert tracking("--wandb.offline", "--wandb.tags", "a", "1", "--wandb.project", "p") == expected
    assert tracking("--wandb.project=p", "--wandb.tags=a,1", "--wandb.offline", "true") == expected
    assert tracking("--wandb.project=p", "--wandb.tags", "[a,'1']", "--wandb.offline") == expected
