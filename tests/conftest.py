import gc
import os

# Set before the libraries are imported. No test reaches the network, and two run at a time.
os.environ.update(HF_HUB_OFFLINE="1", WANDB_ERROR_REPORTING="false", WANDB_MODE="offline", OMP_NUM_THREADS="1")

import pytest

from tests import tiny
from tests.shared import shared_folder


@pytest.fixture(scope="session", autouse=True)
def private_caches(tmp_path_factory):
    folder = tmp_path_factory.mktemp("caches")
    os.environ["EVENTLIGHT_CACHE"] = str(folder)
    # The index of places takes seconds to build, and never changes.
    (folder / "places").symlink_to(shared_folder(tmp_path_factory, "places", lambda _: None))
    for name in ("WANDB_CACHE_DIR", "WANDB_DATA_DIR", "WANDB_CONFIG_DIR"):
        os.environ[name] = str(folder / "wandb")


@pytest.fixture(autouse=True)
def no_seed_left_over(monkeypatch):
    monkeypatch.delenv("PL_GLOBAL_SEED", raising=False)


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    return shared_folder(tmp_path_factory, "encoder", tiny.save_encoder)


@pytest.fixture(scope="session")
def pipeline(tmp_path_factory):
    return tiny.save_pipeline(tmp_path_factory.mktemp("pipeline"))


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    return shared_folder(tmp_path_factory, "corpus", tiny.save_corpus)


@pytest.fixture(scope="session")
def schema_model(tmp_path_factory, encoder, corpus):
    return shared_folder(tmp_path_factory, "schema", lambda new: tiny.save_schema_model(new, encoder, corpus)) / "model"


@pytest.fixture(scope="session")
def sendir(encoder, corpus):
    """The flags of a SENDIR fit of 2 epochs of 4 steps."""
    return tiny.flags("sendir", encoder, corpus)


@pytest.fixture(scope="session")
def sendir_run(sendir, private_caches, tmp_path_factory):
    """A finished run with those flags. Copy it before changing it."""
    from eventlight.cli import main

    def fit(folder):
        assert main(["fit", *sendir, f"--run_dir={folder / 'run'}"]) == 0

    return shared_folder(tmp_path_factory, "finished", fit) / "run"


RUNS = {
    "plmee": ("plmee", "--trainer.max_epochs=12"),
    "ontoed": ("ontoed", "--trainer.max_epochs=12"),
    "coreference": ("coreference", "--trainer.max_epochs=8"),
    "causal": ("sendir", "--model.loss=weighted", "--model.positive_weight=0.95", "--model.max_events=20"),
    "temporal": ("sendir", "--model.task=temporal", "--model.loss=weighted", "--model.max_sentence_distance=1"),
}


@pytest.fixture(scope="session")
def runs(encoder, corpus, private_caches, tmp_path_factory):
    """A finished run of each kind of model."""
    from eventlight.cli import main

    def fit(folder):
        for name, (paper, *own) in RUNS.items():
            flags = [*(flag for flag in tiny.flags(paper, encoder, corpus) if "callbacks" not in flag), *own]
            once = ["--trainer.callbacks=null", "--trainer.check_val_every_n_epoch=99"]
            assert main(["fit", *flags, *once, f"--run_dir={folder / name}"]) == 0

    folder = shared_folder(tmp_path_factory, "runs", fit)
    return {name: folder / name for name in RUNS}


@pytest.fixture
def cli(capsys):
    """Runs a command in this process, and checks its exit status."""
    from eventlight.cli import main

    def run(*arguments, status=0):
        capsys.readouterr()
        returned = main([str(argument) for argument in arguments])
        output = capsys.readouterr()
        assert returned == status, output.err
        return output

    return run


# Files whose tests mostly train models, or start processes or a browser.
SLOW_FILES = (
    *("test_every_model", "test_gpu", "test_callback", "test_relabeling", "test_real_corpora", "test_ready"),
    *("test_resume", "test_devices", "test_phases", "test_stopping", "test_lightning_habits", "test_threads"),
    *("test_wandb", "test_package", "test_study_and_compare", "test_benchmarks", "test_fit_and_test"),
    *("test_collection", "test_errors", "test_light_commands", "test_promises"),
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.stem in SLOW_FILES or {"runs", "browser"} & set(item.fixturenames) or "_real_" in item.name:
            item.add_marker("slow")


def pytest_collection_finish():
    # Each full collection would otherwise walk all of torch and transformers.
    gc.freeze()


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu"):
        import torch

        if not torch.cuda.is_available():
            pytest.skip("needs a CUDA device")
