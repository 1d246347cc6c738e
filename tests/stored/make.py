"""Store a tiny run of each paper in today's format: `python -m tests.stored.make`. Never remake a released one."""

import contextlib
import os
import re
import shutil
import tempfile
from pathlib import Path

from eventlight.cli import main
from eventlight.files import FORMAT_VERSION
from eventlight.formats import write
from tests import tiny

OWN = {
    "sendir": ["--model.width=4", "--model.pair_width=4", "--model.loss=weighted", "--model.positive_weight=0.9"],
    "plmee": ["--trainer.callbacks.generator.language_model=encoder", "--model.threshold=0.2"],
    "ontoed": ["--model.width=4"],
    "coreference": [
        "--model.width=2",
        "--model.channels=2",
        "--model.hidden=4",
        "--model.window=5",
        *tiny.RELABELING[:-1],
    ],
}

if __name__ == "__main__":
    folder = Path(__file__).with_name(f"version{FORMAT_VERSION}").resolve()
    folder.mkdir()
    with contextlib.chdir(folder), tempfile.TemporaryDirectory() as os.environ["EVENTLIGHT_CACHE"]:
        tiny.save_encoder(Path("encoder"), width=4)
        for split in tiny.SIZES:
            write(tiny.stories(split)[: 11 if split == "train" else 2], f"data/{split}.jsonl")
        shutil.copy(tiny.SAMPLE / "unlabeled.jsonl", "data")
        for paper, own in OWN.items():
            flags = [
                f"--config={paper}/sample",
                "--model.encoder=encoder",
                "--data.root=data",
                "--trainer.max_epochs=8",
            ]
            flags += ["--model.optimization.head_learning_rate=0.05", "--trainer.check_val_every_n_epoch=8"]
            assert main(["fit", *flags, *own, "--trainer.accelerator=cpu", f"--run_dir={paper}"]) == 0
            config = Path(paper, "config.yaml")
            config.write_text(re.sub(r"root: /.*", "root: data", config.read_text()))
            Path(paper, ".lock").unlink()
        shutil.rmtree("encoder")
        Path("data/unlabeled.jsonl").unlink()
