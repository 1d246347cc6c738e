"""The columns of each task's rows. Every column is a flat array of integers, which is what the cache can store.

A task's own code uses its row type, so that mypy catches a column that the row does not have. Code that serves every
task takes a plain `Row`.
"""

from typing import Literal

import numpy as np

__all__: list[str] = []

Shared = Literal[
    "ids",  # the subwords of the encoder's windows, end to end
    "lengths",  # of each window
    "document",  # the place of the row's document in its batch
    "draw",  # in training, the seed of anything random
]
OfWords = Literal[
    Shared,
    "word_starts",  # in characters
    "word_ends",
    "piece_positions",  # the words' subwords, as places in `ids`
    "piece_words",  # the word of each of those
]
OfTriggers = Literal[
    OfWords,
    "given",  # index, first word and last word of each event that the document comes with
    "labels",  # in training, each word's class
]

EventColumn = Literal[
    OfTriggers,
    "passes",  # first word, last word and type of each gold trigger
    "arguments",  # pass, role, first word and last word of each gold argument
    "looked_for",  # whether the document annotates each role
    "sentence_sizes",  # in words, in the row of a sentence with its neighbours, which is stored under "wide_"
]
TypeColumn = Literal[
    OfTriggers,
    "instances",  # first word, last word and place of the sentence's [CLS], for each trigger
    "types",  # each instance's class
    "pairs",  # of instances
    "accepted",  # for each pair and class, whether that answer is right
]
ChainColumn = Literal[
    OfWords,  # of the windows around the mentions
    "mention_count",
    "slots",  # each word's place, where every mention has equally many places
    "characters",  # a fixed number for each word
    "forms",  # each word's hash
    "tags",  # its part of speech, hashed
    "kinds",  # its kind of entity
    "pairs",  # of mentions, the earlier first
    "distances",  # each pair's, in sentences
    "labels",  # whether each pair corefers or, if it was mined, is compatible
    "mined",
    "sentence_ids",  # the detector's sentences have columns of their own, under this prefix
    "sentence_asked",
]
RelationColumn = Literal[
    Shared,
    "positions",  # the text's subwords, as places in `ids`
    "token_sentences",  # the sentence of each of those
    "trigger_tokens",  # the triggers' subwords, as places in `positions`
    "trigger_events",  # the event of each of those
    "event_sentences",
    "stems",  # each trigger's, hashed
    "source",  # the document's id, hashed
    "sentence_count",
    "first_event",  # the place of the row's first event among the document's
    "first",  # each candidate pair's earlier event
    "second",
    "accepted",  # for each pair and class, whether that answer is right
]
JointColumn = Literal[
    OfWords,
    "sentence_sizes",  # in words
    "sentence_numbers",
    "tags",  # whether each word is outside a trigger, begins one or continues one
    "types",  # each word's
    "looked_for_types",  # whether the document annotates each type
    "looked_for_roles",
    "triggers",  # first and last word of each event
    "stems",  # each trigger's, hashed
    "attributes",  # negated, modal and tense, for each event
    "arguments",  # event, role, and first and last word within the sentence
    "coreference",  # two events and a bit for each class that is right, for each pair
    "causal",
    "temporal",
]

EventRow = dict[EventColumn, np.ndarray]
TypeRow = dict[TypeColumn, np.ndarray]
ChainRow = dict[ChainColumn, np.ndarray]
RelationRow = dict[RelationColumn, np.ndarray]
JointRow = dict[JointColumn, np.ndarray]
