from dataclasses import replace

from eventlight import Document
from eventlight.salience import main_events, with_salience
from tests.extraction.marked import marked

STORY = marked(
    "Officials [said] that [a ferry|Patient sank] [sank] [off Crete|Place sank]. It [happened] in a storm. "
    "The captain [ate] lunch. Divers [searched]. The [sinking] shocked the island. A port was [built] there.",
    clusters=[["sank", "sinking"]],
)


def test_the_lead_event_that_is_mentioned_again_stands_out():
    salience = {each.id: each.salience for each in with_salience(STORY).events}
    assert 1 > salience["sank"] == salience["sinking"] > 5 * salience["ate"] > 5 * salience["built"] > 0
    assert salience["happened"] < salience["ate"]
    assert [each.id for each in main_events(STORY)] == ["sank"]


def test_a_documents_own_saliences_decide_its_main_events():
    given = {"built": 1.0, "ate": 0.6, "said": 0.4}
    events = [replace(each, salience=given.get(each.id, 0)) for each in STORY.events]
    assert [each.id for each in main_events(replace(STORY, events=events))] == ["built", "ate"]


def test_a_doubted_mention_does_not_stand_for_an_event_that_happened():
    events = [replace(each, modal=each.id == "sank") for each in STORY.events]
    assert [each.id for each in main_events(replace(STORY, events=events))] == ["sinking"]


def test_a_document_without_events_has_no_main_ones():
    assert main_events(Document("d", "Hello.")) == main_events(Document("d", "Hello.", events=[])) == []
