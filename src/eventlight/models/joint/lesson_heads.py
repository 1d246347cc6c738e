"""The heads that one fine-tuning adds beside the model's own."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from eventlight.models.base import FIRST_THRESHOLD
from eventlight.models.joint.argument_head import ArgumentHead
from eventlight.models.joint.labels import Lesson
from eventlight.nn.pairs import normalised
from eventlight.nn.transfer import sent
from eventlight.tasks.words import means

# A tagger starts from nothing and may have only a few steps, so this multiplies its learning rate.
TAGGER_GAIN = 3.0
TAGGER_PRIOR = -3.0


def tagger_inputs(states: Tensor, embeddings: Tensor, sentence_sizes: np.ndarray) -> Tensor:
    """Each word's vectors, and the mean embedding of its sentence, which stands for the subject."""
    owners = sent(np.repeat(np.arange(len(sentence_sizes)), sentence_sizes), states.device)
    subjects = normalised(means(embeddings, owners, len(sentence_sizes)))
    return torch.cat([states, embeddings, subjects.index_select(0, owners)], dim=1)


class Tagger(nn.Module):
    """For each word, a logit of its being in a trigger of each type, and last one of its continuing that trigger."""

    def __init__(self, in_width: int, types: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(types + 1, in_width))
        self.bias = nn.Parameter(torch.zeros(types + 1))

    def forward(self, inputs: Tensor) -> Tensor:
        return TAGGER_GAIN * nn.functional.linear(inputs, self.weight, self.bias) + TAGGER_PRIOR

    def loss_sum(self, inputs: Tensor, labels: Tensor) -> Tensor:
        """`labels` are 0 or 1, or negative where a word is not judged."""
        errors = binary_cross_entropy_with_logits(self(inputs), labels.clamp(min=0).float(), reduction="none")
        return (errors * (labels >= 0)).sum()

    def silence_sum(self, inputs: Tensor) -> Tensor:
        """The loss on words that have none of the types."""
        return softplus(self(inputs)[:, :-1]).sum()


class LessonHeads(nn.Module):
    # Of the types, and of the roles that the model's own head lacks.
    thresholds: Tensor

    def __init__(self, lesson: Lesson, width: int, embedding_width: int, argument_width: int, dropout: float) -> None:
        super().__init__()
        self.register_buffer("thresholds", torch.full([2], FIRST_THRESHOLD))
        self.tagger = Tagger(width + 2 * embedding_width, len(lesson.types)) if lesson.types else None
        self.arguments = ArgumentHead(width, argument_width, len(lesson.role_names), dropout) if lesson.roles else None
