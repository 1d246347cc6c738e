"""MECI: passages of Wikipedia with their events and the causal links between them, a .tsvx file for each."""

from collections import Counter
from pathlib import Path

from eventlight.document import UNTYPED, Annotated, Document, Event, Relation, in_text_order
from eventlight.errors import EventlightError, located
from eventlight.formats.corpora.detokenising import detokenised
from eventlight.formats.corpus import Corpus
from eventlight.formats.tokenised import TokenDocument
from eventlight.reading.lines import read_lines
from eventlight.reading.paths import find_files

LAYOUT = "one language's folder, such as causal-en, with .tsvx files under train, dev and test"


def read_meci(path: Path) -> Corpus:
    """Each link is one directed CAUSE. Any other pair of a passage's events has none."""
    files = find_files(path, ".tsvx", expected=LAYOUT)
    if len({file.parent.parent for file in files}) > 1:
        raise EventlightError(f"{path} holds several languages. Expected {LAYOUT}.")
    corpus = Corpus()
    for file in files:
        corpus.add(file.parent.name, _read_passage(file, corpus.dropped))
    return corpus


def _read_passage(file: Path, dropped: Counter[str]) -> Document:
    built = TokenDocument([], dropped)
    events, links = [], []
    for number, line in read_lines(file):
        with located(f"{file}, line {number}"):
            match line.split("\t"):
                case ["Text", *sentences]:
                    built = TokenDocument((sentence.split(" ") for sentence in sentences), dropped)
                case ["Event", name, words, _, offset] if offset.isdecimal():
                    span = (int(offset), int(offset) + len(words))
                    if not words.strip() or built.text[span[0] : span[1]].split() != words.split():
                        raise EventlightError(f'the text does not have "{words}" at character {offset}.')
                    events.append(Event(name, UNTYPED, span))
                case ["Relation", cause, effect, "CauseEffect", *_] | ["Relation", effect, cause, "EffectCause", *_]:
                    links.append(Relation(cause, effect, "CAUSE"))
                case ["Relation", _, _, "NoRel", *_]:
                    dropped["NoRel rows, which are a sample of the pairs without a link"] += 1
                case _:
                    raise EventlightError("expected a Text, Event or Relation row, with tabs between its columns.")
    with located(file):
        document = built.build(
            file.name.partition(".")[0],
            events=in_text_order(events),
            relations=tuple(dict.fromkeys(links)),  # The file gives each link twice, once from each end.
            annotated=Annotated(relation_types=("CAUSE",), event_types=(), roles=()),
        )
        return detokenised(document)
