"""What a row says, given what its sources say."""

from dataclasses import replace
from functools import partial

import pytest

from eventlight import Argument, Document, Entity, Event
from eventlight.collection.growth import NOTHING_HAPPENED
from eventlight.collection.whole_names import WholeNames
from eventlight.document import MadeBy
from tests.collection import articles
from tests.collection.articles import ARTICLES, article


@pytest.fixture
def row(empty):
    """The one row that these articles give. Each is its day in May and its sentences."""

    def collected(*told):
        empty.add([article(f"d{n}", f"2024-05-{day:02}", *lines, story="s") for n, (day, *lines) in enumerate(told)])
        (only,) = empty.page().rows
        return only

    return collected


def test_a_row_has_the_narrowest_date_and_place_and_the_later_toll(news):
    row = news.event(1)["row"]
    assert (row["when_start"], row["when_end"]) == ("2024-05-12", "2024-05-12")
    assert (row["place"], row["country"], row["place_precision"]) == ("Lyon", "France", "city")
    assert (row["killed"], row["disputed"], row["sources"]) == (3, {"killed": [2]}, 2)
    assert "rose to three dead" in row["summary"]
    assert (news.event(3)["row"]["damage_currency"], news.event(3)["row"]["day"]) == ("EUR", "2024-06-02")


def test_every_cell_leads_to_its_words(news):
    texts, evidence = {each.id: each.text for each in ARTICLES}, news.evidence()
    assert all(texts[each.document][each.start : each.end] == each.words for each in evidence.itertuples())
    behind = evidence[(evidence.event == 1) & evidence.agrees].groupby("column").words.apply(list).to_dict()
    assert behind.keys() == {"type", "summary", "when", "place", "place_words", "owner", "victim", "killed"}
    assert (behind["killed"], behind["when"]) == (["three dead"], ["this month", "Sunday"])


def test_the_later_toll_wins_whichever_is_added_first(row):
    found = row(
        (15, "The [fire](Fire) killed only [four](killed=4)."), (13, "[Nine](killed=9) died in a [fire](Fire).")
    )
    assert (found["killed"], found["disputed"], found["documents"]) == (4, {"killed": [9]}, ["d1", "d0"])


def test_most_sources_decide_a_date_or_a_town_and_the_rest_is_shown(row):
    found = row(
        (14, "A [fire](Fire) began in [Paris](Place), France, on [Saturday](Time=2024-05-11)."),
        (14, "[Sunday's](Time=2024-05-12) [fire](Fire) in [Lyon](Place) is out."),
        (15, "In [Lyon](Place) they mourn the [fire](Fire) of [May 12](Time=2024-05-12)."),
    )
    assert (found["when_start"], found["place"]) == ("2024-05-12", "Lyon")
    assert found["disputed"] == {"when": ["2024-05-11"], "place": ["Paris"]}


def test_one_far_town_does_not_beat_the_region_that_most_sources_give(row):
    texas = [(13, f"{name} saw a [fire](Fire) in [Texas](Place).") for name in ("Al", "Bo", "Cy")]
    found = row(*texas, (13, "It was a bad [fire](Fire) in [Boston](Place), Massachusetts."))
    assert (found["place"], found["disputed"]) == ("Texas", {"place": ["Boston"]})


def test_like_articles_on_different_days_are_two_events(empty):
    days = "2024-05-02", "2024-05-12"
    empty.add([article(day, day, f"A [fire](Fire) broke out [today](Time={day}).", story="s") for day in days])
    assert sorted(empty.events().when_start) == list(days)


@pytest.mark.parametrize("order", [1, -1])
def test_an_undated_report_is_not_of_an_event_that_happened_after_it(empty, order):
    march = article("a", "2024-03-15", "Seven were hurt in a [fire](Fire).", story="s")
    autumn = article("b", "2024-09-03", "The mill had a [fire](Fire) on [Monday](Time=2024-09-02).", story="s")
    empty.add([march, autumn][::order])
    assert len(empty.page().rows) == 2


