"""How sure each event's date is. A date has no score of its own, so it takes that of the Time that gave it."""

from collections import defaultdict
from datetime import date

from eventlight.document import Document, Event, Span, When
from eventlight.timeline import resolve

TIME_ROLE = "time"


def date_scores(document: Document) -> dict[str, float]:
    """By event id. A date is shared within a cluster and within a sentence, so its Time may be another event's.

    Of the Times there that name just those days, the surest counts. If none does, any may have given it, and the
    weakest counts. A date that no scored Time stands behind is left out.
    """
    dated = [event for event in document.events or () if event.when]
    leaders = document.cluster_leaders() if dated else {}
    clusters = defaultdict(list)
    sentences: dict[tuple[int, When | None], list[tuple[Span, float]]] = defaultdict(list)
    for event in dated:
        clusters[leaders[event.id], event.when].append(event)
        sentences[document.sentence_index(event.trigger), event.when] += _times(event)
    scores: dict[str, float] = {}
    for (_, when), mentions in clusters.items():
        near = {document.sentence_index(each.trigger) for each in mentions}
        times = [time for each in mentions for time in _times(each)] or [t for at in near for t in sentences[at, when]]
        exact = [score for span, score in times if not times[1:] or _names(document, span, when)]
        if times:
            score = max(exact) if exact else min(score for _, score in times)
            scores |= {each.id: score for each in mentions}
    return scores


def _times(event: Event) -> list[tuple[Span, float]]:
    """A Time is hidden with its event, so it is no surer than that."""
    own = (each for each in event.arguments if each.role.casefold().partition("-")[0] == TIME_ROLE)
    return [(each.span, min(1 if score is None else score for score in (each.score, event.score))) for each in own]


def _names(document: Document, span: Span, when: When | None) -> bool:
    try:
        written = date.fromisoformat((document.date or "")[:10])
    except ValueError:
        written = None
    return any(resolve(document.slice(span), written, tense) == when for tense in ("past", "future"))
