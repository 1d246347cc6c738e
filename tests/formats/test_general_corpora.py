"""PropBank, QA-SRL, QANom, MECI, tdg and ECB+/CEO. The real counts were computed apart from these readers."""

import os
import shutil
import zipfile
from collections import Counter

import pytest

from eventlight import Annotated, Document, Entity, Event, EventlightError
from eventlight.formats import read
from eventlight.formats.corpora.detokenising import detokenised
from eventlight.formats.corpora.ecb_ceo import read_ecb_ceo
from eventlight.formats.corpora.meci import read_meci
from eventlight.formats.corpora.propbank import read_propbank
from eventlight.formats.corpora.qasrl import question_role, read_qasrl
from eventlight.formats.corpora.tdg import read_tdg
from eventlight.formats.tokenised import TokenDocument
from eventlight.protocols.general_roles import with_general_roles
from tests.paths import FIXTURES, real_data

on_request = pytest.mark.skipif(
    "EVENTLIGHT_TEST_DATA" not in os.environ, reason="slow: set $EVENTLIGHT_TEST_DATA to count the real corpora"
)


def roles(document):
    return {
        document.slice(event.trigger): [(each.role, document.slice(each.span)) for each in event.arguments]
        for event in document.events
    }


def links(document):
    words = {event.id: document.slice(event.trigger) for event in document.events}
    return [(words[link.source], link.type, words[link.target]) for link in document.relations]


def totals(corpus, layer):
    return {name: sum(len(getattr(each, layer)) for each in split) for name, split in corpus.splits.items()}


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ("`` I ca n't , '' Bo 's aunt said -LRB- twice -RRB- .", "\"I can't,\" Bo's aunt said (twice)."),
        ('He said " no " to $ 5 , or 3 % ...', 'He said "no" to $5, or 3%...'),
        ("The crews ' boat -- a ` gem ' -- sank !", "The crews' boat -- a 'gem' -- sank!"),
        ('It is over . "', 'It is over."'),
    ],
)
def test_tokens_are_joined_as_people_write_them(tokens, text):
    assert detokenised(TokenDocument([tokens.split()], Counter()).build("d")).text == text


def test_detokenising_moves_every_span():
    before = Document(
        "d",
        "-LRB- Bo -RRB- gave it up .\nA re-run .",
        sentences=[(0, 27), (28, 38)],
        tokens=[(0, 5), (6, 8), (9, 14), (15, 19), (20, 22), (23, 25), (26, 27), (28, 29), (30, 36), (37, 38)],
        entities=[Entity("PER", (0, 14), head=(6, 8))],
        events=[Event("a", "T", (15, 25), parts=[(15, 19), (23, 25)]), Event("b", "T", (33, 36))],
        annotated=Annotated(spans=[(28, 38)]),
    )
    after = detokenised(before)
    (entity,), (first, second) = after.entities, after.events
    spans = [*after.sentences, entity.span, entity.head, *first.parts, second.trigger, *after.annotated.spans]
    expected = ["(Bo) gave it up.", "A re-run.", "(Bo)", "Bo", "gave", "up", "run", "A re-run."]
    assert list(map(after.slice, spans)) == expected


def test_propbank_takes_its_words_and_spacing_from_ud():
    corpus = read_propbank(FIXTURES / "propbank")
    (ferry,) = corpus.splits["train"]
    assert ferry.text == "Crews didn't tie it up in Oban.\nIt may sink today, and we'll make repairs."
    assert roles(ferry)["tie it up"] == [
        ("ARG0", "Crews"),
        ("ARGM-NEG", "n't"),
        ("ARG1", "it"),
        ("ARGM-LOC", "in Oban"),
    ]
    assert list(map(ferry.slice, ferry.events[1].parts)) == ["tie", "up"]
    assert ferry.events[-1].meta == {"roleset": "repair.01", "pos": "NNS"}
    assert [each.id for each in corpus.documents] == ["ferry", "gulls"]
    assert list(corpus.dropped.values()) == [1, 1, 1]


def test_general_roles_leave_out_auxiliaries_and_light_verbs_and_the_future_is_not_modal():
    ferry = with_general_roles(read_propbank(FIXTURES / "propbank").documents[0])
    assert roles(ferry) == {
        "tie it up": [("Agent", "Crews"), ("Patient", "it"), ("Place", "in Oban")],
        "sink": [("Patient", "It"), ("Time", "today")],
        "repairs": [("Agent", "we")],
    }
    assert [(each.negated, each.modal) for each in ferry.events] == [(True, False), (False, True), (False, False)]
    assert ferry.annotated == Annotated(event_types=(), roles=("Agent", "Patient", "Time", "Place"))


@pytest.mark.parametrize(
    ("slots", "verb", "role"),
    [
        ("who,,something,,,False", "built", "Agent"),
        ("who,,,,,False", "spoke", "Agent"),
        ("who,,,,,False", "died", "Patient"),
        ("what,,,,,False", "Fell", "Patient"),
        ("what,,,,,False", "occurring", "Patient"),
        ("who,,something,,,False", "dropped", "Agent"),
        ("who,,,to do,something,False", "began", "Agent"),
        ("what,,,,,True", "built", "Patient"),
        ("who,something,,by,,True", "built", "Agent"),
        ("what,someone,,,,True", "named", "Other"),
        ("what,someone,,,,False", "built", "Patient"),
        ("what,someone,,to,someone,False", "gave", "Patient"),
        ("what,someone,,out,,False", "found", "Patient"),
        ("what,someone,,for,,False", "paid", "Other"),
        ("who,someone,something,to,,False", "gave", "Other"),
        ("what,someone,,to,do,False", "tried", "Other"),
        ("When,something,,,,False", "fell", "Time"),
        ("where,something,,,,True", "built", "Place"),
        ("how long,someone,,,,False", "spoke", "Other"),
    ],
)
def test_a_question_has_one_role(slots, verb, role):
    names = ("wh", "subj", "obj", "prep", "obj2", "is_passive")
    assert question_role(dict(zip(names, slots.split(","), strict=True)), verb) == role


