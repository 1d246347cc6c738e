"""F1 of every layer at once, from bare text, for corpora that disagree on where a span ends."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from eventlight.document import OTHER, UNTYPED, Document, Event, Span
from eventlight.protocols.relation_types import RelationLabels
from eventlight.scoring import events
from eventlight.scoring.metric import (
    HIT,
    MISSED,
    SPURIOUS,
    DocumentMetric,
    Mistake,
    Outcome,
    label_table,
    precision_recall_f1,
    set_outcomes,
)
from eventlight.scoring.names import namings

MEASURES = ("trigger", "type", "argument", "negated", "modal", "tense", "coreference", "causal", "temporal", "name")
# Those of `EventMetric` that are counted too, after the others.
EXACT = (events.TC, events.TI, events.AC)
RELATIONS = {task: RelationLabels(task) for task in ("causal", "temporal")}

# A measure, what became of an item, and the item's label and spans.
Scored = tuple[str, Outcome, str, tuple[Span, ...]]


class JointMetric(DocumentMetric):
    """In the `overlap_` scores spans match if they overlap, one to one. The others are `EventMetric`'s exact ones.

    The headline is the mean overlap F1 of the layers that have gold items.

    A document scores only what it annotates. All that is said of a missed trigger is missed, and all that is said of a
    spurious one is spurious if the document marks every event. Coreference counts links between mentions. Order is
    scored on the pairs that have a temporal link, with VAGUE and EQUAL as neither BEFORE nor AFTER. Names are scored on
    the gold pronouns and descriptions.

    Counts are also kept for each of `corpora`, by a document's `meta["corpus"]`.
    """

    headline = "mean_f1"

    def __init__(self, corpora: Sequence[str] = ()) -> None:
        super().__init__((1 + len(corpora), len(MEASURES) + len(EXACT), 3))
        self.corpora = list(corpora)

    def count(self, predicted: Document, gold: Document) -> np.ndarray:
        counts, corpus = np.zeros(self.counts.shape), gold.meta.get("corpus")
        row = counts[1 + self.corpora.index(corpus) if corpus in self.corpora else 0]
        for measure, outcome, _, _ in _outcomes(predicted, gold):
            row[MEASURES.index(measure)] += outcome.counts
        for item, outcome in events.event_outcomes(predicted, gold):
            if item.measure in EXACT:
                row[len(MEASURES) + EXACT.index(item.measure)] += outcome.counts
        return counts

    def mistakes(self, predicted: Document, gold: Document) -> list[Mistake]:
        outcomes = _outcomes(predicted, gold)
        return sorted(Mistake(outcome, label, spans) for _, outcome, label, spans in outcomes if outcome != HIT)

    @staticmethod
    def scores(counts: np.ndarray) -> dict[str, float]:
        prefixes = [*(f"{name}/overlap_" for name in MEASURES), *(events.MEASURES[each] for each in EXACT)]
        # What was never counted is NaN, and has no score.
        totals = {name: row for name, row in zip(prefixes, counts.sum(axis=0), strict=True) if not np.isnan(row[0])}
        found = {key: value for name, row in totals.items() for key, value in precision_recall_f1(row, name).items()}
        judged = [found[f"{name}/overlap_f1"] for name in MEASURES if totals[f"{name}/overlap_"][2]]
        return {"mean_f1": float(np.mean(judged or [0]))} | found

    def by_label(self, counts: np.ndarray) -> dict[str, dict[str, float]]:
        names = [f"{corpus} {measure}".strip() for corpus in ("", *self.corpora) for measure in MEASURES]
        return label_table(names, counts[:, : len(MEASURES)].reshape(-1, 3))


def matched(guesses: Sequence[Span], answers: Sequence[Span]) -> dict[int, int]:
    """For each guess that has one, its answer. The pairs that overlap most are matched first."""
    if not guesses or not answers:
        return {}
    (starts, ends), (other_starts, other_ends) = np.array(guesses).T[..., None], np.array(answers).T
    shared = np.minimum(ends, other_ends) - np.maximum(starts, other_starts)
    shares = shared / (np.maximum(ends, other_ends) - np.minimum(starts, other_starts))
    found: dict[int, int] = {}
    for guess, answer in sorted(np.argwhere(shared > 0).tolist(), key=lambda pair: -shares[*pair]):
        if guess not in found and answer not in found.values():
            found[guess] = answer
    return found


def _outcomes(predicted: Document, gold: Document) -> Iterator[Scored]:
    if gold.events is None:
        return
    for each in namings(predicted, gold):
        outcomes = [HIT] if each.is_right(gold.text) else [MISSED] * bool(each.names) + [SPURIOUS] * bool(each.guess)
        yield from (("name", outcome, "name", (each.mention.span,)) for outcome in outcomes)
    guesses, answers = ([e for e in each.events or () if gold.is_judged(e.trigger)] for each in (predicted, gold))
    match = matched([each.trigger for each in guesses], [each.trigger for each in answers])
    found = {answer: guesses[guess] for guess, answer in match.items()}
    spurious = [each for place, each in enumerate(guesses) if place not in match]
    flags = {name: gold.flags(name) for name in ("negated", "modal")}
    answers = [replace(each, **{name: own.get(each.id) for name, own in flags.items()}) for each in answers]  # type: ignore[arg-type]
    for guess, answer in (*((found.get(at), each) for at, each in enumerate(answers)), *((g, None) for g in spurious)):
        yield from _event_outcomes(guess, answer, gold)
    # Links are compared between triggers, with each matched guess in the place of its answer.
    places = {guesses[guess].id: answers[answer].trigger for guess, answer in match.items()}
    places |= {each.id: each.trigger for each in spurious if gold.annotated.event_types is None}
    own = {each.id: each.trigger for each in answers}
    if gold.clusters is not None:
        for pair, outcome in set_outcomes(_coreferent_pairs(predicted, places), _coreferent_pairs(gold, own)):
            yield "coreference", outcome, "same event", pair
    for task, labels in RELATIONS.items():
        if labels.is_annotated(gold):
            yield from _relation_outcomes(task, _links(predicted, labels, places), gold, own)


def _event_outcomes(guess: Event | None, answer: Event | None, gold: Document) -> Iterator[Scored]:
    annotated, spans = gold.annotated, tuple(each.trigger for each in (answer or guess,) if each)
    if annotated.event_types is None:
        yield "trigger", HIT if guess and answer else MISSED if answer else SPURIOUS, "trigger", spans
    is_typed = answer.type != UNTYPED if answer else any(each.type != UNTYPED for each in gold.events or ())
    if is_typed or (annotated.event_types and not answer):
        named = ({each.type} - {UNTYPED, OTHER} if each else set() for each in (guess, answer))
        for kind, outcome in set_outcomes(*(set(filter(annotated.has_type, names)) for names in named)):
            yield "type", outcome, f"type {kind}", spans
    if answer or annotated.event_types is None:
        sides = [each.arguments if each else () for each in (guess, answer)]
        for role in sorted(filter(annotated.has_role, {argument.role for side in sides for argument in side})):
            guessed, given = ([each.span for each in side if each.role == role] for side in sides)
            match = matched(guessed, given)
            for place, span in enumerate(given):
                yield "argument", HIT if place in match.values() else MISSED, f"role {role}", (span,)
            wrong = (span for place, span in enumerate(guessed) if place not in match)
            yield from (("argument", SPURIOUS, f"role {role}", (span,)) for span in wrong)
    for name in ("negated", "modal", "tense"):
        if getattr(answer, name, None) is not None:
            values = ({getattr(each, name, None)} - {None, False} for each in (guess, answer))
            yield from ((name, outcome, name, spans) for _, outcome in set_outcomes(*values))


def _coreferent_pairs(document: Document, places: dict[str, Span]) -> set[tuple[Span, Span]]:
    chains = (sorted(places[name] for name in cluster if name in places) for cluster in document.clusters or ())
    return {pair for chain in chains for pair in combinations(chain, 2)}


def _links(document: Document, labels: RelationLabels, places: dict[str, Span]) -> dict[tuple[Span, Span], set[int]]:
    """The directions of each linked pair: 1 follows the text and 2 runs against it."""
    found: dict[tuple[Span, Span], set[int]] = {}
    for first, second, classes in labels.labelled_pairs(document):
        if first.id in places and second.id in places and classes <= {1, 2}:
            found.setdefault((places[first.id], places[second.id]), set()).update(classes)
    return found


def _relation_outcomes(
    task: str, guesses: dict[tuple[Span, Span], set[int]], gold: Document, places: dict[str, Span]
) -> Iterator[Scored]:
    labels = RELATIONS[task]
    linked = [(link.source, link.target) for link in gold.relations or () if labels.covers(link.type)]
    listed = linked if task == "temporal" else gold.annotated.pairs
    judged = None if listed is None else {frozenset(map(places.get, pair)) for pair in listed}
    answers = _links(gold, labels, places)
    for pair in guesses.keys() | answers.keys():
        if judged is None or frozenset(pair) in judged:
            guessed, given = guesses.get(pair, set()), answers.get(pair, set())
            if given:
                yield task, HIT if guessed & given else MISSED, labels.names[min(given)], pair
            yield from ((task, SPURIOUS, labels.names[label], pair) for label in guessed - given)
