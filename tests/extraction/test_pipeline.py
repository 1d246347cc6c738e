import json
import pickle
import shutil
import sys
import warnings
from dataclasses import replace
from itertools import count, islice

import pandas as pd
import pytest

import eventlight
from eventlight import Document, EventlightError
from eventlight.formats import iter_jsonl, to_dataframe, write
from eventlight.salience import with_salience
from tests import results, tiny

CHAIN = ("temporal", "coreference", "causal", "plmee")
STORY = tiny.stories("train")[0]
UNSEEN = [story.text for story in tiny.stories("test")]


@pytest.fixture(scope="module")
def chain(runs):
    return eventlight.load(*(runs[name] / "model" for name in CHAIN))


def test_models_in_any_order_each_add_their_layer(chain):
    documents = chain([Document(each.id, each.text, each.date, meta={"mine": [1]}) for each in tiny.stories("train")])
    assert [(each.id, each.text, each.date, each.meta) for each in documents] == [
        (each.id, each.text, each.date, {"mine": [1]}) for each in tiny.stories("train")
    ]
    assert {"CAUSE", "BEFORE"} <= {link.type for each in documents for link in each.cluster_relations}
    assert any(each.clusters and each.cluster_scores and each.cluster_relations for each in documents)
    for document in documents:
        arguments = [each for event in document.events for each in event.arguments]
        assert [(each.text, 0 < each.score <= 1) for each in (*document.events, *arguments)] == [
            (document.slice(span), True)
            for span in (*(e.trigger for e in document.events), *(a.span for a in arguments))
        ]


@pytest.mark.parametrize(
    ("name", "task", "removed"),
    [
        ("plmee", "events", ["events", "relations", "clusters"]),
        ("coreference", "coreference", ["clusters"]),
        ("causal", "causal", ["relations"]),
    ],
)
def test_extract_and_score_give_the_score_that_fit_reported(runs, name, task, removed, corpus, cli, tmp_path):
    write([replace(each, **dict.fromkeys(removed)) for each in tiny.stories("test")], tmp_path / "in.jsonl")
    cli("extract", tmp_path / "in.jsonl", f"--model={runs[name]}", f"--output={tmp_path / 'out.jsonl'}")
    files = [f"--gold={corpus / 'test.jsonl'}", f"--predicted={tmp_path / 'out.jsonl'}"]
    scored = json.loads(cli("score", f"--task={task}", *files, "--json").out)
    assert scored.items() >= results.scores(runs[name])["test"].items()


@pytest.mark.filterwarnings("ignore:This processor")
@pytest.mark.parametrize("precision", ["bf16", "int8", "int8-ctranslate2"])
def test_fewer_bits_move_the_scores_and_keep_nearly_all_events(runs, chain, precision, cli, tmp_path):
    write([Document(str(place), text) for place, text in enumerate(UNSEEN)], tmp_path / "in.jsonl")
    flags = [*(f"--model={runs[name]}" for name in CHAIN), f"--precision={precision.upper()}"]
    cli("extract", tmp_path / "in.jsonl", *flags, f"--output={tmp_path / 'out.jsonl'}")
    exact, rough = (
        {(each.text, event.trigger, event.type): event.score for each in documents for event in each.events}
        for documents in (chain(UNSEEN), iter_jsonl(tmp_path / "out.jsonl"))
    )
    assert len(exact.keys() ^ rough.keys()) <= 0.1 * len(exact)
    assert 1e-5 < max(abs(exact[event] - rough[event]) for event in exact.keys() & rough.keys()) < 0.1
    assert replace(chain, precision=precision).digest != chain.digest


@pytest.mark.filterwarnings("ignore:This processor")
@pytest.mark.parametrize("precision", ["bf16", "int8"])
@pytest.mark.parametrize("name", ["ontoed", "coreference", "causal"])
def test_every_model_scores_nearly_the_same_with_fewer_bits(runs, name, precision):
    def scores(**settings):
        story = eventlight.load(runs[name], keep_events=True, **settings)(STORY)
        if name == "coreference":
            return dict(zip(story.clusters, story.cluster_scores, strict=True))
        return {replace(each, score=None): each.score for each in (*story.events, *story.relations) if each.score}

    exact, rough = scores(), scores(precision=precision)
    assert 0 < max(abs(exact[each] - rough[each]) for each in exact.keys() & rough.keys()) < 0.1


def test_a_precision_that_cannot_serve_is_named(runs, monkeypatch):
    with pytest.raises(EventlightError, match="bf16"):
        eventlight.load(runs["plmee"], precision="bf-16")
    with pytest.raises(EventlightError, match="int8 runs on the CPU only"):
        eventlight.load(runs["plmee"], precision="int8", device="cuda")
    monkeypatch.setattr("torch.cpu.get_capabilities", lambda: {"sse4_2": True})
    with pytest.warns(UserWarning, match="lacks avx512_vnni or avx2"):
        eventlight.load(runs["plmee"], precision="int8")
    monkeypatch.setitem(sys.modules, "ctranslate2", None)
    with pytest.raises(EventlightError, match="pip install ctranslate2"):
        eventlight.load(runs["plmee"], precision="int8-ctranslate2")


