"""The corpora of the ready model's first stage, in one scheme. Each document says what its corpus annotates."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from eventlight.datamodules.causal_timebank import CausalTimeBankDataModule
from eventlight.datamodules.ecbplus import TOPICS, ECBPlusDataModule
from eventlight.datamodules.matres import MATRESDataModule
from eventlight.datamodules.wikinews_labels import read_labelled_wikinews
from eventlight.document import UNTYPED, Document, Event
from eventlight.formats.corpora.detokenising import detokenised
from eventlight.formats.corpora.eventstoryline import read_eventstoryline
from eventlight.formats.corpora.propbank import read_propbank
from eventlight.formats.corpora.qasrl import read_qasrl
from eventlight.formats.corpora.tdg import read_tdg
from eventlight.formats.corpora.timeml import read_timeml
from eventlight.formats.own_files import read_jsonl
from eventlight.protocols.draws import event_types
from eventlight.protocols.excerpts import excerpt
from eventlight.protocols.general_roles import GENERAL_ROLES, with_general_roles

Splits = dict[str, list[Document]]

# These articles of QANom's training part recur in its own, QA-SRL's or tdg's dev and test parts.
QANOM_REPEATS = tuple(
    f"Wiki1k:wikinews:{article}:" for article in (1143769, 1444890, 1005448, 1365219, 1447363, 1736315, 1781862)
)


class GeneralCorpus(NamedTuple):
    """`read` takes the folder of `source`, which by default has the corpus's own name."""

    read: Callable[[Path], Splits]
    source: str | None = None


def _each(splits: Splits, change: Callable[[Document], Document]) -> Splits:
    """The changed documents as bare text looks: with natural spacing, and without the corpus's own tokens."""

    def natural(document: Document) -> Document:
        return replace(detokenised(document) if document.tokens else document, tokens=None, tags=None, entities=None)

    return {name: [natural(change(document)) for document in documents] for name, documents in splits.items()}


def _limited(document: Document, events: Iterable[Event] | None = None, **limits: Any) -> Document:
    events = document.events or () if events is None else events
    return replace(document, events=tuple(events), annotated=replace(document.annotated, **limits))


def _sentences_with_events(document: Document) -> list[int]:
    return sorted({document.sentence_index(event.trigger) for event in document.events or ()})


def _linked_sentences(document: Document) -> list[int]:
    linked = {name for link in document.relations or () for name in (link.source, link.target)}
    return sorted({document.sentence_index(each.trigger) for each in document.events or () if each.id in linked})


def _ecb_events(document: Document) -> list[Event]:
    return [replace(each, type=UNTYPED, negated=each.type.startswith("NEG_")) for each in document.events or ()]


def _ecbplus(root: Path) -> Splits:
    def change(document: Document) -> Document:
        validated = {document.sentence_index(span) for span in document.annotated.spans or ()}
        return excerpt(_limited(document, _ecb_events(document), roles=()), validated)

    return _each(ECBPlusDataModule().read_splits(root), change)


def _eventstoryline(root: Path) -> Splits:
    """By ECB+'s topics, since the two share texts. Only sentences that have an event were annotated."""

    def change(document: Document) -> Document:
        spans = tuple((document.sentences or ())[number] for number in _sentences_with_events(document))
        return _limited(document, _ecb_events(document), spans=spans, roles=())

    splits: Splits = {"train": [], "dev": [], "test": []}
    for document in read_eventstoryline(root).documents:
        splits[TOPICS.get(int(document.meta["topic"]), "train")].append(document)
    return _each(splits, change)


def _causal_timebank(root: Path) -> Splits:
    """Its texts are in MATRES's training part, so it has a dev part for its own layer and no test part."""

    def change(document: Document) -> Document:
        events = (replace(event, type=UNTYPED) for event in document.events or ())
        # It marks a cause only where a word signals it, so a sentence without a link may well have one.
        return excerpt(_limited(document, events, event_types=(), roles=()), _linked_sentences(document))

    splits = CausalTimeBankDataModule(directed=True).read_splits(root)
    parts = {"train": splits["train"] + splits["test"], "dev": splits["dev"]}
    return _each({name: [each for each in part if each.relations] for name, part in parts.items()}, change)


def _matres(root: Path) -> Splits:
    """With TimeML's tenses. "Has closed" counts as past, since the closing is."""
    tenses = {
        (document.id, event.id): "past" if event.tense == "present" and _is_perfect(event) else event.tense
        for document in read_timeml(root).documents
        for event in document.events or ()
    }

    def change(document: Document) -> Document:
        events = (replace(e, type=UNTYPED, tense=tenses.get((document.id, e.id))) for e in document.events or ())
        return _limited(document, events, event_types=(), roles=())

    return _each(MATRESDataModule(train_on="timebank+aquaint").read_splits(root), change)


def _is_perfect(event: Event) -> bool:
    return str(event.meta.get("aspect")).startswith("PERFECTIVE")


def _tdg(root: Path) -> Splits:
    def change(document: Document) -> Document:
        # Its EQUAL is any overlap, which does not say what started first.
        document = replace(document, relations=tuple(link for link in document.relations or () if link.type != "EQUAL"))
        spans = tuple((document.sentences or ())[number] for number in _linked_sentences(document))
        return _limited(document, spans=spans, roles=())

    return _each(read_tdg(root).splits, change)


def _propbank(root: Path) -> Splits:
    def change(document: Document) -> Document:
        document = with_general_roles(document)
        return excerpt(document, _sentences_with_events(document))

    splits = _each(read_propbank(root).splits, change)
    return {name: [each for each in documents if each.events] for name, documents in splits.items()}


def _qanom(root: Path) -> Splits:
    """Its Wikinews half."""

    def change(document: Document) -> Document:
        events = (
            replace(event, arguments=tuple(each for each in event.arguments if each.role in GENERAL_ROLES))
            for event in document.events or ()
        )
        return _limited(document, events, roles=tuple(GENERAL_ROLES))

    splits = read_qasrl(root).splits
    splits["train"] = [each for each in splits["train"] if not each.id.startswith(QANOM_REPEATS)]
    news = {name: [d for d in part if d.meta["domain"] == "wikinews" and d.events] for name, part in splits.items()}
    return _each(news, change)


def _maven(root: Path) -> Splits:
    splits = read_jsonl(root).splits
    types = tuple(sorted(event_types(splits.get("train", []))))
    return _each(splits, lambda document: _limited(document, event_types=types, roles=()))


GENERAL_CORPORA = {
    "ecbplus": GeneralCorpus(_ecbplus),
    "eventstoryline": GeneralCorpus(_eventstoryline),
    "causal-timebank": GeneralCorpus(_causal_timebank),
    "matres": GeneralCorpus(_matres),
    "tdg": GeneralCorpus(_tdg),
    "propbank-ewt": GeneralCorpus(_propbank),
    "qanom": GeneralCorpus(_qanom),
    "maven": GeneralCorpus(_maven),
    "wikinews": GeneralCorpus(read_labelled_wikinews),
}
