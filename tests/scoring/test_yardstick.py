"""The scorer of benchmarks/yardstick, on examples that are worked by hand."""

import runpy

import pytest

from eventlight import Annotated, Argument, Document, Entity, Event, Relation
from tests.paths import REPOSITORY

YARDSTICK = runpy.run_path(str(REPOSITORY / "benchmarks" / "yardstick" / "scorer.py"))
# Three sentences of five words. An event is named by a letter of its word.
TEXT = "aA bB cC dD eE fF gG hH iI jJ kK lL mM nN oO"
SENTENCES = [(0, 14), (15, 29), (30, 44)]


def span(letters):
    return TEXT.index(letters[0]), TEXT.index(letters[-1]) + 1


def document(events, links=(), **layers):
    """A link is a source, a target, a type, and then whatever else a Relation takes."""
    events = [Event(each, "T", span(each)) if isinstance(each, str) else each for each in events]
    relations = [Relation(*link) for link in links]
    return Document("d", TEXT, sentences=SENTENCES, events=events, relations=relations, **layers)


def scores(layer, predicted, gold):
    scorer = YARDSTICK["Scorer"]([layer])
    scorer.add(predicted, gold)
    return scorer.results()


def counts(result):
    """Right, predicted and gold."""
    return round(result["recall"] * result["gold"]), result["predicted"], result["gold"]


def test_the_matching_has_most_pairs_and_then_the_closest():
    match = YARDSTICK["match"]
    assert match([[(0, 10)], [(0, 2)]], [[(0, 9)], [(9, 20)]]) == {0: 1, 1: 0}
    assert match([[(0, 9)], [(2, 5)]], [[(2, 5)]]) == {1: 0}
    assert match([[(3, 5)]], [[(0, 3), (5, 8)]]) == {}


def test_triggers_match_once_by_overlap_and_only_judged_text_counts():
    gold = document(["aA", "bB", "cC", "kK"], annotated=Annotated(spans=SENTENCES[:1]))
    found = scores("triggers", document(["aB", "cC", "C", "eE", "oO"]), gold)
    assert counts(found["triggers"]) == (2, 4, 3)
    assert found["triggers"]["f1"] == pytest.approx(4 / 7)
    assert counts(found["triggers_exact"]) == (1, 4, 3)


def test_calibration_weighs_the_gap_of_each_range_of_scores():
    events = [Event(name, "T", span(name), score=score) for name, score in zip("abcd", (1, 0.9, 0.2, 0.2), strict=True)]
    found = scores("triggers", document(events), document("ac"))
    assert found["triggers"]["ece"] == pytest.approx((abs(0.95 - 0.5) + abs(0.2 - 0.5)) / 2)
    assert "ece" not in scores("triggers", document("a"), document("a"))["triggers"]


def test_roles_of_a_missed_trigger_are_missed_and_those_of_an_unmarked_one_are_ignored():
    def event(name, *arguments, **flags):
        return Event(name, "T", span(name), [Argument(role, span(words)) for role, words in arguments], **flags)

    marked = [("Agent", "aA"), ("Patient", "cD"), ("Patient", "dE"), ("Time", "fF"), ("Other", "gG")]
    gold = document(
        [event("bB", *marked, negated=True), event("lL", ("Agent", "kK"), negated=True)],
        annotated=Annotated(event_types=()),
    )
    guessed = [("Agent", "aA"), ("Patient", "eE"), ("Place", "fF"), ("Other", "hH")]
    predicted = document([event("b", *guessed, negated=True, modal=True), event("n", ("Agent", "m"), negated=True)])
    found = scores("roles", predicted, gold) | scores("attributes", predicted, gold)
    names = ("roles", "roles_agent_patient", "role_place", "roles_half_overlap", "negated", "modal")
    assert [counts(found[name]) for name in names] == [(2, 3, 4), (2, 2, 3), (0, 1, 0), (1, 3, 4), (1, 1, 2), (0, 1, 0)]


def test_a_type_that_the_corpus_lacks_is_no_prediction():
    def typed(**types):
        return [Event(name, kind, span(name)) for name, kind in types.items()]

    gold = document(typed(a="Attack", b="Death", c="Death"), annotated=Annotated(event_types=("Attack", "Death")))
    predicted = document(typed(a="Attack", b="Attack", c="other", d="Death", e="other"))
    assert counts(scores("types", predicted, gold)["types"]) == (1, 3, 3)