def test_any_of_three_models_can_be_the_detector(runs):
    def triggers(*names):
        return [
            each.trigger for story in eventlight.load(*(runs[name] for name in names))(UNSEEN) for each in story.events
        ]

    assert triggers("causal", "coreference") == triggers("coreference") != []
    assert triggers("coreference", "ontoed", "plmee") == triggers("ontoed") != triggers("plmee")
    assert triggers("plmee", "ontoed") == triggers("plmee")
    both = eventlight.load(runs["ontoed"], runs["plmee"], thresholds={"argument": 0.01})
    assert any(event.arguments for event in both(STORY.text).events)


def test_a_chain_keeps_no_cause_that_its_clusters_or_order_rule_out(runs, chain):
    def contradictions(document):
        leaders, turned = document.cluster_leaders(), {"AFTER": -1}
        links = [(link.type, (leaders[link.source], leaders[link.target])) for link in document.relations]
        order = {ends[:: turned.get(kind, 1)] for kind, ends in links if kind in ("BEFORE", "AFTER")}
        return [ends for kind, ends in links if kind == "CAUSE" and (ends[0] == ends[1] or ends[::-1] in order)]

    unreconciled = [Document(story.id, story.text) for story in tiny.stories("train")]
    assert not any(map(contradictions, chain(unreconciled)))
    for name in ("plmee", "coreference", "causal", "temporal"):
        unreconciled = eventlight.load(runs[name]).models[0].predict(unreconciled)
    assert any(map(contradictions, unreconciled))


def test_replacing_a_documents_events_is_announced(runs):
    with pytest.warns(UserWarning, match="replaced by predicted ones.*--keep_events"):
        eventlight.load(runs["plmee"])(STORY)
    with warnings.catch_warnings(action="error"):
        eventlight.load(runs["plmee"], keep_events=True)(STORY)
        eventlight.load(runs["plmee"])(STORY.text)
        eventlight.load(runs["coreference"])(STORY)


@pytest.mark.parametrize("precision", ["float32", "int8"])
def test_options_leave_no_trace_on_a_model_and_asking_for_it_changes_no_answer(runs, precision):
    pipeline = eventlight.load(runs["plmee"], thresholds={"argument": 0.01}, keep_events=True, precision=precision)
    before, (model,) = pipeline(STORY), pipeline.models
    assert pipeline(STORY) == before
    (predicted,) = model.predict([STORY])
    assert with_salience(predicted) == eventlight.load(runs["plmee"], precision=precision)(STORY) != before
    model.boundary_classifier.bias.data -= 100
    assert not any(event.arguments for event in pipeline(STORY).events)


def test_given_events_are_kept_on_request(runs):
    kept = eventlight.load(runs["plmee"], keep_events=True)(STORY)
    assert [(each.id, each.type, each.trigger) for each in kept.events] == [
        (e.id, e.type, e.trigger) for e in STORY.events
    ]
    assert kept.relations == STORY.relations


def test_ignored_types_are_left_out_before_they_are_linked(runs, chain):
    fewer = eventlight.load(*(runs[name] for name in CHAIN), ignore_types=["business.strike"])(STORY.text)
    assert {each.type for each in chain(STORY.text).events} - {each.type for each in fewer.events} == {
        "Business.Strike"
    }
    with pytest.raises(EventlightError, match="unknown event type"):
        eventlight.load(runs["plmee"], ignore_types=["Strike"])


def test_what_a_chain_lacks_or_has_twice_is_named(runs):
    with pytest.raises(EventlightError, match='has no "events", and the SENDIR model needs that layer'):
        eventlight.load(runs["causal"])(STORY.text)
    with pytest.raises(EventlightError, match="two SENDIR models add the same layer"):
        eventlight.load(runs["causal"], runs["causal"])
    with pytest.raises(EventlightError, match='Did you mean "causal"'):
        eventlight.load(runs["causal"], thresholds={"casual": 0.5})


def test_a_relation_model_keeps_to_its_distance_unless_told(runs):
    def farthest(**settings):
        document = eventlight.load(runs["temporal"], thresholds={"temporal": 1e-6}, **settings)(
            replace(STORY, relations=None)
        )
        home = {event.id: document.sentence_index(event.trigger) for event in document.events}
        return max(abs(home[link.source] - home[link.target]) for link in document.relations)

    assert (farthest(), farthest(max_sentence_distance=2)) == (1, 2)


@pytest.mark.parametrize(
    ("name", "threshold", "found"),
    [
        ("plmee", "trigger", lambda document: document.events),
        ("plmee", "argument", lambda document: [each for event in document.events for each in event.arguments]),
        ("ontoed", "trigger", lambda document: document.events),
        ("coreference", "coreference", lambda document: document.clusters),
        ("causal", "causal", lambda document: [link for link in document.relations if link.type == "CAUSE"]),
    ],
)
def test_each_threshold_takes_effect(runs, name, threshold, found):
    low, high = (found(eventlight.load(runs[name], thresholds={threshold: at})(STORY)) for at in (0.02, 0.999999))
    assert len(low) > len(high)


