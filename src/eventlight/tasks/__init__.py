"""One task for each paper: documents to tensors, and a network's outputs back to documents."""

from eventlight.tasks.base import Task

__all__ = ["Task"]
