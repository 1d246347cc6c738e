"""Plain `torch.nn` modules. Each docstring gives its equation.

They pick rows with `index_select`: the backward pass of `tensor[indices]` adds in a varying order on the CPU, which
would make two equal runs differ.
"""

from eventlight.nn.encoder import TextEncoder, Windows

__all__ = ["TextEncoder", "Windows"]
