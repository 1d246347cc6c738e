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

from eventlight.collection import Collection
from eventlight.server.settings import TOKEN_VARIABLE
from tests import tiny
from tests.processes import Job, Signal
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


def one_by_one(client, bodies):
    with ThreadPoolExecutor(8) as threads:
        return [
            each.json()["documents"][0] for each in threads.map(lambda body: client.post("/extract", json=body), bodies)
        ]


def test_the_answer_is_what_extract_writes(model, cli, tmp_path):
    with calling(pipeline=model) as client:
        answer = client.post("/extract", json={"documents": DOCUMENTS}).json()
    assert answer["documents"] == extracted(cli, tmp_path, DOCUMENTS, f"--model={MODEL}")
    assert (answer["documents"][0]["id"], bool(answer["documents"][0]["events"])) == (7, True)
    assert [each[:21] for each in answer["warnings"]] == [
        *("1 document had a date", "1 document had markup", "1 document had no tex")
    ]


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
