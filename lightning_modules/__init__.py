"""One LightningModule for each paper, and one with all their heads."""

from eventlight.lightning_modules.base import DocumentModule
from eventlight.lightning_modules.coreference import Coreference
from eventlight.lightning_modules.joint import Joint
from eventlight.lightning_modules.linker import Linker
from eventlight.lightning_modules.ontoed import OntoED
from eventlight.lightning_modules.plmee import PLMEE
from eventlight.lightning_modules.schema import SchemaModel
from eventlight.lightning_modules.sendir import SENDIR
from eventlight.lightning_modules.thresholds import ThresholdModule

__all__ = [
    "PLMEE",
    "SENDIR",
    "Coreference",
    "DocumentModule",
    "Joint",
    "Linker",
    "OntoED",
    "SchemaModel",
    "ThresholdModule",
]
