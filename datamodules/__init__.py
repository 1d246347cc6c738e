"""One thin LightningDataModule for each corpus."""

from eventlight.datamodules.base import DocumentDataModule
from eventlight.datamodules.causal_timebank import CausalTimeBankDataModule
from eventlight.datamodules.eventstoryline import EventStoryLineDataModule
from eventlight.datamodules.jsonl import JSONLDataModule, SampleDataModule
from eventlight.datamodules.matres import MATRESDataModule

__all__ = [
    "CausalTimeBankDataModule",
    "DocumentDataModule",
    "EventStoryLineDataModule",
    "JSONLDataModule",
    "MATRESDataModule",
    "SampleDataModule",
]
