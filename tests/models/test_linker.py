import json
import os
import random
import re
from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations

import numpy as np
import pytest
import torch
from scipy.cluster.hierarchy import fcluster, linkage

import eventlight
from eventlight import Argument, Document, Event, EventlightError
from eventlight.cli import main
from eventlight.datamodules import AcrossDocumentsDataModule, ECBPlusDataModule
from eventlight.document import When
from eventlight.encoding.sentences import with_sentences
from eventlight.errors import SetupError
from eventlight.models.linker import comparison
from eventlight.models.linker.baseline import same_stem_in_like_articles
from eventlight.models.linker.candidates import PER_KEY, MemoryInLists, candidates, rarities
from eventlight.models.linker.joining import Scored, beside_best_story, joined
from eventlight.models.linker.profiles import MENTION_BAGS, Profile, profile_of
from eventlight.models.linker.shipped import EventLinker, ready_linker
from eventlight.models.linker.task import LinkTask
from eventlight.models.linker.terms import Words, hashed
from eventlight.nn.pretrained import load_pretrained
from eventlight.protocols.bundles import articles, bundled
from eventlight.scoring import LinkingMetric
from tests import results
from tests.paths import FIXTURES, real_data
from tests.shared import shared_folder


def article(name, marked, day=None, **about):
    """[Brackets] mark triggers, and [a word](chain) names its chain."""
    text, events = "", []
    for plain, trigger, chain in re.findall(r"([^\[]*)(?:\[(.*?)\](?:\((.*?)\))?|$)", marked):
        text += plain + trigger
        if trigger:
            span, meta = (len(text) - len(trigger), len(text)), {"chain": chain} if chain else {}
            events.append(Event(f"e{len(events)}", trigger=span, meta=meta, **{"type": "Event"} | about))
    return with_sentences(Document(name, text, day, events=events))


def news(seed, stories=12):
    """Three articles on each story. Stories differ only in their names, and all appear within a week."""
    draws, found = random.Random(seed), []
    for story in range(stories):
        town, firm, owner = ("".join(draws.choices("bdgklmnprstaeiou", k=8)).title() for _ in range(3))
        texts = [
            f"A [fire](f{story}) broke out at {firm} in {town}. Police [arrested](a{story}) {owner}.",
            f"In {town}, {owner} was [arrested](a{story}) after the [blaze](f{story}) at {firm}.",
            f"The [fire](f{story}) at {firm} is out, said {owner}. Work in {town} has [resumed].",
        ]
        day = str(date(2024, 3, 1) + timedelta(draws.randrange(7)))
        found += [article(f"{seed}-{story}-{number}", text, day) for number, text in enumerate(texts)]
    return found


@pytest.fixture(scope="module")
def subwords(encoder):
    return load_pretrained(str(encoder), 0)[1]


def profile(document, subwords):
    return profile_of(document, [[event] for event in document.events], subwords, 8)


def collected(linker, documents, by_type=False):
    """Each document's events, as a collection would number them. Every profile is stored and read back."""
    memory = MemoryInLists()
    for document in documents:
        own = linker.profile(document, [[event.id] for event in document.events])
        found = [[each for each in group if not each.is_doubtful] for group in linker.link(own, memory, by_type)]
        events = [each[0].event if each else 100 * len(memory) + place for place, each in enumerate(found)]
        memory.add(Profile.from_bytes(own.to_bytes()), events)
    return memory.joined


# Reading a document


def test_a_name_is_capitalised_inside_a_sentence_and_never_written_small(subwords):
    text = "Zorba Hurt In Qwex\nRain hurt Zorba in Qwex. Vorn saw two 1,200 tonne ships."
    words = Words.of(text, subwords)
    assert [text[start:][:4] for start in np.array(words.starts)[words.is_name]] == ["Zorb", "Qwex", "Zorb", "Qwex"]
    assert words.terms[words.is_number].tolist() == [hashed("2"), hashed("1200")]


def test_spellings_of_one_word_are_one_term(subwords):
    plain, typeset = (Words.of(text, subwords).terms for text in ("Jose flooded 3", "JOSÉ \ufb02oo\u00adding three"))
    assert plain.tolist() == typeset.tolist()


def test_a_pronoun_counts_as_its_name(subwords):
    document = article("a", "Zorba came. He [left].", arguments=[Argument("Agent", (12, 14), name="Zorba")])
    own = profile(document, subwords)
    bags = np.split(own.hashes[own.bags], np.cumsum(own.bag_sizes))
    assert set(bags[MENTION_BAGS.index("Agent")]) == {hashed("he"), hashed("zorba")}


