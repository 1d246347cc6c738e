"""What the joint model's layers score without a network."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from eventlight.document import OTHER, UNTYPED, Document, Event, Relation
from eventlight.tasks.lexicon import Lexicon
from eventlight.tasks.linking import same_stem

# A word is looked up if this share of its occurrences in training had the label.
LEAST_PRECISION = 0.4


class JointBaseline:
    DESCRIPTION = (
        "lexicons of triggers and types; equal stems corefer; order follows the text; "
        "an event causes the next in its sentence; past tense; no roles"
    )

    def __init__(self, train: Sequence[Document]) -> None:
        train = list({document.text: document for document in train}.values())
        complete = (each for each in train if each.annotated.event_types is None)
        self.triggers = Lexicon(
            (
                each,
                span,
                [(event.trigger, UNTYPED) for event in each.events or () if span[0] <= event.trigger[0] < span[1]],
            )
            for each in complete
            for span in each.annotated.spans or [(0, len(each.text))]
        )
        self.types = Lexicon(
            (each, (0, len(each.text)), typed)
            for each in train
            if (typed := [(event.trigger, event.type) for event in each.events or () if event.type != UNTYPED])
        )

    def __call__(self, document: Document) -> Document:
        whole = 0, len(document.text)
        found = dict.fromkeys(dict(self.triggers.find(document, whole, LEAST_PRECISION)), OTHER)
        found |= dict(self.types.find(document, whole, LEAST_PRECISION))
        events = [Event(f"e{number}", found[span], span, tense="past") for number, span in enumerate(sorted(found))]
        home = {event.id: document.sentence_index(event.trigger) for event in events}
        order = (Relation(a, b, "BEFORE") for a, b in combinations(home, 2) if home[b] - home[a] <= 1)
        causes = (Relation(a, b, "CAUSE") for a, b in pairwise(home) if home[a] == home[b])
        return same_stem(replace(document, events=tuple(events), relations=(*order, *causes)))
