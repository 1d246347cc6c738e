import errno
import fcntl
import hashlib
import os
import threading
import time
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from eventlight import EventlightError
from eventlight.datamodules import (
    CausalTimeBankDataModule,
    ECBPlusDataModule,
    EventStoryLineDataModule,
    JSONLDataModule,
    MATRESDataModule,
    PHEEDataModule,
    SampleDataModule,
    downloads,
)
from eventlight.encoding.cache import cached_rows
from eventlight.encoding.sentences import TEXT_RULES
from eventlight.formats import write
from eventlight.generation import MaskedLMGenerator
from eventlight.lightning_modules import SENDIR
from eventlight.mining import Miner
from eventlight.models.sendir.task import RelationTask
from tests import results, tiny
from tests.commands.test_read_only_folders import read_only
from tests.paths import FIXTURES, real_data
from tests.processes import Job

MATRES = FIXTURES / "matres"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        content, fault = self.server.files[self.path], self.server.faults.get(self.path.rpartition("/")[2])
        if callable(fault):
            fault = fault()
        status, headers = fault if isinstance(fault, tuple) else (404 if fault == "missing" else 200, {})
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[:20] if fault == "cut off" else content[::-1] if fault == "corrupt" else content)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """The MATRES fixture on loopback, at the paths of the real files, and with its own checksums."""
    files = {file.relative_to(MATRES).as_posix(): file.read_bytes() for file in MATRES.rglob("*.t[xm][tl]")}
    listing = "".join(f"{hashlib.sha256(content).hexdigest()}  {name}\n" for name, content in files.items())
    (tmp_path / "matres.txt").write_text(listing)
    monkeypatch.setattr(downloads, "CHECKSUMS", tmp_path)
    for wait in ("FIRST_WAIT", "FIRST_WAIT_WHEN_LIMITED"):
        monkeypatch.setattr(downloads, wait, 0)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("EVENTLIGHT_MIRROR", address)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("EVENTLIGHT_CACHE", str(tmp_path / "cache"))
        server.files = {MATRESDataModule.download.url(name).removeprefix(address): files[name] for name in files}
        server.asked, server.faults = [], {}
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_corpus_is_downloaded_once_by_two_readers_at_a_time(server):
    readers = [threading.Thread(target=MATRESDataModule().locate) for _ in range(2)]
    for reader in readers:
        reader.start()
    for reader in readers:
        reader.join()
    assert MATRESDataModule().documents("test") == MATRESDataModule(MATRES).documents("test")
    assert sorted(server.asked) == sorted(server.files)
    assert "/CogComp/MATRES/2ca4c8c122899d3a1ea77ef805ed048f06c9047f/platinum.txt" in server.asked


def test_a_downloaded_corpus_is_read_from_a_read_only_cache(server, tmp_path):
    documents = MATRESDataModule().documents("test")
    with read_only(tmp_path / "cache"):
        assert MATRESDataModule().documents("test") == documents


@pytest.mark.parametrize("fault", ["cut off", "corrupt", "missing"])
def test_a_bad_download_is_named_and_not_kept_and_the_next_try_goes_on(server, fault, tmp_path):
    server.faults["platinum.txt"] = fault
    with pytest.raises(EventlightError, match=r"(?s)cannot download .*platinum\.txt.*--data\.root"):
        MATRESDataModule().documents("test")
    kept = {file.name for file in (tmp_path / "cache" / "corpora" / "matres").rglob("*") if file.is_file()}
    assert kept <= {path.rpartition("/")[2] for path in server.files} - {"platinum.txt"}
    server.faults, server.asked = {}, []
    assert MATRESDataModule().documents("test")
    assert len(server.asked) == len(server.files) - len(kept)


def tries(server, name="platinum.txt"):
    return sum(path.endswith(name) for path in server.asked)


def test_a_passing_fault_is_tried_again_and_a_missing_file_is_not(server):
    server.faults["platinum.txt"] = iter([(503, {}), "cut off", (429, {}), "corrupt", None]).__next__
    table = MATRESDataModule().locate() / "platinum.txt"
    assert (table.read_bytes(), tries(server)) == ((MATRES / "platinum.txt").read_bytes(), 5)
    table.unlink()
    server.faults["platinum.txt"], server.asked = "missing", []
    with pytest.raises(EventlightError, match="404"):
        MATRESDataModule().locate()
    assert tries(server) == 1


@pytest.mark.parametrize("as_date", [False, True])
def test_a_rate_limit_is_waited_out_for_as_long_as_the_server_asks(server, as_date):
    ends = []

    def limited():
        ends[:] = ends or [int(time.time()) + 2]
        wait = formatdate(ends[0], usegmt=True) if as_date else "2"
        return (429, {"Retry-After": wait}) if time.time() < ends[0] - 0.1 else None

    server.faults["platinum.txt"] = limited
    assert MATRESDataModule().documents("test")
    assert tries(server) == 2


def test_a_rate_limit_of_hours_ends_the_download_and_says_when_to_go_on(server):
    server.faults["platinum.txt"] = 429, {"Retry-After": "7200"}
    with pytest.raises(EventlightError, match=r"(?s)429.*again in 120 minutes"):
        MATRESDataModule().locate()
    assert tries(server) == 1


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.EOPNOTSUPP])
def test_without_file_locks_the_cache_warns_and_works(server, code, monkeypatch):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    def encode():
        # Nothing holds a second process back, so it finishes first.
        if not others:
            others.append(None)
            others.append(cached_rows("key", encode))
        return [{"ids": np.arange(3)}]

    others = []
    monkeypatch.setattr(fcntl, "flock", refuse)
    with pytest.warns(UserWarning, match="cannot be locked"):
        assert MATRESDataModule().documents("test")
    with pytest.warns(UserWarning, match="cannot be locked"):
        rows = cached_rows("key", encode)
    assert rows[0]["ids"].tolist() == others[1][0]["ids"].tolist() == [0, 1, 2]


