import json
import re
from collections import defaultdict
from dataclasses import replace

import pytest

from eventlight import Annotated, Document, Event, EventlightError
from eventlight.datamodules import ECBPlusDataModule, JSONLDataModule
from eventlight.scoring import CoreferenceMetric
from eventlight.tasks.linking import same_stem
from tests.paths import real_data

NAMES = {"muc": "muc", "bcub": "b_cubed", "ceafe": "ceaf_e", "blanc": "blanc"}
TEXT = " " * 200


def scores(predicted, gold, **settings):
    metric = CoreferenceMetric(**settings)
    metric.update(predicted, gold)
    return {name.removeprefix("coreference/"): value for name, value in metric.compute_floats().items()}


def lettered(*chains):
    events = [Event(name, "E", (ord(name), ord(name) + 1)) for chain in chains for name in chain]
    return Document("d", TEXT, events=events, clusters=list(map(list, chains)))


def test_the_worked_example_of_pradhan_et_al_2014():
    found = scores([lettered("ab", "cd", "fghi")], [lettered("abc", "defg")])
    expected = {
        **{"muc_recall": 2 / 5, "muc_precision": 2 / 5, "b_cubed_recall": 35 / 12 / 7, "b_cubed_precision": 1 / 2},
        **{"ceaf_e_recall": 1.3 / 2, "ceaf_e_precision": 1.3 / 3, "blanc_f1": (4 / 17 + 16 / 32) / 2},
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected)
    assert found["avg_f1"] == pytest.approx(sum(found[f"{name}_f1"] for name in NAMES.values()) / 4)


def test_mentions_align_on_span_and_plain_type_and_never_on_id():
    gold = lettered("ab", "c")

    def renamed(kind):
        events = [replace(each, id=each.id.upper(), type=kind) for each in gold.events]
        return [replace(gold, events=events, clusters=[["A", "B"]])]

    assert scores(renamed("e_"), [gold])["avg_f1"] == scores(renamed("F"), [gold], typed=False)["avg_f1"] == 1
    assert scores(renamed("F"), [gold])["avg_f1"] == 0


def test_a_mention_may_be_repeated_only_as_often_as_the_gold_one():
    twice = replace(gold := lettered("ab"), events=[*gold.events, replace(gold.events[0], id="again")])
    assert scores([twice], [twice])["avg_f1"] == 1
    with pytest.raises(EventlightError, match="twice"):
        scores([twice], [gold])


@pytest.mark.parametrize("chains", [["abc"], ["a", "b", "c"]])
def test_blanc_has_only_the_kind_of_pair_that_the_key_has(chains):
    assert scores([lettered(*chains)], [lettered(*chains)])["blanc_f1"] == 1


def test_mentions_outside_the_annotated_spans_are_not_scored():
    gold = replace(lettered("ab", "c"), annotated=Annotated(spans=[(0, ord("d"))]))
    assert scores([lettered("abz", "c")], [gold])["avg_f1"] == 1


def from_conll(path):
    opened, chains, events = defaultdict(list), defaultdict(list), []
    rows = [line.split()[-1] for line in path.read_text().splitlines() if line.strip() and line[0] != "#"]
    for place, marks in enumerate(rows):
        for opens, chain, closes in re.findall(r"(\(?)(\d+)(\)?)", marks):
            opened[chain] += [place] * bool(opens)
            if closes:
                events.append(Event(str(len(events)), "E", (opened[chain].pop(), place + 1)))
                chains[chain].append(events[-1].id)
    return [Document("d", TEXT, events=events, clusters=list(chains.values()))]


def test_every_case_of_the_reference_scorer():
    folder = real_data("coref-scorer-cases")
    cases = json.loads((folder / "expected.json").read_text())["cases"]
    assert len(cases) == 36
    for case in cases:
        files = from_conll(folder / case["response"]), from_conll(folder / case["key"])
        if case["id"] in ("A7", "A8", "A9"):
            with pytest.raises(EventlightError, match="twice"):
                scores(*files)
            continue
        for theirs, ours in NAMES.items():
            found = [scores(*files)[f"{ours}_{ratio}"] for ratio in ("recall", "precision", "f1")]
            assert found == pytest.approx(case["measured"][theirs], abs=1e-6), (case["id"], theirs)


def from_tbf(path):
    for block in path.read_text().split("#BeginOfDocument ")[1:]:
        rows = [line.split("\t") for line in block.splitlines()[1:-1]]
        events = [Event(row[2], row[5], tuple(map(int, row[3].split(",")))) for row in rows if len(row) > 3]
        yield Document("d", TEXT, events=events, clusters=[row[2].split(",") for row in rows if len(row) == 3])


def test_the_case_of_kbps_scorer():
    folder = real_data("coref-scorer-cases") / "synthetic-tbf"
    found = scores(*(list(from_tbf(folder / f"{name}.tbf")) for name in ("system", "gold")))
    report = (folder / "evmeval_output.txt").read_text()
    for theirs, ours in (NAMES | {"CoNLL": "avg"}).items():
        printed = float(re.search(rf"{theirs}\s[Ss]core\t([\d.]+)", report)[1])
        assert found[f"{ours}_f1"] == pytest.approx(printed / 100, abs=1e-4)


@pytest.mark.parametrize(
    ("module", "name", "floor"), [(ECBPlusDataModule, "ecbplus", 0.786), (JSONLDataModule, "gvc", 0.608)]
)
def test_the_floor_on_the_real_corpora(module, name, floor):
    test = module(real_data(name)).documents("test")
    assert scores(list(map(same_stem, test)), test)["avg_f1"] == pytest.approx(floor, abs=5e-4)
