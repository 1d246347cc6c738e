"""Which words name an event of which type, where a type is known only by its description."""

import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm, normalize

FIRST_SCALE, TRIGGER_BIAS = 14.0, -9.0
# The encoder's own space already puts a word near its description, so the head departs from it slowly.
DEPARTURE = 0.2
# A word's last component is its bias over this, which makes it about as large as the rest.
BIAS_UNIT = 10.0


class TriggerHead(nn.Module):
    """logit(word, type) = `words` . `prototypes` = scale * cosine(word, description) + bias(word).

    As in OntoED a type is a point in the space of triggers. Here its description puts it there.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.departure, self.bias = nn.Linear(width, width), nn.Linear(width, 1)
        self.log_scale = nn.Parameter(torch.tensor(FIRST_SCALE).log())
        self.guess = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.Linear(width, width + 1))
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