@pytest.mark.parametrize(("day", "town", "rows"), [(12, "Lyon", 1), (13, "Lyon", 2), (12, "Muscat", 2)])
def test_a_doubtful_match_holds_on_the_same_day_in_the_same_town(empty, monkeypatch, day, town, rows):
    monkeypatch.setattr(articles, "Match", partial(articles.Match, is_doubtful=True))
    told = "A [fire](Fire) in [{}](Place) [then](Time=2024-05-{})."
    empty.add(
        [article("a", None, told.format("Lyon", 12), story="s"), article("b", None, told.format(town, day), story="s")]
    )
    assert len(empty.page().rows) == rows


def test_a_town_that_one_of_many_sources_mentions_in_passing_fills_no_cell(row):
    found = row((13, "A [fire](Fire) shocked a man in Lyon."), *((13, f"{n} saw a [fire](Fire).") for n in range(4)))
    assert (found["place"], found["disputed"]) == (None, {"place": ["Lyon"]})


def test_a_year_that_one_of_many_sources_gives_is_shown_and_fills_no_cell(row):
    others = [(13, f"{name} saw the [fire](Fire).") for name in ("Al", "Bo", "Cy", "Di")]
    found = row((13, "A [fire](Fire) like that of [2004](Time=2004-01-01/2004-12-31) burns."), *others)
    assert (found["when_start"], found["disputed"]) == (None, {"when": ["2004-01-01/2004-12-31"]})


def test_sundays_fire_is_sundays_whenever_its_toll_rose(row):
    found = row((15, "The toll of Sunday's depot [fire](Fire) rose to three [on Wednesday](Time=2024-05-15)."))
    assert (found["when_start"], found["killed"]) == ("2024-05-12", 3)


def test_an_event_is_no_later_than_its_first_report(row):
    found = row((13, "A [fire](Fire) broke out [this month](Time=2024-05-01/2024-05-31)."))
    assert (found["when_start"], found["when_end"]) == ("2024-05-01", "2024-05-13")


def test_a_name_that_most_sources_give_another_role_is_only_shown(row):
    told = [(13, f"{n} saw a [fire](Fire) hurt [Ann Lee](victim=Ann Lee).") for n in range(3)]
    found = row(*told, (13, "[Lee](owner=Lee) was in the [fire](Fire)."))
    assert (found["victim"], found["owner"], found["disputed"]) == ("Ann Lee", None, {"owner": ["Lee"]})


def test_a_name_beats_a_description_and_a_weak_role_fills_no_cell(row):
    found = row(
        (13, "[A woman](victim, killed=1) died in a [fire](Fire), said [Bo Ek](owner?=Bo Ek)."),
        (14, "[Lee](victim=Lee, killed=1) was the [fire](Fire)'s victim."),
        (14, "They named the [fire](Fire)'s dead as [Ann Lee](victim=Ann Lee, killed=1)."),
    )
    assert (found["victim"], found["killed"], found["owner"], found["disputed"]) == ("Ann Lee", 1, None, {})


