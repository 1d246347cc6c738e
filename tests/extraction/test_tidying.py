from dataclasses import replace

import pytest

from eventlight.extraction.tidying import tidied
from tests.extraction.marked import marked


def roles(text):
    document = tidied(marked(text))
    return [(each.role, document.slice(each.span)) for each in document.events[-1].arguments]


@pytest.mark.parametrize(
    "phrase",
    [
        *("in the leg", "in his upper left arm", "in the back of the head", "in the hands and feet", "there", "Here"),
        *("on Twitter", "on her Facebook page", "in a news release", "at example.com", "at them", "online", "in"),
    ],
)
def test_a_body_part_a_medium_and_a_pointing_word_are_no_place(phrase):
    assert roles(f"It was [hit] [{phrase}|Place hit].") == []


@pytest.mark.parametrize(
    "phrase",
    [
        *("in the US", "in Temple", "in Little Neck", "at the foot of a hill", "in a back bedroom", "at home"),
        *("just outside Leeds", "at the Washington Post", "at Twitter headquarters", "in the 2000 block of Elm Street"),
    ],
)
def test_a_place_with_such_a_word_stays(phrase):
    assert roles(f"It was [hit] [{phrase}|Place hit].") == [("Place", phrase)]


def test_a_place_after_a_body_part_stays():
    assert roles("He was [shot] [in the leg at a bar in Leeds|Place shot].") == [("Place", "at a bar in Leeds")]


@pytest.mark.parametrize(
    ("text", "is_time"),
    [
        ("They [came] to the [2000|Time came] block of Elm Drive.", False),
        ("They [came] [at 1999|Time came] North Elm Street.", False),
        ("They [came] [at 555-0100|Time came].", False),
        ("They [came] [in 2000|Time came] to Elm Street.", True),
        ("In [2008|Time fell] Wall Street [fell].", True),
        ("The [2019|Time ruling] Supreme Court [ruling] stands.", True),
    ],
)
def test_a_street_or_phone_number_is_no_time(text, is_time):
    assert bool(roles(text)) == is_time


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("[Man|Agent shot 0.4, Patient shot 0.7] [shot] in park", "Patient"),
        ("[Man|Agent shot 0.8, Patient shot 0.4] accidentally [shot] in hand", "Patient"),
        ("[Man|Agent shot] [shot] in hand", "Patient"),
        ("[Quake|Agent struck] [struck] near Tokyo", "Agent"),
        ("[He|Agent shot] [shot] in the air.", "Agent"),
        ("[The team|Agent went 0.8, Patient went 0.7] [went] home.", "Agent"),
        ("[The boy|Agent shot 0.8, Patient shot 0.7] was fatally [shot].", "Patient"),
        ("[The boy|Agent running 0.8, Patient running 0.7] was [running].", "Agent"),
    ],
)
def test_one_span_is_not_both_agent_and_patient(text, role):
    assert [name for name, _ in roles(text)] == [role]


def test_who_condemns_a_deed_did_not_do_it():
    assert roles("[The minister|Agent stabbing] condemned the brutal [stabbing].") == []
    assert roles("[The man|Agent stabbing] admitted the [stabbing].") == [("Agent", "The man")]


@pytest.mark.parametrize("other", ["[another man|Patient hit] was [hit]", "there was a separate [hit]"])
def test_another_event_leaves_a_predicted_cluster(other):
    document = marked(
        f"A boy was [shot]. The [shooting] was at noon. Later {other}.", clusters=[["shot", "shooting", "hit"]]
    )
    assert tidied(replace(document, cluster_scores=[0.7])).clusters == (("shot", "shooting"),)
    assert tidied(document).clusters == document.clusters


def test_a_schemas_roles_stay_whatever_their_names():
    (event,) = tidied(marked("[Man|Agent shot] [shot] [in hand|Place shot]"), has_schema=True).events
    assert [each.role for each in event.arguments] == ["Agent"]


def test_arguments_that_a_user_gave_stay():
    document = marked("[Man|Agent shot, Patient shot] [shot] [in the leg|Place shot]")
    (event,) = document.events
    given = replace(
        document, events=[replace(event, arguments=[replace(each, score=None) for each in event.arguments])]
    )
    assert tidied(given) == given


@pytest.mark.parametrize(
    ("text", "stays"),
    [
        ("No one [saw] who [stole] it.", False),
        ("Police did not [say] why the bridge [fell].", False),
        ("No one [knows] who did not [pay].", True),
        ("No one [knows] who didn't [pay].", True),
        ("No one was [hurt] or [killed].", True),
        ("No one [saw] it. They asked why nobody [came].", True),
    ],
)
def test_a_negation_stops_at_a_question_word(text, stays):
    document = marked(text)
    negated = replace(document, events=[replace(each, negated=True, score=0.9) for each in document.events])
    assert [each.negated for each in tidied(negated).events] == [True, stays]