@pytest.mark.parametrize("marked", ["", "[ ]", "[?]", "A [fire] in 東京. " + "word " * 300 + "[ended]"])
def test_a_stored_profile_is_the_same(subwords, marked):
    own = profile(article("a", marked, "2024-03-01T09:00"), subwords)
    stored = Profile.from_bytes(own.to_bytes())
    assert stored.day == date(2024, 3, 1).toordinal()
    for name in Profile.__dataclass_fields__:
        np.testing.assert_array_equal(getattr(stored, name), getattr(own, name), strict=True)


# Candidates


def test_a_common_name_finds_the_article_of_the_same_days_behind_newer_ones(subwords):
    memory = MemoryInLists()
    for day in ["2020-05-01", *["2023-01-01"] * 3 * PER_KEY]:
        memory.add(profile(article("old", "A [fire] in Qwex.", day), subwords))
    found = candidates(profile(article("new", "The [blaze] in Qwex.", "2020-05-03"), subwords), memory, 3)
    assert found == [0, len(memory) - 2, len(memory) - 1]


def test_what_a_collections_articles_all_say_weighs_little(subwords):
    memory, terms = MemoryInLists(), np.array([hashed("qwex"), hashed("zorba")])
    before = rarities(terms, np.zeros(2), memory)
    for _ in range(99):
        memory.add(profile(article("old", "A [fire] in Qwex."), subwords))
    assert before == pytest.approx(np.log([101, 101]))
    assert rarities(terms, np.zeros(2), memory) == pytest.approx(np.log([2, 200]))


