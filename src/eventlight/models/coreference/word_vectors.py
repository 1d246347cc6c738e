"""Fixed word vectors, from a GloVe text file or a spaCy pipeline, behind a transformer's interface."""

from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers
from torch import Tensor, nn

from eventlight.encoding.subwords import Subwords
from eventlight.encoding.tagging import spacy_pipeline
from eventlight.errors import EventlightError
from eventlight.reading.lines import read_lines

MODEL_TYPE = "word-vectors"
UNKNOWN = "[UNK]"


class WordVectors(nn.Module):
    """h = E[row(id)], with no context. Words may share a row, and unknown ones have the zero vector."""

    def __init__(self, vocab_size: int, vectors: int, hidden_size: int, model_type: str = MODEL_TYPE) -> None:
        super().__init__()
        self.config = SimpleNamespace(
            vocab_size=vocab_size, vectors=vectors, hidden_size=hidden_size, model_type=model_type
        )
        # In half precision, since every checkpoint holds it. Not a buffer, which DDP would send at every step.
        self.table = nn.Parameter(torch.zeros(vectors, hidden_size, dtype=torch.float16), requires_grad=False)
        self.rows = nn.Parameter(torch.zeros(vocab_size, dtype=torch.int32), requires_grad=False)

    def get_input_embeddings(self) -> Any:
        return lambda ids: self.table[self.rows[ids]].float()

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> Any:
        return SimpleNamespace(last_hidden_state=self.get_input_embeddings()(input_ids))


def load_word_vectors(source: str, pipeline: str, most: int) -> tuple[WordVectors, Subwords]:
    """All of the pipeline's words, or a file's first `most`, which are its commonest. Words are in lower case."""
    if source == "spacy":
        vocabulary = spacy_pipeline(pipeline).vocab
        listed = [(vocabulary.strings[key], row) for key, row in vocabulary.vectors.key2row.items()]
        rows = {word.lower(): row for word, row in listed} | {word: row for word, row in listed if word.islower()}
        table = np.asarray(vocabulary.vectors.data)
    else:
        vectors: dict[str, np.ndarray] = {}
        for word, vector in takewhile(lambda _: len(vectors) < most, _from_glove(Path(source).expanduser())):
            vectors.setdefault(word.lower(), vector)
        rows, table = {word: row for row, word in enumerate(vectors)}, np.array(list(vectors.values()))
    if not rows:
        raise EventlightError(f'"{pipeline if source == "spacy" else source}" has no word vectors. en_core_web_md has.')
    module = WordVectors(1 + len(rows), 1 + len(table), table.shape[1])
    # To a deviation of 1, as the features beside them have.
    module.table[1:] = torch.from_numpy(table / max(table[: 1 + max(rows.values())].std(), 1e-6))
    module.rows[1:] = 1 + torch.tensor(list(rows.values()))
    tokenizer = Tokenizer(models.WordLevel({word: index for index, word in enumerate([UNKNOWN, *rows])}, UNKNOWN))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.Lowercase(), pre_tokenizers.Whitespace()
    return module, Subwords(tokenizer.to_str(), 512)


def _from_glove(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    width = 0
    for number, line in read_lines(path):
        parts = line.split(" ")
        if not width and len(parts) == 2 and all(map(str.isdigit, parts)):
            continue  # word2vec's header
        width = width or len(parts) - 1
        try:
            vector = np.array(parts[-width:], dtype=np.float32)
        except ValueError:
            vector = np.zeros(0, dtype=np.float32)
        if not width or len(vector) != width:
            raise EventlightError(f"{path}, line {number}: expected a word and its numbers, as in a GloVe text file.")
        # A few of GloVe's words hold spaces, or are one.
        if len(parts) == width + 1:
            yield parts[0], vector
