"""Running exported models on text: loading them, chaining them, and doing that over many files and processes."""

from eventlight.extraction.pipeline import Pipeline

__all__ = ["Pipeline"]
