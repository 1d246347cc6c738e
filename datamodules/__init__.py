"""One thin LightningDataModule for each corpus."""

from eventlight.datamodules.ace2005 import ACE2005DataModule
from eventlight.datamodules.across_documents import AcrossDocumentsDataModule
from eventlight.datamodules.base import DocumentDataModule
from eventlight.datamodules.causal_timebank import CausalTimeBankDataModule
from eventlight.datamodules.ecbplus import ECBPlusDataModule
from eventlight.datamodules.eventstoryline import EventStoryLineDataModule
from eventlight.datamodules.fewfc import FewFCDataModule
from eventlight.datamodules.framenet import FrameNetDataModule
from eventlight.datamodules.jsonl import JSONLDataModule, SampleDataModule
from eventlight.datamodules.kbp import KBPDataModule
from eventlight.datamodules.matres import MATRESDataModule
from eventlight.datamodules.maven import MAVENDataModule, MAVENEREDataModule
from eventlight.datamodules.mixed import MixedDataModule
from eventlight.datamodules.ontoevent import OntoEventDataModule
from eventlight.datamodules.preprocessed import GENEVADataModule, PHEEDataModule, PreprocessedDataModule
from eventlight.datamodules.timebank_dense import TimeBankDenseDataModule

__all__ = [
    "ACE2005DataModule",
    "AcrossDocumentsDataModule",
    "CausalTimeBankDataModule",
    "DocumentDataModule",
    "ECBPlusDataModule",
    "EventStoryLineDataModule",
    "FewFCDataModule",
    "FrameNetDataModule",
    "GENEVADataModule",
    "JSONLDataModule",
    "KBPDataModule",
    "MATRESDataModule",
    "MAVENDataModule",
    "MAVENEREDataModule",
    "MixedDataModule",
    "OntoEventDataModule",
    "PHEEDataModule",
    "PreprocessedDataModule",
    "SampleDataModule",
    "TimeBankDenseDataModule",
]