def test_qasrl_joins_questions_to_their_sentences():
    corpus = read(FIXTURES / "qasrl" / "qasrl-gs", "qasrl")
    (boat,) = corpus.splits["dev"]
    assert (boat.text, boat.meta) == ('Ana and Bo built "Gull" for fun.', {"domain": "wikipedia"})
    assert roles(boat) == {"built": [("Agent", "Ana"), ("Agent", "Bo"), ("Patient", "Gull"), ("Other", "for fun")]}
    assert corpus.dropped == {"sentences that no table of questions names": 1}


def test_qanom_keeps_verbal_nouns_whether_zipped_or_not(tmp_path):
    with zipfile.ZipFile(tmp_path / "qanom_dataset.zip", "w") as archive:
        archive.write(FIXTURES / "qasrl" / "qanom" / "annot.train.csv", "annot.train.csv")
    corpus = read(tmp_path, "qasrl")
    assert roles(corpus.splits["train"][0]) == {"collapse": [("Patient", "The mill"), ("Time", "in May")], "trade": []}
    assert corpus.dropped == {"nouns that were judged not to be events": 1}
    shutil.unpack_archive(tmp_path / "qanom_dataset.zip", tmp_path)
    assert read_qasrl(tmp_path) == corpus


def test_meci_has_each_link_once_from_cause_to_effect():
    (flood,) = read_meci(FIXTURES / "meci").splits["train"]
    assert flood.text == "The dam's wall gave way, and fields flooded.\nFarmers left."
    assert links(flood) == [("gave way", "CAUSE", "flooded"), ("flooded", "CAUSE", "left")]
    assert flood.annotated.pairs is None


def test_tdg_orders_the_child_against_its_parent():
    corpus = read(FIXTURES / "tdg", "tdg")
    (ferry,) = corpus.splits["dev"]
    assert links(ferry) == [("hit", "BEFORE", "sank"), ("watched", "EQUAL", "sank")]
    assert ferry.annotated.pairs == tuple((link.source, link.target) for link in ferry.relations)
    assert ferry.date == "2011-03-03"
    assert [ferry.slice(each.span) for each in ferry.entities] == ["March 3, 2011", "Monday"]
    assert corpus.dropped == {"edges to a time expression": 4}


def test_ecb_ceo_links_every_mention_of_two_chains_and_trusts_no_lone_silver_trigger():
    (fire,) = read_ecb_ceo(FIXTURES / "ecb-ceo").documents
    assert list(roles(fire)) == ["fire", "ruined", "blaze", "spread"]
    assert links(fire) == [("fire", "CAUSE", "ruined"), ("blaze", "CAUSE", "ruined")]
    assert (fire.clusters, fire.meta) == ((("e1", "e3"),), {"topic": "3"})
    assert fire.annotated.pairs == (("e1", "e2"), ("e3", "e2"))


@pytest.mark.parametrize(
    ("reader", "name", "pattern", "old", "new", "message"),
    [
        (read_propbank, "propbank", "gulls*skel", "leave.11", "leave.11 *", "line 2: expected eight columns"),
        (read_qasrl, "qasrl", "annot*", "5:7", "5:70", "lies outside the 14 tokens"),
        (read_qasrl, "qasrl", "annot*", ",wh,", ",word,", "the column 'wh' is missing"),
        (read_meci, "meci", "*.tsvx", "The dam", "A dam", 'line 2: the text does not have "gave way"'),
        (read_tdg, "tdg", "dev.txt", "2_1_1", "2_9_9", "the node 2_9_9 lies outside the text"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(reader, name, pattern, old, new, message, tmp_path):
    (file,) = shutil.copytree(FIXTURES / name, tmp_path / name).rglob(pattern)
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(EventlightError, match=message):
        reader(tmp_path / name)


@on_request
def test_real_propbank():
    corpus = read_propbank(real_data("propbank-ewt"))
    assert totals(corpus, "sentences") == {"train": 12_515, "dev": 1_940, "test": 2_058}
    assert totals(corpus, "events") == {"train": 40_391, "dev": 4_913, "test": 4_795}


@on_request
def test_real_qanom_and_qasrl():
    nouns = read_qasrl(real_data("qanom"))
    assert totals(nouns, "sentences") == {"train": 7_114, "dev": 1_557, "test": 1_517}
    assert totals(nouns, "events") == {"train": 9_226, "dev": 2_616, "test": 2_401}
    assert sum(totals(read_qasrl(real_data("qasrl-gs")), "events").values()) == 4_898


@on_request
def test_real_meci():
    assert totals(read_meci(real_data("meci")), "relations") == {"train": 1_230, "dev": 448, "test": 372}


@on_request
def test_real_tdg():
    corpus = read_tdg(real_data("tdg"))
    assert {name: len(split) for name, split in corpus.splits.items()} == {"train": 400, "dev": 50, "test": 50}
    assert sum(totals(corpus, "events").values()) == 14_779


@on_request
def test_real_ecb_ceo():
    corpus = read_ecb_ceo(real_data("ecb-ceo"))
    assert (len(corpus.documents), corpus.dropped["subevent links"]) == (508, 193)
    assert all(count in corpus.notes[0] for count in ("5,827 chains", "4,608 of the tagger's", "2,244 HCPE"))