@pytest.mark.parametrize(
    ("text", "killed", "injured"),
    [
        ("LYON \u2014 At least 12 people were killed and 1,200 others hurt in the [fire](Fire).", 12, 1200),
        ("A [fire](Fire) killed a man and a woman on Monday, and injured three.", 2, 3),
        ("The [fire](Fire) left two dead and five injured.", 2, 5),
        ("[Five people](injured=5) were [burned](Fire), one fatally.", 1, 4),
        ("Four people, including a 12-year-old, were hurt in a [fire](Fire).", None, 4),
        ("The death toll from the [fire](Fire) rose to 31.", 31, None),
        ("A [fire](Fire) last month killed 12.", 12, None),
        ("Dozens were killed and hundreds were injured in the [fire](Fire).", None, None),
        ("Many people died in the [fire](Fire), and the death toll is unknown.", None, None),
        ("The [fire](Fire) damaged a hospital, and recovery took weeks.", None, None),
        ("The [fire](Fire) killed 200 cattle.", None, None),
        ("The [fire](Fire) hurt 300 businesses.", None, None),
        ("The [fire](Fire) killed all 176 passengers and crew on board.", 176, None),
        ("The number of dead from the [fire](Fire) rose to 58, with 200 injured.", 58, 200),
        ("The [fire](Fire) killed 30 people in 2019 and wounded dozens.", 30, None),
        ("On May 3, 2011, the owner died in a [fire](Fire).", 1, None),
        ("[A boy](injured=1) was hurt as a [fire](Fire) 2501 Carter Road spread.", None, 1),
        ("The [fire](Fire) led to the deaths of 70 residents.", 70, None),
        ("The [fire](Fire) claimed nine lives.", 9, None),
        ("No one was killed in the [fire](Fire), but a boy was taken to hospital.", 0, 1),
        ("After the [fire](Fire), Ann Lee, 40, was taken to hospital, where she died two days later.", 1, None),
        ("[A boy](killed=1) was [burned](Fire) on the leg.", None, 1),
        ("The [fire](Fire) could have killed 50 people.", None, None),
        ("The [fire](Fire) engulfed [six workers](killed=6).", None, 6),
        ("Funerals for [six workers](killed=6) followed the fatal [fire](Fire).", 6, None),
        ("After the [fire](Fire), [48](killed=48) homes were empty.", None, None),
    ],
)
def test_the_dead_and_the_hurt_are_counted_from_their_words(row, text, killed, injured):
    found = row((13, text))
    assert (found["killed"], found["injured"]) == (killed, injured)


@pytest.mark.parametrize(
    ("first", "later", "tolls"),
    [
        ("A man was injured in a [fire](Fire).", "The [fire](Fire)'s victim has died.", (1, None)),
        ("Three died in a [fire](Fire).", "A woman who died in the [fire](Fire) was buried.", (3, None)),
        ("Three died in a [fire](Fire).", "Only one person died in the [fire](Fire).", (1, None)),
        ("Two died and 20 were hurt in a [fire](Fire).", "The [fire](Fire) has killed five.", (5, 20)),
    ],
)
def test_two_reports_of_one_victim_are_one(row, first, later, tolls):
    found = row((13, first), (14, later))
    assert (found["killed"], found["injured"]) == tolls


def test_within_a_day_the_later_hour_has_the_toll(empty):
    hours = {"2024-05-13T18:00+02:00": "Four", "2024-05-13T09:00+02:00": "Nine"}
    empty.add([article(n, time, f"{n} died in a [fire](Fire).", story="s") for time, n in hours.items()])
    assert empty.event(1)["row"]["killed"] == 4


def test_undated_news_takes_the_day_that_its_opening_names(row):
    found = row(
        (15, "A man appeared in court on Tuesday.", "He ran from the depot Sunday night.", "The [fire](Fire) is out.")
    )
    assert (found["when_start"], found["when_end"]) == ("2024-05-12", "2024-05-12")


def test_near_copies_are_one_source(empty):
    wire = "A [fire](Fire) swept through a paper mill outside the town early on, and crews fought it for six hours."
    copies = [wire, f"OUR PAPER: {wire}", "Flames from the mill [fire](Fire) could be seen for miles."]
    empty.add([article(f"d{number}", None, text, story="s") for number, text in enumerate(copies)])
    event = empty.event(1)
    assert (event["row"]["sources"], [each["copy_of"] for each in event["reports"]]) == (2, [None, "d0", None])


def test_what_is_denied_or_possible_is_no_row_and_a_recalled_event_has_its_own(empty):
    told = article(
        "d",
        "2024-05-13",
        "A [fire](Fire) broke out [today](Time=2024-05-13).",
        "It was not [set](Fire negated) to kill [nine](killed=9), and staff may [strike](Strike modal).",
        "In [2019](Time=2019-01-01/2019-12-31) a [fire](Fire) there killed [five](killed=5).",
        "The [blaze](Fire) hurt [two](injured=2).",
    )
    added = empty.add([told, article("next", None, "They will [strike](Strike).", tense="future")])
    assert added.notes == {NOTHING_HAPPENED: 1}
    rows = [(row["when_start"], row["killed"], row["injured"]) for row in empty.page().rows]
    assert sorted(rows) == [("2019-01-01", 5, None), ("2024-05-13", None, 2)]


