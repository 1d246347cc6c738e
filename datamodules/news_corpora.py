"""The corpora of the ready model's second stage: the first stage's with news types, and the labels of news.

A label that its corpus defines more narrowly than the model does is left out, so that nothing contradicts the rest.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from eventlight.datamodules.factuality_labels import read_factuality, written_factuality
from eventlight.datamodules.general_corpora import GENERAL_CORPORA, GeneralCorpus, Splits
from eventlight.datamodules.name_labels import labelled_entities, read_gum_names, written_reports
from eventlight.datamodules.news_labels import read_labelled_ecbplus, read_labelled_tdg
from eventlight.datamodules.news_types import with_news_types, written_sentences
from eventlight.document import Document
from eventlight.formats.corpora.record_files import line_records

# For some of the training articles of wikinews.jsonl: entities, and `modal` as labels/factuality.md defines it.
MORE_WIKINEWS = Path(__file__).with_name("labels") / "wikinews_more.jsonl"
# For some of the training articles of news.jsonl: `negated` and `modal`.
NEWS_FLAGS = MORE_WIKINEWS.with_name("news_flags.jsonl")


def _each(splits: Splits, change: Callable[[Document], Document]) -> Splits:
    return {name: list(map(change, documents)) for name, documents in splits.items()}


def _with_events(document: Document, **fields: Any) -> Document:
    return replace(document, events=tuple(replace(event, **fields) for event in document.events or ()))


def _revised(corpus: str, folder: Path) -> Splits:
    """ECB+ and PropBank mark "did not attack" but not "foiled an attack", and "may" but not "will" or "alleged"."""
    splits = with_news_types(corpus, GENERAL_CORPORA[corpus].read(folder))
    return _each(splits, partial(_with_events, negated=None, modal=None))


def _maven(folder: Path) -> Splits:
    """Many of its unmarked words are events that have a type in news, so they teach nothing."""
    splits = _each(
        GENERAL_CORPORA["maven"].read(folder), lambda d: replace(d, annotated=replace(d.annotated, event_types=()))
    )
    return {"train": [each for each in splits["train"] if each.events]}


def _wikinews(folder: Path) -> Splits:
    """One document has all of an article's labels, so that one pass of the encoder teaches them all."""
    more = {labels["id"]: labels for _, labels in line_records(MORE_WIKINEWS)}

    def completed(document: Document) -> Document:
        labels = more.get(document.id, {})
        events = tuple(
            replace(event, modal=number in labels["modal"] if "modal" in labels else None)
            for number, event in enumerate(document.events or ())
        )
        entities = labelled_entities(document.text, labels) if "entities" in labels else None
        return replace(document, events=events, entities=entities)

    return _each(with_news_types("wikinews", GENERAL_CORPORA["wikinews"].read(folder)), completed)


def _news(corpus: str, read: Callable[[Path], Splits], folder: Path) -> Splits:
    flags = {labels["id"]: labels for _, labels in line_records(NEWS_FLAGS) if labels["corpus"] == corpus}

    def flagged(document: Document) -> Document:
        if not (labels := flags.get(document.id)):
            return document
        events = (
            replace(event, negated=number in labels["negated"], modal=number in labels["modal"])
            for number, event in enumerate(document.events or ())
        )
        return replace(document, events=tuple(events))

    return _each(with_news_types(corpus, read(folder)), flagged)


NEWS_CORPORA = {
    **{
        f"{name}-revised": GeneralCorpus(partial(_revised, name), name)
        for name in ("ecbplus", "eventstoryline", "matres", "tdg", "propbank-ewt", "qanom")
    },
    "maven-revised": GeneralCorpus(_maven, "maven"),
    "wikinews-revised": GeneralCorpus(_wikinews, "wikinews"),
    "ecbplus-news": GeneralCorpus(partial(_news, "ecbplus", read_labelled_ecbplus), "ecbplus"),
    "tdg-news": GeneralCorpus(partial(_news, "tdg", read_labelled_tdg), "tdg"),
    **{
        f"{name}-factuality": GeneralCorpus(partial(read_factuality, name), name)
        for name in ("ecbplus", "tdg", "wikinews")
    },
    "gum": GeneralCorpus(read_gum_names),
}
# Model-written text, which ships whole and is for training alone.
WRITTEN: dict[str, Callable[[], list[Document]]] = {
    "written-types": written_sentences,
    "written-factuality": written_factuality,
    "written-reports": written_reports,
}