def test_pairs_grow_with_the_articles_and_not_with_their_square(subwords):
    task = LinkTask(subwords, 8, 4, 50, "")
    rows = task.encode(bundled("news", news(0, stories=30)))
    assert len(rows) == 90
    assert max(len(row["pairs"]) // 2 for row in rows) == 2 * (4 * 2) + 1


def test_of_a_long_candidate_the_likest_mentions_are_compared(subwords, monkeypatch):
    monkeypatch.setattr(comparison, "MOST_OTHERS", 2)
    long = article("long", "It [rained]. " * 30 + "A [fire] hit Qwex. " + "It [rained]. " * 30)
    *_, row = LinkTask(subwords, 8, 4, 50, "").encode(bundled("news", [long, article("new", "A [fire] hit Qwex.")]))
    assert row["mentions"].tolist() == [0, 30, 61]


def test_articles_tell_one_story_through_a_third(subwords):
    texts = ["Qwex [won](a).", "Qwex [won](a) and [left](b).", "Qwex [lost](c).", "Qwex [left](b)."]
    *_, row = LinkTask(subwords, 8, 4, 50, "").encode_with_targets(bundled("news", [article("a", x) for x in texts]))
    assert (row["story_labels"].tolist(), row["labels"].tolist()) == ([1, 1, 0, -1], [0, 0, 1, 0])


# Joining


def test_one_step_over_all_pairs_is_average_linkage_of_the_cubes():
    pairs = np.array(list(combinations(range(12), 2)))
    # The first mention would count as a known event.
    pairs[0] = 1, 0
    for seed in range(10):
        scores = np.random.default_rng(seed).random(len(pairs))
        ours, theirs = (
            joined(np.arange(12), [Scored(pairs, scores, np.ones(len(pairs)))], 0.6),
            fcluster(linkage(1 - scores**3, "average"), 1 - 0.6**3, "distance"),
        )
        assert ((ours[:, None] == ours) == (theirs[:, None] == theirs)).all()


def with_new_mention(labels, scores, stories=1.0):
    pairs = np.array([[earlier, len(labels)] for earlier in range(len(labels))])
    step = Scored(pairs, np.array(scores), np.ones(len(labels)) * stories)
    return joined(np.array([*labels, 99]), [step], 0.5).tolist()


def test_a_new_mention_shows_that_two_events_are_one_and_larger_events_need_more():
    assert with_new_mention([0, 1, 2], [0.9, 0.6, 0.4]) == [0, 0, 2, 0]
    assert with_new_mention([0, 0, 0, 1, 1, 1], [0.9] * 3 + [0.6] * 3) == [0, 0, 0, 1, 1, 1, 0]


def test_a_pair_from_another_story_counts_for_little():
    assert with_new_mention([0, 0], [0.6, 0.1]) == [0, 0, 99]
    assert with_new_mention([0, 0], [0.6, 0.1], stories=[0.9, 0.2]) == [0, 0, 0]


def test_a_like_story_loses_its_link_only_where_another_article_fits_far_better():
    def is_linked(story_logits):
        pairs = np.array([[0, 2], [1, 2]])
        step = beside_best_story(pairs, np.array([0.7, 0.1]), np.array(story_logits), np.zeros(2, bool))
        return joined(np.arange(3), [step], 0.5)[2] == 0

    assert is_linked([1.0, 1.0])
    assert not is_linked([1.0, 4.0])


# Data and scores


def test_a_bundle_has_the_chains_and_gives_the_articles_back():
    first = replace(article("a", "It [shook](x). The [quake] [ended].", "2024-03-01"), clusters=[["e0", "e1"]])
    second = article("b", "A [tremor](x) [hit] us.", arguments=[Argument("Patient", (13, 15))])
    bundle = bundled("both", [first, second])
    assert bundle.clusters == (("0:e0", "0:e1", "1:e0"),)
    assert not any(event.meta for event in bundle.events)
    for given, back in zip((first, second), articles(bundle), strict=True):
        assert (back.id, back.text, back.date, back.sentences) == (given.id, given.text, given.date, given.sentences)
        assert [(each.trigger, each.arguments) for each in back.events] == [
            (each.trigger, each.arguments) for each in given.events
        ]


def test_conll_f1_of_a_worked_example():
    gold = bundled("all", [article("a", "[a](x) [b](x) [c](x) [d]")])
    scores = LinkingMetric.scores(LinkingMetric().count(replace(gold, clusters=[["0:e0", "0:e1"]]), gold))
    # MUC 2/3, B-cubed 4/5 and CEAF-e 18/25. Without "d", and without the predicted "c": 2/3, 8/13 and 4/5.
    assert scores["linking/conll_f1"] == pytest.approx((2 / 3 + 4 / 5 + 18 / 25) / 3)
    assert scores["linking/no_singletons_f1"] == pytest.approx((2 / 3 + 8 / 13 + 4 / 5) / 3)


def test_the_baseline_links_stems_within_like_articles(subwords):
    texts = ["Qwex Zorba [burned]", "Vorn Plim Trell [burned]", "Zorba Qwex [burns]", *["Gulk Drez burned"] * 9]
    bundle = bundled("all", [article("a", text) for text in texts])
    assert same_stem_in_like_articles(bundle, subwords).clusters == (("0:e0", "2:e0"),)


def test_ecbplus_names_its_chains_across_documents_but_not_to_the_model_within_them():
    (document,) = AcrossDocumentsDataModule(FIXTURES, ["ecbplus"]).articles("ecbplus")["test"]
    assert [document.slice(each.trigger) for each in document.events if each.meta] == ["quake", "tremor"]
    assert not any(each.meta for each in ECBPlusDataModule(FIXTURES / "ecbplus").documents("test")[0].events)


def test_chains_may_be_listed_in_a_file(tmp_path):
    for split in ("train", "dev"):
        eventlight.formats.write([article(split + name, "It [fell].") for name in "abc"], tmp_path / f"{split}.jsonl")

    def chains(listed):
        (tmp_path / "cross-document-chains.json").write_text(json.dumps(listed))
        (bundle,) = AcrossDocumentsDataModule(tmp_path, annotator=None).documents("dev")
        ids = [each.id for each in articles(bundle)]
        return [sorted(ids[int(name[0])] for name in chain) for chain in bundle.clusters]

    assert chains({"dev": [[["deva", "e0"], ["devc", "e0"]]]}) == [["deva", "devc"]]
    with pytest.raises(EventlightError, match='event "e7" of document "deva", which no split has'):
        chains({"dev": [[["deva", "e7"]]]})
    with pytest.raises(EventlightError, match="does not list each split's chains"):
        chains([["deva", "e0"]])


@pytest.mark.parametrize(("corpus", "counts"), [("ecbplus", [1527, 409, 805]), ("gvc", [205, 66, 250])])
def test_the_real_corpora_have_their_known_chains(corpus, counts):
    splits = AcrossDocumentsDataModule(real_data(corpus).parent, [corpus], annotator=None).splits
    assert [len(set(bundle.cluster_leaders().values())) for (bundle,) in splits.values()] == counts


# A trained linker


@pytest.fixture(scope="module")
def run(encoder, private_caches, tmp_path_factory):
    def fit(folder):
        for seed, split in enumerate(("train", "dev", "test")):
            eventlight.formats.write(news(seed), folder / f"{split}.jsonl")
        flags = [f"--model.encoder={encoder}", f"--data.root={folder}", "--data.annotator=null", "--data.batch_size=4"]
        steps = ["--trainer.check_val_every_n_epoch=10", "--trainer.accelerator=cpu"]
        assert main(["fit", "--config=linker/jsonl-cpu", *flags, *steps, f"--run_dir={folder / 'run'}"]) == 0

    return shared_folder(tmp_path_factory, "linker", fit) / "run"


@pytest.mark.slow
def test_it_learns_to_tell_stories_apart_by_their_names(run, cli):
    scores, files = results.scores(run), run / "predictions"
    shown = cli(
        "score", "--predicted", files / "test.baseline.jsonl", "--gold", files / "test.gold.jsonl", "--task=linking"
    ).out
    assert f"{scores['floor']['linking/conll_f1']:.4f}" in shown
    assert scores["test"]["linking/conll_f1"] > 0.95 > scores["floor"]["linking/conll_f1"]


@pytest.mark.slow
def test_a_collection_gets_the_events_of_unseen_stories(run):
    expected = [own for at in (0, 300, 600, 900) for own in ([at, at + 1], [at + 1, at], [at, at + 201])]
    assert collected(EventLinker.load(run), news(9, stories=4)) == expected


@pytest.mark.slow
@pytest.mark.parametrize("by_type", [False, True])
def test_nothing_is_linked_to_a_group_without_an_event(run, by_type):
    linker, memory = EventLinker.load(run), MemoryInLists()
    own = linker.profile(news(9)[0], [["e0"], ["e1"]])
    memory.add(own, [None, 7])
    assert [[match.event for match in each] for each in linker.link(own, memory, by_type)] == [[], [7]]
    assert linker.link(linker.profile(news(9)[0], []), memory, by_type) == []


@pytest.mark.slow
def test_a_schemas_events_link_by_their_type_and_date_whatever_their_words(run):
    def told(*events):
        base = news(9)[0]
        whens = [day and When(day, day) for _, day in events]
        own = (replace(base.events[0], id=f"e{at}", type=kind, when=whens[at]) for at, (kind, _) in enumerate(events))
        return replace(base, events=tuple(own))

    first = told(("Fire", "2024-03-01"), ("Fire", "2019-07-04"), ("Arrest", None))
    second = told(("Fire", "2019-07-05"), ("Fire", None), ("Arrest", "2024-03-02"), ("Flood", None))
    third = told(("Fire", "2022-01-01"))
    assert collected(EventLinker.load(run), [first, second], by_type=True) == [[0, 1, 2], [1, 0, 2, 103]]
    assert collected(EventLinker.load(run), [first, third], by_type=True)[1] == [100]


@pytest.mark.slow
@pytest.mark.parametrize(("second", "events"), [(0.95, [0, 1]), (0.8, [0])])
def test_it_takes_more_to_merge_a_schemas_events_than_to_join_one(run, monkeypatch, second, events):
    linker, memory = EventLinker.load(run), MemoryInLists()
    monkeypatch.setattr(linker.network, "story_logits", lambda _: torch.tensor([0.99, second, 1]).logit())
    own = linker.profile(news(9)[0], [["e0"]])
    for event in range(2):
        memory.add(own, [event])
    assert [each.event for each in linker.link(own, memory, by_type=True)[0] if not each.is_doubtful] == events


def test_another_kind_of_model_is_no_linker(sendir_run):
    with pytest.raises(EventlightError, match="holds a SENDIR model"):
        EventLinker.load(sendir_run)


@pytest.mark.slow
@pytest.mark.parametrize("by_type", [False, True])
def test_the_shipped_linker_joins_two_reports_and_not_a_like_event_elsewhere(by_type):
    try:
        linker = ready_linker()
    except SetupError:
        if os.environ.get("EVENTLIGHT_TEST_READY"):
            raise
        pytest.skip("needs the encoder's download")
    texts = [
        "A fire [destroyed] the Hartwell paper mill in Dunmore on Monday, and 40 workers fled. Owner Ida Brandt wept.",
        "A fire [destroyed] a bakery on Quay Street in Tarrow on Monday. Its baker, Omar Sesay, escaped with two sons.",
        "Dunmore's Hartwell paper mill was [destroyed] by fire on Monday, Ida Brandt said. All 40 workers got out.",
    ]
    assert collected(linker, [article("a", text, "2024-03-05") for text in texts], by_type) == [[0], [100], [0]]
