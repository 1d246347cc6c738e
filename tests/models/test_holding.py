"""A LightningModule and the network that it holds stay one model."""

import json
from copy import deepcopy

import pytest
from torch import nn

import eventlight
from eventlight import EventlightError
from eventlight.datamodules import JSONLDataModule
from eventlight.lightning_modules import PLMEE
from eventlight.storage.migrations import upgrade_model
from tests import tiny
from tests.own_trainer import plain_trainer


def built(model):
    model.build(tiny.stories("train"))
    return model


def test_a_layer_made_before_the_network_comes_first_as_stored_optimisers_have_it(encoder):
    class Early(PLMEE):
        def __init__(self, **settings):
            super().__init__(**settings)
            self.early = nn.Linear(2, 2)

    model = built(Early(encoder=str(encoder)))
    for each in (model, model.network):
        assert [name for name, _ in each.named_children()][:2] == ["early", "encoder"]


def test_the_network_trains_in_steps_and_not_in_predictions(encoder, corpus, tmp_path):
    modes = set()

    class Noting(PLMEE.network_class):
        def forward(self, words):
            modes.add((self.training, self.dropout.training))
            return super().forward(words)

    model, data = type("Mine", (PLMEE,), {"network_class": Noting})(str(encoder)), JSONLDataModule(corpus)
    built(model).predict(tiny.stories("test"))
    assert modes == {(False, False)}
    modes.clear()
    trainer = plain_trainer(tmp_path, max_steps=1, limit_val_batches=0)
    trainer.fit(model, datamodule=data)
    assert modes == {(True, True)}
    modes.clear()
    assert "test/trigger/f1" in trainer.test(model, datamodule=data, verbose=False)[0]
    assert modes == {(False, False)}


def test_a_copy_shares_its_layers_with_its_own_network(encoder):
    copy = deepcopy(model := built(PLMEE(str(encoder))))
    copy.trigger_classifier = nn.Identity()
    assert copy.network.trigger_classifier is copy.trigger_classifier is not model.network.trigger_classifier


def test_an_export_has_the_settings_and_the_language_that_the_model_predicts_with(encoder):
    model = PLMEE(str(encoder))
    model.language, model.hparams.threshold = "de", 0.1
    description = built(model).description()
    assert (description["language"], description["hyperparameters"]["threshold"]) == ("de", 0.5)


@pytest.mark.parametrize("method", ["forward", "predict"])
def test_a_mixins_override_is_refused_too(method):
    with pytest.raises(EventlightError, match=f"`{method}` belongs to"):
        type("Mine", (type("Mixin", (), {method: lambda self, given: given}), PLMEE), {})


@pytest.mark.parametrize(("part", "name"), [("hyperparameters", "marker"), ("task", "by_subword")])
def test_no_default_stands_in_for_a_setting_that_a_stored_model_lacks(encoder, tmp_path, part, name):
    built(PLMEE(str(encoder))).export(tmp_path / "model")
    description = json.loads((file := tmp_path / "model" / "eventlight.json").read_text())
    del description[part][name]
    file.write_text(json.dumps(description))
    with pytest.raises(EventlightError, match=f"it lacks '{name}'"):
        eventlight.load(file.parent)


def test_a_subclasss_own_argument_is_not_taken_for_another_models():
    description = {"format_version": 1, "hyperparameters": {"beta1": 0.9, "own_weight": 1}, "task": {}}
    upgrade_model(description, {})
    assert description["hyperparameters"] == {"beta1": 0.9, "own_weight": 1}
