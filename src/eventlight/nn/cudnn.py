"""cuDNN's LSTMs and convolutions round to TF32 by default, whatever torch's setting for matrix products is."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch


@contextmanager
def cudnn_tf32(allowed: bool) -> Iterator[None]:
    cudnn: Any = torch.backends.cudnn

    def use(convolutions: str, lstms: str) -> None:
        # Reading the older flag, as torch.compile does, raises an error if it disagrees with the newer two.
        cudnn.allow_tf32 = convolutions == "tf32"
        cudnn.conv.fp32_precision, cudnn.rnn.fp32_precision = convolutions, lstms

    before, precision = (cudnn.conv.fp32_precision, cudnn.rnn.fp32_precision), "tf32" if allowed else "ieee"
    use(precision, precision)
    try:
        yield
    finally:
        use(*before)
