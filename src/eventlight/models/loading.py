"""The list of models, and loading an exported one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from eventlight.errors import EventlightError
from eventlight.models.base import Network, stored_network
from eventlight.models.coreference.network import CoreferenceNetwork
from eventlight.models.joint.network import JointNetwork
from eventlight.models.linker.network import LinkerNetwork
from eventlight.models.ontoed.network import OntoEDNetwork
from eventlight.models.plmee.network import PLMEENetwork
from eventlight.models.schema.network import SchemaNetwork
from eventlight.models.sendir.network import SENDIRNetwork
from eventlight.nn.encoder import text_encoders
from eventlight.nn.onednn import use_onednn
from eventlight.nn.precision import try_int8, use_precision
from eventlight.ready import has_ready_weights
from eventlight.storage.exported import StoredModel, model_folder

if TYPE_CHECKING:
    from eventlight.lightning_modules import DocumentModule

# By the name of the LightningModule in `eventlight.lightning_modules`. A stored file can name no other class.
MODELS: dict[str, type[Network]] = {
    "PLMEE": PLMEENetwork,
    "OntoED": OntoEDNetwork,
    "Coreference": CoreferenceNetwork,
    "SENDIR": SENDIRNetwork,
    "Joint": JointNetwork,
    "SchemaModel": SchemaNetwork,
    "Linker": LinkerNetwork,
}
# Over half of an article's pairs of events are less alike, and the ready model links hardly any of them.
LEAST_LIKENESS = 0.2


class LoadedModel:
    """An exported model of one of Eventlight's classes, or of one of `classes`. Ours predict without Lightning."""

    network: Network

    def __init__(
        self, source: str | Path, classes: Sequence[type["DocumentModule"]] = (), precision: str = "float32"
    ) -> None:
        stored, own = StoredModel.read(model_folder(source)), {kind.__name__: kind for kind in classes}
        self.name, self._stored, self.precision = stored.name, replace(stored, weights={}), precision
        if self.name in own:
            vars(self)["module"] = module = own[self.name].from_stored(stored)
            self.network = module.network
        elif self.name in MODELS:
            with stored.blamed():
                self.network = stored_network(MODELS[self.name], stored)
        else:
            raise EventlightError(
                f'{stored.source} holds a "{self.name}" model, which is not one of Eventlight\'s. '
                "If you trust its code, import its class and pass that in `classes`, or name it with --class."
            )
        use_precision(self.network, precision)

    def take_shortcuts(self) -> None:
        """Those whose cost has been measured, which is for the ready model's own weights alone."""
        network, weights = self.network, self.network.state_dict()
        if has_ready_weights(weights, "encoder.") and try_int8(network.encoder):
            self.precision = "int8"
            if isinstance(network, JointNetwork) and has_ready_weights(weights, "heads.pairs.coreference."):
                network.heads.least_likeness = LEAST_LIKENESS

    @cached_property
    def module(self) -> "DocumentModule":
        """A LightningModule that holds this very network."""
        config = self._stored.description["encoder_config"]
        for encoder in text_encoders(self.network):
            # The library's transformer takes over the same tensors, and gives the same states. It also trains.
            transformer = self.network.empty_transformer(config, trains=True)
            transformer.load_state_dict(encoder.transformer.state_dict(), assign=True)
            encoder.transformer = transformer.to(self.network.device)
        use_onednn(self.network)
        use_precision(self.network, self.precision)
        kind = getattr(import_module("eventlight.lightning_modules"), self.name)
        with self._stored.blamed():
            module = kind.from_settings(self._stored.description["hyperparameters"])
        module.hold(self.network)
        return module.eval()
