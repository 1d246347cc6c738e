"""Write train.jsonl, dev.jsonl and test.jsonl from GENEVA's test and val files.

python benchmarks/split_geneva.py GENEVA_DATA OUTPUT

Its test file, the larger, trains. The sentences of a fixed third of its val file's documents are dev, and the rest are
test. The two files have other sentences of the same documents. This is not GENEVA's benchmark. It has 115 types with
roles of their own, which is what RF-IEF needs to have any effect.
"""

import sys
from pathlib import Path

from eventlight.formats import read, write
from eventlight.protocols.folds import fold_members, mixed


def main() -> None:
    source, output = map(Path, sys.argv[1:])
    splits = read(source, "textee").splits
    origins = {sentence.id: sentence.meta.get("doc_id", sentence.id) for sentence in splits["val"]}
    dev = fold_members(mixed(set(origins.values())), 0, 3)
    write(splits["test"], output / "train.jsonl")
    write((sentence for sentence in splits["val"] if origins[sentence.id] in dev), output / "dev.jsonl")
    write((sentence for sentence in splits["val"] if origins[sentence.id] not in dev), output / "test.jsonl")


if __name__ == "__main__":
    main()
