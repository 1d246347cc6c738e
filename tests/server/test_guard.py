"""Whom the server answers, and how much it takes. No test here binds or calls any address but loopback."""

import http.client
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from eventlight import EventlightError
from eventlight.cli.arguments import parse_arguments
from eventlight.cli.serving import settings_of
from eventlight.server import guard
from eventlight.server.settings import TOKEN_VARIABLE, Settings
from tests.server.running import BEARER, PATIENCE, TOKEN, calling, serving, until

ONE = {"documents": [{"text": "A storm hit."}]}
JSON = {"Content-Type": "application/json"}
# Set aside for documentation, so no machine has it.
ELSEWHERE = "192.0.2.7"


def test_the_default_is_loopback_without_a_token(monkeypatch):
    monkeypatch.delenv(TOKEN_VARIABLE, raising=False)
    settings = settings_of(parse_arguments(["serve"]))
    assert (settings.host, settings.port, settings.token) == ("127.0.0.1", 8000, None)
    assert [Settings(host=each).host for each in ("LocalHost", "[::1]")] == ["localhost", "::1"]


@pytest.mark.parametrize(
    "shared",
    [
        *({"host": each} for each in ("0.0.0.0", "::", "", "0", ELSEWHERE, "localhost.example.org")),
        {"allowed_hosts": ("events.example.org",)},
    ],
)
def test_what_other_machines_can_reach_needs_a_token(shared):
    with pytest.raises(EventlightError, match="needs a token"):
        Settings(**shared)
    assert TOKEN not in repr(Settings(**shared, token=TOKEN))


def test_the_token_comes_from_the_environment_or_a_file_and_is_not_short(tmp_path, monkeypatch):
    monkeypatch.setenv(TOKEN_VARIABLE, TOKEN)
    assert settings_of(parse_arguments(["serve"])).token == TOKEN
    (file := tmp_path / "token").write_bytes(b"\xef\xbb\xbfanother-long-enough-token\r\n")
    options = parse_arguments(["serve", f"--token_file={file}"])
    assert settings_of(options).token == "another-long-enough-token"
    for weak in ("", "secret"):
        file.write_text(weak)
        with pytest.raises(EventlightError, match="at least 16"):
            settings_of(options)


def test_every_route_with_data_needs_the_token(news):
    with calling(news, address=f"http://{ELSEWHERE}:8000", host="0.0.0.0", token=TOKEN) as client:
        paths = client.get("/openapi.json").json()["paths"]
        routes = [(method, path.replace("{id}", "1")) for path, own in paths.items() for method in own]
        routes.remove(("get", "/health"))
        assert len(routes) > 12
        for wrong in ("", TOKEN, f"Basic {TOKEN}", f"Bearer {TOKEN}x", "Bearer ", "Bearer é".encode()):
            answers = [client.request(*route, headers={"Authorization": wrong}) for route in routes]
            assert {each.status_code for each in answers} == {401}
        assert client.get("/events", params={"token": TOKEN}).status_code == 401
        assert client.get("/events", headers=BEARER).json()["total"] == 3
        for public in ("/", "/docs", "/health"):
            assert (client.get(public).status_code, "Muscat" in client.get(public).text) == (200, False)


def test_a_foreign_host_is_refused(news):
    own = ["127.0.0.1:8000", "localhost:9000", "LOCALHOST", "[::1]:8000"]
    foreign = ["example.org", "localhost.example.org", "127.0.0.1.example.org:8000", "a@localhost", ELSEWHERE, ""]
    with calling(news) as client:
        for path in ("/", "/health", "/events"):
            statuses = [client.get(path, headers={"Host": each}).status_code for each in (*own, *foreign)]
            assert statuses == [200] * len(own) + [403] * len(foreign)
    shared = {"host": "0.0.0.0", "token": TOKEN, "allowed_hosts": ("Events.example.org",)}
    with calling(news, address=f"http://{ELSEWHERE}:8000", **shared) as client:
        hosts = [f"{ELSEWHERE}:8000", "events.example.org", "192.0.2.8:8000", "example.org"]
        assert [client.get("/events", headers=BEARER | {"Host": each}).status_code for each in hosts] == [
            *(200, 200, 403, 403)
        ]
        assert client.get("/events", headers=BEARER | {"Origin": "https://events.example.org"}).status_code == 200


