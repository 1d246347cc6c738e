"""Exports of other tools, which are read right or refused with their place."""

import csv
import gzip
import io
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eventlight import Document, Event, EventlightError
from eventlight.formats import iter_jsonl, read, write
from eventlight.reading import documents, json_files
from eventlight.reading.lines import opened
from eventlight.reading.rows import Fields
from tests.reading.files import INPUTS, as_parquet, found, lines, save

BUS = {"text": "A bus crashed.", "date": "2024-05-13"}


def texts(*arguments, **reading):
    return [each.text for each in found(*arguments, **reading)]


def test_stray_quotes_in_a_tsv_file_are_text():
    assert texts(INPUTS / "quotes.tsv") == [
        '"We fled the town.',
        "A bus crashed.",
        'The river rose 12"',
        "A dam burst.",
    ]


@pytest.mark.parametrize(
    "table",
    [
        'id,text\n1,"We fled, he said.\n2,A bus crashed.\n3,It rose 12"\n',
        'text,date\n"We fled.,2024-05-13\nA bus crashed.,2024-05-14\nIt rose 12",2024-05-15\n',
        'source,text\nReuters,"We fled.\nAP,A bus crashed.\nBBC News,It rose 12"\n',
    ],
)
def test_stray_quotes_that_join_rows_of_a_csv_file_are_an_error(table):
    (error,) = found("a.csv", table)
    assert "a double quote joins lines 2 to 4" in error


@pytest.mark.parametrize("delimiter", ",;\t")
def test_what_a_csv_writer_quotes_comes_back_as_it_was(delimiter):
    cells = [
        "  Indented.",
        ' "Run," he said. ',
        "Floods\n2,000 fled.",
        "One\nHowever, two",
        "One\nSome 2,000 fled,\nor 3,000.",
        "a\tb;c, d",
        '12"\r\n\r\nx',
    ]
    csv.writer(table := io.StringIO(), delimiter=delimiter).writerows([("id", "text"), *enumerate(cells)])
    assert texts("a.csv", table.getvalue()) == cells


def test_a_space_after_every_comma_is_no_part_of_a_cell():
    assert texts("a.csv", 'id, text\n1, A fire.\n2, "A fire, again."') == ["A fire.", "A fire, again."]


def test_a_short_row_and_a_text_that_runs_into_the_next_column_are_errors():
    short, cut = found(INPUTS / "short.csv")
    assert "short.csv, line 2: 2 cells under 3 column names" in short
    assert "short.csv, line 3: its text seems to run on into the next column" in cut
    for table in ("text;source\nA fire came; two died.", "text,source\nA fire came, and two died"):
        assert "run on" in found("a.csv", table)[0]


@pytest.mark.parametrize(
    "table", ["Query,fire\nFound,2\nid,text\n1,One.\n2,Two.", '\ufeff"id",text\n1,One.\n\ufeff"id",text\n2,Two.']
)
def test_a_wide_title_and_a_joined_files_column_names_are_no_rows(table):
    assert texts("a.csv", table) == ["One.", "Two."]


def test_a_table_under_a_texts_name_is_not_one_document():
    assert "--format csv" in found("a.txt", "id\tbody\r\n1\tOne.\r\n", fields=Fields("body"))[0]
    assert texts("a.txt", fields=Fields("body"), format="csv") == texts("a.tab", "id\ttext\n1\tOne.") == ["One."]
    write([], "b.tab")
    assert "document\tdate" in Path("b.tab").read_text()
    assert texts("a.txt", "Call, text, write") == ["Call, text, write"]


def test_a_title_and_excels_separator_line_change_nothing():
    assert found(INPUTS / "title.csv") == [Document("1", **BUS)]
    assert found(INPUTS / "sep-line.csv") == [Document("1", "A fire destroyed a warehouse on Monday.", "2024-05-15")]
    assert found(INPUTS / "sep.csv") == [
        Document("1", "A café closed, police said.", "2024-05-13"),
        Document("2", 'He said "go"; they fled.', "2024-05-14"),
    ]


