import json
import shutil
import signal
import statistics
from types import SimpleNamespace

import pytest

import eventlight
from eventlight import EventlightError
from eventlight.formats import iter_jsonl
from eventlight.runs import jobs
from eventlight.runs.counts import dump_counts
from eventlight.runs.folder import RunFolder
from eventlight.runs.jobs import slots
from eventlight.runs.summary import summarise
from eventlight.scoring import RelationMetric
from tests import results, tiny
from tests.paths import FIXTURES
from tests.processes import TRAINING_STEP, Job, Signal

FOLDS, SEEDS = (0, 1), (1, 2)


@pytest.fixture(scope="module")
def flags(encoder):
    return ["--config=sendir/eventstoryline-cpu", *tiny.flags("sendir", encoder, FIXTURES / "eventstoryline")[1:]]


@pytest.fixture(scope="module")
def study(flags, tmp_path_factory):
    """Two variants, folds and seeds, of which one run is half done and one not begun when the study starts."""
    folder = tmp_path_factory.mktemp("study")
    (folder / "variants.yaml").write_text("full:\nno_lstm: {model.lstm: false}\n")
    runs = [(variant, fold, seed) for variant in ("full", "no_lstm") for fold in FOLDS for seed in SEEDS]
    for number, (variant, fold, seed) in enumerate(runs[1:]):
        own = [f"--model.lstm={variant == 'full'}", f"--data.fold={fold}", f"--seed_everything={seed}"]
        stop = None if number else Signal(TRAINING_STEP, 1, signal.SIGTERM)
        Job("fit", *flags, *own, f"--run_dir={folder / variant / f'fold{fold}-seed{seed}'}", sabotage=stop).wait()
    grid = ["--folds", *FOLDS, "--seeds", *SEEDS, f"--variants={folder / 'variants.yaml'}"]
    assert (
        "8 runs: 6 finished, 2 to do"
        in Job("study", *flags, *grid, "--jobs=2", f"--run_dir={folder}").succeeds().output
    )
    return folder


def pooled_f1(runs):
    metric = RelationMetric("causal", directed=False)
    for run in runs:
        metric.update(results.predictions(run), list(iter_jsonl(run / "predictions" / "test.gold.jsonl")))
    return metric.compute_floats()["relation/f1"]


def test_a_metric_of_ones_own_is_summarised_without_pooling(sendir_run, tmp_path):
    run = RunFolder(shutil.copytree(sendir_run, tmp_path / "run"))
    run.counts("test").write_text(run.counts("test").read_text().replace("RelationMetric", "Mine"))
    figures = summarise({"mine": [run]}, "test")["variants"]["mine"]["metrics"]["relation/f1"]
    assert (figures["floor"], figures["pooled"]) == (results.scores(run.path)["floor"]["relation/f1"], None)


def test_a_subclass_of_a_metric_stores_counts_that_can_be_read():
    metric = type("Mine", (RelationMetric,), {})("causal")
    counts = metric.counts.numpy()
    assert json.loads(dump_counts(metric, [], counts[None], counts))["metric"] == "RelationMetric"


def test_a_study_resumes_its_runs_and_tabulates_them(study):
    assert "Resuming" in (study / "full" / "fold0-seed2.log").read_text()
    figures = json.loads((study / "summary.json").read_text())["variants"]["no_lstm"]["metrics"]["relation/f1"]
    scores = [results.scores(run)["test"]["relation/f1"] for run in study.glob("no_lstm/*/")]
    pooled = [pooled_f1(study.glob(f"no_lstm/*seed{seed}/")) for seed in SEEDS]
    assert len(scores) == 4
    assert (figures["mean"], figures["std"]) == pytest.approx((statistics.mean(scores), statistics.stdev(scores)))
    assert figures["pooled"] == pytest.approx(statistics.mean(pooled))
    cells = [f"{figures[key]:.4f}" for key in ("dev_mean", "mean", "std", "pooled", "floor")]
    assert " | ".join([r"no\_lstm", "relation/f1", "4", *cells]) in (study / "summary.md").read_text()
    assert " & ".join([r"no\_lstm", "relation/f1", "4", *cells]) in (study / "summary.tex").read_text()
    assert rf"${100 * figures['mean']:.1f} \pm {100 * figures['std']:.1f}$" in (study / "table.tex").read_text()


