"""That the overview of documents says only what is known, and that every filter and key reaches all of it."""

import re
from dataclasses import replace

import pytest

import eventlight
from eventlight import Argument, Document, Event, Relation, When
from tests.page.articles import STORM, article, cut_short, focused, is_in_sight, span, tabs_to, texts

SIZES = {"desktop": {"width": 1400}, "phone": {"width": 390}}
MONDAY = When("2019-01-14", "2019-01-14")


@pytest.fixture(params=SIZES)
def size(request):
    return SIZES[request.param]


def told(name, day, text, *events, **fields):
    """Each event is its trigger, and its fields. A role is `Agent=("words", score)`, perhaps with a name."""

    def event(trigger, own):
        roles = [
            Argument(role, span(words, text), score=score, name=next(iter(name), None))
            for role, (words, score, *name) in ((key, value) for key, value in own.items() if key.istitle())
        ]
        others = {"type": "E", "score": 0.9} | {key: value for key, value in own.items() if key.islower()}
        return Event(trigger, trigger=span(trigger, text), arguments=roles, **others)

    return Document(name, text, day, events=[event(*each) for each in events], **fields)


def rows(tab, *columns):
    return list(zip(*(texts(tab, f"td.{name}") for name in columns), strict=True))


def test_a_row_has_no_weak_role_and_none_from_another_mention(show, size):
    text = "A mayor was stabbed. The minister condemned the stabbing. A man was held in Gdansk."
    document = told(
        *("d", None, text),
        ("stabbed", {"Patient": ("A mayor", 0.9), "salience": 0.9}),
        ("stabbing", {"Agent": ("The minister", 0.35), "Place": ("Gdansk", 0.8), "salience": 0.9}),
        ("condemned", {"Agent": ("The minister", 0.9), "Patient": ("A man", 0.4), "salience": 0.5}),
        ("held", {"score": 0.4, "salience": 0.1}),
        clusters=[["stabbed", "stabbing"]],
    )
    tab = show(document, "#view=overview", **size)
    assert rows(tab, "who", "event a", "what") == [
        *(("", "stabbed", "A mayor"), ("The minister", "condemned", ""), ("", "doubtfulheld", ""))
    ]
    assert "Gdansk" not in tab.text_content("#rows")
    tab.click("#rows a")
    tab.click("mark:text('stabbing')")
    assert texts(tab, "#details dd")[0] == "The minister doubtful0.35"
    assert (texts(tab, "#text .weak"), tab.get_attribute("#text .weak", "data-role")) == (["The minister"], "Agent?")


def test_a_pronoun_is_shown_by_its_name_which_the_search_finds(show):
    text = "Paweł Adamowicz was mayor. He died."
    tab = show(
        told("d", None, text, ("died", {"Patient": ("He", 0.9, "Paweł Adamowicz")})), "#view=overview&q=adamowicz"
    )
    assert texts(tab, "td.what") == ["Paweł Adamowicz (“He”)"]


def test_a_weak_link_is_in_no_sequence_and_its_order_has_a_question_mark(show):
    links = [Relation("a", "c", "BEFORE", score=0.9), Relation("c", "d", "BEFORE", score=0.4)]
    dated = [*STORM.events[:3], replace(STORM.events[3], score=0.9, when=MONDAY)]
    tab = show(replace(STORM, events=dated, relations=links), "#event=0")
    assert texts(tab, ".sequence .chip") == ["storm", "closed"]
    assert texts(tab, "#order-count") == ["1 with a date · 1 sequence · 1 link under 0.5 left out"]
    assert texts(tab, "[data-order='later'] .chip, [data-order='later?'] .chip") == ["left", "closed"]
    assert texts(tab, "[data-order='later?'] .chip") == ["left"]


