import shutil

import pytest

from eventlight.errors import EventlightError
from eventlight.formats import mention_kind, read, write
from tests.formats.samples import by_id, copy_fixture, edit, frames
from tests.paths import FIXTURES, REPOSITORY

NEWS, SHOW, CALL, POST = "APW_ENG_20030326.0190", "CNN_CF_20030303.1900.00", "fsh_29105", "alt.atheism_20041104.2428"


@pytest.fixture(scope="module")
def corpus():
    return read(FIXTURES / "ace2005", "ace2005")


@pytest.fixture
def sgm(tmp_path):
    """The news story's text, in a copy of the release."""
    return copy_fixture("ace2005", tmp_path) / "data" / "English" / "nw" / "timex2norm" / f"{NEWS}.sgm"


def test_spans_hold_across_line_breaks_and_undecoded_escapes(corpus):
    attack = [("Attacker", "armed\nrebels"), ("Target", "its depot"), ("Place", "its depot")]
    assert frames(by_id(corpus)[NEWS]) == [
        ("Conflict.Attack", "attacked", [*attack, ("Time-Within", "Tuesday")]),
        ("Conflict.Attack", "raid", [("Target", "two guards")]),
        ("Life.Die", "killed", [("Victim", "two guards")]),
        ("Justice.Fine", "fined", [("Entity", "Salt &AMP; Co"), ("Money", "900 dollars")]),
        ("Personnel.Start-Position", "hired", [("Entity", "Rope & Sail"), ("Position", "clerk")]),
    ]


def test_the_header_counts_and_a_quote_of_many_lines_does_not(corpus):
    document = by_id(corpus)[POST]
    assert document.text.startswith(f"\n {POST} \n USENET TEXT \n")
    assert "fight" not in document.text
    assert frames(document)[0] == ("Conflict.Attack", "attacked", [("Attacker", "A mob")])


def test_white_space_is_trimmed_and_a_span_may_start_inside_a_word(corpus):
    moved, _, war = frames(by_id(corpus)[SHOW])
    assert (moved[2][0], war[1]) == (("Artifact", "The envoy"), "war")


def test_entities_have_heads_and_are_told_from_values_and_times(corpus):
    document = by_id(corpus)[NEWS]
    arguments = [*document.events[0].arguments, *document.events[3].arguments]
    assert [(mention_kind(one), one.head and document.slice(one.head)) for one in arguments] == [
        *[("entity", "rebels"), ("entity", "depot"), ("entity", "depot"), ("time", None)],
        *[("entity", "Salt &AMP; Co"), ("value", None)],
    ]
    others = {one.type: mention_kind(one) for one in document.entities if mention_kind(one) != "entity"}
    assert others == {"TIMEX2": "time", "Numeric.Money": "value", "Job-Title": "value"}


def test_mentions_of_one_event_form_a_cluster(corpus):
    assert by_id(corpus)[NEWS].clusters == ((f"{NEWS}-EV1-1", f"{NEWS}-EV1-2"),)
    assert by_id(corpus)[CALL].clusters == ()


def test_event_properties_genre_and_date_are_kept(corpus):
    documents = by_id(corpus)
    properties = {"modality": "Asserted", "polarity": "Negative", "genericity": "Specific", "tense": "Past"}
    assert documents[SHOW].events[1].meta == properties
    found = [(documents[name].meta["genre"], documents[name].date) for name in (NEWS, SHOW, CALL)]
    assert found == [("nw", "2003-03-26"), ("bc", "2003-03-03"), ("cts", "2004-11-30")]


def test_a_tag_is_a_break_unless_it_stands_inside_an_argument(corpus):
    show, call = by_id(corpus)[SHOW], by_id(corpus)[CALL]
    assert show.sentences is None
    assert show.text.index("\nThe envoy") in show.meta["breaks"]
    assert show.meta["breaks"] == sorted(set(show.meta["breaks"]))
    start, end = call.events[0].arguments[1].span
    assert call.slice((start, end)) == "the old\n\n\nchapel"
    assert not [position for position in call.meta["breaks"] if start < position < end]


def test_what_is_left_out_is_counted_and_the_totals_stand_beside_the_known_ones(corpus):
    assert corpus.dropped == {
        "texts outside timex2norm (earlier passes and other languages)": 1,
        "relations between entities": 1,
        "entity mentions whose offsets do not match their text": 1,
    }
    totals, stray = corpus.notes
    assert "Read 6 documents and 17 event mentions" in totals
    assert "599 documents and 5,349" in totals
    assert stray.startswith(f"{POST}: START=")
    assert "2 characters earlier" in stray


def test_a_stray_trigger_leaves_its_cluster(sgm):
    edit(sgm.with_suffix(".apf.xml"), ">raid<", ">riot<")
    corpus = read(sgm, "ace2005")
    assert corpus.dropped["event mentions whose offsets do not match their text"] == 1
    assert (len(corpus.documents[0].events), corpus.documents[0].clusters) == (4, ())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\n", "\r\n", "converted to CRLF"),
        ("Grain &amp;", "Grain &", "4 characters earlier"),
        ("<DOC>", "\n<DOC>", "1 character later"),
        ("e", "o", "edited or belongs to another document"),
    ],
)
def test_offsets_that_are_off_throughout_stop_the_reading_with_their_cause(sgm, old, new, cause):
    edit(sgm, old, new)
    with pytest.raises(EventlightError, match=rf"{NEWS}\.apf\.xml: \d+ of \d+ spans do not match.*{cause}"):
        read(sgm.parents[4], "ace2005")


def test_a_bom_capital_suffixes_and_converted_annotations_change_nothing(sgm, corpus):
    edit(sgm, "<DOC>", "\ufeff<DOC>")
    edit(sgm.with_suffix(".apf.xml"), "\n", "\r\n")
    sgm.rename(sgm.with_suffix(".SGM"))
    assert read(sgm.parents[4], "ace2005") == corpus


def test_a_missing_corpus_says_where_to_license_it(tmp_path):
    for path in (tmp_path, tmp_path / "nowhere"):
        with pytest.raises(EventlightError, match="license LDC2006T06 from the Linguistic Data Consortium"):
            read(path, "ace2005")


def test_a_text_without_annotations_is_named(sgm):
    sgm.with_suffix(".apf.xml").unlink()
    with pytest.raises(EventlightError, match=rf"has no {NEWS}\.apf\.xml beside it"):
        read(sgm.parent, "ace2005")


def test_two_copies_of_the_release_are_refused(sgm, tmp_path):
    shutil.copytree(tmp_path / "ace2005", tmp_path / "copy")
    with pytest.raises(EventlightError, match="are the same document"):
        read(tmp_path, "ace2005")


def test_the_documents_survive_jsonl(corpus, tmp_path):
    write(corpus.documents, tmp_path / "ace.jsonl")
    assert read(tmp_path / "ace.jsonl").documents == corpus.documents


@pytest.mark.parametrize(
    ("name", "sizes"),
    [("usual", [529, 30, 40]), ("dygie", [529, 28, 40]), *[(f"textee{n}", [481, 59, 59]) for n in range(1, 6)]],
)
def test_a_split_has_its_published_sizes_and_no_document_twice(name, sizes):
    folder = REPOSITORY / "datamodules" / "splits" / f"ace2005-{name}"
    parts = [(folder / f"{part}.txt").read_text().splitlines() for part in ("train", "dev", "test")]
    assert [len(part) for part in parts] == sizes
    assert len(set().union(*parts)) == sum(sizes)
