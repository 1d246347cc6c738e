"""Files as people have them, read without a model."""

import bz2
import gzip
import json
import lzma
import tracemalloc
from datetime import date
from decimal import Decimal
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pytest

from eventlight import Document, EventlightError
from eventlight.formats import read, write
from eventlight.reading.documents import InputOptions
from eventlight.reading.inputs import REPEATED_ID, find_sources, read_sources, size_of
from eventlight.reading.records import from_record
from eventlight.reading.rows import NO_TEXT, Fields
from tests.paths import FIXTURES
from tests.reading.files import as_parquet, found, lines, save, sources

STORM = "A storm hit Leeds on Monday. The gale closed schools and flooded the café."
FIRE = "Police arrested a man after a fire at the mill. Two workers were injured."
RECORDS = [{"id": "a0", "text": STORM}, {"id": "a1", "text": FIRE}]
NEWS = [Document("a0", STORM), Document("a1", FIRE)]
CSV = f'id,text\na0,"{STORM}"\na1,"{FIRE}"\n'
PAGE = (
    f"<html><head><style>p{{color:red}}</style><script>fire('storm')</script></head><body><p>{STORM}</p></body></html>"
)


JSONL = lines(RECORDS).encode()


CONTAINERS = {
    "array.json": json.dumps(RECORDS),
    "windows.JSON": "\ufeff" + json.dumps(RECORDS, indent=2).replace("\n", "\r\n"),
    "objects.json": "\n".join(json.dumps(each, indent=2) for each in RECORDS),
    "typed.json": JSONL.replace(b'", ', b'",\r\n '),
    "lines.json": JSONL,
    "array.jsonl": json.dumps(RECORDS),
    "array": json.dumps(RECORDS),
    "array.json.gz": gzip.compress(json.dumps(RECORDS).encode()),
    "news.csv": CSV,
    "excel.CSV": f'\ufeff\r\nID, Text ,\r\na0, "{STORM}",\r\n,,\r\na1,{FIRE}',
    "semicolons.csv": CSV.replace(",", ";"),
    "tabs.csv": CSV.replace(",", "\t"),
    "titled.csv": f"News, May 2024\nExported by us,,\n\n{CSV}",
    "stated.csv": '\ufeff"sep=:"\r\n' + CSV.replace(",", ":"),
    "joined.csv": f"id,text\na0,{STORM}\nid,text\na1,{FIRE}\n",
    "wrapped.json": json.dumps({"note": "All rights are reserved.", "response": {"results": RECORDS}}, indent=1),
    "pages.jsonl": lines([{"data": RECORDS[:1]}, {"data": RECORDS[1:]}, {"data": []}]),
    "news.tsv": CSV.replace(",", "\t"),
    "news.csv.bz2": bz2.compress(CSV.encode()),
    "news.jsonl.gz": gzip.compress(JSONL),
    "news.jsonl.xz": lzma.compress(JSONL),
    "news.jsonl.zst": pa.compress(JSONL, "zstd", asbytes=True),
    "news.parquet": as_parquet({"id": ["a0", "a1"], "text": [STORM, FIRE]}),
}
CONTAINERS["news.parquet.zst"] = pa.compress(CONTAINERS["news.parquet"], "zstd", asbytes=True)
CONTAINERS["plain.parquet.gz"] = CONTAINERS["news.parquet"]


@pytest.mark.parametrize("name", CONTAINERS)
def test_every_container_gives_the_same_documents(name):
    assert found(name, CONTAINERS[name]) == NEWS
    assert size_of(sources(name)) in (2, None) or name == "pages.jsonl"
    assert read(name).documents == NEWS


def test_a_missing_field_lists_those_that_are_there():
    content = lines(RECORDS).replace('"text"', '"content"')
    assert found("content.jsonl", content, fields=Fields("content")) == NEWS
    assert found("content.jsonl") == [
        'content.jsonl: there is no field "text". The fields are: id, content. '
        "Name the one with the text in --text_field."
    ]
    assert 'no field "day". The fields are: id, text' in found("a.csv", CSV, fields=Fields(date="day"))[0]


def test_cells_stay_as_typed_and_other_columns_go_to_meta():
    table = ',key,id,body,day,events\n0,007,1.0,"He said ""go"",\r\ntwice.",31 Jan 2024,NA\n1,,2,,soon,\n'
    assert found("a.csv", table, fields=Fields("body", "key", "day")) == [
        Document("007", 'He said "go",\r\ntwice.', "2024-01-31", meta={"column 1": "0", "id": "1.0", "events": "NA"}),
        Document("a.csv:2", "", meta={"column 1": "1", "id": "2", "day": "soon", "events": ""}),
    ]


