import pytest

from eventlight.cli import main
from tests import tiny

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
    folder = tmp_path_factory.mktemp("runs")
    for name, (paper, *own) in RUNS.items():
        flags = [*(flag for flag in tiny.flags(paper, encoder, corpus) if "callbacks" not in flag), *own]
        once = ["--trainer.callbacks=null", "--trainer.check_val_every_n_epoch=99"]
        assert main(["fit", *flags, *once, f"--run_dir={folder / name}"]) == 0
    return {name: folder / name for name in RUNS}
