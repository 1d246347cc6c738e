"""Readers and writers, by format name. Nothing here imports torch, and no reader splits sentences."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from eventlight.document import Document
from eventlight.errors import EventlightError, unknown
from eventlight.formats.corpora.ace2005 import mention_kind, read_ace2005
from eventlight.formats.corpora.causal_timebank import read_causal_timebank
from eventlight.formats.corpora.dygie import read_dygie, read_eeqa
from eventlight.formats.corpora.ecb_ceo import read_ecb_ceo
from eventlight.formats.corpora.ecbplus import read_ecbplus
from eventlight.formats.corpora.eventstoryline import read_eventstoryline
from eventlight.formats.corpora.fewfc import read_fewfc
from eventlight.formats.corpora.framenet import read_framenet
from eventlight.formats.corpora.gigaword import iter_gigaword, read_gigaword
from eventlight.formats.corpora.gum import read_gum
from eventlight.formats.corpora.kbp import read_kbp
from eventlight.formats.corpora.matres import read_matres
from eventlight.formats.corpora.maven import read_maven, read_maven_ere
from eventlight.formats.corpora.meci import read_meci
from eventlight.formats.corpora.nlpcl import read_nlpcl
from eventlight.formats.corpora.oneie import read_oneie, read_wikievents, read_wikievents_coref
from eventlight.formats.corpora.ontoevent import read_ontoevent
from eventlight.formats.corpora.propbank import read_propbank
from eventlight.formats.corpora.qasrl import read_qasrl
from eventlight.formats.corpora.tdg import read_tdg
from eventlight.formats.corpora.timeml import read_timeml
from eventlight.formats.corpus import Corpus
from eventlight.formats.jsonl import iter_jsonl
from eventlight.formats.own_files import read_jsonl, read_own_files
from eventlight.formats.tables import to_dataframe
from eventlight.formats.tools.brat import read_brat
from eventlight.formats.tools.label_studio import read_label_studio
from eventlight.formats.writing import write
from eventlight.reading.documents import InputOptions
from eventlight.reading.kinds import SUFFIXES
from eventlight.reading.rows import Fields

__all__ = ["Corpus", "iter_jsonl", "mention_kind", "read", "to_dataframe", "write"]

READERS: dict[str, Callable[..., Corpus]] = {
    "jsonl": read_jsonl,
    "eventstoryline": read_eventstoryline,
    "eventstoryline-1.5": partial(read_eventstoryline, version="v1.5"),
    "causal-timebank": read_causal_timebank,
    "matres": read_matres,
    "timeml": read_timeml,
    "maven": read_maven,
    "maven-ere": read_maven_ere,
    "fewfc": read_fewfc,
    "ace2005": read_ace2005,
    "oneie": read_oneie,
    "textee": read_oneie,
    "dygie": read_dygie,
    "eeqa": read_eeqa,
    "nlpcl": read_nlpcl,
    "wikievents": read_wikievents,
    "wikievents-coref": read_wikievents_coref,
    "ontoevent": read_ontoevent,
    "kbp": read_kbp,
    "ecbplus": read_ecbplus,
    "ecb-ceo": read_ecb_ceo,
    "propbank": read_propbank,
    "framenet": read_framenet,
    "qasrl": read_qasrl,
    "meci": read_meci,
    "tdg": read_tdg,
    "gum": read_gum,
    "gigaword": read_gigaword,
    "brat": read_brat,
    "label-studio": read_label_studio,
}


def read(
    path: str | Path,
    format: str | None = None,
    event_types: Iterable[str] = (),
    *,
    checked: bool = False,
    text_field: str = "text",
    id_field: str | None = None,
    date_field: str | None = None,
    lines: bool = False,
    delimiter: str | None = None,
    literal_quotes: bool = False,
) -> Corpus:
    """Every document under `path`, with every annotation as the corpus spells it.

    Without a `format`, the suffix says what a file is. `event_types` says which labels of an annotation tool's spans
    are triggers. `checked` says that every document in a brat folder has been checked, so that unchanged predictions
    count as annotations. The other keywords are those of `eventlight extract`, for tables, JSON and text.
    """
    path, format = Path(path).expanduser(), format.lower() if format else None
    if format and format not in (known := {**SUFFIXES, **READERS}):
        raise unknown("format", format, known)
    event_types = [event_types] if isinstance(event_types, str) else event_types
    named = [{name.strip().casefold() for name in event_types}] if event_types else []
    if named and format not in ("brat", "label-studio"):
        raise EventlightError("--event_types is for brat and label-studio, whose spans need not say what they are.")
    if checked and format != "brat":
        raise EventlightError("--checked is for brat, which does not record what has been checked.")
    if format == "brat":
        corpus = read_brat(path, named[0] if named else (), checked)
    elif format and format not in SUFFIXES:
        corpus = READERS[format](path, *named)
    else:
        fields = Fields(text_field, id_field, date_field)
        corpus = read_own_files(path, InputOptions(format, fields, lines, delimiter, literal_quotes))
    return replace(corpus, dropped=+corpus.dropped)  # Without the reasons that counted nothing.


def _documents(format: str, path: Path) -> Iterable[Document]:
    return iter_gigaword(path, Counter()) if format == "gigaword" else read(path, format).documents


# For `extract`, which needs no splits.
STREAMS = {format: partial(_documents, format) for format in READERS}
