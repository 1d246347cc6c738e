"""The day of an event in a news story that was written on Monday 13 May 2024."""

import pytest

from eventlight import When
from eventlight.timeline import with_dates
from tests.extraction.marked import marked


def days(text, **options):
    """The day of the month of each dated event."""
    events = with_dates(marked(text, **options)).events
    return {each.id: " to ".join(sorted({each.when.start[8:], each.when.end[8:]})) for each in events if each.when}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Two died in a [fire]. It happened outside a bar around 1:15 a.m. Saturday morning.", {"fire": "11"}),
        ("Two are [dead] after a [shooting]. It happened on Saturday.", {"dead": "11", "shooting": "11"}),
        ("Police [arrested] a man after a [crash]. The incident occurred last night.", {"crash": "12"}),
        ("A barn [burned]. Crews were called to the farm just after 2 a.m. early Sunday.", {"burned": "12"}),
        ("They [mourn] a [blast] that happened this morning.", {"blast": "13"}),
        ("A barn [burned]. It happened at 2 a.m.", {"burned": "13"}),
        ("A barn [burned]. It happened at 9 p.m.", {"burned": "12 to 13"}),
        ("A barn [burned]. It happened near Leeds, police said on Sunday.", {}),
        ("A barn [burned]. It happened two days after Friday's storm.", {}),
        ("A barn [burned]. Another incident happened on Friday.", {}),
        ("A barn [burned] [on Friday|Time burned]. It happened on Saturday.", {"burned": "10"}),
    ],
)
def test_a_later_sentence_dates_the_incident(text, expected):
    assert days(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One was [killed] and five were [hurt] [Saturday night|Time hurt].", {"killed": "11", "hurt": "11"}),
        ("A boy was [injured] [Friday|Time injured] after a wall [fell].", {"injured": "10", "fell": "10"}),
        ("Five were [shot] [while leaving a bus early Sunday|Time shot].", {"shot": "12"}),
        ("She was [shot] [last Monday during a party|Time shot].", {"shot": "06"}),
        ("A shop was [robbed] [overnight|Time robbed].", {"robbed": "12 to 13"}),
        ("She [died] [Friday|Time died, Time hurt] after she was [hurt].", {"died": "10"}),
        ("He was [hurt] [Friday|Time hurt], two days after a wall [fell].", {"hurt": "10"}),
        ("He was [arrested] [today|Time arrested, Time theft] for the [theft].", {"arrested": "13"}),
        ("She was [born] [on 3 May 1990|Time born] and [studied] law.", {"born": "03"}),
        ("He was [charged] [today|Time charged] in a [shooting].", {"charged": "13"}),
        ("The suspect in the [fire] was [held] [today|Time held, Time fire].", {"held": "13"}),
        (
            "It [burned] [today|Time burned] and was [built] [in 1990|Time built].",
            {"burned": "13", "built": "01 to 31"},
        ),
    ],
)
def test_a_day_holds_for_what_happened_with_it_and_not_for_what_is_recalled(text, expected):
    assert days(text) == expected


def test_a_street_number_is_no_year_and_a_pages_stamp_no_events_day():
    assert days("They were [called] to the [2000|Time called] block of Elm Drive.") == {}
    assert days("A barn [burned]. (Published [Monday|Time burned], May 13, 2024)") == {}


def test_a_past_event_is_not_dated_ahead():
    wrong = {"held": {"tense": "future"}, "vote": {"tense": "future"}}
    assert days("The funeral was [held] [on Wednesday|Time held].", fields=wrong) == {"held": "08"}
    assert days("The [vote] will be [on Wednesday|Time vote].", fields=wrong) == {"vote": "15"}
    assert days("It [sank] [on May 20|Time sank].") == {}
    assert days("It [sank] [this month|Time sank].") == {"sank": "01 to 13"}


@pytest.mark.parametrize("date", [None, "2024-05-12T22:30:00+00:00"])
@pytest.mark.parametrize("opening", ["Monday, May 13, 2024 \r\n\r\n", "SYDNEY, May 13, 2024 (Wire) - "])
def test_a_dateline_gives_the_day_of_writing(opening, date):
    assert days(opening + "A ferry [sank] [yesterday|Time sank].", date=date) == {"sank": "12"}


def test_a_dateline_dates_no_event():
    assert days("LONDON, [May 13|Time sank] (Wire) - A ferry [sank].") == {}


@pytest.mark.parametrize(
    ("time", "options", "spreads"),
    [
        ("0.9", {}, True),
        ("0.3", {}, False),
        ("0.9", {"fields": {"sank": {"score": 0.4}}}, False),
        ("0.9", {"fields": {"sank": {"modal": True}}}, False),
        ("0.9", {"cluster_scores": [0.2]}, False),
    ],
)
def test_a_doubtful_mention_keeps_its_date_to_itself(time, options, spreads):
    found = days(f"It [sank] [on Friday|Time sank {time}]. A [wreck].", clusters=[["sank", "wreck"]], **options)
    assert found == {"sank": "10"} | ({"wreck": "10"} if spreads else {})


def test_a_given_date_is_never_moved_by_the_story():
    given = {"burned": {"when": When("2024-05-01", "2024-05-31")}}
    assert days("A barn [burned]. It happened on Friday.", fields=given) == {"burned": "01 to 31"}