def test_parquets_types_become_jsons():
    columns = {
        "id": [7.0],
        "text": [b"x"],
        "date": [date(2024, 1, 31)],
        "cost": [Decimal("1.50")],
        "at": [[float("nan")]],
    }
    assert found("a.parquet", as_parquet(columns)) == [
        Document("7", "x", "2024-01-31", meta={"cost": 1.5, "at": [None]})
    ]


def test_a_named_field_moves_the_usual_key_into_meta_and_layers_are_kept():
    record = {"text": "Title", "body": "A fire.", "events": [{"id": "e", "type": "Fire", "trigger": [2, 6]}]}
    (document,) = found("a.jsonl", lines([record]), fields=Fields("body"))
    assert (document.slice(document.events[0].trigger), document.meta) == ("fire", {"text": "Title"})


def test_a_missing_id_and_one_that_another_file_has_are_made_from_the_file_and_row():
    assert [each.id for each in found("noid.jsonl", '{"text": "a"}\n\n{"text": "b"}')] == [
        "noid.jsonl:1",
        "noid.jsonl:2",
    ]
    for name in ("feb", "jan"):
        save(f"two/{name}.jsonl", lines({"id": number, "text": name} for number in range(2)))
    assert [(each.document.id, each.document.meta, each.notes) for each in read_sources(sources("two"))] == [
        ("0", {}, ()),
        ("1", {}, ()),
        ("jan.jsonl:1", {"id": 0}, (REPEATED_ID,)),
        ("jan.jsonl:2", {"id": 1}, (REPEATED_ID,)),
    ]


def test_converting_writes_strict_json():
    write(read(save("nan.jsonl", '{"id": "a", "text": "", "author": NaN}')).documents, "out.jsonl")
    assert Path("out.jsonl").read_text() == '{"id":"a","text":"","meta":{"author":null}}\n'


@pytest.mark.parametrize("name", ["page.xhtml", "page.HTM", "page"])
def test_html_gives_its_text_without_scripts(name):
    assert found(name, PAGE) == [Document(name, STORM)]


def test_html_gives_the_article_alone_and_its_date():
    head = '<meta charset="cp1252"><meta property="article:published_time" content="2024-01-31T10:00:00Z">'
    body = f"<nav><a href='/'>Home</a></nav><article><h1>Storm news</h1><p>{STORM}</p></article><footer>Us</footer>"
    assert found(
        "a.html", f"<html><head><title>Storm</title>{head}</head><body>{body}</body></html>".encode("cp1252")
    ) == [Document("a.html", f"Storm news\n\n{STORM}", "2024-01-31T10:00:00Z", meta={"title": "Storm"})]
    assert found("b.html", "<p>A storm <b>hit</b>\n Leeds.</p>")[0].text == "A storm hit Leeds."
    assert next(read_sources(sources(save("c.html", "<script>fire()</script>")))).notes == (NO_TEXT,)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_markdown_gives_no_address_code_or_front_matter(end):
    story = (
        "---\ntitle: Fire\ndate: 2024-01-31\n---\n# Storm closes schools\n"
        "A **storm** hit [Leeds](https://example.org/storm-flood-fire)\non Monday.![fire](fire.png)\n"
        "- The gale came <https://example.org/fire>\n- Police left [home][1]\n\n[1]: https://example.org/fire\n"
        "```\nfire()\n```\n<div><!-- fire --><script>fire()</script>Calm.</div>\n"
    )
    text = "Storm closes schools\n\nA storm hit Leeds on Monday.\n\nThe gale came\n\nPolice left home\n\nCalm."
    front = {"title": "Fire", "front_matter": "title: Fire\ndate: 2024-01-31"}
    assert found("story.md", story.replace("\n", end)) == [Document("story.md", text, "2024-01-31", meta=front)]
    assert found("story.md", format="text")[0].text == story.replace("\n", end)


def test_markdowns_html_keeps_its_words_apart():
    story = "<table><tr><td>Storm</td><td>hit</td></tr></table>\n\n<p>A <b>f</b>lo<!-- x -->od</p><p>came<br>fast</p>"
    assert found("a.md", story)[0].text == "Storm hit\n\nA flood came fast"


@pytest.mark.parametrize("line", ['"title": Storm kills', "last updated: after the storm"])
def test_front_matter_may_start_with_any_key(line):
    assert found("a.md", f"---\n{line}\n---\nCalm.")[0].text == "Calm."


def test_records_after_an_array_are_not_passed_over_in_silence():
    assert found("a.jsonl", json.dumps(RECORDS) + '\n{"text": "Calm."}')[-1].text == "Calm."


def test_an_id_and_a_date_that_are_numbers_can_be_read_from_the_output():
    (item,) = read_sources(sources(save("a.jsonl", '{"id": 1.5, "text": "Calm.", "date": 20240131}')))
    assert from_record(item.document.to_dict() | item.as_written) == Document("1.5", "Calm.", "2024-01-31")


