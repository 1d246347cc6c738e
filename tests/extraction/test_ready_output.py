"""What extraction does by default with the model that ships."""

import pytest

import eventlight
from eventlight import EventlightError
from eventlight.graph import with_omitted_order
from eventlight.implied_order import earlier_and_later
from eventlight.models.joint.pair_head import PairHead
from eventlight.nn.precision import is_fast_on_cpu
from tests import tiny
from tests.extraction.test_ready import CRASH
from tests.stored.test_promises import STORED


def test_a_document_is_the_same_alone_and_among_others(ready):
    stories = [eventlight.Document(each.id, each.text) for each in tiny.stories("test")[:12]]
    full = eventlight.load(compact=False)
    assert full(stories) == list(map(full, stories))


@pytest.mark.skipif(not is_fast_on_cpu("int8"), reason="needs AVX2 or VNNI")
def test_int8_is_the_default_of_the_ready_encoder_alone(ready):
    rough, exact = (eventlight.load(precision=each, compact=False)(CRASH).events[0] for each in ("int8", "float32"))
    assert eventlight.load(compact=False)(CRASH).events[0].score == rough.score != exact.score
    own = STORED / "release1" / "joint" / "model"
    assert eventlight.load(own)(CRASH) == eventlight.load(own, precision="float32", compact=False)(CRASH)


@pytest.mark.skipif(not is_fast_on_cpu("int8"), reason="needs AVX2 or VNNI")
def test_leaving_out_unlike_pairs_keeps_the_clusters(ready):
    stories, asked = [eventlight.Document(each.id, each.text) for each in tiny.stories("test")[:12]], []

    def clusters(pipeline):
        asked.append(0)

        def count(head, inputs, logits):
            asked[-1] += len(logits)

        with pipeline.models[0].network.heads.pairs["coreference"].register_forward_hook(count):
            return [each.clusters for each in pipeline(stories)]

    assert clusters(eventlight.load()) == clusters(eventlight.load(precision="int8"))
    assert 0 < asked[0] < 0.8 * asked[1]


def test_the_small_output_loses_no_link(ready):
    small, full = ready(CRASH), eventlight.load(compact=False)(CRASH)
    assert len(small.relations) < len(full.relations)
    assert set(map(earlier_and_later, with_omitted_order(small).relations)) >= set(
        map(earlier_and_later, full.relations)
    )
    assert [each.score for each in small.events] == [round(each.score, 3) for each in full.events]


def test_skipped_layers_are_not_computed(ready, monkeypatch):
    whole = ready(CRASH)
    monkeypatch.delattr(PairHead, "forward")
    found = eventlight.load(skip_layers=["coreference", "causal", "temporal", "type"])(CRASH)
    assert (found.clusters, found.relations, {each.type for each in found.events}) == (None, None, {"Event"})
    assert [each.arguments for each in found.events] == [each.arguments for each in whole.events]
    with pytest.raises(EventlightError, match=r'layer to skip "temporl".*temporal'):
        eventlight.load(skip_layers=["temporl"])
