"""How a LightningModule holds a network, which is built after it and predicts without it."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any, ClassVar

import pytorch_lightning as pl

from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.models.base import Network

NOT_BUILT = (
    "The model has no network yet, because its layers depend on the labels. Build it with "
    "`model.build_for(datamodule)`, fit it, or load a trained one."
)
# Where torch keeps a module's layers and weights.
REGISTERS = ("_modules", "_parameters", "_buffers", "_non_persistent_buffers_set")


class NetworkHolder(pl.LightningModule):
    """The network's layers are this module's own too, under the same names.

    So a weight has one name in checkpoints, in exported models and in `frozen`, and a layer that a subclass sets on
    itself is the network's. So is any other attribute that only the network has.
    """

    network_class: ClassVar[type[Network]]
    network: Network

    def __init_subclass__(cls) -> None:
        """Prediction calls the network, so it would pass over a module's version of one of the network's methods."""
        super().__init_subclass__()
        kind = getattr(cls, "network_class", None)
        for name in (name for owner in cls.__mro__[: cls.__mro__.index(NetworkHolder)] for name in vars(owner)):
            is_lightnings = name != "forward" and hasattr(pl.LightningModule, name)
            if hasattr(kind, name) and not name.startswith("_") and not is_lightnings:
                raise EventlightError(
                    f"`{name}` belongs to {cls.network_class.__name__}. Override it in a subclass of that, and name "
                    f"your subclass as `network_class` in {cls.__name__}."
                )

    @property
    def is_built(self) -> bool:
        return "network" in vars(self)

    def check_built(self) -> None:
        if not self.is_built:
            raise EventlightError(NOT_BUILT)

    def hold(self, network: Network) -> None:
        for name in () if self.is_built else REGISTERS:
            # Layers that a subclass made earlier stay first: a stored optimiser state goes by their order.
            vars(self)[name].update(vars(network)[name])
            vars(network)[name] = vars(self)[name]
        vars(self).update({name: vars(network)[name] for name in REGISTERS}, network=network)
        network.training = self.training

    def forward(self, *inputs: Any) -> Any:
        return self.network(*inputs)

    def predict(self, documents: Sequence[Document]) -> list[Document]:
        """The documents with this model's layer predicted, without a Trainer."""
        return self.network.predict(documents)

    def evaluating(self) -> AbstractContextManager[None]:
        return self.network.evaluating()

    def __getattr__(self, name: str) -> Any:
        try:
            return super().__getattr__(name)
        except AttributeError as error:
            if name.startswith("_"):
                raise
            if not self.is_built:
                raise AttributeError(f"{error}. {NOT_BUILT}") from None
        return getattr(self.network, name)

    def __setattr__(self, name: str, value: Any) -> None:
        is_own = name in vars(self) or hasattr(type(self), name)
        is_networks = self.is_built and not is_own and hasattr(self.network, name)
        if is_networks or (self.is_built and name == "training"):
            setattr(self.network, name, value)
        if not is_networks:
            super().__setattr__(name, value)
