"""The columns of the joint task's rows."""

from typing import Literal

import numpy as np

from eventlight.tasks.columns import OfWords

JointColumn = Literal[
    OfWords,
    "sentence_sizes",  # in words
    "sentence_numbers",
    "tags",  # whether each word is outside a trigger, begins one or continues one
    "types",  # each word's
    "looked_for_types",  # whether the document annotates each type
    "lesson_tags",  # each word's label for each output of the tagger that a fine-tuning trains
    "looked_for_roles",  # for each event
    "triggers",  # first and last word of each event
    "stems",  # each trigger's, hashed
    "attributes",  # negated, modal and tense, for each event
    "arguments",  # event, role, and first and last word within the sentence
    "coreference",  # two events and a bit for each class that is right, for each pair
    "causal",
    "temporal",
    "entity_words",  # each word's tag and shapes, where the document has entities
    "entity_mentions",  # first and last word, and form
    "entity_pairs",  # two mentions, their features, and whether they are one entity
]
JointRow = dict[JointColumn, np.ndarray]
