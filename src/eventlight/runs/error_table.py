"""A model's errors as rows that a person can read: where each is, what the gold data has and what was predicted."""

from collections.abc import Iterator, Sequence

from eventlight.document import Document, Event, Span
from eventlight.scoring import DocumentMetric
from eventlight.scoring.metric import MISSED, Mistake

COLUMNS = ["document", "error", "label", "trigger", "gold", "predicted", "context"]
CONTEXT = 60
ROLE = "role "


def error_rows(metric: DocumentMetric, predicted: Document, gold: Document) -> Iterator[list[str]]:
    """A wrong label or a wrong boundary gives two rows, one missed and one spurious, and each shows the other."""
    mistakes = metric.mistakes(predicted, gold)

    def source(mistake: Mistake) -> Document:
        return gold if mistake.outcome == MISSED else predicted

    for mistake in mistakes:
        own = _described(mistake, source(mistake))
        rivals = (_described(other, source(other)) for other in mistakes if _was_predicted_instead(other, mistake))
        instead = "; ".join(dict.fromkeys(rivals)) or "nothing"
        triggers = [event.trigger for event in _owners(mistake, source(mistake))] or mistake.spans
        yield [
            gold.id,
            mistake.outcome.name,
            mistake.label,
            ", ".join(map(gold.slice, triggers)),
            *((own, instead) if mistake.outcome == MISSED else (instead, own)),
            " ... ".join(_in_context(gold, span) for span in mistake.spans),
        ]


def _was_predicted_instead(other: Mistake, mistake: Mistake) -> bool:
    return (
        other.outcome != mistake.outcome
        and other.label.startswith(ROLE) == mistake.label.startswith(ROLE)
        and len(other.spans) == len(mistake.spans)
        and all(a[0] < b[1] and b[0] < a[1] for a, b in zip(other.spans, mistake.spans, strict=True))
    )


def _owners(mistake: Mistake, document: Document) -> Sequence[Event]:
    """The events that have this argument. There are none where the mistake is not about an argument."""
    return [
        event
        for event in document.events or ()
        if any((ROLE + each.role, (each.span,)) == (mistake.label, mistake.spans) for each in event.arguments)
    ]


def _described(mistake: Mistake, document: Document) -> str:
    words = ", ".join(f'"{document.slice(span)}"' for span in mistake.spans)
    owners = ", ".join(f'"{document.slice(event.trigger)}" ({event.type})' for event in _owners(mistake, document))
    return f"{mistake.label} {words}" + (f" of {owners}" if owners else "")


def _in_context(document: Document, span: Span) -> str:
    before, after = document.text[max(span[0] - CONTEXT, 0) : span[0]], document.text[span[1] : span[1] + CONTEXT]
    return " ".join(f"{before}[{document.slice(span)}]{after}".split())
