"""Which of a type's counts a number is. The role head finds the number, and a word near it tells which: "two died"."""

import re

import numpy as np
from torch import Tensor

from eventlight.models.schema.descriptions import of_type
from eventlight.models.schema.passes import Passes, Sentence
from eventlight.models.schema.tuning import Tuning
from eventlight.schema import EventType

# In "one dead and three hurt", these keep each number with its own word.
BREAKS = {",", ";", "and", "but", "while"}
WORDS_A_BREAK, UNSURE_TRIGGER = 4, 3.0
# What all counts' descriptions have in common, and every number would match.
HOW_MANY = re.compile(r"^(?:how many|(?:the )?number of) (?:people (?:who )?)?", re.IGNORECASE)


class Counts:
    """A type's `number` roles, each read as a type, so that the trigger head finds the words that name it."""

    def __init__(self, passes: Passes, kind: EventType, tuning: Tuning) -> None:
        self.roles, self.tuning = [number for number, role in enumerate(kind.roles) if role.type == "number"], tuning
        self.prototypes: Tensor | None = None
        if self.roles[1:]:
            counts = (kind.roles[each] for each in self.roles)
            described = [of_type(EventType(role.name, HOW_MANY.sub("", role.description))) for role in counts]
            self.prototypes = passes.network.trigger_head.prototypes(passes.descriptions(described))

    def told_apart(self, sentence: Sentence, trigger: range, logits: np.ndarray) -> np.ndarray:
        """The logits (words, roles), with each word's best count moved towards the count whose cue is nearest."""
        if self.prototypes is None:
            return logits
        cues = (sentence.vectors.triggers @ self.prototypes.T).cpu().numpy()  # (words, counts)
        # The trigger is somewhat like all its counts: to be shot is to be killed or to be hurt.
        cues[trigger] -= UNSURE_TRIGGER * (cues[trigger] < 0)
        places = np.cumsum([WORDS_A_BREAK if word.lower() in BREAKS else 1 for word in sentence.words])
        near = (cues - self.tuning.cue_fading * abs(places[:, None] - places)[..., None]).max(axis=1)
        own, moved = logits[:, self.roles], logits.copy()
        votes = own + self.tuning.cue_weight * near
        # Without any cue the choice is a guess, and a wrong count is worse than none.
        best = own.max(axis=1, keepdims=True) + min(cues.max() - self.tuning.least_cue, 0)
        moved[:, self.roles] = votes - votes.max(axis=1, keepdims=True) + best
        return moved