def heavy_files(run):
    return sorted(file.name for file in run.rglob("*") if file.suffix in (".ckpt", ".safetensors"))


def test_a_study_prunes_the_runs_that_it_began_and_no_others(study):
    assert heavy_files(study / "full" / "fold0-seed1") == []
    assert heavy_files(study / "full" / "fold0-seed2") == ["best.ckpt", "last.ckpt", "model.safetensors"]


def test_a_pruned_run_is_tested_once_stays_finished_and_says_how_to_get_more(sendir, sendir_run, cli, tmp_path):
    same, run = ("study", *sendir, f"--run_dir={tmp_path}"), tmp_path / "base" / "fold0-seed1"
    (run / "checkpoints").mkdir(parents=True)
    (run / "checkpoints" / "mine.ckpt").write_text("mine")
    cli(*same, "--test=false")
    assert heavy_files(run) == ["mine.ckpt", "model.safetensors"]
    cli(*same, "--keep=models")
    assert results.scores(run)["test"] == results.scores(sendir_run)["test"]
    cli(*same)
    assert heavy_files(run) == ["mine.ckpt", "model.safetensors"]
    cli(*same, "--keep=scores")
    assert heavy_files(run) == ["mine.ckpt"]
    assert "1 finished, 0 to do" in cli(*same).err
    summary = (tmp_path / "summary.json").read_text()
    assert "--keep all" in cli(*same, "--trainer.max_epochs=3", status=1).err
    assert (tmp_path / "summary.json").read_text() == summary
    assert "--keep models" in cli("test", f"--run_dir={run}", status=1).err
    with pytest.raises(EventlightError, match="--keep models"):
        eventlight.load(run)


def test_a_study_goes_on_past_a_failed_run_and_says_so(sendir, sendir_run, cli, tmp_path):
    (tmp_path / "variants.yaml").write_text("broken: {model.encoder: ./nowhere}\nchanged: {model.width: 8}\nfine: {}\n")
    for variant in ("changed", "fine"):
        shutil.copytree(sendir_run, tmp_path / "study" / variant / "fold0-seed1")
    output = cli(
        "study", *sendir, f"--variants={tmp_path / 'variants.yaml'}", f"--run_dir={tmp_path / 'study'}", status=1
    )
    assert "broken/fold0-seed1 failed and is left out: cannot load the encoder" in output.err
    assert "model.width: was 32, now 8" in output.err
    assert list(json.loads((tmp_path / "study" / "summary.json").read_text())["variants"]) == ["fine"]
    assert "broken/fold0-seed1" in (tmp_path / "study" / "summary.md").read_text()


@pytest.mark.parametrize(
    ("variants", "flag", "message"),
    [
        ("../up: {}", "--seeds=1", "cannot name a folder"),
        ("a: {model.lsmt: 1}", "--seeds=1", "lsmt"),
        ("a: {}", "--folds=3", "no fold 3"),
    ],
)
def test_a_wrong_plan_is_refused_before_any_run(sendir, variants, flag, message, cli, tmp_path):
    (tmp_path / "variants.yaml").write_text(variants)
    command = ["study", *sendir, flag, f"--variants={tmp_path / 'variants.yaml'}", f"--run_dir={tmp_path / 'study'}"]
    assert message in cli(*command, status=1).err
    assert not (tmp_path / "study").exists()


