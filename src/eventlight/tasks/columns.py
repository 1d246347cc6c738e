"""The columns that tasks' rows share. Every column is a flat array of integers, which is what the cache can store.

A task's own code uses its row type, so that mypy catches a column that the row does not have. Code that serves every
task takes a plain `Row`.
"""

from typing import Literal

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
