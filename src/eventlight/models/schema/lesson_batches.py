"""Training rows as one call of the encoder, with the places of the states that each term of the loss needs."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from eventlight.encoding.subwords import Subwords
from eventlight.models.schema.inputs import Pass, Pieces, together
from eventlight.models.schema.lesson_rows import LessonRow
from eventlight.models.schema.role_head import Search, Searches
from eventlight.tasks.triggers import NOT_JUDGED
from eventlight.tasks.words import Words


@dataclass
class Lessons:
    """A label is 1, 0 or NOT_JUDGED, as it is between a word and another row's type. The rest are places in `words`."""

    words: Words
    text: Tensor  # the words of sentences that are read alone
    types: Tensor  # and the descriptions that are
    trigger_labels: Tensor  # (text, types)
    checked: Tensor  # the words of sentences that are read with a type
    checkers: Tensor  # that type, for each of those
    check_labels: Tensor
    searches: Searches | None
    roles: Tensor  # those of all searches
    own_roles: Tensor  # (searched words, the most roles of a type), as places in `roles`
    role_labels: Tensor  # likewise

    @classmethod
    def of(cls, subwords: Subwords, rows: Sequence[LessonRow]) -> "Lessons":
        batch = _Batch(max(int(row["role_counts"].max(initial=1)) for row in rows))
        for row in rows:
            batch.add(row)
        columns = {name: torch.from_numpy(np.concatenate(parts)) for name, parts in batch.columns.items()}
        names = ("checked", "checkers", "check_labels", "roles", "own_roles", "role_labels")
        return cls(
            words=together(subwords, batch.passes),
            trigger_labels=torch.block_diag(*(each - NOT_JUDGED for each in batch.trigger_labels)) + NOT_JUDGED,
            searches=Searches.of(batch.searches) if batch.searches else None,
            **dict.fromkeys(names, torch.zeros(0, dtype=torch.int64)) | columns,
        )


class _Batch:
    def __init__(self, most_roles: int) -> None:
        self.passes: list[Pass] = []
        self.searches: list[Search] = []
        self.trigger_labels: list[Tensor] = []
        self.columns: dict[str, list[np.ndarray]] = defaultdict(list)
        self._most_roles, self._words, self._roles = most_roles, 0, 0

    def add(self, row: LessonRow) -> None:
        ids, sizes, judged = row["ids"], row["word_sizes"], np.flatnonzero(row["is_judged"])
        offsets, starts = [0, *np.cumsum(sizes).tolist()], [0, *np.cumsum(row["sentence_sizes"]).tolist()]
        types = (starts[-1] + np.cumsum([0, *(row["role_counts"] + 1)])).tolist()

        def pieces(start: int, stop: int) -> Pieces:
            return Pieces(ids[offsets[start] : offsets[stop]], sizes[start:stop])

        labels = np.zeros((starts[-1], len(row["is_judged"])), dtype=np.int8)
        labels[row["unjudged"]] = NOT_JUDGED
        labels[row["triggers"][::2], row["triggers"][1::2]] = 1
        # A row that teaches only roles needs no pass over its sentences alone, unless the batch might have no other.
        alone = len(starts) - 1 if len(judged) or not self.passes else 0
        first = self._words
        for number in range(alone):
            self._pass(Pass(pieces(starts[number], starts[number + 1])))
        described = [self._pass(Pass(pieces(types[kind], types[kind] + 1))) for kind in judged]
        read = starts[-1] * bool(len(judged))
        self._note(text=np.arange(first, first + read), types=np.array(described, dtype=np.int64))
        self.trigger_labels.append(torch.from_numpy(labels[:read, judged]))
        for home, kind in row["checks"].reshape(-1, 2).tolist():
            at = self._pass(Pass(pieces(starts[home], starts[home + 1]), pieces(types[kind], types[kind] + 1)))
            own = labels[starts[home] : starts[home + 1], kind]
            self._note(checked=np.arange(at + 1, self._words), checkers=np.full(len(own), at), check_labels=own)
        fillers = row["fillers"].reshape(-1, 4)
        for number, (kind, *trigger, home, start, stop) in enumerate(row["searches"].reshape(-1, 6).tolist()):
            search = Search(range(*trigger), range(starts[home], starts[home + 1]), range(starts[start], starts[stop]))
            text, query = pieces(starts[start], starts[stop]), pieces(types[kind], types[kind + 1])
            self._search(search, text, query, fillers[fillers[:, 0] == number, 1:].tolist())

    def _search(self, search: Search, text: Pieces, query: Pieces, fillers: Sequence[Sequence[int]]) -> None:
        first, count = search.passage.start, len(query.sizes) - 1
        at = self._pass(Pass(text, query, search.shifted(-first).trigger)) + 1
        labels = np.zeros((len(search.passage), self._most_roles), dtype=np.int8)
        labels[:, count:] = NOT_JUDGED
        for role, start, stop in fillers:
            labels[max(start - first, 0) : max(stop - first, 0), role] = 1
        own = np.tile(self._roles + np.arange(self._most_roles) % count, (len(labels), 1))
        self._note(roles=np.arange(at, at + count), own_roles=own, role_labels=labels)
        self.searches.append(search.shifted(at + count - first))
        self._roles += count

    def _pass(self, added: Pass) -> int:
        """The place of its first word."""
        self.passes.append(added)
        first, self._words = self._words, self._words + len(added.query.sizes) + len(added.text.sizes)
        return first

    def _note(self, **columns: np.ndarray) -> None:
        for name, values in columns.items():
            self.columns[name].append(values)
