"""Where sentences end, and text with characters that a reader does not see."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eventlight import Document
from eventlight.encoding.sentences import with_sentences
from eventlight.formats import iter_jsonl, write
from eventlight.words import seen
from tests.paths import FIXTURES


def sentences(text, **settings):
    document = with_sentences(Document("d", text), **settings)
    return list(map(document.slice, document.sentences))


def check(marked, **settings):
    """A bar marks each end of a sentence."""
    assert sentences(marked.replace("|", ""), **settings) == [each.strip() for each in marked.split("|")]


IN_ANY_CASE = [
    "Soldiers detained Lt. Col. Vexley on Monday.| Police arrested approx. 40 people on Tuesday.",
    "Det. Sgt. Orme and Maj. Gen. J. R. Pell met the Rev. Dr. Ames at No. 10.| They left on Sept. 5.",
    "The firm opened a plant in the U.S.| Workers went on strike on Monday.",
    "The bill passed in the U.S. Senate on Monday.| It was sent to U.S. President Ann Lee.",
    "The bank bought Acme Inc.| The deal closed at 5 p.m. Monday.",
    "The fire began at 3 a.m.| Crews arrived at once.",
    "The river flooded the town.| “We lost everything,” a farmer said.",
    'He said: "It is gone.| All of it."| "Why?" Ann Lee asked.| (Nobody knew.)| Shares fell 3.5 percent.',
    "She said no.| He fell ill.| Police came.",
    "Bus crash kills twelve|\nPolice arrested the driver of the bus on Friday.",
]


@pytest.mark.parametrize("marked", IN_ANY_CASE)
def test_stops_and_lines_end_sentences_in_mixed_and_in_upper_case(marked):
    check(marked)
    check(marked.upper())
    check(marked.replace("\n", "\r\n"))


@pytest.mark.parametrize(
    "marked",
    [
        "He moved to the U.K.| Smith followed in May.| The U.S. Geological Survey said so.",
        "It was sold by Acme Corp.| Investors cheered.| Acme Corp. Chief Executive Ann Lee left.",
        "It was signed by Judge J.L. Orme at 7 p.m. Jan. 30.| He joined U.S. Trust in Troy, N.Y.| Ames stayed.",
        "He lives in the U.S.| Ann Lee was born in the U.S. Virgin Islands.",
        "Rebels move in|\nThe army fled on Friday from the capital.",
        "Mayor resigns after fraud inquiry widens|\n“I am sorry,” he said.",
        "The storm hit\nLondon on Monday and closed many roads.",
        "Det. Ch. Insp. Vale met Coun. Smith on Sat. night, 20 mi. off the coast.| Ald. Burke left.",
        "we met Bob.| he left.",
        "They sold pears, plums, etc.| Ann Lee bought none.",
        "The crash was on Main St.| Police closed it, and the road to St. Albans.",
        "He was sued by the SEC.| Lawyers came.| He fought in World War I.| Soldiers liked him.",
        "He met Mr. He and Spc. Ng.| Both fell 30 ft.| Medics came.",
        "Steps:|\n1. Open the door.|\n2. Leave.",
        "The dam broke.[1]| Towns flooded... and roads closed.| Nobody died.|Police said so at example.com today.",
        "ASK MR. SMITH|\n\nA storm hit.",
        "Bus crash on the coast road kills twelve people|\nPolice arrested the driver.",
        "Bus Crash On The Coast Road Kills Twelve|\nThe driver was arrested.",
        "BUS CRASH ON COAST ROAD KILLS TWELVE|\nAnn Lee was arrested.",
        "Bus crash kills twelve|\nBy Ann Lee|\n15 May 2024|\nLeeds police arrested the driver on Friday.",
        "Soldiers on Monday detained\nAnn Lee in Leeds.",
        "The police arrested\nthe driver, who is a friend of\nAnn Lee and of Dr.\nAmes, after a chase.",
        "A bus crashed on Sunday.|\u00a0Police came.",
    ],
)
def test_capitals_tell_a_new_sentence_from_a_name(marked):
    check(marked)


@pytest.mark.parametrize("case", [str, str.upper])
@pytest.mark.parametrize("width", [40, 50, 60, 72, 80])
def test_hard_wrapped_text_joins(width, case):
    expected = [
        "Police in West Yorkshire arrested Ann Lee and Tom Ames on Friday, after Leeds City Council told Judge Orme "
        "that 40 Acme Rail workers had blocked Kirkstall Road since March 2024.",
        "Chief Constable Mary Pell said Monday that Lee left New York with Dr. Vexley before Christmas Day.",
    ]
    found = sentences(case(textwrap.fill(" ".join(expected), width)))
    assert [each.replace("\n", " ") for each in found] == list(map(case, expected))


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("de", "Bus verunglückt|\nDer Fluss stieg am 3. Mai.| „Alles ist weg“, sagte er.| »Wir gehen.«| Er ging."),
        ("fr", "La ville est inondée.| « Tout est perdu », dit-il."),
        ("es", "El río creció.| ¿Quién lo vio?| Nadie."),
        ("xx", "Rain fell.| “Go,” he said."),
    ],
)
def test_quotes_and_headlines_start_their_own_sentence_in_other_languages(language, marked):
    check(marked, language=language)


def test_invisible_characters_neither_join_nor_make_sentences():
    text = "\ufeffA bus crashed.\u200b Police came.\u200bL\u00adt. Orme left.\n\u200e\nRain\n\n\u200b"
    assert sentences(text) == ["A bus crashed.", "Police came.", "L\u00adt. Orme left.", "Rain"]
    assert seen("ex\u00ad\nplo\u00ad\u200dsion").text == "explosion"


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from([*'aA1 .?\n\r"“)-_\u00ad\u200b\ufb01\u3002', "Mr", "U.S", "The", "St"])).map("".join))
def test_sentences_hold_all_that_a_reader_sees(text):
    found = with_sentences(Document("d", f"{text}x", meta={"breaks": [3]}))
    assert "".join(seen("".join(map(found.slice, found.sentences))).text.split()) == "".join(
        seen(found.text).text.split()
    )


@pytest.fixture
def extracted(ready, cli, tmp_path):
    def extract(file):
        cli("extract", file, f"--output={tmp_path / file.stem}.out.jsonl")
        (document,) = iter_jsonl(tmp_path / f"{file.stem}.out.jsonl")
        return document

    return extract


def roles(document, trigger):
    (event,) = (each for each in document.events if each.text == trigger)
    return {argument.role: argument.text for argument in event.arguments}


@pytest.mark.parametrize(
    ("name", "second", "trigger", "role", "filler"),
    [
        (
            "abbreviations.jsonl",
            "Police arrested approx. 40 people on Tuesday.",
            "detained",
            "Patient",
            "Lt. Col. Vexley",
        ),
        ("abbreviation-ends-sentence.jsonl", "Workers went on strike on Monday.", "strike", "Time", "on Monday"),
        ("opening-quote.txt", "“We lost everything,” a farmer said.", "flooded", "Patient", "the town"),
        ("headline.txt", "Police arrested the driver on Friday.", "kills", "Patient", "twelve"),
    ],
)
def test_extract_finds_two_sentences(extracted, name, second, trigger, role, filler):
    document = extracted(FIXTURES / "sentences" / name)
    assert list(map(document.slice, document.sentences[1:])) == [second]
    assert roles(document, trigger)[role] == filler


@pytest.mark.parametrize(
    ("name", "clean", "trigger"),
    [
        ("soft-hyphen.jsonl", "An explosion destroyed the factory on Monday.", "ex\u00adplo\u00adsion"),
        ("zero-width.txt", "A bus crashed on Sunday. Police arrested the driver on Friday.", "arrested"),
        ("ligatures.txt", "The flood killed two people. Police fired tear gas.", "\ufb02ood"),
    ],
)
def test_extract_finds_the_clean_texts_events_in_the_text_as_given(extracted, tmp_path, name, clean, trigger):
    def summary(document):
        def words(span):
            return seen(document.slice(span)).text

        return list(map(words, document.sentences)), [
            (words(each.trigger), each.type, each.score, each.when, [(a.role, words(a.span)) for a in each.arguments])
            for each in document.events
        ]

    document = extracted(FIXTURES / "sentences" / name)
    write([Document("clean", clean, document.date)], tmp_path / "clean.jsonl")
    assert summary(document) == summary(extracted(tmp_path / "clean.jsonl"))
    assert trigger in [document.slice(each.trigger) for each in document.events]
    assert document.date is None or any(each.when for each in document.events)