SEARCHED = [
    told("woman", None, "A woman left Romania. Omani ships sailed.", ("left", {}), ("sailed", {})),
    told("oman", None, "Floods hit Oman's coast. New rains fell on York.", ("hit", {}), ("fell", {})),
    told("york", None, "Snow closed New York. OMAN sent aid.", ("closed", {}), ("sent", {})),
    told("mayor", None, "He was stabbed. Aides wept.", ("stabbed", {"salience": 0.9}), ("wept", {"salience": 0.1}),
         meta={"title": "Attack in Poland"}),
    told("accents", None, "The cafe\u0301 shut. 公司收购了工厂。", ("shut", {}), ("收购", {})),
]  # fmt: skip


def test_the_search_matches_whole_words_and_phrases_and_lists_only_the_events_that_match(show, size):
    tab = show(SEARCHED, **size)
    for search, documents, events in (
        ("Oman", ["oman", "york"], ["hit", "sent"]),
        ("york new", ["oman", "york"], ["closed", "fell"]),
        ("“New York”", ["york"], ["closed"]),
        ('"new york', ["york"], ["closed"]),
        ("poland", ["Attack in Poland"], ["stabbed"]),
        ("café", ["accents"], ["shut"]),
        ("工厂", ["accents"], ["收购"]),
        ("snow aid", ["york"], []),
        ("man", [], []),
        (".*", [], []),
    ):
        tab.fill("#search", search)
        assert (texts(tab, "#documents b"), sorted(texts(tab, "td .chip"))) == (documents, events), search
    assert texts(tab, "#nothing") == ["No event passes the filters. The search matches whole words."]


def test_a_search_puts_the_news_before_an_aside_that_names_it_unless_that_is_the_very_event(show):
    text = "A fire killed five, and checks began in Poland."
    events = ("killed", {"salience": 0.8}), ("checks", {"Place": ("in Poland", 0.9), "salience": 0.1})
    tab = show(told("d", None, text, *events), "#view=overview&q=poland")
    assert texts(tab, "td .chip") == ["killed", "checks"]
    tab.fill("#search", "checks")
    assert texts(tab, "td .chip") == ["checks", "killed"]


MARCH = When("2019-03-05", "2019-03-05")
MONTHS = [
    told("obituary", "2020-12-28", "Huber died. He debuted.", ("died", {"salience": 0.9}),
         ("debuted", {"when": MARCH, "salience": 0.05, "type": "Debut"})),
    told("crash", "2019-03-06", "A jet crashed.", ("crashed", {"when": MARCH, "salience": 0.6})),
    *(told(name, "2019-03-07", "A dam burst.", ("burst", {"Patient": ("A dam", 0.9), "when": MARCH, "salience": 0.4}))
      for name in ("dam", "dam again")),
    told("undated", "2019-03-20", "Miners struck.", ("struck", {"salience": 0.5})),
    told("alone", "2019-06-02", "Rates rose.", ("rose", {"salience": 0.5, "type": "Rise"})),
]  # fmt: skip


def test_a_month_opens_on_its_own_news_by_salience_and_sources_and_keeps_undated_articles(show, size):
    tab = show(MONTHS, "#period=2019-03-01,2019-03-31", **size)
    assert texts(tab, "td .chip") == ["burst", "burst", "crashed", "struck", "debuted"]
    assert texts(tab, "td.when")[3] == "reported 20 Mar 2019"
    tab.click("a.bar[title='20 Mar 2019: 1 document']")
    assert texts(tab, "td .chip") == ["struck"]


def test_a_month_changes_the_totals_the_list_and_the_types(show):
    tab = show(MONTHS, "#period=2019-03-01,2019-03-31")
    assert texts(tab, "#count, #totals, .lift") == ["5 of 6 documents", "5 events in 5 documents", "Mar 2019"]
    assert texts(tab, "#types label:visible") == ["E4", "Debut1"]


