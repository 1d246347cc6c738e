"""The real client, offline."""

import json
import os
import signal
import time
from pathlib import Path

import pytorch_lightning as pl
import yaml

from tests import results, tiny
from tests.commands.offline_wandb import sessions, table
from tests.paths import REPOSITORY
from tests.processes import TRAINING_STEP, Job, Signal, finish, python

WANDB = ["--wandb.project=events", "--wandb.offline=true"]


def leaked_phrases(run):
    """Three words in a row from any story, in anything that the client would upload."""
    folders = [run / "wandb", Path(os.environ["WANDB_DATA_DIR"])]
    written = b"".join(file.read_bytes() for folder in folders for file in folder.rglob("*") if file.is_file())
    texts = [story.text.split() for split in tiny.SIZES for story in tiny.stories(split)]
    phrases = {" ".join(words[start : start + 3]) for words in texts for start in range(len(words) - 2)}
    return {phrase for phrase in phrases if phrase.encode() in written}


def test_a_run_logs_its_settings_curves_scores_and_model_but_no_text(sendir, tmp_path, monkeypatch):
    monkeypatch.setenv("WANDB_DATA_DIR", str(tmp_path / "staging"))
    run, flags = tmp_path / "run", ["--wandb.entity=lab", "--wandb.tags=[a,b]", "--wandb.log_model=true"]
    Job("fit", *sendir, *WANDB, *flags, f"--run_dir={run}", ranks=2).succeeds()
    (session,), scores = sessions(run), results.scores(run)
    assert (session.run.project, session.run.entity, list(session.run.tags)) == ("events", "lab", ["a", "b"])
    assert session.merged("config")["model.mask"] == "random"
    assert session.merged("config")["protocol"] == scores["protocol"]
    steps = [row for row in session.history if "train/loss" in row]
    assert [row["train/loss"] for row in steps] == [
        float(row["train/loss"]) for row in results.metrics(run) if row["train/loss"]
    ]
    assert all(row["speed/tokens_per_second"] > 0 for row in steps)
    assert session.merged("summary")["test/relation/f1"] == scores["test"]["relation/f1"]
    assert session.merged("summary")["test_floor/relation/f1"] == scores["floor"]["relation/f1"]
    assert {row.pop("label"): row for row in table(run, "test/by_label")} == scores["by_label"]["test"]
    (model,) = (artifact for artifact in session.of("artifact") if artifact.type == "model")
    assert "model.safetensors" in {entry.path for entry in model.manifest.contents}
    assert leaked_phrases(run) == set()


def test_an_empty_tag_is_left_out_and_a_long_one_is_refused_before_any_work(sendir, cli, tmp_path):
    command = "fit", *sendir, *WANDB, f"--run_dir={tmp_path / 'run'}"
    assert "W&B allows 64 characters in a tag" in cli(*command, f"--wandb.tags={'x' * 65}", status=1).err
    assert not (tmp_path / "run").exists()
    Job(*command, '--wandb.tags=["a", ""]').succeeds()
    assert list(sessions(tmp_path / "run")[0].run.tags) == ["a"]


def test_log_text_adds_errors_in_context(sendir, tmp_path, monkeypatch):
    monkeypatch.setenv("WANDB_DATA_DIR", str(tmp_path / "staging"))
    errs_both_ways = "--model.selective=false"
    Job("fit", *sendir, errs_both_ways, *WANDB, "--wandb.log_text=true", f"--run_dir={tmp_path}").succeeds()
    errors = table(tmp_path, "test/errors")
    assert {row["error"] for row in errors} == {"missed", "spurious"}
    assert all(row["context"].count("[") == 2 for row in errors)
    assert all(f"[{word}]" in row["context"] for row in errors for word in row["trigger"].split(", "))
    assert leaked_phrases(tmp_path)
    assert not [artifact for artifact in sessions(tmp_path)[0].of("artifact") if artifact.type == "model"]


