"""Mentions that the text calls another event."""

import pytest

from eventlight import Argument, Document, Event
from eventlight.extraction.separate_events import with_others_apart


@pytest.mark.parametrize(
    ("before", "is_patient", "apart"),
    [
        ("Another person was", True, True),
        ("A second man was", True, True),
        ("He was", True, False),
        ("In a separate", False, True),
        ("Another fatal", False, True),
        ("Another witness saw the", False, False),
    ],
)
def test_another_event_leaves_its_cluster(before, is_patient, apart):
    text, end = f"shot. {before} shot, shot", 6 + len(before)
    second = Event("b", "E", (end + 1, end + 5), [Argument("Patient", (6, end - 4))] * is_patient)
    events = [Event("a", "E", (0, 4)), second, Event("c", "E", (end + 7, end + 11))]
    found = with_others_apart(Document("d", text, events=events, clusters=[["a", "b", "c"]], cluster_scores=[0.8]))
    assert (found.clusters, found.cluster_scores) == ((("a", "c") if apart else ("a", "b", "c"),), (0.8,))
    pair = with_others_apart(Document("d", text, events=events, clusters=[["a", "b"]], cluster_scores=[0.8]))
    assert len(pair.clusters) == len(pair.cluster_scores) == (not apart)
