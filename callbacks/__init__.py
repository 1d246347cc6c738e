"""Callbacks that work with any of Eventlight's modules."""

from eventlight.callbacks.generation import GenerateSamples
from eventlight.callbacks.predictions import CollectPredictions
from eventlight.callbacks.progress import ProgressReport
from eventlight.callbacks.relabeling import RelabelPairs
from eventlight.callbacks.resume import Interrupted, ResumeCheckpoint

__all__ = ["CollectPredictions", "GenerateSamples", "Interrupted", "ProgressReport", "RelabelPairs", "ResumeCheckpoint"]
