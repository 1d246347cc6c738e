"""Kinds of news that a table of events must get right. The ready model was trained on none of these texts."""

import pytest

from eventlight import Document, When


def events(document, trigger):
    return [event for event in document.events if event.text == trigger]


def roles(event):
    return {argument.role: argument.name or argument.text for argument in event.arguments}


@pytest.fixture(scope="module")
def read(ready):
    return lambda text, date="2024-05-13": ready(Document("news", text, date))


@pytest.mark.parametrize(
    ("text", "trigger", "negated", "modal"),
    [
        ("No one was injured in the fire.", "injured", True, False),
        ("No one was injured in the fire.", "fire", False, False),
        ("No one saw who stole it.", "saw", True, False),
        ("No one saw who stole it.", "stole", False, False),
        ("Nobody was killed.", "killed", True, False),
        ("No arrests have been made.", "arrests", True, False),
        ("Police foiled a bombing in the capital on Friday.", "bombing", True, False),
        ("The army denied shelling the town.", "shelling", False, True),
        ("Rebels claimed to have shot down a helicopter.", "shot down", False, True),
        ("Norvik denied that it had defaulted on its bonds.", "defaulted", False, True),
        ("Government forces shelled the town of Marat on Saturday, activists said.", "shelled", False, False),
    ],
)
def test_it_says_whether_an_event_happened(read, text, trigger, negated, modal):
    (event,) = events(read(text), trigger)
    assert (event.negated, event.modal) == (negated, modal)


def test_pronouns_and_descriptions_get_their_names(read):
    found = read(
        "A boy was killed in Norton on Sunday. The victim was identified as 16-year-old Tavin Orlo. He was taken to a "
        "hospital. Dorian Pell was arrested on Monday. He was charged with murder."
    )
    patients = [roles(events(found, trigger)[0])["Patient"] for trigger in ("killed", "identified", "taken", "charged")]
    assert patients == ["Tavin Orlo"] * 3 + ["Dorian Pell"]
    assert [events(found, trigger)[0].type for trigger in ("taken", "charged")] == ["Bringing", "Charging_with_crime"]


def test_two_shootings_are_two_events(read):
    found = read(
        "A teenager was shot on Oak Street on Sunday. He was shot multiple times. Later, another person was shot two "
        "miles away on Pine Avenue. Police said the incidents were not related."
    )
    first, again, other = (found.cluster_leaders()[event.id] for event in events(found, "shot"))
    assert first == again != other


def test_it_happened_dates_its_event(read):
    found = read(
        "Two people are dead after a shooting in Elm Grove. It happened outside a bar on South Avenue around 1:15 a.m. "
        "Saturday morning."
    )
    assert events(found, "shooting")[0].when == When("2024-05-11", "2024-05-11")


def test_past_events_get_past_dates_and_a_street_number_gives_none(read):
    found = read(
        "The funeral was held on Wednesday. It followed an earlier procession, which took place in the capital on "
        "Monday.",
        "2024-05-16",
    )
    assert [events(found, trigger)[0].when.start for trigger in ("funeral", "procession")] == [
        "2024-05-15",
        "2024-05-13",
    ]
    found = read("Officers were called to the 2000 block of Larkspur Drive around 10:21 p.m.")
    assert [(each.text, each.when) for each in found.events] == [("called", None)]


@pytest.mark.parametrize(
    ("text", "trigger", "expected"),
    [
        ("A man was shot in the leg on Sunday.", "shot", {"Patient": "A man", "Time": "on Sunday"}),
        ("Man accidentally shot in hand in Elm Park", "shot", {"Patient": "Man", "Place": "Elm Park"}),
        (
            "The mayor was stabbed on stage on Sunday. Interior Minister Ren Valko condemned the stabbing.",
            "stabbing",
            {},
        ),
    ],
)
def test_roles_are_real(read, text, trigger, expected):
    assert roles(events(read(text), trigger)[0]) == expected