def test_another_sites_page_changes_nothing_and_reads_nothing(news):
    with calling(news) as client:
        for origin in ("https://example.org", "http://127.0.0.1:3000", "null", "file://127.0.0.1:8000", ""):
            for answer in (
                client.post("/merge", json={"events": [1, 3]}, headers={"Origin": origin}),
                client.get("/events", headers={"Origin": origin}),
                client.options("/merge", headers={"Origin": origin, "Access-Control-Request-Method": "POST"}),
            ):
                assert (answer.status_code, "access-control-allow-origin" in answer.headers) == (403, False)
        assert client.get("/events", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
        assert client.get("/", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200
        form = client.post("/merge", content='{"events": [1, 3]}', headers={"Content-Type": "text/plain"})
        assert (form.status_code, news.about()["events"]) == (415, 3)
        own = client.post("/merge", json={"events": [1, 3]}, headers={"Origin": "http://127.0.0.1:8000"})
        assert (own.status_code, news.about()["events"]) == (200, 2)
        assert own.headers["x-content-type-options"] == "nosniff"
        assert "frame-ancestors 'none'" in client.get("/").headers["content-security-policy"]


def unfinished(address, headers, start=b""):
    """The answer to a request whose body never ends."""
    with closing(http.client.HTTPConnection(urlsplit(address).netloc, timeout=PATIENCE / 4)) as connection:
        connection.putrequest("POST", "/extract")
        for header in (JSON | headers).items():
            connection.putheader(*header)
        connection.endheaders(start)
        answer = connection.getresponse()
        return answer.status, json.load(answer)["detail"]


def test_a_large_body_is_refused_before_it_has_arrived(held):
    with serving(pipeline=held, max_body=1000) as address:
        status, detail = unfinished(address, {"Content-Length": str(10**12)})
        assert (status, "1,000 bytes" in detail) == (413, True)
        assert unfinished(address, {"Transfer-Encoding": "chunked"}, b"400\r\n" + b" " * 1024 + b"\r\n")[0] == 413
        # A client that writes all before it reads gets the answer too, and no broken pipe.
        with closing(http.client.HTTPConnection(urlsplit(address).netloc, timeout=PATIENCE)) as connection:
            connection.request("POST", "/extract", b" " * 20_000_000, JSON)
            assert connection.getresponse().status == 413
    assert held.batches == []


def test_a_body_that_stalls_gives_its_place_back(held, monkeypatch):
    monkeypatch.setattr(guard, "BODY_SECONDS", 0.05)
    with serving(pipeline=held, max_queue=1) as address:
        assert [unfinished(address, {"Content-Length": "10"})[0] for _ in range(2)] == [408, 408]


def test_a_full_queue_refuses_at_once_and_leaves_the_rest_working(news, held):
    with calling(news, held, max_queue=1) as client, ThreadPoolExecutor() as threads:
        accepted = threads.submit(client.post, "/extract", json=ONE)
        until(lambda: held.batches)
        for path in ("/extract", "/documents"):
            refused = client.post(path, json=ONE)
            assert (refused.status_code, refused.headers["retry-after"]) == (429, "2")
        assert [client.get(path).status_code for path in ("/health", "/events")] == [200, 200]
        held.go.set()
        assert accepted.result().status_code == 200
        assert [client.post("/extract", json=each).status_code for each in ({}, ONE)] == [422, 200]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b'{"documents": [', 422, "not valid JSON"),
        (b"[]", 422, "not a JSON object"),
        (b"", 422, "the body is missing"),
        (b'{"text": "A storm hit."}', 422, '"documents" in the body is missing'),
        (b'{"documents": ["/etc/hostname"]}', 422, "documents[0] is not an object"),
        (b'{"documents": [{"text": "a"}, {"path": "a.txt"}]}', 422, 'documents[1]: there is no field "text"'),
        (b'{"documents": [{"id": "a", "text": 5}]}', 422, 'documents[0] (document "a")'),
        (b'{"documents": [{"id": 1, "text": "a"}, {"id": "1", "text": "b"}]}', 422, 'have the id "1"'),
        (b'{"documents": [], "model": "runs/mine"}', 422, '"model" in the body is not known'),
        (b'{"documents": [{"text": "\\ud800"}]}', 422, "half a character"),
        (b'{"documents": [{"text": "caf\xe9"}]}', 422, "UTF-8"),
        (b'{"documents": ' + b"[" * 100_000, 422, "nested more than"),
        (json.dumps({"documents": [{"text": "a"}] * 1001}).encode(), 413, "at most 1,000 documents"),
        (b'{"documents": [], "schema": {"Fire": {"rolez": {}}}}', 422, 'Did you mean "roles"'),
        (b'{"documents": [], "schema": 7}', 422, "the schema"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_body_is_told_its_cause(held, body, status, cause):
    with calling(pipeline=held) as client:
        answer = client.post("/extract", content=body, headers=JSON)
    assert (answer.status_code, cause in answer.json()["detail"], held.batches) == (status, True, []), answer.text


def test_no_request_names_a_file(held, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("mine.yaml", "protests"):
        (tmp_path / name).write_text("Mine: {description: A secret.}")
    asked = []
    monkeypatch.setattr(held, "with_schema", lambda schema: asked.append(schema) or held)
    held.go.set()
    with calling(pipeline=held) as client:
        for name in ("mine.yaml", str(tmp_path / "mine.yaml"), "missing.yaml", "../starters/protests"):
            answer = client.post("/extract", json=ONE | {"schema": name})
            assert (answer.status_code, answer.json()["detail"][:14]) == (422, "unknown schema")
        assert client.post("/extract", json=ONE | {"schema": "Protests"}).status_code == 200
        assert client.get("/docs/files/%2e%2e/core.py").status_code == 404
    assert ["Mine" in schema.names for schema in asked] == [False]
