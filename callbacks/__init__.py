"""Callbacks that work with any of Eventlight's modules."""

from eventlight.callbacks.generation import GenerateSamples
from eventlight.callbacks.relabeling import RelabelPairs
from eventlight.callbacks.resume import ResumeCheckpoint

__all__ = ["GenerateSamples", "RelabelPairs", "ResumeCheckpoint"]
