"""The examples of docs/changing-a-model.md do what the page says."""

import re
import sys
from types import ModuleType

import pytest
import torch

from eventlight import EventlightError
from eventlight.datamodules import jsonl
from eventlight.lightning_modules import PLMEE
from eventlight.runs.study import read_variants
from tests.own_trainer import experiment_of
from tests.paths import REPOSITORY
from tests.test_docs import blocks

PAGE = REPOSITORY / "docs" / "changing-a-model.md"


def test_the_examples_run(encoder, corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(jsonl, "SAMPLE", corpus)
    monkeypatch.setitem(sys.modules, "mine", mine := ModuleType("mine"))
    # jsonargparse follows **kwargs through a class's source file.
    script = re.sub(r'"sentence-transformers/.*?"', repr(str(encoder)), "\n".join(blocks(PAGE, "python")))
    mine.__file__ = str(tmp_path / "mine.py")
    (tmp_path / "mine.py").write_text(script)
    exec(compile(script, mine.__file__, "exec"), vars(mine))

    assert mine.pipeline.models[0].trigger_classifier[0].out_features == 64
    assert type(mine.cooler.network) is mine.CoolerNetwork
    assert mine.logged["train/confidence_loss"] < 0
    assert type(mine.cycled.lr_scheduler_configs[0].scheduler) is torch.optim.lr_scheduler.OneCycleLR
    assert {name.split(".")[-4] for name, _ in mine.adapted.named_parameters() if "lora" in name} == {"query", "value"}
    torch.testing.assert_close(*(each.encoder.transformer.state_dict() for each in (mine.frozen, mine.model)))

    (tmp_path / "variants.yaml").write_text(blocks(PAGE, "yaml")[0])
    variants = read_variants(tmp_path / "variants.yaml")
    models = {name: experiment_of(["--config=plmee/sample", *flags]).model for name, flags in variants.items()}
    assert [type(each).__name__ for each in models.values()] == ["PLMEE", "DeepHead", "Humble", "PLMEE"]
    assert (models["deep-head"].hparams.hidden, models["deep-head"].hparams.threshold) == (64, 0.3)
    assert models["lora"].optimization.lora.rank == 8


@pytest.mark.parametrize("method", ["forward", "boundaries"])
def test_an_override_that_prediction_would_pass_over_is_refused(method):
    with pytest.raises(EventlightError, match=f"`{method}` belongs to PLMEENetwork"):
        type("Mine", (PLMEE,), {method: lambda self, words: words})
