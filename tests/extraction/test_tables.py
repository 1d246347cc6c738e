import csv
import io
from dataclasses import replace

from pyarrow import parquet
from rich.console import Console

from eventlight.cli.event_table import show_events
from eventlight.document import Argument, Document, Event, Relation, When
from eventlight.formats import to_dataframe, write

TEXT = "A storm hit Leeds last week. The gale may not close the city's primary schools and [b]shops\x1b on Monday."


def span(words):
    return TEXT.index(words), TEXT.index(words) + len(words)


def arguments(*pairs):
    return [Argument(role, span(words)) for role, words in pairs]


STORY = Document(
    "d",
    TEXT,
    "2024-01-31",
    events=[
        Event(
            "a",
            "Catastrophe",
            span("storm"),
            arguments(("Place", "Leeds"), ("Time", "last week")),
            tense="past",
            when=When("2024-01-22", "2024-01-28"),
        ),
        Event("b", "Catastrophe", span("gale"), negated=False),
        Event(
            "c",
            "Process_end",
            span("close"),
            arguments(
                ("Agent", "The gale"),
                ("Patient", "the city's primary schools"),
                ("Patient", "[b]shops\x1b"),
                ("Date", "Monday"),
                ("=Way", "may"),
            ),
            negated=True,
            modal=True,
        ),
    ],
    clusters=[["a", "b"]],
    relations=[Relation("c", "b", "CAUSEDBY"), Relation("a", "c", "BEFORE")],
)


def test_the_table_has_roles_causes_effects_and_status(tmp_path):
    documents = [replace(STORY, id="first", events=[], clusters=[], relations=[]), STORY]
    write(iter(documents), tmp_path / "t.csv", "csv")
    write(iter(documents), tmp_path / "t.parquet", "parquet")
    columns = parquet.read_table(tmp_path / "t.parquet").to_pydict()
    assert dict(list(columns.items())[11:]) == {
        "negated": [None, False, True],
        "modal": [None, None, True],
        "tense": ["past", None, None],
        "when_start": ["2024-01-22", None, None],
        "when_end": ["2024-01-28", None, None],
        "causes": [None, None, "storm"],
        "effects": ["close", "close", None],
        "salience": [None, None, None],
        "=Way": [None, None, "may"],
        "Agent": [None, None, "The gale"],
        "Patient": [None, None, "the city's primary schools; [b]shops\x1b"],
        "Place": ["Leeds", None, None],
        "Time": ["last week", None, None],
        "role_Date": [None, None, "Monday"],
    }
    frame = to_dataframe(documents)
    assert frame.astype(object).where(frame.notna(), None).to_dict("list") == columns
    with (tmp_path / "t.csv").open(encoding="utf-8-sig") as file:
        cells = [(row["negated"], row["'=Way"], row["effects"]) for row in csv.DictReader(file)]
    assert cells == [("", "", "close"), ("False", "", "close"), ("True", "may", "")]
    assert to_dataframe([]).shape == (0, 19)


def test_the_terminal_table_fits_80_columns_with_whole_words_and_text_as_text():
    show_events(STORY, Console(file=(file := io.StringIO()), width=80))
    lines = file.getvalue().splitlines()
    print(file.getvalue())
    assert lines[0] == "d (2024-01-31, 3 events)"
    assert lines[1].split() == ["Event", "Agent", "Patient", "Time", "Place", "Other", "roles"]
    assert all(len(line) <= 80 and line.isprintable() for line in lines)
    assert {"Catastrophe", "2024-01-22", "2024-01-28", r"[b]shops\x1b", "Date:", "(negated)", "(modal)"} <= {
        word for line in lines[:-3] for word in line.split()
    }
    assert lines[-3:] == ["Causes", "  storm -> close (negated) (modal)", ""]


def test_the_table_carries_the_inputs_other_columns(tmp_path):
    metas = [
        {"url": "=http://a.example", "words": 3, "Type": "wire", "place": 1, "tags": ["a"], "breaks": [5]},
        {"words": None, "place": "Leeds", "tweet": 2**60 + 1},
    ]
    documents = [replace(STORY, id=str(number), meta=meta) for number, meta in enumerate(metas)]
    for suffix in ("csv", "parquet"):
        write(documents, tmp_path / f"t.{suffix}")
    columns = parquet.read_table(tmp_path / "t.parquet").to_pydict()
    assert {name: cells[::3] for name, cells in list(columns.items())[25:]} == {
        "url": ["=http://a.example", None],
        "words": [3, None],
        "meta_Type": ["wire", None],
        "meta_place": ["1", "Leeds"],
        "tags": ['["a"]', None],
        "tweet": [None, "1152921504606846977"],
    }
    assert list(to_dataframe(documents)) == list(columns)
    with (tmp_path / "t.csv").open(encoding="utf-8-sig") as file:
        assert [row["url"] for row in csv.DictReader(file)] == ["'=http://a.example"] * 3 + [""] * 3


def printed(document, **options):
    show_events(document, Console(file=(file := io.StringIO()), width=120), **options)
    return file.getvalue()


def test_an_argument_is_shown_by_its_name_unless_its_words_hold_that():
    named = [Argument("Agent", span("The gale"), name="Storm Isha"), Argument("Place", span("hit Leeds"), name="Leeds")]
    story = Document("d", TEXT, events=[Event("a", "E", span("close"), named)])
    (row,) = to_dataframe(story).to_dict("records")
    assert (row["Agent"], row["Place"]) == ("Storm Isha", "hit Leeds")
    assert (row["arguments"][0]["text"], row["arguments"][0]["name"]) == ("The gale", "Storm Isha")
    assert "Storm Isha (The gale)" in printed(story)


def test_the_terminal_shows_a_long_documents_main_events_and_on_request_all():
    words = ["storm", "hit", "Leeds", "last", "week", "gale", "close", "schools", "Monday"]
    events = [Event(word, "E", span(word), salience=0.9 if word in ("storm", "close") else 0.1) for word in words]
    links = [Relation("storm", "close", "CAUSE"), Relation("gale", "week", "CAUSE")]
    story = Document("d", TEXT, events=events, relations=links)
    main, everything = printed(story), printed(story, all_events=True)
    assert main.startswith("d (2 main events; --all_events shows all 9 mentions)")
    assert [word for word in words if word in main] == ["storm", "close"]
    assert "storm -> close" in main
    assert all(word in everything for word in [*words, "gale -> week"])
