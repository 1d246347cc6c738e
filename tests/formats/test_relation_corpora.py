import shutil
from pathlib import Path

import pytest

from eventlight.errors import EventlightError
from eventlight.formats import read
from eventlight.formats.corpora.eventstoryline import PAIRS, TEXTS
from tests.formats.samples import by_id, copy_fixture, edit, links, resave_on_windows
from tests.paths import FIXTURES


def fixture(name):
    return read(FIXTURES / name, name)


@pytest.mark.parametrize("name", ["eventstoryline", "causal-timebank", "matres"])
def test_a_corpus_saved_on_another_system_reads_the_same(tmp_path, name):
    folder = copy_fixture(name, tmp_path)
    resave_on_windows(folder)
    assert read(folder, name) == fixture(name)


@pytest.mark.parametrize("name", ["eventstoryline", "causal-timebank", "matres"])
def test_another_corpus_is_refused_with_the_expected_layout(name):
    with pytest.raises(EventlightError, match="Expected"):
        read(FIXTURES / "eeqa", name)


class TestEventStoryLine:
    def test_topics_come_in_numeric_order(self):
        topics = [document.meta["topic"] for document in fixture("eventstoryline").documents]
        assert topics == ["1", "1", "3", "4", "12", "12", "13", "37", "41"]

    def test_the_url_leaves_the_text_for_meta(self):
        document = by_id(fixture("eventstoryline"))["1_1ecbplus"]
        assert document.meta["url"] == "http://news.example/1_1"
        assert [document.slice(sentence) for sentence in document.sentences] == [
            "The storm cut the power off on Monday .",
            "Officials said the outage closed two schools .",
        ]

    def test_a_discontinuous_trigger_keeps_its_parts(self):
        document = by_id(fixture("eventstoryline"))["1_1ecbplus"]
        assert [document.slice(part) for part in document.events[1].parts] == ["cut", "off"]

    def test_pairs_come_from_the_table_and_a_null_row_has_no_direction(self):
        document = by_id(fixture("eventstoryline"))["1_1ecbplus"]
        assert links(document) == [
            ("storm", "PRECONDITION", "cut the power off"),
            ("storm", "PRECONDITION", "closed"),
            ("cut the power off", "null", "outage"),
            ("said", "FALLING_ACTION", "outage"),
            ("outage", "PRECONDITION", "closed"),
        ]
        assert [link.directed for link in document.relations] == [True, True, False, True, True]

    def test_a_document_without_a_table_is_all_negative(self):
        assert by_id(fixture("eventstoryline"))["1_2ecbplus"].relations == ()

    def test_an_unanchored_markable_is_counted(self):
        assert fixture("eventstoryline").dropped["event markables without a token"] == 1

    def test_tabs_in_a_token_become_a_space(self):
        assert "inspected the wreck while" in by_id(fixture("eventstoryline"))["12_2ecbplus"].text

    @pytest.mark.parametrize(
        ("row", "cause"),
        [("1\t2", "three columns"), ("1\t2\tCAUSES", "unknown label"), ("98\t99\tnull", "no event has the tokens 98")],
    )
    def test_a_wrong_row_is_reported_with_its_line(self, tmp_path, row, cause):
        folder = copy_fixture("eventstoryline", tmp_path)
        (folder / PAIRS / "3" / "3_1ecbplus.tab").write_text(f"\n{row}\n")
        with pytest.raises(EventlightError, match=rf"3_1ecbplus\.tab, line 2: .*{cause}"):
            read(folder, "eventstoryline")

    def test_a_cut_off_text_is_named(self, tmp_path):
        folder = copy_fixture("eventstoryline", tmp_path)
        edit(folder / TEXTS / "3" / "3_1ecbplus.xml.xml", "</Document>", "")
        with pytest.raises(EventlightError, match=r"3_1ecbplus\.xml\.xml: not valid XML"):
            read(folder, "eventstoryline")


class TestCausalTimeBank:
    @pytest.fixture
    def archive(self, tmp_path):
        return Path(shutil.make_archive(tmp_path / "Causal-TimeBank-CAT", "zip", FIXTURES / "causal-timebank"))

    def test_a_link_runs_from_cause_to_effect_even_backwards_or_across_sentences(self):
        documents = by_id(fixture("causal-timebank"))
        assert links(documents["wsj_9001"]) == [("strike", "CLINK", "fell")]
        assert links(documents["wsj_9002"]) == [("frost", "CLINK", "ruined"), ("ruined", "CLINK", "rose")]

    def test_dates_times_and_signals_are_kept_and_tlinks_counted(self):
        corpus = fixture("causal-timebank")
        document = corpus.documents[0]
        assert document.date == "1989-11-01"
        entities = [(entity.type, document.slice(entity.span)) for entity in document.entities]
        assert entities == [("TIMEX3", "Monday"), ("C-SIGNAL", "because")]
        assert corpus.dropped == {"TimeBank's own TLINKs": 1}

    def test_the_archive_and_its_folder_read_like_the_unpacked_files(self, archive):
        assert read(archive, "causal-timebank") == read(archive.parent, "causal-timebank") == fixture("causal-timebank")

    def test_a_cut_off_archive_asks_for_a_new_download(self, archive):
        archive.write_bytes(archive.read_bytes()[:2000])
        with pytest.raises(EventlightError, match=r"damaged or cut off.*Download it again"):
            read(archive, "causal-timebank")


class TestMatres:
    def test_each_table_is_a_split(self):
        sizes = {name: len(documents) for name, documents in fixture("matres").splits.items()}
        assert sizes == {"timebank": 3, "aquaint": 2, "platinum": 2}

    def test_rows_name_instances_rather_than_events(self):
        document = by_id(fixture("matres"))["wsj_9001"]
        assert links(document) == [
            ("closed", "AFTER", "sold"),
            ("closed", "BEFORE", "protested"),
            ("protested", "EQUAL", "sang"),
            ("sold", "VAGUE", "sang"),
        ]
        assert document.annotated.pairs == (("e1", "e2"), ("e1", "e3"), ("e3", "e4"), ("e2", "e4"))

    def test_the_text_is_unescaped_and_its_lines_are_not_sentences(self):
        document = by_id(fixture("matres"))["wsj_9001"]
        assert "the owner\nsold it to Grain & Sons." in document.text
        assert (document.sentences, document.date) == (None, "1989-11-01")

    def test_a_row_with_instance_zero_and_a_text_without_rows_are_counted(self):
        dropped = fixture("matres").dropped
        assert (dropped["rows whose instance number names no event"], dropped["texts without a row"]) == (1, 1)

    def test_both_spellings_of_one_document_meet(self):
        assert links(by_id(fixture("matres"))["nyt_20130321_sarcozy"])[0] == ("ruled", "AFTER", "argued")

    def test_a_missing_text_is_named_with_the_row_that_needs_it(self, tmp_path):
        folder = copy_fixture("matres", tmp_path)
        (folder / "TBAQ-cleaned" / "TimeBank" / "wsj_9002.tml").unlink()
        with pytest.raises(EventlightError, match=r"timebank\.txt, line 5: wsj_9002\.tml is missing"):
            read(folder, "matres")
