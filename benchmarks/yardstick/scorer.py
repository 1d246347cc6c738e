"""Scores predictions that were made from bare text. Results are compared over time, so these rules must not change.

- Spans match if they share a character, one to one. The matching with most pairs wins, and then the closest.
- Whatever the gold has on a trigger that the system missed counts as missed.
- A prediction counts only where the corpus can judge it. A predicted trigger that matches nothing is wrong where
  the corpus marks every event, and so are its links. Elsewhere they are ignored.
- Only stated links count: nothing is inferred from clusters or by transitivity.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from eventlight.document import Document, Entity, Event, Span
from eventlight.names import NUMBER, ORGANISATION, PERSON, PLACE, chained, is_name, pronoun
from eventlight.protocols.general_roles import GENERAL_ROLES
from eventlight.protocols.relation_types import meanings
from eventlight.scoring.coreference import CoreferenceMetric
from eventlight.scoring.names import namings

BINS = 10
MEANINGS = meanings(())
# The types of name that each third-person pronoun agrees with.
AGREEING = {"he": {PERSON}, "she": {PERSON}, "it": {ORGANISATION, PLACE}, "they": {ORGANISATION}}


def overlap(first: Sequence[Span], second: Sequence[Span]) -> float:
    """The characters that two mentions share, as a share of those that either has."""
    shared = sum(max(min(a[1], b[1]) - max(a[0], b[0]), 0) for a in first for b in second)
    return shared / (sum(end - start for start, end in (*first, *second)) - shared)


def match(predicted: Sequence[Sequence[Span]], gold: Sequence[Sequence[Span]], least: float = 0) -> dict[int, int]:
    """For each predicted mention that has one, the index of its gold mention. `least` is the overlap required."""
    shares = np.array([[overlap(each, other) for other in gold] for each in predicted]).reshape(
        len(predicted), len(gold)
    )
    allowed = (shares > 0) & (shares >= least)
    rows, columns = linear_sum_assignment(allowed * (len(gold) + shares), maximize=True)
    return {int(row): int(column) for row, column in zip(rows, columns, strict=True) if allowed[row, column]}


def calibration_error(scored: Sequence[tuple[float, bool]]) -> float:
    """The gap between mean score and share correct in ten equal ranges of score, weighted by their predictions."""
    gaps = np.zeros(BINS)
    for score, correct in scored:
        gaps[min(int(score * BINS), BINS - 1)] += score - correct
    return float(np.abs(gaps).sum() / len(scored))


@dataclass
class Tally:
    gold: int = 0
    predictions: list[tuple[float | None, bool]] = field(default_factory=list)

    def add(self, gold: int, predictions: Iterable[tuple[float | None, bool]]) -> None:
        """`predictions` are each a score, and whether it is right."""
        self.gold += gold
        self.predictions += predictions

    def compare(self, gold: Set[Hashable], scores: Mapping[Hashable, float | None]) -> None:
        self.add(len(gold), ((score, item in gold) for item, score in scores.items()))

    def result(self, recall_only: bool) -> dict[str, float]:
        right, predicted = sum(correct for _, correct in self.predictions), len(self.predictions)
        result = {"recall": right / max(self.gold, 1), "gold": self.gold}
        if recall_only:
            return result
        f1 = 2 * right / max(predicted + self.gold, 1)
        result = {"f1": f1, "precision": right / max(predicted, 1), **result, "predicted": predicted}
        scored = [(score, correct) for score, correct in self.predictions if score is not None]
        return result | ({"ece": calibration_error(scored)} if scored else {})


class Link(NamedTuple):
    """`label` is CAUSE, BEFORE or EQUAL. A link without direction has its ends in the order of their ids."""

    source: str
    target: str
    label: str
    directed: bool

    @property
    def pair(self) -> frozenset[str]:
        return frozenset(self[:2])


def links(document: Document, task: str, names: Mapping[str, str]) -> dict[Link, float | None]:
    """The causal or temporal links between the events in `names`, in one spelling, each with its best score."""
    found = {}
    for relation in sorted(document.relations or (), key=lambda relation: relation.score or 0):
        kind, inverse = MEANINGS.get(relation.type.casefold(), (None, False))
        if kind and kind.task == task and not kind.no_relation and {relation.source, relation.target} <= names.keys():
            ends = [names[relation.source], names[relation.target]][:: -1 if inverse else 1]
            directed = relation.directed and not kind.symmetric
            found[Link(*(ends if directed else sorted(ends)), kind.name, directed)] = relation.score
    return found


class Alignment:
    """A predicted document beside its gold one."""

    def __init__(self, predicted: Document, gold: Document) -> None:
        self.predicted, self.gold = predicted, gold
        self.found = [event for event in predicted.events or () if gold.is_judged(event.trigger)]
        self.wanted = [event for event in gold.events or () if gold.is_judged(event.trigger)]
        matches = match(*([event.parts or [event.trigger] for event in side] for side in (self.found, self.wanted)))
        self.gold_of = {self.found[mine].id: self.wanted[theirs] for mine, theirs in matches.items()}
        self.found_for = {self.wanted[theirs].id: self.found[mine] for mine, theirs in matches.items()}
        # The predicted events that can be judged, under their gold event's id or under one that no gold event has.
        spurious = [event for event in self.found if event.id not in self.gold_of]
        self.names = {name: event.id for name, event in self.gold_of.items()}
        if gold.annotated.event_types is None:
            self.names |= {event.id: f"\0{event.id}" for event in spurious}
        self.sentence = {f"\0{event.id}": gold.sentence_index(event.trigger) for event in spurious}
        self.sentence |= {event.id: gold.sentence_index(event.trigger) for event in self.wanted}

    def links(self, task: str) -> tuple[set[Link], dict[Link, float | None]]:
        """The gold links, and the predicted ones with their scores."""
        own = {event.id: event.id for event in self.wanted}
        return set(links(self.gold, task, own)), links(self.predicted, task, self.names)

    def is_near(self, link: Link) -> bool:
        return abs(self.sentence[link.source] - self.sentence[link.target]) <= 1


class Scorer:
    """Pools counts over a corpus. Each of `layers` names a method below."""

    def __init__(self, layers: Sequence[str]) -> None:
        self.layers = layers
        self.tallies: dict[str, Tally] = defaultdict(Tally)
        self.coreference_counts: list[np.ndarray] = []
        self.coreference = CoreferenceMetric(typed=False)

    def add(self, predicted: Document, gold: Document) -> None:
        both = Alignment(predicted, gold)
        for layer in self.layers:
            getattr(self, layer)(both)
        self.tallies["triggers_found"].add(len(both.wanted), [(None, True)] * len(both.gold_of))

    def results(self) -> dict[str, dict[str, float]]:
        results = {name: tally.result(recall_only="_found" in name) for name, tally in self.tallies.items()}
        if self.coreference_counts:
            scores = self.coreference.scores(sum(self.coreference_counts))
            results["clusters_mean_of_four"] = {"f1": scores["coreference/avg_f1"]}
        return dict(sorted(results.items()))

    def triggers(self, both: Alignment) -> None:
        self.tallies["triggers"].add(len(both.wanted), ((each.score, each.id in both.gold_of) for each in both.found))
        exact = match(*([[event.trigger] for event in side] for side in (both.found, both.wanted)), least=1)
        self.tallies["triggers_exact"].add(len(both.wanted), ((None, i in exact) for i in range(len(both.found))))

    def types(self, both: Alignment) -> None:
        """A type that the corpus does not have, such as "other", is no prediction."""
        typed = [event for event in both.found if both.gold.annotated.has_type(event.type)]
        gold_types = {name: event.type for name, event in both.gold_of.items()}
        self.tallies["types"].add(len(both.wanted), ((None, gold_types.get(each.id) == each.type) for each in typed))

    def attributes(self, both: Alignment) -> None:
        for name in ("negated", "modal"):
            found = {gold: None for gold, event in both.found_for.items() if getattr(event, name)}
            self.tallies[name].compare({event.id for event in both.wanted if getattr(event, name)}, found)

    def roles(self, both: Alignment) -> None:
        """`roles_half_overlap` asks for half of the characters, so that overlong spans show."""
        for event in both.wanted:
            arguments = both.found_for[event.id].arguments if event.id in both.found_for else ()
            for role in GENERAL_ROLES:
                gold = [[span] for span in _merged(each.span for each in event.arguments if each.role == role)]
                found = [each for each in arguments if each.role == role]
                spans = [[each.span] for each in found]
                right, close = match(spans, gold), match(spans, gold, least=0.5)
                for name in ("roles", f"role_{role.lower()}", *["roles_agent_patient"] * (role in GENERAL_ROLES[:2])):
                    self.tallies[name].add(len(gold), ((each.score, i in right) for i, each in enumerate(found)))
                self.tallies["roles_half_overlap"].add(len(gold), ((None, i in close) for i in range(len(found))))

    def clusters(self, both: Alignment) -> None:
        """`clusters` is the F1 of links between mentions. The mean is that of MUC, B-cubed, CEAF-e and BLANC."""
        own = {event.id: event.id for event in both.wanted}
        key, response = _chains(both.gold, own), _chains(both.predicted, both.names)
        gold, found = (
            {frozenset(pair) for chain in side for pair in combinations(chain, 2)} for side in (key, response)
        )
        scored = zip(both.predicted.clusters or (), both.predicted.cluster_scores or (), strict=False)
        scores = {both.names[name]: score for cluster, score in scored for name in cluster if name in both.names}
        self.tallies["clusters"].compare(gold, {pair: scores.get(min(pair)) for pair in found})
        # The metric aligns on exact spans, so each mention gets a character of its own, the same on both sides.
        places = {name: place for place, name in enumerate(both.sentence)}

        def stand_in(chains: list[list[str]]) -> Document:
            events = tuple(Event(name, "", (places[name], places[name] + 1)) for chain in chains for name in chain)
            return Document("", " " * len(places), events=events, clusters=tuple(map(tuple, chains)))

        self.coreference_counts.append(self.coreference.count(stand_in(response), stand_in(key)))

    def causes(self, both: Alignment) -> None:
        """`near` is within one sentence or two neighbours. Gold without direction counts as undirected only."""
        all_gold, all_found = both.links("causal")
        no_direction = {link.pair for link in all_gold if not link.directed}
        for name, keep in (("causes", lambda link: True), ("causes_near", both.is_near)):
            gold, found = set(filter(keep, all_gold)), {link: all_found[link] for link in filter(keep, all_found)}
            self.tallies[name].compare(
                {link for link in gold if link.pair not in no_direction},
                {link: score for link, score in found.items() if link.pair not in no_direction},
            )
            self.tallies[f"{name}_undirected"].compare(
                {link.pair for link in gold}, {link.pair: None for link in found}
            )

    def chain_causes(self, both: Alignment) -> None:
        """Recall of links between gold clusters. One is found if any mentions of the two are linked."""
        leader = both.gold.cluster_leaders()
        gold, found = (
            {link._replace(source=leader[link.source], target=leader[link.target]) for link in side}
            for side in both.links("causal")
        )
        pairs = {link.pair for link in gold}
        self.tallies["causes_found"].compare(gold, dict.fromkeys(gold & found))
        self.tallies["causes_found_undirected"].compare(pairs, dict.fromkeys(pairs & {link.pair for link in found}))

    def order(self, both: Alignment) -> None:
        """On the listed pairs, where VAGUE is no link. `before_after` keeps the pairs whose gold is one of those."""
        gold, found = both.links("temporal")
        ordered = {link.pair for link in gold if link.label == "BEFORE"}
        subsets = {"order": set(map(frozenset, both.gold.annotated.pairs or ())), "order_before_after": ordered}
        if both.gold.sentences:
            subsets["order_before_after_near"] = ordered & {link.pair for link in gold if both.is_near(link)}
        for name, pairs in subsets.items():
            self.tallies[name].compare(
                {link for link in gold if link.pair in pairs},
                {link: score for link, score in found.items() if link.pair in pairs},
            )

    def names(self, both: Alignment) -> None:
        """The gold of `pronouns` are those of the third person that have a name, so recall is how often it is given.

        `nearest` takes the nearest earlier name that agrees, and knows the gold names, their types and their genders.
        """
        gold, entities = both.gold, chained(both.gold)
        for each in namings(both.predicted, gold):
            word = pronoun(gold.slice(each.mention.span))
            kinds = ["pronouns", *["pronouns_he_she"] * (word in ("he", "she"))] if word in AGREEING else []
            for name in kinds if word else ["descriptions"]:
                self.tallies[name].add(bool(each.names), [(None, each.is_right(gold.text))] * bool(each.guess))
            for name in kinds:
                chains = _nearest_agreeing(gold, entities, each.mention.span, word)
                self.tallies[f"{name}_nearest"].add(bool(each.names), [(None, c == each.mention.chain) for c in chains])
        for kind in (PERSON, ORGANISATION, PLACE, NUMBER):
            found, wanted = (
                [[one.span] for one in chained(side) if one.type == kind and (kind == NUMBER or is_name(side, one))]
                for side in (both.predicted, gold)
            )
            right = match(found, wanted)
            if kind != NUMBER or wanted:
                name = "numbers" if kind == NUMBER else "names"
                self.tallies[name].add(len(wanted), ((None, i in right) for i in range(len(found))))


def _nearest_agreeing(gold: Document, entities: Sequence[Entity], span: Span, word: str) -> list[int]:
    """The chain of that name, if there is one."""
    opposite = {"he": "she", "she": "he"}.get(word)
    others = {each.chain for each in entities if opposite and pronoun(gold.slice(each.span)) == opposite}
    earlier = (each for each in entities if each.span < span and is_name(gold, each))
    return [each.chain for each in earlier if each.type in AGREEING[word] and each.chain not in others][-1:]


def _merged(spans: Iterable[Span]) -> list[Span]:
    """Two questions often have overlapping answers in one role, which are one argument."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            start, end = merged[-1][0], max(end, merged.pop()[1])
        merged.append((start, end))
    return merged


def _chains(document: Document, names: Mapping[str, str]) -> list[list[str]]:
    leaders, chains = document.cluster_leaders(), defaultdict(list)
    for own, name in names.items():
        chains[leaders[own]].append(name)
    return list(chains.values())
