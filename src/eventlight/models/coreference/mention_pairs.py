"""The coreference paper's layers: features of words, the interaction of two mentions, and the mention detector."""

import torch
from torch import Tensor, nn

from eventlight.nn.recurrent import through_lstm

# Characters and parts of speech are hashed into these many rows, so that no vocabulary is stored.
CHARACTERS, TAGS, ENTITY_KINDS = 256, 256, 6
CHARACTER_WIDTH, TAG_WIDTH = 8, 16
SENTENCES_AT_ONCE = 256


class WordFeatures(nn.Module):
    """f = [max over a CNN of the word's characters; E[part of speech]; F[kind of entity]]."""

    def __init__(self, filters: int) -> None:
        super().__init__()
        self.characters = nn.Embedding(CHARACTERS, CHARACTER_WIDTH, padding_idx=0)
        self.convolution = nn.Conv1d(CHARACTER_WIDTH, filters, kernel_size=5)
        self.tags, self.kinds = nn.Embedding(TAGS, TAG_WIDTH), nn.Embedding(ENTITY_KINDS, TAG_WIDTH)
        self.width = filters + 2 * TAG_WIDTH

    def forward(self, characters: Tensor, tags: Tensor, kinds: Tensor) -> Tensor:
        spelling = self.convolution(self.characters(characters).transpose(1, 2)).amax(dim=2).relu()
        return torch.cat([spelling, self.tags(tags), self.kinds(kinds)], dim=1)


class Interaction(nn.Module):
    """I_ij = a_i * b_j, through a 1 x 1 convolution and then 3 x 3 ones with max-pooling, to one vector.

    Each channel starts near a multiple of the dot product a_i . b_j. From random weights, the likeness of two words
    cancels out, and pretraining on compatibility stays at chance.
    """

    def __init__(self, length: int, width: int, channels: int, out_width: int) -> None:
        super().__init__()
        self.reduce = nn.Linear(width, channels)
        with torch.no_grad():
            self.reduce.weight.mul_(0.2).add_(torch.randn(channels, 1) * 4 / width)
        self.same_word = nn.Parameter(torch.randn(channels) * 0.1)
        layers: list[nn.Module] = [nn.ReLU()]
        for _ in range(2):
            layers += [nn.Conv2d(channels, channels, 3, padding=1), nn.MaxPool2d(2, ceil_mode=True), nn.ReLU()]
            length = (length + 1) // 2
        self.layers = nn.Sequential(*layers, nn.Flatten(), nn.Linear(channels * length**2, out_width))

    def forward(self, first: Tensor, second: Tensor, same: Tensor) -> Tensor:
        """From two (pairs, length, width), and (pairs, length, length) that is true where words i and j are equal."""
        cells = self.reduce(first[:, :, None] * second[:, None]) + same[..., None] * self.same_word
        return self.layers(cells.permute(0, 3, 1, 2))


def same_words(forms: Tensor) -> Tensor:
    """From the words' hashes (2, pairs, length), 0 in empty slots, to whether the first's word i is the second's j."""
    return (forms[0, :, :, None] == forms[1, :, None]) & (forms[0, :, :, None] > 0)


def trigger_features(first: Tensor, second: Tensor, with_states: bool) -> Tensor:
    """|a - b| of two triggers' vectors, or `with_states` [|a - b|; a + b; a * b]."""
    difference = (first - second).abs()
    return torch.cat([difference, first + second, first * second], dim=1) if with_states else difference


class MentionDetector(nn.Module):
    """logits = W BiLSTM([word vector; BiLSTM(characters)]) + b, at the candidate words of each sentence."""

    def __init__(self, vector_width: int, width: int, classes: int, dropout: float) -> None:
        super().__init__()
        self.characters = nn.Embedding(CHARACTERS, 2 * CHARACTER_WIDTH, padding_idx=0)
        self.spelling = nn.LSTM(2 * CHARACTER_WIDTH, 2 * CHARACTER_WIDTH, batch_first=True, bidirectional=True)
        self.norm, self.dropout = nn.LayerNorm(vector_width), nn.Dropout(dropout)
        self.context = nn.LSTM(vector_width + 4 * CHARACTER_WIDTH, width, batch_first=True, bidirectional=True)
        self.classifier = nn.Linear(2 * width, classes)

    def forward(self, vectors: Tensor, characters: Tensor, lengths: Tensor, candidates: Tensor) -> Tensor:
        """`vectors` and `characters` have all sentences' words end to end, and `lengths` is on the CPU."""
        groups = lengths.split(SENTENCES_AT_ONCE)
        sizes = [int(group.sum()) for group in groups]
        states = torch.cat(list(map(self._states, vectors.split(sizes), characters.split(sizes), groups)))
        return self.classifier(self.dropout(states.index_select(0, candidates)))

    def _states(self, vectors: Tensor, characters: Tensor, lengths: Tensor) -> Tensor:
        spelling = self.spelling(self.characters(characters))[0].amax(dim=1)
        words = self.dropout(torch.cat([self.norm(vectors), spelling], dim=1))
        return through_lstm(self.context, words, lengths.numpy())


class LinearDetector(nn.Module):
    """logits = W h + b, for an encoder whose states already hold the word's context."""

    def __init__(self, width: int, classes: int, dropout: float) -> None:
        super().__init__()
        self.dropout, self.classifier = nn.Dropout(dropout), nn.Linear(width, classes)

    def forward(self, vectors: Tensor, characters: Tensor, lengths: Tensor, candidates: Tensor) -> Tensor:
        return self.classifier(self.dropout(vectors.index_select(0, candidates)))
