import gzip
import shutil
from dataclasses import replace

import pytest

from eventlight import Annotated, Document, Event, EventlightError
from eventlight.datamodules import ECBPlusDataModule, KBPDataModule
from eventlight.formats import read, write
from tests.paths import FIXTURES, real_data

KBP = FIXTURES / "kbp"
NEWS, FORUM = "ENG_NW_001278_20130131_F00011ZZZ", "ENG_DF_001471_20140302_G00A0ZZZZ"


def chains(document):
    events = {event.id: event for event in document.events}
    return [[document.slice(events[name].trigger) for name in cluster] for cluster in document.clusters]


def test_kbp_offsets_count_the_raw_source_with_its_markup_blanked():
    corpus = read(KBP, "kbp")
    assert {year: len(own) for year, own in corpus.splits.items()} == {"2015": 4, "2016": 1, "2016-pilot": 1, "2017": 2}
    forum, news = corpus.splits["2017"]
    assert chains(news) == [["Murder", "shot", "fight"], ["Murder", "died"], ["picked up", "arrest"], ["sued"]]
    shot = next(event for event in news.events if event.arguments)
    assert [news.slice(each.span) for each in shot.arguments] == ["The owner of Salt &amp; Rye", "Monday"]
    assert len(news.text) == len(next(KBP.rglob(f"{NEWS}.xml")).read_text())
    assert ("<" in news.text + forum.text, news.date, forum.date) == (False, "2013-01-31", "2014-03-02")
    assert corpus.dropped["entities inside a tag, such as a post's author"] == 3
    assert corpus.dropped["further annotation files of one document"] == 1
    assert "2017: 2 documents / 12 mentions / 6 hoppers. Known: 167 / 4,375 / 2,963." in corpus.notes


def test_kbp_is_split_by_year_on_18_subtypes_outside_quotes():
    data = KBPDataModule(KBP)
    assert [len(data.documents(split)) for split in ("train", "dev", "test")] == [3, 2, 2]
    forum, news = data.documents("test")
    assert chains(forum) == [["met", "meeting"]]
    assert not forum.is_judged((forum.text.index("raid"), forum.text.index("raid") + 4))
    assert news.slice(news.sentences[1]) == "The owner of Salt &amp; Rye was shot on\nMonday and died."
    types = {
        event.type for split in ("train", "dev", "test") for each in data.documents(split) for event in each.events
    }
    assert types == {"conflict.attack", "life.die", "justice.arrestjail", "contact.meet"}
    with pytest.raises(EventlightError, match="License LDC2020T13"):
        KBPDataModule().documents("train")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda file: file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n")), "converted to CRLF"),
        (lambda file: file.write_bytes(file.read_bytes().replace(b"&amp;", b"&")), "it was edited"),
        (lambda file: file.unlink(), "has no source text"),
    ],
)
def test_a_kbp_source_that_has_moved_is_reported_with_its_likely_cause(edit, message, tmp_path):
    edit(next(shutil.copytree(KBP, tmp_path / "kbp").rglob(f"{NEWS}.xml")))
    with pytest.raises(EventlightError, match=message):
        read(tmp_path / "kbp", "kbp")


def test_ecbplus_keeps_both_kinds_of_chain_on_validated_sentences():
    (document,) = ECBPlusDataModule(FIXTURES / "ecbplus").documents("test")
    assert chains(document) == [["quake", "tremor"], ["shook", "knocked a wall down"]]
    assert (len(document.events), len(read(FIXTURES / "ecbplus", "ecbplus").documents[-1].events)) == (4, 5)


def test_the_real_ecbplus_has_its_known_counts():
    splits = ECBPlusDataModule(real_data("ecbplus")).splits.values()
    assert [sum(len(each.events) for each in split) for split in splits] == [3808, 1245, 1780]


GIGAWORD = """<DOC id="AFP_ENG_19940512.0003" type="story" >
<HEADLINE>
Ferry sinks
</HEADLINE>
<DATELINE>
OSLO, May 12
</DATELINE>
<TEXT>
<P>
A ferry of Smith &amp; Co
sank.
</P>
<P>
All were saved.
</P>
</TEXT>
</DOC>
<DOC id="AFP_ENG_19940512.0004" type="advis" >
<TEXT>
Editors: ignore.
</TEXT>
</DOC>
"""


def test_gigaword_gives_dated_stories_and_names_a_cut_file(tmp_path):
    file = tmp_path / "afp_eng_199405.gz"
    file.write_bytes(gzip.compress(GIGAWORD.encode()))
    text = "Ferry sinks\n\nA ferry of Smith & Co sank.\n\nAll were saved."
    assert read(tmp_path, "gigaword").documents == [Document("AFP_ENG_19940512.0003", text, "1994-05-12")]
    file.write_bytes(file.read_bytes()[:-30])
    with pytest.raises(EventlightError, match="no whole gzip file"):
        read(tmp_path, "gigaword")


ARREST = Document("d", "Police picked\tup Al. The arrest hurt. Bye", annotated=Annotated(spans=[(0, 37)]), events=[
    Event("x", "Justice.Arrest-Jail", (7, 16)), Event("y", "Justice.Arrest-Jail", (25, 31), meta={"realis": "other"}),
    Event("z", "Life.Injure", (32, 36)), Event("unjudged", "Life.Die", (38, 41)),
], clusters=[["x", "y"]])  # fmt: skip


def test_tbf_is_written_as_kbps_scorer_reads_it(tmp_path):
    write([ARREST], tmp_path / "out", "tbf")
    assert (tmp_path / "out").read_text().splitlines() == [
        "#BeginOfDocument d",
        "eventlight\td\tE1\t7,16\tpicked up\tJustice_Arrest-Jail\tActual",
        "eventlight\td\tE2\t25,31\tarrest\tJustice_Arrest-Jail\tother",
        "eventlight\td\tE3\t32,36\thurt\tLife_Injure\tActual",
        "@Coreference\tR1\tE1,E2",
        "#EndOfDocument",
    ]
    with pytest.raises(EventlightError, match="white space"):
        write([replace(ARREST, id="a b")], tmp_path / "out", "tbf")


def test_conll_has_a_word_a_line_with_singletons(tmp_path):
    write([ARREST], tmp_path / "out", "conll")
    first, *rows, blank, last = (tmp_path / "out").read_text().splitlines()
    assert (first, blank, last) == ("#begin document (d); part 000", "", "#end document")
    assert [row.split("\t")[-1] for row in rows] == ["-", "(0", "0)", "-", "-", "-", "(0)", "(1)", "-", "-"]