@pytest.mark.parametrize("table", ["kind,body\ntext,A fire.\n", "Report\nkind;body\ntext;A fire, again.\n"])
def test_a_row_is_not_taken_for_the_column_names(table):
    assert "The fields are: kind, body." in found("a.csv", table)[0]


@pytest.mark.parametrize(
    "fields", [Fields("content", date="publishedAt"), Fields("articles.content", None, "articles.publishedAt")]
)
def test_an_apis_articles_are_found_inside_its_response(fields):
    assert [(each.text, each.date) for each in found(INPUTS / "api-wrapper.json", fields=fields)] == [
        ("A fire destroyed a warehouse on Monday.", "2024-05-15T10:00:00Z"),
        ("Police arrested two men on Tuesday.", "2024-05-15T10:00:00Z"),
    ]
    assert "articles.publishedAt, articles.content" in found(INPUTS / "api-wrapper.json")[0]


def test_a_name_with_dots_reaches_into_objects():
    item = {"id": "a", "fields": {"bodyText": "A fire.", "words": 2}}
    expected = [Document("a", "A fire.", meta={"fields": {"words": 2}})]
    fields = Fields("fields.bodytext")
    assert found("a.json", json.dumps({"response": {"results": [item]}}), fields=fields) == expected
    assert found("a.parquet", as_parquet({key: [value] for key, value in item.items()}), fields=fields) == expected
    assert texts("a.csv", "fields.bodyText\nA fire.", fields=fields) == ["A fire."]


def test_an_articles_comments_are_not_taken_for_articles():
    article = {"body": "A fire broke out.", "comments": [{"text": "Sad."}]}
    assert "The fields are: body, comments.text" in found("a.jsonl", lines([article]))[0]
    wrapped = {"article": {"text": "A fire broke out.", "comments": [{"text": "Sad."}]}}
    assert "The fields are: article.text" in found("a.json", json.dumps(wrapped))[0]
    assert "--text_field items.text" in found("a.json", json.dumps({"text": "Our feed", "items": [BUS]}))[0]
    assert texts("a.json", json.dumps(BUS | {"results": [{"text": "bus"}]})) == [BUS["text"]]
    assert "--text_field new.text" in found("b.json", json.dumps({"old": [BUS], "new": [BUS]}))[0]


def test_another_tools_tokens_go_to_meta():
    record = json.loads((INPUTS / "foreign-keys.jsonl").read_text())
    (document,) = found(INPUTS / "foreign-keys.jsonl")
    assert (document.text, document.meta, document.tokens) == (record.pop("text"), record, None)
    corpus = read(INPUTS / "foreign-keys.jsonl")
    assert corpus.documents == [document]
    assert 'another tool\'s "tokens"' in corpus.notes[0]


@pytest.mark.parametrize(
    "keys",
    [
        {"entities": {"hashtags": []}, "sentences": ["A bus crashed."], "meta": "wire"},
        {"entities": [[2, 5, "VEHICLE"]], "relations": [{"head": 1, "child": 0}], "annotated": True},
        {"event": "Olympics", "events": [{"trigger": "crashed"}], "clusters": 3, "sentence": 1},
    ],
)
def test_keys_with_our_names_and_other_shapes_go_to_meta(keys):
    assert found("a.jsonl", lines([BUS | keys])) == [Document("a.jsonl:1", **BUS, meta=keys)]