def test_two_firms_strikes_in_one_article_are_two_events(empty):
    firms = "Acme Steel", "Beta", "Acme"
    empty.add(article("d", None, *(f"Staff of [{name}](employer={name}) are on [strike](Strike)." for name in firms)))
    assert sorted(empty.events().employer) == ["Acme Steel", "Beta"]


def test_causes_join_events_across_documents_and_most_sources_give_the_direction(empty):
    def told(name, cause):
        return article(name, None, f"{name} saw a [fire](Fire).", "A [strike](Strike).", story="s", causes=[cause])

    empty.add([told("Al", ("e1", "e2")), told("Bo", ("e2", "e1")), told("Cy", ("e2", "e1"))])
    (cause,) = empty.event(1)["causes"]
    assert (cause["id"], cause["documents"], cause["against"], empty.event(1)["effects"]) == (2, ["Bo", "Cy"], 1, [])


def test_without_a_schema_the_main_events_are_rows_and_a_role_may_have_a_columns_name(empty):
    text = "Rebels attacked the base, he said."
    attack = Event("a", "Attack", (7, 15), [Argument("Agent", (0, 6)), Argument("Type", (16, 24))], salience=0.9)
    aside = Event("b", "Statement", (29, 33), salience=0.01)
    empty.add(replace(Document("d", text, events=[attack, aside]), made_by=MadeBy("m")))
    assert [(row["type"], row["Agent"], row["role_Type"]) for row in empty.page().rows] == [
        ("Attack", "Rebels", "the base")
    ]


def arrest(number, name, role="Patient", more=""):
    """Without a schema."""
    text, person = f"{name} arrested, says source {number}. {more}", (0, len(name))
    event = Event("e", "Arrest", (len(name) + 1, len(name) + 9), [Argument(role, person, name=name)], salience=0.9)
    entities = [Entity("person", person, name=name, chain=1)]
    return Document(f"d{number}", text, events=[event], entities=entities, meta={"story": "s"}, made_by=MadeBy("m"))


def test_without_a_schema_like_events_of_different_people_stay_apart(empty):
    empty.add([arrest(1, "Ann Lee"), arrest(2, "Lee Jr."), arrest(3, "Bo Ek", more="So was Ann Lee, last year.")])
    assert [(row["Patient"], row["documents"]) for row in empty.page().rows][1:] == [("Bo Ek", ["d3"])]


def test_a_name_is_either_the_agent_or_the_patient(empty):
    empty.add([arrest(1, "Ann Lee"), arrest(2, "Ann Lee"), arrest(3, "Lee", "Agent")])
    (found,) = empty.page().rows
    assert (found["Agent"], found["Patient"], found["disputed"]) == (None, "Ann Lee", {"Agent": ["Lee"]})


def test_a_subject_and_its_verb_of_one_type_are_one_row_and_a_preposition_is_none(empty):
    spans = {"a": (2, 10), "b": (11, 17), "c": (18, 21)}
    events = [Event(name, "Fire", span, salience=0.9) for name, span in spans.items()]
    events[1] = replace(events[1], arguments=(Argument("Agent", (0, 10)),))
    empty.add(Document("d", "A wildfire burned off Route 9.", events=events, made_by=MadeBy("m")))
    assert [row["trigger"] for row in empty.page().rows] == ["wildfire"]


@pytest.mark.parametrize(
    ("name", "whole"),
    [("Gulf", "Gulf of Aden"), ("Club", "Sam's Club"), ("Woman", None), ("Leeds", "Leeds"), ("Apple", "Apple")],
)
def test_a_name_that_was_cut_short_is_mended_and_a_headlines_word_is_none(name, whole):
    text = (
        "Woman Held In Gulf\nA woman from Leeds, once of the University of Leeds, sailed the Gulf of Aden Monday. "
        "She sold Apple an apple at a Sam's Club."
    )
    assert WholeNames(text).of(name) == whole
