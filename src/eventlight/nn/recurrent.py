"""An LSTM over sequences that lie end to end."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence

from eventlight.encoding.concatenation import start_offsets
from eventlight.nn.transfer import sent


def through_lstm(lstm: nn.Module, values: Tensor, lengths: np.ndarray) -> Tensor:
    """Each sequence's own states, from (sum of lengths, in) to (sum of lengths, out).

    A GPU reads all sequences in one call. A CPU's fast kernel takes no packed input, so there each has its own.
    """
    if values.is_cpu or len(lengths) == 1:
        return torch.cat([lstm(sequence)[0] for sequence in values.split(lengths.tolist())])
    return in_one_call(lstm, values, lengths)


def in_one_call(lstm: nn.Module, values: Tensor, lengths: np.ndarray) -> Tensor:
    """The order is worked out on the host, since torch's own packing waits for the device."""
    longest_first, steps = np.argsort(-lengths, kind="stable"), np.arange(lengths.max())[:, None]
    running = steps < lengths[longest_first]
    order = (start_offsets(lengths)[longest_first] + steps)[running]
    there, back = sent(np.stack([order, order.argsort()]), values.device)
    packed = PackedSequence(values.index_select(0, there), torch.from_numpy(running.sum(axis=1)))
    return lstm(packed)[0].data.index_select(0, back)