def test_html_in_a_column_gives_the_text_that_a_reader_sees():
    assert texts(INPUTS / "html-in-field.jsonl") == [
        "A fire destroyed a warehouse on Monday.\n\nWorkers returned on Tuesday."
    ]


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("A <b>fire</b> came.\n\nIt left.<br>Calm.<script>fire()</script>", "A fire came.\n\nIt left.\nCalm."),
        ("Smith &amp; Sons&#8217; mill &notes; burnt.", "Smith & Sons\u2019 mill &notes; burnt."),
        ("&lt;p&gt;A &amp;amp; B burnt.&lt;/p&gt;", "A & B burnt."),
        ("<![CDATA[<p>A fire.</p>]]>", "A fire."),
        ("A fire came <time>today</time>.", "A fire came today."),
        ("A fire<!-- ad --> came.", "A fire came."),
        ('Mill burns\nA <a\nhref="x">fire</a> came.', "Mill burns\nA fire came."),
        ("A [mill](https://example.org/fire) burnt.", "A mill burnt."),
        ("If a<b and b>c,  AT&T mails <jo@example.org>.", "If a<b and b>c,  AT&T mails <jo@example.org>."),
    ],
)
def test_only_markup_is_taken_out_of_a_column(written, seen):
    assert texts("a.jsonl", lines([{"text": written}])) == [seen]


def test_a_text_that_offsets_point_into_keeps_its_markup():
    record = {"text": "<p>A fire.</p>", "events": [{"id": "e", "type": "Fire", "trigger": [5, 9]}]}
    assert texts("a.jsonl", lines([record])) == [record["text"]]
    assert texts("a.jsonl", lines([record | {"events": [], "entities": []}])) == ["A fire."]


def test_a_stored_document_comes_back_with_its_markup():
    write(stored := [Document("a", "<p>Smith &amp; Sons</p>")], "a.jsonl")
    assert read("a.jsonl").documents == stored
    assert read(save("a.csv", f"text\n{stored[0].text}")).documents[0].text == "Smith & Sons"


def test_a_lexisnexis_export_gives_each_article_with_its_date():
    assert [(each.date, each.text, each.meta["publication"]) for each in found(INPUTS / "nexis.txt")] == [
        ("2024-05-15", "Mill burns\n\nA fire destroyed a warehouse in Leeds on Monday.", "The Example"),
        ("2021-03-03", "Depot burns\n\nA fire destroyed a depot in York on Tuesday.", "The Example"),
    ]
    assert len(found("a.txt", (INPUTS / "nexis.txt").read_text().replace("\n", "\r"))) == 2
    assert len(found(INPUTS / "nexis.txt", format="text")) == 1


def test_a_lexisnexis_export_may_have_other_numbers_and_headings():
    first = "\f 1 of 1,200 DOCUMENTS\n\nThe Post\nMay 6, 2024 Monday\n\nA fire came.\n"
    second = "\f 2 of 1,200 DOCUMENTS\n\nMay 6, 2020 was the day of the flood.\n"
    assert [(each.date, each.text) for each in found("a.txt", first + second)] == [
        ("2024-05-06", "A fire came."),
        (None, "May 6, 2020 was the day of the flood."),
    ]


@pytest.mark.parametrize(
    "line", ["END OF DOCUMENT", "Dokument 1 von 2", "AN Document T000000020240506ek5600001", "ProQuest document ID: 7"]
)
def test_another_databases_export_is_not_one_document(line):
    assert "export of several articles" in found("a.txt", f"A fire came.\n{line}\n" * 2)[0]


def test_a_spark_folder_keeps_its_partition_columns():
    for city in ("New%20York", "__HIVE_DEFAULT_PARTITION__"):
        save(f"out/date=2024-05-13/city={city}/part-0.snappy.parquet", as_parquet({"text": ["A fire."]}))
    for name in ("_SUCCESS", "_committed_12", "_delta_log/0.json"):
        save(f"out/{name}", lines([BUS]))
    expected = [("2024-05-13", {"city": "New York"}), ("2024-05-13", {"city": None})]
    assert [(each.date, each.meta) for each in found("out")] == expected
    assert read("out").documents == found("out")


def test_written_documents_take_no_date_from_the_folder_that_holds_them():
    documents = [Document("d", "A fire.")]
    write(documents, "date=2024-06-01/events.jsonl")
    assert list(iter_jsonl("date=2024-06-01/events.jsonl")) == documents