@pytest.mark.parametrize(
    "before",
    [
        "",
        "👩‍🚒 Cafe\u0301 \u200f\x00.\n\n",
        "One.\r\n\r\nTwo\r\n\r\n",
        "and then " * 1000 + ".\n\n",
        f"{STORY.text}\n\n" * 12,
    ],
    ids=["nothing", "emoji", "crlf", "a long sentence", "many events"],
)
def test_odd_and_long_text_is_read_to_its_end(chain, before):
    alone, document = chain(["", STORY.text, before + STORY.text])[1:]
    last = [(each.type, each.trigger[0] - len(before)) for each in document.events if each.trigger[0] >= len(before)]
    assert last == [(each.type, each.trigger[0]) for each in alone.events] != []
    assert ("relations_within_events" in document.meta) == (len(document.events) > 20)


def test_a_stream_is_read_lazily(runs):
    endless = (STORY.text for _ in count())
    first, second = islice(eventlight.load(runs["ontoed"]).stream(endless), 2)
    assert second.id == f"{first.id}-2"


def test_it_works_in_datasets_map_and_is_pickled_without_its_weights(chain):
    import datasets

    texts = datasets.Dataset.from_dict({"text": ["", STORY.text]})
    batched = texts.map(chain, batched=True, batch_size=1, writer_batch_size=1)
    assert [row["trigger"] for row in batched[1]["events"]] == [event.text for event in chain(STORY.text).events]
    assert (batched[0]["relations"], bool(batched[1]["relations"])) == ([], True)
    assert texts.map(chain).to_list() == batched.to_list()
    assert len(pickle.dumps(chain)) < 3000
    assert pickle.loads(pickle.dumps(chain))(STORY.text) == chain(STORY.text)


def test_a_model_loads_by_its_hub_name(runs, tmp_path, monkeypatch):
    from huggingface_hub import constants

    repository = tmp_path / "models--someone--events"
    shutil.copytree(runs["ontoed"] / "model", repository / "snapshots" / ("0" * 40))
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text("0" * 40)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    assert eventlight.load("someone/events")(STORY.text) == eventlight.load(runs["ontoed"])(STORY.text)
    with pytest.raises(EventlightError, match="is no folder here, and the Hugging Face Hub"):
        eventlight.load("someone/other")
    shutil.copytree(runs["plmee"] / "model", repository / "snapshots" / ("1" * 40))
    (repository / "refs" / "v1").write_text("1" * 40)
    for older in (eventlight.load("someone/events", revision="v1"), eventlight.load("someone/events@v1")):
        assert type(older.models[0]).__name__ == "PLMEE"
    with pytest.raises(EventlightError, match="a revision is for a model named as owner/name"):
        eventlight.load(runs["plmee"], revision="v1")


def test_a_dataframes_rows_are_annotated_and_give_a_dataframe_of_events(runs, chain):
    frame = pd.DataFrame(
        {"Body": [STORY.text, None], "date": pd.to_datetime(["2024-01-31", None]), "stars": [4.5, float("nan")]},
        index=["007", "x"],
    )
    first, second = eventlight.load(runs["plmee"], text_field="body")(frame)
    assert (first.id, first.text, first.date, first.meta) == ("007", STORY.text, "2024-01-31T00:00:00", {"stars": 4.5})
    assert (second.id, second.events, second.date, second.meta) == ("x", (), None, {"stars": None})
    assert list(to_dataframe([first, second])["trigger"]) == [each.text for each in chain(STORY.text).events] != []
    with pytest.raises(EventlightError, match=r'no field "text". The fields are: Body, date, stars. .* in text_field'):
        chain(frame)


def test_a_mapping_gives_plain_values(chain):
    row = chain({"text": STORY.text, "other": object()})
    assert json.loads(json.dumps(row)) == row
    assert [each["trigger"] for each in row["events"]] == [each.text for each in chain(STORY.text).events]
    assert chain({"text": ["", STORY.text]}) == {name: [[], values] for name, values in row.items()}
    assert [(each.id, each.meta) for each in chain([{"id": 7, "text": "", "by": "me"}])] == [("7", {"by": "me"})]


def test_a_language_overrides_the_models_own(runs):
    text = "Am 3. Mai gab es ca. 20 Verletzte."
    english, german = (eventlight.load(runs["plmee"], language=language) for language in (None, "de"))
    assert (len(english(text).sentences), len(german(text).sentences)) == (2, 1)
    assert len({english.digest, german.digest, replace(german, skip_reporting=True).digest}) == 3
    with pytest.raises(EventlightError, match='no rules for the language "German"'):
        eventlight.load(runs["plmee"], language="German")