def test_a_date_goes_with_the_time_that_gave_it(show):
    text = "It blew up on Monday at noon. The blast came in January. A bus burned on Monday night."
    document = told(
        *("d", "2019-01-15", text),
        ("blew", {"Time": ("on Monday", 0.6), "when": MONDAY}),
        ("blast", {"Time": ("in January", 0.95), "when": MONDAY}),
        ("burned", {"Time": ("Monday night", 0.3), "when": MONDAY}),
        clusters=[["blew", "blast"]],
        sentences=[match.span() for match in re.finditer(r"\S.*?\.", text)],
    )
    tab = show(document, "#view=overview&sort=event")
    assert texts(tab, "td.when") == ["14 Jan 2019", "reported 15 Jan 2019"]
    tab.fill("#least", "0.7")
    assert "14 Jan" not in tab.text_content("#overview")
    tab.click("#rows a")
    assert "14 Jan" not in tab.text_content("#reader")
    assert texts(show(document, "#event=2"), "#details dd")[0] == "14 Jan 2019 doubtful0.30"


@pytest.fixture(scope="module")
def many():
    """With 160 types, and long names."""
    documents = [article(seed, size=40, causes=20) for seed in range(8)]
    title = "Floods reach the far side of the county after a week of rain, and the harbour master closes the old bridge"

    def typed(seed, document):
        kinds = (f"Cause_change_of_position_on_a_scale_{(seed * 40 + place) % 160}" for place in range(40))
        events = [replace(event, type=kind) for event, kind in zip(document.events, kinds, strict=True)]
        return replace(document, events=events, meta={"title": title})

    return eventlight.view([typed(*each) for each in enumerate(documents)])


def test_the_keyboards_way_to_the_table_and_to_a_cause_is_short(show, many, size):
    tab = show(many, **size)
    assert tabs_to(tab, "#rows a") <= 16
    tab.keyboard.press("ArrowDown")
    tab.keyboard.type("j")
    trigger = texts(tab, "#rows .chip")[2]
    tab.keyboard.press("Enter")
    assert focused(tab) == texts(tab, "mark.selected")[0] == trigger
    tab.keyboard.type("o")
    assert tab.evaluate("document.activeElement.closest('tr').sectionRowIndex") == 2
    tab = show(many, **size)
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    assert tab.locator("#rows tr:first-child a:focus").count() == 1
    tab = show(STORM, **size)
    tab.keyboard.type("jjj")
    assert tabs_to(tab, "dt:nth-of-type(1) + dd .event") == 1
    tab.keyboard.press("Enter")
    assert (focused(tab), texts(tab, "mark.selected")) == ("storm", ["storm", "gale"])


def test_headlines_and_types_are_whole(show, many, size):
    tab = show(many, **size)
    whole = "#documents b, #types .chip, td.document, td.event, .type"
    assert (cut_short(tab, whole), tab.locator(".type").count()) == ([], 100)
    assert tab.eval_on_selector(".source", "own => own.scrollWidth <= own.clientWidth")


def test_types_can_be_searched(show, many):
    tab = show(many)
    tab.type("#type-search", "LE 15")
    assert sorted(int(each.split("_")[-1]) for each in texts(tab, "#types .chip:visible")) == [15, *range(150, 160)]
    tab.keyboard.press("Enter")
    assert texts(tab, "#totals, .lift") == ["22 events in 4 documents", "11 of 160 types"]


@pytest.mark.parametrize(("width", "height"), [(844, 340), (667, 320)])
def test_a_phone_held_sideways_gives_the_text_nearly_the_whole_height(show, many, width, height):
    tab = show(many, "#doc=a0&event=13", width=width, height=height)
    assert tab.locator("#text-panel").bounding_box()["height"] > height - 50
    assert [is_in_sight(tab, each) for each in ("mark.selected", "#details h2", "aside h2")] == [True] * 3
    tab.click("#menu")
    assert [is_in_sight(tab, each) for each in ("#documents a", "#least", "#types input")] == [True] * 3
