import csv
import io
import json
import re
from dataclasses import fields

import pandas as pd
import pytest

from eventlight.collection import Collection, Query
from eventlight.server.shapes import Filters
from tests import tiny
from tests.collection.articles import ToldLinker, article
from tests.server.running import calling

MARKUP = "<script>alert(1)</script>"


@pytest.fixture
def client(news):
    with calling(news) as client:
        yield client


def ids(client, **asked):
    return [row["id"] for row in client.get("/events", params=asked).json()["rows"]]


def test_every_filter_is_a_parameter_with_the_same_default():
    assert list(Filters.model_fields) == [each.name for each in fields(Query)]
    assert Filters().query() == Query()


def test_queries_are_answered_a_page_at_a_time(client, news):
    assert client.get("/about").json() == news.about() | {"name": "news.db"}
    pages = [client.get("/events", params={"sort": "date", "limit": 2, "offset": at}).json() for at in (0, 2)]
    assert [([row["id"] for row in page["rows"]], page["total"]) for page in pages] == [([3, 2], 3), ([1], 3)]
    assert ids(client, types=["fire", "Strike"], since="2024-05", until="2024-05", sort="date") == [2, 1]
    assert (ids(client, search="Oman"), ids(client, entity="ann lee"), ids(client, min_sources=2)) == ([3], [1], [1])
    assert client.get("/counts", params={"by": "type"}).json() == {"Fire": 2, "Strike": 1}
    assert [each["place"] for each in client.get("/places", params={"since": "2024-06"}).json()] == ["Muscat"]
    assert [each["name"] for each in client.get("/entities", params={"name": "lee"}).json()] == ["Ann Lee"]
    assert client.get("/entities", params={"name": "lee", "types": "Strike"}).json() == []
    assert client.get("/events/1").json() == json.loads(json.dumps(news.event(1)))
    assert client.get("/document", params={"id": "first"}).json() == news.document("first").to_dict()


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/events/99", 404, "no event 99"),
        ("/events/1%20or%201=1", 404, "no event"),
        ("/document?id=../news.db", 404, "no document"),
        ("/events?limit=1001", 422, '"limit" in the query'),
        ("/events?offset=-1", 422, '"offset" in the query'),
        ("/events?type=Fire", 422, '"type" in the query is not known'),
        ("/events?since=soon", 422, "not a clear date"),
        ("/events?min_score=nan", 422, "between 0 and 1"),
        ("/events?sort=id;drop table events", 422, "unknown column"),
        ("/counts?by=id)--", 422, "unknown thing"),
        ("/download?format=../x", 422, '"format" in the query'),
        ("/download?sort=nothing", 422, "unknown column"),
    ],
)
def test_a_bad_query_is_told_its_cause(client, path, status, cause):
    answer = client.get(path)
    assert (answer.status_code, cause in answer.json()["detail"]) == (status, True), answer.text


def test_no_word_of_a_query_is_an_operator(client):
    for words in (
        'fire" OR "strike',
        "x' OR '1'='1",
        "facets : all",
        "NEAR(a b)",
        "fir*",
        "%",
        "\0",
        "'; drop table x",
    ):
        for name in ("search", "place", "entity", "types"):
            assert ids(client, **{name: words}) == [], (name, words)
        assert client.get("/entities", params={"name": words}).json() == []
    assert len(ids(client)) == 3


def test_edits_are_stored(client, news):
    assert client.post("/merge", json={"events": [1, 3]}).json() == {"id": 1}
    assert client.post("/events/3/correct", json={"cells": {"killed": 7, "owner": None}}).json() == {"id": 1}
    assert (news.event(1)["row"]["killed"], news.event(1)["row"]["owner"]) == (7, None)
    assert client.post("/events/1/restore", json={"columns": ["killed"]}).json() == {"id": 1}
    new = client.post("/events/1/split", json={"documents": ["other"]}).json()["id"]
    assert (news.event(new)["row"]["documents"], news.event(1)["row"]["killed"]) == (["other"], 3)
    assert client.delete("/document", params={"id": "other"}).status_code == 204
    assert client.get(f"/events/{new}").status_code == 404
    for cells in ({"killed": "many"}, {"self": 1}, {"event": 2}, {"killed": [1]}, {}):
        assert client.post("/events/1/correct", json={"cells": cells}).status_code == 422


def test_another_writer_is_a_503_and_reading_goes_on(news):
    with Collection(news.path, wait=0) as own, calling(own) as client, news.database.writing():
        answer = client.post("/merge", json={"events": [1, 3]})
        assert (answer.status_code, "retry-after" in answer.headers, len(ids(client))) == (503, True, 3)


def test_downloads_follow_the_filters_and_text_stays_text(client):
    client.post("/events/3/correct", json={"cells": {"owner": "=1+1", "summary": MARKUP}})

    def download(**asked):
        answer = client.get("/download", params={"search": "Muscat", **asked})
        assert re.fullmatch(r'attachment; filename="\w+\.\w+"', answer.headers["content-disposition"])
        return answer.content

    (row,) = csv.DictReader(io.StringIO(download().decode("utf-8-sig")))
    assert (row["owner"], row["summary"]) == ("'=1+1", MARKUP)
    assert list(pd.read_parquet(io.BytesIO(download(format="parquet")))["owner"]) == ["=1+1"]
    assert json.loads(download(format="geojson"))["features"][0]["geometry"]["type"] == "Point"
    assert b"a million euros" in download(table="evidence")
    for answer in (client.get("/events/3"), client.get("/document", params={"id": MARKUP})):
        assert (MARKUP in answer.text, answer.headers["content-type"]) == (True, "application/json")
    assert MARKUP not in client.get("/").text


def test_new_documents_give_the_table_that_collect_gives(empty, model, tmp_path):
    documents = [{"id": each.id, "text": each.text, "date": each.date} for each in tiny.stories("test")[:3]]
    documents.append({"text": tiny.stories("dev")[0].text})
    with calling(empty, model) as client:
        first, second = (
            client.post("/documents", json={"documents": each}).json() for each in (documents[:2], documents)
        )
        assert [(each["added"], each["known"]) for each in (first, second)] == [(2, 0), (2, 2)]
        refused = client.post("/documents", json={"documents": [{"text": "A new one."}, {"text": 5}]})
        assert (refused.status_code, empty.about()["documents"]) == (422, 4)
    with Collection(tmp_path / "direct.db", create=True) as direct:
        assert direct.add(documents, pipeline=model).ids == second["ids"]
        pd.testing.assert_frame_equal(empty.events(), direct.events(), atol=1e-4)
    assert empty.about()["events"]


def test_extracted_documents_are_taken_as_they_are_if_they_fit(news, held):
    new, foreign = (article("new", "2024-07-01", "A [fire](Fire) broke out.", model=name) for name in ("m1", "m2"))
    with calling(news, held) as client:
        assert client.post("/documents", json={"documents": [foreign.to_dict()]}).status_code == 409
        assert client.post("/documents", json={"documents": [new.to_dict()]}).json()["added"] == 1
    assert (held.batches, news.about()["events"]) == ([], 4)


def test_documents_are_linked_by_the_linker_that_the_server_was_given(empty, held):
    own = ToldLinker()
    own.digest = "own"
    first, second = (
        {"documents": [article(name, "2024-07-01", "A [fire](Fire) broke out.").to_dict()]} for name in "ab"
    )
    with calling(empty, held, linker=own) as client:
        assert client.post("/documents", json=first).json()["added"] == 1
    with calling(empty, held) as client:
        assert client.post("/documents", json=second).status_code == 409