def test_a_flag_reads_a_document_a_line():
    assert found("headlines.txt", "Storm closes schools\r\n\r\nPolice arrest man\r\n", lines=True) == [
        Document("headlines.txt:1", "Storm closes schools"),
        Document("headlines.txt:2", "Police arrest man"),
    ]


REFUSED = {
    "feed.rss": ("<?xml version='1.0'?><rss></rss>", "an RSS or Atom feed"),
    "story.rtf": (r"{\rtf1 A fire.}", "an RTF document"),
    "story.txt": (r"{\rtf1 A fire.}", "an RTF document"),
    "report": ("%PDF-1.7", "a PDF, which cannot be read. Take its text out"),
    "sheet.xlsx": ("PK\x03\x04", 'a spreadsheet, which cannot be read. Save it as "CSV UTF-8"'),
    "utf16-nobom.txt": (FIRE.encode("utf-16-le"), "NUL bytes"),
    "late.txt": (FIRE * 100 + "\0", "NUL bytes"),
    "utf16.csv": (CSV.encode("utf-16"), "UTF-16"),
    "twice.csv": ("text,text\na,b", 'two columns are named "text"'),
    "open.csv": ('id,text\n1,"A fire\n2,A storm\n', "the double quotes of line 2 do not pair up"),
    "cut.jsonl.gz": (gzip.compress(JSONL)[:30], "it is damaged"),
    "cut.parquet": (CONTAINERS["news.parquet"][:-20], "it is damaged"),
    "latin1.parquet": (as_parquet({"text": pa.array([b"caf\xe9"]).view(pa.string())}), "a value after row 0"),
    "open.json": ("[", "its array is not closed"),
    "uni.txt": (f"{STORM}\nEnd of Document\n{FIRE}\nEnd of Document\n", "a Nexis Uni or Westlaw export"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_be_read_is_named(name):
    content, cause = REFUSED[name]
    (error,) = found(name, content)
    assert error.startswith(f"{name}: ")
    assert cause in error


def test_a_bad_row_spoils_only_itself():
    first, second, third = found("a.csv", b'id,text\n1,"Two\nlines",x\n2,caf\xe9\n3,Fine\n')
    assert first.startswith("a.csv, line 2: 3 cells under 2 column names")
    assert second.startswith("a.csv, line 4: not UTF-8")
    assert third == Document("3", "Fine")


def test_quotes_can_be_part_of_the_text():
    assert found("a.tsv", 'id\ttext\n1\t"Run," he said.\n') == [Document("1", '"Run," he said.')]
    assert "--literal_quotes" in found("a.csv", 'id,text\n1,"Run" he said.\n')[0]
    assert found("a.csv", literal_quotes=True) == [Document("1", '"Run" he said.')]


def test_a_folder_gives_all_that_can_be_read_and_names_the_rest():
    readable = {"a.txt": STORM, "b.csv": CSV, "c.html": PAGE, "d.json": JSONL, "e.jsonl.gz": gzip.compress(JSONL)}
    others = {"f.pdf": "%PDF-", "g.py": "fire()", "labels.csv": "id,label\n1,x", "program": "\x7fELF\0"}
    for name, content in (readable | others | {"story17": FIRE}).items():
        save(f"mixed/{name}", content)
    assert [each.text for each in found("mixed")] == [STORM, STORM, FIRE, STORM, STORM, FIRE, STORM, FIRE, FIRE]
    assert [file.name for file in find_sources([Path("mixed")], InputOptions(), [], Path())[1]] == list(others)
    with pytest.raises(EventlightError, match=r"holds no file to read\. only/a\.csv: there is no field"):
        found(save("only/a.csv", "id,body\n1,x").parent)


def test_a_million_rows_of_parquet_start_to_come_without_being_loaded():
    table = {"text": pa.repeat(STORM, 1_000_000)}
    file = save("big.parquet", as_parquet(table, row_group_size=1_000_000, use_dictionary=False, compression="none"))
    del table
    before = pa.total_allocated_bytes()
    tracemalloc.start()
    try:
        stream = read_sources(sources(file))
        assert [each.document.id for each in islice(stream, 300)][-1] == "big.parquet:300"
        held = tracemalloc.get_traced_memory()[1] + pa.total_allocated_bytes() - before
    finally:
        tracemalloc.stop()
    assert held < file.stat().st_size / 5
    assert size_of(sources(file)) == 1_000_000
    file.unlink()


@pytest.mark.parametrize("name", ["old.jsonl", "old.jsonl.gz", "old.json", "old.csv"])
def test_a_copy_of_an_output_in_an_input_folder_is_not_read(name):
    write(read(FIXTURES.parent / "stored/release1/documents/extracted.jsonl").documents, name)
    save(f"news/{name}", Path(name).read_bytes())
    save("news/own.jsonl", lines([{"id": "own", "sentence": "A fire.", "score": 3}]))
    assert [each.id for each in found("news", fields=Fields("sentence"))] == ["own"]