def test_zeroed_bytes_in_encoded_rows_are_noticed_and_encoded_again(tmp_path, monkeypatch):
    monkeypatch.setenv("EVENTLIGHT_CACHE", str(tmp_path))
    ids = np.arange(100, 200, dtype=np.int32)
    cached_rows("key", lambda: [{"ids": ids}])
    (file,) = tmp_path.rglob("*.arrow")
    file.write_bytes(file.read_bytes().replace(ids[10:20].tobytes(), bytes(40)))
    with pytest.warns(UserWarning, match="is damaged"):
        assert cached_rows("key", lambda: [{"ids": ids}])[0]["ids"].tolist() == ids.tolist()


def cut_last_line(file):
    file.write_bytes(b"".join(file.read_bytes().splitlines(keepends=True)[:-1]))


def test_generated_samples_cut_at_a_line_end_are_generated_again(encoder, corpus, tmp_path, monkeypatch):
    def generate():
        documents = JSONLDataModule(corpus).documents("train")[:2]
        return MaskedLMGenerator(str(encoder), epochs=0).generate(documents, 1, 1, torch.device("cpu"))

    monkeypatch.setenv("EVENTLIGHT_CACHE", str(tmp_path))
    whole = generate()
    cut_last_line(*tmp_path.rglob("*.jsonl"))
    with pytest.warns(UserWarning, match="is damaged"):
        assert generate() == whole


def test_damaged_mined_pairs_and_shards_are_mined_again(tmp_path, monkeypatch):
    def mine():
        module = SimpleNamespace(
            task=SimpleNamespace(
                window=10, spacy_pipeline="not_installed", tagged=False, subwords=SimpleNamespace(rules=TEXT_RULES)
            )
        )
        return Miner(related_above=1).pairs(module, SampleDataModule())

    monkeypatch.setenv("EVENTLIGHT_CACHE", str(tmp_path))
    whole = mine()
    cut_last_line(*tmp_path.rglob("*.jsonl"))
    (shard,) = (tmp_path / "mined" / "shards").rglob("*.json")
    shard.write_text("[]")
    with pytest.warns(UserWarning, match="is damaged"):
        assert mine() == whole


def test_a_file_damaged_in_the_cache_is_fetched_again(server):
    table = MATRESDataModule().locate() / "platinum.txt"
    table.write_text("damaged")
    MATRESDataModule().locate()
    assert table.read_bytes() == (MATRES / "platinum.txt").read_bytes()


def test_after_prepare_a_fit_downloads_and_encodes_nothing(server, encoder, cli, tmp_path, monkeypatch):
    flags = ["--config=sendir/matres-cpu", f"--model.encoder={encoder}", "--trainer.max_steps=1"]
    cli("prepare", *flags)
    server.asked = []
    monkeypatch.delattr(RelationTask, "_encode_events")
    cli("fit", *flags, f"--run_dir={tmp_path / 'run'}")
    assert server.asked == []


@pytest.mark.parametrize(
    "module", [EventStoryLineDataModule, CausalTimeBankDataModule, MATRESDataModule, PHEEDataModule, ECBPlusDataModule]
)
def test_the_shipped_checksums_are_those_of_the_real_files(module):
    lines = (downloads.CHECKSUMS / f"{module.corpus}.txt").read_text().splitlines()
    listed = {file: checksum for checksum, file in map(str.split, lines)}
    assert listed
    assert listed == {
        file: hashlib.sha256((real_data(module.corpus) / file).read_bytes()).hexdigest() for file in listed
    }


def test_the_cache_is_keyed_by_data_tokenizer_and_settings_and_mends_itself(encoder, corpus, tmp_path, monkeypatch):
    monkeypatch.setenv("EVENTLIGHT_CACHE", str(tmp_path / "cache"))

    def entries(encoder=encoder, root=corpus, **settings):
        model, data = SENDIR(str(encoder), width=4, pair_width=4, **settings), JSONLDataModule(root)
        model.build(data.documents("train"))
        assert len(data.training_set(model.task, ("train",))) == len(data.documents("train"))
        return len(list((tmp_path / "cache" / "encoded").glob("*/")))

    for split in ("train", "dev"):
        write(tiny.stories(split)[1:], tmp_path / "other" / f"{split}.jsonl")
    assert [entries(), entries(mask="banded"), entries(task="temporal"), entries(root=tmp_path / "other")] == [
        1,
        1,
        2,
        3,
    ]
    assert entries(encoder=tiny.save_encoder(tmp_path / "roberta", "roberta")) == 4
    for file in (tmp_path / "cache").rglob("*.arrow"):
        file.write_bytes(file.read_bytes()[:300])
    assert entries() == 4


def test_two_runs_fill_one_cache_at_the_same_time(sendir, sendir_run, tmp_path, monkeypatch):
    monkeypatch.setenv("EVENTLIGHT_CACHE", str(tmp_path / "cache"))
    for job in [Job("fit", *sendir, f"--run_dir={tmp_path / name}") for name in "ab"]:
        job.succeeds()
    # The three splits, and the sample for the dev loss.
    assert len(list((tmp_path / "cache" / "encoded").glob("*/"))) == 4
    for name in "ab":
        results.assert_same_run(tmp_path / name, sendir_run)
