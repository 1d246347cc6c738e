"""A sentence together with those around it, so that an argument in another sentence can be found."""

from collections.abc import Iterator, Sequence

import numpy as np

from eventlight.document import Span
from eventlight.encoding.cache import Row
from eventlight.encoding.subwords import Subwords
from eventlight.tasks.context import Context
from eventlight.tasks.words import EncodedSentence

# A sentence's row has the columns of the wider window beside its own, under this prefix.
WIDE = "wide_"


def with_neighbours(
    subwords: Subwords, sentences: Sequence[EncodedSentence], reach: int, spare: int
) -> Iterator[tuple[EncodedSentence, Span]]:
    """Each sentence with a window of up to `reach` more on each side, and the text that the window covers.

    The neighbours leave room in the encoder for `spare` more ids.
    """
    special = len(subwords.prefix) + len(subwords.suffix)
    sizes = [len(sentence.row["ids"]) - special for sentence in sentences]
    for number, sentence in enumerate(sentences):
        own = sentences[_window(sizes, number, reach, subwords.max_length - special - spare)]
        word_counts = np.array([len(each.row["word_starts"]) for each in own])
        wide = Context(len(own)).join(subwords, [each.row for each in own]) | {"sentence_sizes": word_counts}
        row = sentence.row | {WIDE + name: values for name, values in wide.items()}
        yield sentence._replace(row=row), (own[0].span[0], own[-1].span[1])


def _window(sizes: Sequence[int], number: int, reach: int, room: int) -> slice:
    """As many neighbours as fit the encoder at once: the nearest first, and an earlier one before a later."""
    start, stop = number, number + 1
    for _ in range(min(reach, len(sizes))):
        start -= start > 0 and sum(sizes[start - 1 : stop]) <= room
        stop += stop < len(sizes) and sum(sizes[start : stop + 1]) <= room
    return slice(start, stop)


def widened(row: Row) -> tuple[Row, int]:
    """The row of the wider window if there is one, and how many of its words come before the sentence's own."""
    wide = row | {name.removeprefix(WIDE): values for name, values in row.items() if name.startswith(WIDE)}
    return wide, int(np.searchsorted(wide["word_starts"], row["word_starts"][0]))