@pytest.mark.parametrize("packed", [".gz", ".bz2", ".xz", ".zst"])
def test_a_compressed_output_holds_the_plain_one_and_is_named_in_errors(packed):
    documents = [Document("d", "A fire.", events=[Event("e", "Fire", (2, 6))])]
    for name in ("out.jsonl", "out.json", "out.csv", "out.parquet", "out.graphml"):
        write(documents, name)
        write(documents, name + packed)
        with opened(Path(name + packed)) as stream:
            assert stream.read() == Path(name).read_bytes()
    with pytest.raises(EventlightError, match=rf"^out\.jsonl\{packed} would hold two"):
        write(documents * 2, f"out.jsonl{packed}")


def test_every_command_reads_a_file_as_extract_does(cli):
    expected = found("bus.jsonl", lines([BUS]))
    assert list(iter_jsonl("bus.jsonl")) == read("bus.jsonl").documents == expected == [Document("bus.jsonl:1", **BUS)]
    save("bus.csv", "Body;Day\nA bus crashed.;13.05.2024\n")
    cli("convert", "bus.csv", "--text_field=body", "--date_field=day", "--output=out.jsonl")
    assert list(iter_jsonl("out.jsonl")) == [Document("bus.csv:1", **BUS)]


def test_a_folder_that_may_be_a_corpus_needs_its_format():
    save("brat/a.txt", "A fire.")
    save("brat/a.ann", "T1\tFire 2 6\tfire")
    with pytest.raises(EventlightError, match="pass --format"):
        read("brat")


def test_a_document_is_accepted_only_if_its_output_can_be_read():
    assert "nested more than 50 deep" in found(INPUTS / "deep50.jsonl")[0]
    shallower = found("a.jsonl", (INPUTS / "deep50.jsonl").read_text().replace("[]", ""))
    write(shallower, "out.jsonl")
    assert list(iter_jsonl("out.jsonl")) == shallower


@pytest.mark.parametrize("content", ["[" * 100_000 + "]" * 100_000, '{"a":' * 100_000])
def test_deep_json_is_refused(content):
    assert "nested more than 50 deep" in found("a.json", content)[0]


@pytest.mark.parametrize("name", ["a.md.gz", "a.txt.gz", "a.html.gz", "a.json.gz"])
def test_a_file_past_its_limit_is_refused_before_it_is_parsed(name, monkeypatch):
    monkeypatch.setattr(documents, "LONGEST_TEXT", 100)
    monkeypatch.setattr(documents, "LARGEST_PAGE", 400)
    monkeypatch.setattr(json_files, "LONGEST_LINE", 400)
    # Its damaged end is never reached.
    (error,) = found(name, gzip.compress(b'{"text": "' + b"a" * 5_000_000)[:-9])
    assert "over 400 bytes" in error


def test_a_bad_item_of_an_array_spoils_only_itself():
    first, second, third = found("a.json", '[{"text": "a", "by": NaN}, {"text": oops}, {"text": "c"}]')
    assert (first.meta, third.text) == ({"by": None}, "c")
    assert second.startswith("a.json, item 2: not valid JSON")


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.text('\\"[]{}, é', max_size=8), max_size=4), st.integers(1, 9), st.booleans())
def test_json_is_cut_into_its_objects_wherever_its_chunks_end(strings, chunk, as_array):
    records = [{"text": each, each: [each, {}]} for each in strings]
    save("a.json", json.dumps(records) if as_array else "".join(map(json.dumps, records)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_files, "CHUNK", chunk)
        assert [record for _, record in json_files.json_records(Path("a.json"), a_line_each=False)] == records


def test_files_beside_a_corpus_are_not_left_out_in_silence():
    save("news/a.jsonl", lines([BUS]))
    assert read("news").notes == []
    save("news/b.csv", "text\nA fire.")
    assert "news/b.csv" in read("news").notes[0]