def test_clusters_pay_for_missed_and_spurious_mentions():
    gold = document(["aA", "bB", "cC", "dD"], clusters=[("aA", "bB", "cC")])
    found = scores("clusters", document("ABDE", clusters=[("A", "B"), ("D", "E")]), gold)
    assert counts(found["clusters"]) == (1, 2, 3)
    muc, ceaf = 1 / 2, (4 / 5 + 2 / 3) / 2
    b_cubed = 2 / (4 / (4 / 3 + 1) + 4 / (2 + 1 / 2))
    blanc = (2 * 1 / (2 + 3) + 2 * 2 / (4 + 3)) / 2
    assert found["clusters_mean_of_four"]["f1"] == pytest.approx((muc + b_cubed + ceaf + blanc) / 4)


@pytest.mark.parametrize(("event_types", "spurious"), [(None, 1), ((), 0)])
def test_causes_with_and_without_direction(event_types, spurious):
    marked = [("a", "b", "PRECONDITION"), ("a", "f", "FALLING_ACTION"), ("b", "k", "CAUSE"), ("b", "c", "CAUSE")]
    gold = document("abcfk", [*marked, ("f", "k", "null", False)], annotated=Annotated(event_types=event_types))
    guessed = [(source, target, "CAUSE") for source, target in ("ab", "af", "bk", "kf", "ad")]
    found = scores("causes", document("abdfk", [*guessed, ("a", "k", "BEFORE")]), gold)
    assert counts(found["causes"]) == (2, 3 + spurious, 4)
    assert counts(found["causes_undirected"]) == (4, 4 + spurious, 5)
    assert counts(found["causes_near"]) == (1, 2 + spurious, 3)
    assert counts(found["causes_near_undirected"]) == (3, 3 + spurious, 4)


def test_a_link_between_chains_is_found_through_any_mention():
    marked = [(source, target, "CAUSE") for source, target in ("ab", "fb", "bc", "ck")]
    gold = document("abcfk", marked, clusters=[("a", "f")], annotated=Annotated(event_types=()))
    found = scores("chain_causes", document("bcf", [("f", "b", "CAUSE"), ("c", "b", "CAUSE")]), gold)
    assert found["causes_found"] == {"recall": 1 / 3, "gold": 3}
    assert found["causes_found_undirected"] == {"recall": 2 / 3, "gold": 3}


def test_order_is_judged_on_listed_pairs_in_either_spelling():
    marked = [("a", "b", "BEFORE"), ("k", "a", "AFTER"), ("b", "c", "VAGUE"), ("c", "d", "EQUAL"), ("d", "e", "AFTER")]
    gold = document("abcdek", marked, annotated=Annotated(pairs=[link[:2] for link in marked]))
    guessed = [
        ("b", "a", "AFTER"),
        ("a", "k", "AFTER"),
        ("b", "c", "BEFORE"),
        ("d", "c", "EQUAL"),
        ("a", "d", "BEFORE"),
    ]
    found = scores("order", document("abcdk", guessed), gold)
    assert counts(found["order"]) == (2, 4, 4)
    assert counts(found["order_before_after"]) == (1, 2, 3)
    assert counts(found["order_before_after_near"]) == (1, 1, 2)


def test_pronouns_are_scored_beside_the_nearest_name_that_agrees():
    text = "Al Bo Cy he she he it"

    def people(*mentions):
        entities = [Entity("person", (at, text.index(" ", at)), name=name, chain=chain) for at, name, chain in mentions]
        return Document("d", text, entities=entities, events=())

    names = [(0, "Al", 1), (3, "Bo", 2), (6, "Cy", 3)]
    gold = people(*names, (9, None, 1), (12, None, 3), (16, None, 2))
    found = scores("names", people(*names, (9, "Al", 1), (12, None, 4), (16, "Al", 1)), gold)
    assert counts(found["pronouns"]) == (1, 2, 3)
    # Cy is a "she", so each "he" gets Bo.
    assert counts(found["pronouns_nearest"]) == (2, 3, 3)
    assert found["names"]["f1"] == 1
