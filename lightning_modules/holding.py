"""How a LightningModule holds a network, which is built after it and predicts without it."""

from typing import Any, ClassVar

import pytorch_lightning as pl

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
        if kind := getattr(cls, "network_class", None):
            own = (name for name in vars(cls) if not name.startswith("_") and hasattr(kind, name))
            for name in (name for name in own if name == "forward" or not hasattr(super(cls, cls), name)):
                raise EventlightError(
                    f"`{name}` belongs to {kind.__name__}. Override it in a subclass of that, and name your subclass "
                    f"as `network_class` in {cls.__name__}."
                )

    @property
    def is_built(self) -> bool:
        return "network" in vars(self)

    def check_built(self) -> None:
        if not self.is_built:
            raise EventlightError(NOT_BUILT)

    def hold(self, network: Network) -> None:
        for name in () if self.is_built else REGISTERS:
            vars(network)[name].update(vars(self)[name])  # what a subclass made in its constructor
        vars(self).update({name: vars(network)[name] for name in REGISTERS}, network=network)

    def forward(self, *inputs: Any) -> Any:
        return self.network(*inputs)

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
        if self.is_built and not is_own and hasattr(self.network, name):
            setattr(self.network, name, value)
        else:
            super().__setattr__(name, value)
