"""News sentences whose triggers are model-labelled as `negated`, `modal` or neither. See labels/factuality.md."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from eventlight.datamodules.offset_labels import unmarked, was_labelled
from eventlight.document import UNTYPED, Annotated, Document, Event
from eventlight.errors import EventlightError
from eventlight.formats.corpora.detokenising import detokenised
from eventlight.formats.corpora.ecbplus import read_ecbplus
from eventlight.formats.corpora.record_files import line_records
from eventlight.formats.corpora.tdg import read_tdg
from eventlight.formats.own_files import read_jsonl

LABELS = Path(__file__).with_name("labels") / "factuality.jsonl"
WRITTEN = LABELS.with_name("factuality_written.txt")
# Unrelated sentences share a document, so that a passage of them is about as long as other corpora's.
SENTENCES_A_DOCUMENT = 8

ARTICLES = {
    "ecbplus": lambda folder: map(detokenised, read_ecbplus(folder).documents),
    "tdg": lambda folder: map(detokenised, read_tdg(folder).documents),
    "wikinews": lambda folder: read_jsonl(folder).documents,
    "gvc": lambda folder: read_jsonl(folder / "unlabeled.jsonl").documents,
}

# Its text, and each trigger's start, end and flags.
Sentence = tuple[str, Sequence[tuple[int, int, str]]]


def read_factuality(corpus: str, folder: Path) -> dict[str, list[Document]]:
    """The labelled sentences of one of `ARTICLES`, by split. They teach the two attributes and nothing else."""
    texts = {article.id: article.text for article in ARTICLES[corpus](folder)}
    splits: dict[str, list[Sentence]] = defaultdict(list)
    for _, labels in line_records(LABELS):
        if labels["corpus"] == corpus:
            text = texts.get(labels["id"], "")[slice(*labels["sentence"])]
            if not was_labelled(text, labels):
                raise EventlightError(f'{folder} lacks the article "{labels["id"]}" as it was labelled.')
            splits[labels["split"]].append((text, labels["triggers"]))
    return {split: list(_documents(f"{corpus} {split}", sentences)) for split, sentences in splits.items()}


def written_factuality() -> list[Document]:
    """Model-written training sentences, for wordings that the corpora have too rarely."""
    return list(_documents("written", list(map(unmarked, WRITTEN.read_text(encoding="utf-8").splitlines()))))


def _documents(name: str, sentences: Sequence[Sentence]) -> Iterator[Document]:
    count = -(-len(sentences) // SENTENCES_A_DOCUMENT)
    return (_joined(f"{name} {number}", sentences[number::count]) for number in range(count))


def _joined(name: str, sentences: Iterable[Sentence]) -> Document:
    text, spans = "", []
    events: list[Event] = []
    for sentence, triggers in sentences:
        for start, end, flags in triggers:
            trigger = len(text) + start, len(text) + end
            events.append(Event(f"e{len(events)}", UNTYPED, trigger, negated="n" in flags, modal="m" in flags))
        spans.append((len(text), len(text) + len(sentence)))
        text += sentence + "\n"
    limits = Annotated(event_types=(), roles=())
    return Document(name, text, sentences=tuple(spans), events=tuple(events), annotated=limits)
