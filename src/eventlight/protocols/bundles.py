"""Many articles as one document, whose clusters are then chains across them. So any scorer of chains reads it."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from eventlight.document import Argument, Document, Event, Span, in_text_order
from eventlight.protocols.excerpts import connected

# In an event's `meta`: a name that it shares with the same event's mentions in other documents.
CHAIN = "chain"
# In a bundle's `meta`: the id, span and date of each article.
ARTICLES = "articles"
GAP = "\n\n"


def bundled(name: str, documents: Sequence[Document]) -> Document:
    """Mentions are in one chain if a cluster or a chain's name joins them. The names do not go into the bundle."""
    events: list[Event] = []
    sentences: list[Span] = []
    listed, links, start, first_of = [], [], 0, dict[object, int]()
    for number, document in enumerate(documents):
        leaders = document.cluster_leaders()
        for event in in_text_order(document.events):
            names = [(number, leaders[event.id]), *([str(event.meta[CHAIN])] if CHAIN in event.meta else [])]
            links += [(first_of.setdefault(each, len(events)), len(events)) for each in names]
            events.append(replace(_moved(event, start), id=f"{number}:{event.id}", meta={}))
        sentences += [_shifted(span, start) for span in document.sentences or ()]
        listed.append({"id": document.id, "span": [start, start + len(document.text)], "date": document.date})
        start += len(document.text) + len(GAP)
    chains = [[events[place].id for place in chain] for chain in connected(len(events), links) if len(chain) > 1]
    return Document(
        name,
        GAP.join(document.text for document in documents),
        sentences=tuple(sentences),
        events=tuple(events),
        clusters=tuple(map(tuple, chains)),
        meta={ARTICLES: listed},
    )


def articles(document: Document) -> list[Document]:
    """A bundle's articles with their sentences and events. Any other document is one article."""
    listed = document.meta.get(ARTICLES)
    if not (isinstance(listed, list) and listed and all(map(_is_article, listed))):
        return [document]
    starts, events, sentences = [each["span"][0] for each in listed], defaultdict(list), defaultdict(list)
    for event in document.events or ():
        place = bisect_right(starts, event.trigger[0]) - 1
        events[place].append(_moved(event, -starts[place]))
    for span in document.sentences or ():
        place = bisect_right(starts, span[0]) - 1
        sentences[place].append(_shifted(span, -starts[place]))
    return [
        Document(each["id"], document.slice(each["span"]), each["date"], tuple(sentences[at]), events=tuple(events[at]))
        for at, each in enumerate(listed)
    ]


def _is_article(listed: object) -> bool:
    """A user's own `meta` may have a key of the same name."""
    return isinstance(listed, dict) and listed.keys() == {"id", "span", "date"}


def _shifted(span: Span, shift: int) -> Span:
    return span[0] + shift, span[1] + shift


def _moved(event: Event, shift: int) -> Event:
    arguments = tuple(Argument(each.role, _shifted(each.span, shift), name=each.name) for each in event.arguments)
    parts = event.parts and tuple(_shifted(part, shift) for part in event.parts)
    return replace(event, trigger=_shifted(event.trigger, shift), parts=parts, arguments=arguments)
