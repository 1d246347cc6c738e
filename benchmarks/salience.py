"""How well salience finds what an article is about, from files that `eventlight extract` wrote.

python benchmarks/salience.py headlines WIKINEWS.jsonl
python benchmarks/salience.py days ARTICLES.jsonl INCIDENTS.jsonl

"headlines" counts an event as right if one of its mentions has the stem of a word in `meta.title`, which the model did
not see. Articles in which no event has one are left out.
"days" compares the date of an article's main event with its incident's day in the register. An incident's event is a
cluster with one of the words below, which only this benchmark knows.
"""

import json
import re
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from eventlight import Document, Event
from eventlight.event_words import is_reporting, stem, trigger_words
from eventlight.formats import iter_jsonl
from eventlight.graph import nodes
from eventlight.salience import main_events, with_salience

SHOOTING = re.compile("shot|shoot|kill|gunfire|gunshot|wound|homicide|murder")


def first_events(document: Document) -> list[Event]:
    """The baseline: as many as there are main events, from the top, without speech."""
    firsts = [own[0] for own in nodes(document).values() if not is_reporting(document, own[0])]
    return firsts[: len(main_events(document))]


def largest_clusters(document: Document) -> list[Event]:
    clusters = [own for own in nodes(document).values() if not is_reporting(document, own[0])]
    return [own[0] for own in sorted(clusters, key=len, reverse=True)[: len(main_events(document))]]


SYSTEMS: dict[str, Callable[[Document], list[Event]]] = {
    "salience": main_events,
    "first events": first_events,
    "largest clusters": largest_clusters,
}


def whole_clusters(document: Document, is_wanted: Callable[[str], object]) -> set[str]:
    clusters = nodes(document).values()
    return {each.id for own in clusters if any(is_wanted(trigger_words(document, one)) for one in own) for each in own}


def in_headline(document: Document) -> set[str]:
    stems = set(map(stem, re.findall(r"\w+", document.meta["title"].lower()))) - {"sai"}
    return whole_clusters(document, lambda words: stem(words.partition(" ")[0]) in stems)


def headlines(documents: Sequence[Document]) -> None:
    print(f"{len(documents)} articles | The top event is in the headline | Share of the chosen that are | Chosen")
    for name, system in SYSTEMS.items():
        hits = [[each.id in right for each in system(own)] for own in documents for right in [in_headline(own)]]
        top, share = np.mean([any(own[:1]) for own in hits]), np.mean(np.concatenate(hits))
        print(f"{name} | {top:.2f} | {share:.2f} | {np.mean(list(map(len, hits))):.1f}")


def days(documents: Sequence[Document], register: Path) -> None:
    incidents = list(map(json.loads, register.read_text().splitlines()))
    gold = {article: each["date"] for each in incidents for article in each["articles"]}
    documents, counts = [each for each in documents if each.id in gold], defaultdict(Counter)
    for document in documents:
        day, shootings = gold[document.id], whole_clusters(document, SHOOTING.match)
        for name, system in SYSTEMS.items():
            chosen = [each.id in shootings for each in system(document)]
            counts[name].update(top=any(chosen[:1]), among=any(chosen))
        ranked = sorted(document.events or (), key=lambda each: -each.salience)
        when = next((each.when for each in ranked if each.id in shootings), None)
        holds = when and when.start <= day <= when.end
        counts["the incident's event"][
            "no date"
            if not when
            else "wrong"
            if not holds
            else "right"
            if when.start == when.end
            else "a range that holds it"
        ] += 1
        counts["the article's date"]["right" if document.date == day else "wrong"] += 1
    print(len(documents), "articles")
    for name, own in counts.items():
        print(name, *(f"{key} {count / len(documents):.2f}" for key, count in sorted(own.items())), sep=" | ")


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=["headlines", "days"])
    parser.add_argument("extracted", type=Path)
    parser.add_argument("incidents", type=Path, nargs="?")
    options = parser.parse_args()
    # Without the stored saliences, so that a change to the weights needs no new extraction.
    bare = (
        replace(each, events=[replace(one, salience=None) for one in each.events])
        for each in iter_jsonl(options.extracted)
    )
    documents = list(map(with_salience, bare))
    if options.measure == "days":
        days(documents, options.incidents or parser.error("days needs the register of incidents"))
    else:
        headlines(list(filter(in_headline, documents)))


if __name__ == "__main__":
    main()
