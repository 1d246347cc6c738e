"""The command, the answers beside `extract`'s, and the docs."""

import http.client
import json
import os
import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urljoin

import pytest

from eventlight.cli.arguments import parse_arguments
from eventlight.cli.serving import served_pipeline
from eventlight.collection import Collection
from eventlight.schema import Schema
from eventlight.server.settings import TOKEN_VARIABLE
from tests import tiny
from tests.processes import Job, Signal
from tests.schemas.test_extraction import SCHEMA
from tests.server.conftest import MODEL
from tests.server.running import PATIENCE, calling, until

STORIES = [each.text for each in tiny.stories("test")]
DOCUMENTS = [
    {"id": 7, "text": STORIES[0], "date": "13 May 2024", "source": {"name": "wire"}},
    {"ID": "b", "Text": f"<p>{STORIES[1]}</p><p>A storm hit.</p>", "date": "soon"},
    {"id": "c", "text": f"\N{FIRE} {STORIES[2]}\r\n"},
    {"id": "d", "text": ""},
]


def extracted(cli, folder, documents, *flags):
    (folder / "in.jsonl").write_text("".join(f"{json.dumps(each)}\n" for each in documents))
    cli("extract", folder / "in.jsonl", f"--output={folder / 'out.jsonl'}", *flags)
    return list(map(json.loads, (folder / "out.jsonl").read_text(encoding="utf-8").splitlines()))


def test_the_answer_is_what_extract_writes(model, cli, tmp_path):
    with calling(pipeline=model) as client:
        answer = client.post("/extract", json={"documents": DOCUMENTS}).json()
    assert answer["documents"] == extracted(cli, tmp_path, DOCUMENTS, f"--model={MODEL}")
    assert (answer["documents"][0]["id"], bool(answer["documents"][0]["events"])) == (7, True)
    assert [each[:21] for each in answer["warnings"]] == [
        *("1 document had a date", "1 document had markup", "1 document had no tex")
    ]


@pytest.mark.slow
def test_requests_with_any_schema_or_none_get_what_extract_writes(schema_model, cli, tmp_path, monkeypatch):
    documents = [{"id": each.id, "text": each.text, "date": each.date} for each in tiny.stories("train")[:3]]
    (tmp_path / "mine.yaml").write_text(json.dumps(SCHEMA))
    models = [f"--model={MODEL}", f"--model={schema_model}"]
    pipeline, asked = served_pipeline(parse_arguments(["serve", *models])), (SCHEMA, "protests", None)
    with monkeypatch.context() as patch, calling(pipeline=pipeline) as client, ThreadPoolExecutor() as threads:
        # Neither a second copy of the weights nor a file for each schema.
        patch.delattr("eventlight.extraction.pipeline.LoadedModel")
        patch.delattr("eventlight.extraction.schema_readers.cached")
        sent = [threads.submit(client.post, "/extract", json={"documents": documents, "schema": s}) for s in asked]
        answers = [each.result().json()["documents"] for each in sent]
    flags = [*models, f"--schema={tmp_path / 'mine.yaml'}"], [*models, "--schema=protests"], models[:1]
    assert answers == [extracted(cli, tmp_path, documents, *own) for own in flags]
    assert {event["type"] for each in answers[0] for event in each["events"]} == set(SCHEMA)


@pytest.mark.slow
def test_new_documents_are_read_with_the_collections_schema(empty, schema_model):
    first, second = ({"id": each.id, "text": each.text} for each in tiny.stories("train")[:2])
    pipeline = served_pipeline(parse_arguments(["serve", f"--model={MODEL}", f"--model={schema_model}"]))
    with calling(empty, pipeline) as client:
        assert client.post("/documents", json={"documents": [first], "schema": SCHEMA}).json()["added"] == 1
        assert client.post("/documents", json={"documents": [second], "schema": "protests"}).status_code == 409
        assert client.post("/documents", json={"documents": [second]}).json()["added"] == 1
    assert empty.document(second["id"]).made_by.schema == empty.schema.digest == Schema.from_dict(SCHEMA).digest


@pytest.mark.slow
def test_with_the_ready_model_the_batch_changes_no_digit(ready, cli, tmp_path):
    documents = [{"id": number, "text": text, "date": "2024-05-13"} for number, text in enumerate(STORIES)]
    with calling(pipeline=ready) as client, ThreadPoolExecutor(3) as threads:
        answers = threads.map(lambda each: client.post("/extract", json={"documents": [each]}).json(), documents)
        found = [each["documents"][0] for each in answers]
    assert found == extracted(cli, tmp_path, documents)


def test_the_docs_describe_every_route_and_need_no_network(news):
    with calling(news) as client:
        page, described = client.get("/docs"), client.get("/openapi.json").json()
        files = re.findall(r"""(?:src|href)="(?!data:)(.*?)"|url: '(.*?)'""", page.text)
        assert (len(files), "//" in page.text) == (3, False)
        assert {client.get(urljoin("/docs", "".join(each))).status_code for each in files} == {200}
    assert page.headers["content-security-policy"].startswith("default-src 'self'")
    assert all(route["description"] for own in described["paths"].values() for route in own.values())
    assert {"search", "types", "limit"} <= {each["name"] for each in described["paths"]["/events"]["get"]["parameters"]}
    with calling() as client:
        assert set(client.get("/openapi.json").json()["paths"]) == {"/extract", "/health"}
        assert (client.get("/").url.path, client.get("/events").status_code) == ("/docs", 404)


def test_what_stops_the_command_is_told(cli, tmp_path, monkeypatch):
    monkeypatch.delenv(TOKEN_VARIABLE, raising=False)
    assert "needs a token" in cli("serve", "--allow_host=events.example.org", status=1).err
    assert "pass --create" in cli("serve", tmp_path / "nwes.db", status=1).err
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in cli("serve", f"--port={taken.getsockname()[1]}", status=1).err
    monkeypatch.setattr("eventlight.cli.serving.LIBRARIES", ["fastapi_is_missing"])
    assert "pip install '.[server]'" in cli("serve", status=1).err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_sigterm_finishes_what_was_accepted(tmp_path):
    """The server signals itself as the first batch starts. Most of the documents then still wait."""
    stop = Signal("eventlight.extraction.pipeline:Pipeline.annotate_placed", 1, signal.SIGTERM)
    job = Job("serve", tmp_path / "new.db", "--create", "--port=0", f"--model={MODEL}", sabotage=stop)
    body = json.dumps({"documents": [{"text": f"{STORIES[0]} {number}"} for number in range(300)]}).encode()
    try:
        until(lambda: all(map(os.path.exists, job._logs)) and ("Serving" in job.output or "error" in job.output))
        port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", job.output)[1])
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
            connection.request("GET", "/health")
            assert json.load(connection.getresponse())["status"] == "ok"
            connection.request("POST", "/extract", body, {"Content-Type": "application/json"})
            assert len(json.load(connection.getresponse())["documents"]) == 300
        assert job.succeeds().output.endswith("Stopped.\n")
    finally:
        job.processes[0].kill()
    assert [each.name for each in tmp_path.iterdir()] == ["new.db"]
    with Collection(tmp_path / "new.db") as made:
        assert made.about()["documents"] == 0