def test_a_resumed_run_keeps_its_id_and_its_curves_go_on(sendir, tmp_path):
    command = ["fit", *sendir, *WANDB, f"--run_dir={tmp_path}"]
    stopped = Job(*command, sabotage=Signal(TRAINING_STEP, 5, signal.SIGTERM))
    assert stopped.wait() == [143]
    assert "Traceback" not in stopped.output
    time.sleep(1)  # the client names a session's folder by the second
    Job(*command).succeeds()
    first, second = sessions(tmp_path)
    assert (second.run.run_id, second.run.resume) == (first.run.run_id, True)
    assert [each.of("exit")[0].exit_code for each in (first, second)] == [0, 0]
    assert [each.merged("summary")["stopped_by"] for each in (first, second)] == ["SIGTERM", None]
    assert not first.of("preempting")
    steps = [[row["trainer/global_step"] for row in each.history if "train/loss" in row] for each in (first, second)]
    assert steps == [[3, 4], [6, 8]]


class EndsTheService(pl.Callback):
    """As SLURM does where it signals every process of a job."""

    def on_train_batch_start(self, trainer, *_):
        if trainer.global_step == 2:
            for child in " ".join(file.read_text() for file in Path("/proc/self/task").glob("*/children")).split():
                os.kill(int(child), signal.SIGTERM)
                os.waitid(os.P_PID, int(child), os.WEXITED | os.WNOWAIT)
            os.kill(os.getpid(), signal.SIGTERM)


def test_a_sigterm_that_also_ends_the_wandb_service_still_saves_the_step(sendir, tmp_path):
    stopped = Job("fit", *sendir, *WANDB, f"--trainer.callbacks={__name__}.EndsTheService", f"--run_dir={tmp_path}")
    assert stopped.wait() == [143], stopped.output
    assert "Traceback" not in stopped.output
    assert results.checkpoint(tmp_path)["global_step"] == 3


def test_each_run_of_a_study_is_its_own_in_one_group(sendir, tmp_path):
    Job("study", *sendir, *WANDB, "--seeds", 1, 2, "--jobs=2", f"--run_dir={tmp_path / 'trial'}").succeeds()
    runs = [sessions(folder)[0].run for folder in sorted(tmp_path.glob("trial/base/*/"))]
    assert [(run.run_group, run.display_name) for run in runs] == [
        ("trial", f"base/fold0-seed{seed}") for seed in (1, 2)
    ]
    assert runs[0].run_id != runs[1].run_id
    assert [sessions(folder)[0].merged("config")["variant"] for folder in tmp_path.glob("trial/base/*/")] == [
        "base"
    ] * 2


def test_the_example_sweep_optimises_dev_never_tests_and_gives_each_trial_a_folder(sendir, tmp_path, monkeypatch):
    sweep = yaml.safe_load((REPOSITORY / "docs" / "sweep.yaml").read_text())
    drawn = [f"--{name}={space.get('min') or space['values'][-1]}" for name, space in sweep["parameters"].items()]
    assert (sweep["command"][0], sweep["command"][-1]) == ("eventlight", "${args}")
    fixed = [flag for flag in sweep["command"][1:-1] if not flag.startswith("--config")]
    monkeypatch.chdir(tmp_path)
    for trial in ("first", "second"):
        agent = {"WANDB_SWEEP_ID": "sweep", "WANDB_RUN_ID": trial}
        Job(*fixed, *sendir, *drawn, variables=lambda _, agent=agent: agent).succeeds()
        run = tmp_path / "runs" / "sweep" / trial
        (session,) = sessions(run)
        assert session.run.run_id == trial
        reported = [row[sweep["metric"]["name"]] for row in session.history if sweep["metric"]["name"] in row]
        assert reported[-1] == results.scores(run)["dev"]["relation/f1"]
        assert results.scores(run)["test"] == {}


def test_without_a_project_wandb_is_not_imported_and_no_connection_is_made(sendir, tmp_path):
    script = """
import json, sys
attempts = []
sys.addaudithook(lambda event, _: attempts.append(event) if event in ("socket.connect", "socket.getaddrinfo") else None)
from eventlight.cli import main
print(json.dumps([main(), "wandb" in sys.modules, attempts]))
"""
    output = finish(python("-c", script, "fit", *sendir, f"--run_dir={tmp_path}"))
    assert json.loads(output.splitlines()[-1]) == [0, False, []]