def test_a_study_leaves_a_live_run_its_log_and_writes_no_tables_without_it(sendir, cli, tmp_path):
    run, log = tmp_path / "base" / "fold0-seed1", tmp_path / "base" / "fold0-seed1.log"
    live = Job("fit", *sendir, f"--run_dir={run}", sabotage=Signal(TRAINING_STEP, 1, signal.SIGSTOP))
    try:
        live.wait_for(run / "config.yaml")
        log.write_text("so far\n")
        error = cli("study", *sendir, f"--run_dir={tmp_path}", status=1).err
    finally:
        live.processes[0].kill()
    assert f"another eventlight command is running in {run}" in error
    assert (log.read_text(), list(tmp_path.glob("summary.*"))) == ("so far\n", [])


def test_a_jobs_log_is_added_to_and_only_its_latest_error_is_reported(tmp_path):
    (log := tmp_path / "job.log").write_text("error: an earlier one\n")
    job = jobs.Job("job", ["fit", "--config=nowhere"], log)
    assert "nowhere" in (cause := jobs.run_jobs([job], 1, SimpleNamespace(accelerator="cpu", devices=1))["job"])
    assert "earlier" not in cause
    assert log.read_text().startswith("error: an earlier one\n")


def test_runs_are_spread_over_the_gpus():
    def visible(*arguments):
        return [place.get("CUDA_VISIBLE_DEVICES") for place in slots(*arguments)]

    assert visible(None, ["2", "3", "5"], 1) == ["2", "3", "5"]
    assert visible(None, ["0", "1", "2", "3", "4"], 2) == ["0,1", "2,3"]
    assert visible(3, ["0", "1"], 1) == ["0", "1", "0"]
    assert visible(None, [], 1) == [None]


def test_compare_resamples_topics_and_seeds_between_studies(study, cli):
    output = cli("compare", study / "full", study / "no_lstm", "--samples=200", "--json")
    result, variants = json.loads(output.out), json.loads((study / "summary.json").read_text())["variants"]
    pooled = [variants[name]["metrics"]["relation/f1"]["pooled"] for name in ("full", "no_lstm")]
    assert (result["unit"], result["units"], result["seeds"]) == ("topic", 2, [2, 2])
    assert result["difference"] == pytest.approx(pooled[1] - pooled[0])
    assert result["low"] <= result["difference"] <= result["high"]
    assert "one seed" not in output.err


def test_compare_prints_its_units_and_warns_on_one_seed(sendir_run, cli):
    output = cli("compare", sendir_run, sendir_run, "--unit=document", "--samples=200")
    assert "B - A = +0.0000, 95% interval [+0.0000, +0.0000], p = 1.0000" in output.out
    assert "5 documents" in output.out
    assert "one seed" in output.err


def test_a_model_is_not_tested_on_another_fold_which_it_has_trained_on(study, cli, tmp_path):
    command = ["test", f"--run_dir={study / 'full/fold0-seed2'}", "--data.fold=1", f"--output={tmp_path}"]
    assert "its own training documents" in cli(*command, status=1).err


def test_compare_does_not_take_other_settings_for_other_seeds(study, cli, tmp_path):
    for variant, seed in (("full", 1), ("no_lstm", 2)):
        shutil.copytree(study / variant / f"fold0-seed{seed}", tmp_path / f"fold0-seed{seed}")
    assert "model.lstm: one has true, another false" in cli("compare", tmp_path, tmp_path, status=1).err


def test_compare_refuses_other_protocols_and_names_the_difference(study, sendir, sendir_run, cli, tmp_path):
    assert "several variants" in cli("compare", study, study / "full", status=1).err
    assert "folds [0] and B [1]" in cli("compare", study / "full/fold0-seed1", study / "full/fold1-seed1", status=1).err
    cli("fit", *sendir, "--data.directed=false", f"--run_dir={tmp_path}")
    error = cli("compare", sendir_run, tmp_path, status=1).err
    assert "directed: A has true, B false" in error
    assert "digest.test" in error
