"""Sentence boundary F1 of Eventlight's splitter, of release 0.1.0's and of other libraries, with what each costs.

    python benchmarks/sentences.py --data DIR --split test

DIR holds `propbank-ewt` and `gum`. A library that is not installed is left out: the others are sentencex, syntok,
pysbd, blingfire and nupunkt.
"""

import argparse
import re
import subprocess
import sys
import textwrap
import time
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path

# Paragraphs of sentences.
Article = list[list[str]]
Splitter = Callable[[str], Iterable[str]]

# For each splitter, the package that it needs and the code that defines `split`. A new process times that code.
SPLITTERS = {
    "Eventlight": (
        "eventlight",
        "from eventlight.encoding.sentences import Document, with_sentences\n"
        "split = lambda text: [text[a:b] for a, b in with_sentences(Document('d', text)).sentences]",
    ),
    "Eventlight 0.1.0 (spaCy's sentencizer)": (
        "spacy",
        "from eventlight.encoding.sentences import Document, with_sentences\n"
        "from eventlight.storage.migrations import FirstTextRules\n"
        "old = lambda text: with_sentences(Document('d', text), rules=FirstTextRules())\n"
        "split = lambda text: [text[a:b] for a, b in old(text).sentences]",
    ),
    "sentencex": ("sentencex", "import sentencex\nsplit = lambda text: sentencex.segment('en', text)"),
    "syntok": (
        "syntok",
        "from syntok.segmenter import analyze\n"
        "split = lambda text: [text[s[0].offset : s[-1].offset + len(s[-1].value)] for p in analyze(text) for s in p]",
    ),
    "pysbd": ("pysbd", "import pysbd\nsplit = pysbd.Segmenter().segment"),
    "blingfire": ("blingfire", "import blingfire\nsplit = lambda text: blingfire.text_to_sentences(text).split('\\n')"),
    "nupunkt": ("nupunkt", "from nupunkt import sent_tokenize as split"),
}
LAYOUTS: dict[str, Callable[[list[str]], str]] = {
    "blank lines": "\n\n".join,
    "a paragraph a line": "\n".join,
    "wrapped at 72": lambda paragraphs: "\n\n".join(
        textwrap.fill(each, 72, break_long_words=False, break_on_hyphens=False) for each in paragraphs
    ),
    "upper case": lambda paragraphs: "\n\n".join(paragraphs).upper(),
}


def read_article(file: Path) -> Article:
    paragraphs: Article = [[]]
    for line in file.read_text(encoding="utf-8").splitlines():
        if line.startswith("# newpar"):
            paragraphs.append([])
        elif line.startswith("# text = "):
            paragraphs[-1].append(line.removeprefix("# text = "))
    return list(filter(None, paragraphs))


def ewt(root: Path, split: str) -> list[Article]:
    files = {file.stem: file for file in root.rglob("*.conllu")}
    listed = next(root.rglob(f"ewt.{split}.txt")).read_text().split()
    return [read_article(files[Path(name).name.removesuffix(".conllu")]) for name in listed]


def gum_news(root: Path, split: str) -> list[Article]:
    section = re.search(rf"(?s)## {split}\n(.*?)(?:\n## |\Z)", (root / "splits.md").read_text())
    assert section
    return [read_article(root / "dep" / f"{name}.conllu") for name in re.findall(r"GUM_news_\w+", section[1])]


def boundaries(sentences: Iterable[str]) -> set[int]:
    """Where each sentence but the last ends, counted without white space, which some libraries change."""
    ends = set(accumulate(len("".join(sentence.upper().split())) for sentence in sentences))
    return ends - {0, max(ends, default=0)}


def f1(split: Splitter, articles: list[Article], layout: Callable[[list[str]], str]) -> float:
    shared = total = 0
    for article in articles:
        gold = boundaries(sentence for paragraph in article for sentence in paragraph)
        found = boundaries(split(layout(list(map(" ".join, article)))))
        shared, total = shared + len(gold & found), total + len(gold) + len(found)
    return 2 * shared / total


def words_a_second(split: Splitter, articles: list[Article]) -> float:
    texts = ["\n\n".join(map(" ".join, article)) for article in articles]
    started = time.process_time()
    for text in texts:
        split(text)
    return sum(len(text.split()) for text in texts) / (time.process_time() - started)


def start_up(code: str) -> float:
    """The CPU seconds that a new process takes to import the splitter and split one sentence."""
    timed = f"import time\nstarted = time.process_time()\n{code}\nsplit('A b.')\nprint(time.process_time() - started)"
    return float(subprocess.run([sys.executable, "-c", timed], capture_output=True, check=True).stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--split", choices=("train", "dev", "test"), default="dev")
    options = parser.parse_args()
    corpora = {
        "EWT": ewt(options.data / "propbank-ewt", options.split),
        "GUM news": gum_news(options.data / "gum", options.split),
    }
    for name, articles in corpora.items():
        print(
            f"{name}: {len(articles)} documents, {sum(len(each) for article in articles for each in article)} sentences"
        )
    print(f"\nEach cell is F1 on {' / '.join(corpora)}.\n")
    print("| Splitter |", " | ".join(LAYOUTS), "| words a second | start-up, s |")
    print("|---" * (len(LAYOUTS) + 3) + "|")
    for name, (package, code) in SPLITTERS.items():
        if find_spec(package):
            exec(code, defined := dict[str, Splitter]())
            (split := defined["split"])("A b.")
            speed = words_a_second(split, corpora["EWT"])
            cells = (" / ".join(f"{f1(split, each, lay):.3f}" for each in corpora.values()) for lay in LAYOUTS.values())
            print(f"| {name} |", " | ".join(cells), f"| {round(speed, -3):,.0f} | {start_up(code):.2f} |", flush=True)


if __name__ == "__main__":
    main()
