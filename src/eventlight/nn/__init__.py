"""Layers that several models use. Each docstring gives its equation."""

from eventlight.nn.encoder import TextEncoder, Windows

__all__ = ["TextEncoder", "Windows"]
