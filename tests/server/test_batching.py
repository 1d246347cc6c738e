"""Which documents share a batch, and that no request pays for another."""

import http.client
import json
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from eventlight import EventlightError
from eventlight.extraction.pipeline import CHUNK_CHARACTERS
from eventlight.reading.objects import read_objects
from eventlight.reading.rows import Fields
from eventlight.schema import Schema
from eventlight.server import app
from eventlight.server.batching import Batcher
from tests.server.running import calling, serving, until


@pytest.fixture
def queue(held):
    """Sends requests one after another, while the model is busy with a first one."""
    with ThreadPoolExecutor(8) as threads, closing(Batcher(held)) as batcher:

        def send(*texts, schema=None):
            waiting, items = len(batcher._jobs), list(read_objects(texts, Fields()))
            answer = threads.submit(batcher.annotate, batcher.pipeline_for(schema and Schema.from_dict(schema)), items)
            until(lambda: len(batcher._jobs) > waiting and held.batches)
            return answer

        send("first")
        yield send
        held.go.set()


def texts(answer):
    return [document.text for document in answer.result()]


def test_waiting_requests_share_a_batch_if_they_share_a_schema(queue, held):
    answers = [queue("a1", "a2"), queue("b", schema={"Fire": None}), queue("c"), queue("d", schema={"Fire": None})]
    held.go.set()
    assert list(map(texts, answers)) == [["a1", "a2"], ["b"], ["c"], ["d"]]
    assert held.batches == [["first"], ["a1", "c", "a2"], ["b", "d"]]


def test_a_large_request_does_not_hold_up_a_small_one(queue, held):
    long = [letter * CHUNK_CHARACTERS for letter in "abc"]
    answers = queue(*long), queue("small"), queue("typed", schema={"Fire": None})
    held.go.set()
    assert list(map(texts, answers)) == [long, ["small"], ["typed"]]
    assert [[text[:5] for text in batch] for batch in held.batches[1:]] == [
        *(["aaaaa"], ["small", "bbbbb"], ["typed"], ["ccccc"])
    ]


def test_a_bad_document_fails_only_its_own_request(queue, held):
    good, bad, faulty = queue("a", "b"), queue("c", "bad", "d"), queue("fault")
    held.go.set()
    assert texts(good) == ["a", "b"]
    with pytest.raises(EventlightError, match="input 1: it is bad"):
        bad.result()
    with pytest.raises(RuntimeError):
        faulty.result()


def test_closing_cancels_what_waits(held):
    batcher, items = Batcher(held), list(read_objects(["a" * CHUNK_CHARACTERS, "b"], Fields()))
    with ThreadPoolExecutor() as threads:
        answer = threads.submit(batcher.annotate, held, items)
        until(lambda: held.batches)
        threads.submit(batcher.close)
        until(lambda: batcher._is_closed)
        held.go.set()
        with pytest.raises(CancelledError):
            answer.result()


def test_a_fault_of_ours_is_a_500_that_tells_nothing_and_the_server_goes_on(held):
    held.go.set()
    with calling(pipeline=held) as client:
        failed, empty = (client.post("/extract", json={"documents": each}) for each in ([{"text": "fault"}], []))
    assert (failed.status_code, "secret" in failed.text) == (500, False)
    assert empty.json() == {"documents": []}


def test_the_documents_of_a_client_that_has_left_are_not_read(held, monkeypatch):
    batcher = Batcher(held)
    monkeypatch.setattr(app, "Batcher", lambda pipeline: batcher)
    body = json.dumps({"documents": [{"text": letter * CHUNK_CHARACTERS} for letter in "abc"]})
    with serving(pipeline=held) as address:
        with closing(http.client.HTTPConnection(urlsplit(address).netloc)) as connection:
            connection.request("POST", "/extract", body, {"Content-Type": "application/json"})
            until(lambda: held.batches)
        until(batcher._jobs[0].is_abandoned)
        held.go.set()
    assert len(held.batches) == 1
