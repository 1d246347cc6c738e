"""Where events stand in their document, and how far apart. Not in SENDIR's paper."""

import torch
from torch import Tensor, nn

from eventlight.nn.transfer import sent

BUCKET_STARTS = (1, 2, 3, 4, 5, 7, 10, 15, 25, 50)


class Positions(nn.Module):
    """p = E[bucket(sentences)] + F[bucket(events)], for a place or a distance counted in both.

    Buckets are exact up to 4 and then widen.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.by_sentences = nn.Embedding(len(BUCKET_STARTS) + 1, width)
        self.by_events = nn.Embedding(len(BUCKET_STARTS) + 1, width)
        for table in (self.by_sentences, self.by_events):
            nn.init.normal_(table.weight, std=0.1)

    def forward(self, sentences: Tensor, events: Tensor) -> Tensor:
        return self.by_sentences(buckets(sentences)) + self.by_events(buckets(events))

    def of_events(self, sentences: Tensor, first_event: int) -> Tensor:
        """From the sentence numbers (N,) of consecutive events, to their places in the document, (N, width)."""
        return self(sentences, first_event + torch.arange(len(sentences), device=sentences.device))

    def of_pairs(self, sentences: Tensor) -> Tensor:
        """From the sentence numbers (N,) of consecutive events, to the distance of every two, (N, N, width)."""
        order = torch.arange(len(sentences), device=sentences.device)
        return self(sentences - sentences[:, None], order - order[:, None])


def buckets(counts: Tensor) -> Tensor:
    return torch.bucketize(counts.abs(), sent(torch.tensor(BUCKET_STARTS), counts.device), right=True)
