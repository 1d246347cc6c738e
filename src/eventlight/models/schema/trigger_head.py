"""Which words name an event of which type, where a type is known only by its description."""

import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm, normalize

FIRST_SCALE, TRIGGER_BIAS = 14.0, -9.0
# The encoder's own space already puts a word near its description, so the head departs from it slowly.
DEPARTURE = 0.2
# A word's last component is its bias over this, which makes it about as large as the rest.
BIAS_UNIT = 10.0
DOUBT_WIDTH = 128


class TriggerHead(nn.Module):
    """logit(word, type) = `words` . `prototypes` = scale * cosine(word, description) + bias(word).

    As in OntoED a type is a point in the space of triggers. Here its description puts it there.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.departure, self.bias = nn.Linear(width, width), nn.Linear(width, 1)
        self.log_scale = nn.Parameter(torch.tensor(FIRST_SCALE).log())
        self.guess = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.Linear(width, width + 1))
        self.doubt = nn.Sequential(nn.Linear(2 * width, DOUBT_WIDTH), nn.GELU(), nn.Linear(DOUBT_WIDTH, 1))
        for weight in (self.departure.weight, self.departure.bias, self.bias.weight):
            nn.init.zeros_(weight)
        nn.init.constant_(self.bias.bias, TRIGGER_BIAS)

    def words(self, states: Tensor) -> Tensor:
        """Shaped (words, width + 1)."""
        directions = normalize(states + DEPARTURE * self.departure(states), dim=1)
        return torch.cat([directions, self.bias(states) / BIAS_UNIT], dim=1)

    def guessed_words(self, embeddings: Tensor) -> Tensor:
        """What `words` is on average, from a word's embedding alone. It takes no pass of the encoder."""
        return self.guess(layer_norm(embeddings, embeddings.shape[1:])) / BIAS_UNIT

    def prototypes(self, descriptions: Tensor) -> Tensor:
        """Shaped (types, width + 1)."""
        directions = normalize(descriptions, dim=1) * self.log_scale.exp()
        return torch.cat([directions, torch.full_like(directions[:, :1], BIAS_UNIT)], dim=1)

    def checked(self, states: Tensor, descriptions: Tensor) -> Tensor:
        """Each word's logit, from one pass over a description and the sentence. Both have a row for each word."""
        word, kind = (layer_norm(each, each.shape[1:]) for each in (states, descriptions))
        likeness = (self.words(states) * self.prototypes(descriptions)).sum(dim=1)
        return likeness + self.doubt(torch.cat([word, word * kind], dim=1))[:, 0]
