"""Layers that several models use. Each docstring gives its equation."""
