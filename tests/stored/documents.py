"""The documents that are stored beside the runs."""

from dataclasses import replace

from eventlight.document import Annotated, Argument, ClusterRelation, Document, Entity, Event, Relation, When

EVERY_KEY = [
    Document(
        "d1",
        "A storm hit Leeds. The gale may shut schools down.",
        date="2024-01-31T09:30:00+01:00",
        sentences=[(0, 18), (19, 50)],
        tokens=[(0, 1), (2, 7), (8, 11), (12, 17)],
        tags=["DT", "NN", "VBD", "NNP"],
        entities=[Entity("GPE", (12, 17), head=(12, 17), score=0.5, text="Leeds")],
        events=[
            Event(
                *("e1", "Storm", (2, 7), [Argument("Place", (12, 17), head=(12, 17), score=0.75, text="Leeds")]),
                score=0.875,
                text="storm",
                meta={"note": "named"},
                negated=False,
                tense="past",
                when=When("2024-01-30", "2024-01-31"),
            ),
            Event("e2", "Storm", (23, 27)),
            Event("e3", "Closure", (32, 49), parts=[(32, 36), (45, 49)], modal=True, tense="future"),
        ],
        relations=[Relation("e2", "e3", "CAUSE", score=0.625), Relation("e1", "e3", "VAGUE", directed=False)],
        clusters=[["e1", "e2"]],
        annotated=Annotated([(0, 50)], ["CAUSE"], [("e2", "e3")], ["Storm", "Closure"], ["Place"]),
        meta={"topic": "weather", "breaks": [18], "entity_chains": [[[12, 17]]]},
        cluster_scores=[0.5],
        cluster_relations=[ClusterRelation("e1", "e3", "CAUSE", True, 0.25, [("e2", "e3")], [("e3", "e1")])],
    ),
    Document("d2", "Nothing happened.", events=[], relations=[], clusters=[], annotated=Annotated(roles=[])),
    Document("d3", "Not annotated."),
]

# Where one sentence splitter differs from the next, each with the triggers of a cause and its effect.
HARD_TO_SPLIT = [
    ("A STORM HIT ST. ALBANS AND CLOSED SCHOOLS. MR. SMITH FLED.", "STORM", "FLED"),
    (
        'Flood hurts twelve\nLt. Col. Ward saw it in the U.S. Workers left. "We closed the mill," he said.',
        "Flood",
        "left",
    ),
    ("A \ufb01re began.\u200bThe town was eva\u00adcuated.", "\ufb01re", "eva\u00adcuated"),
]


def hard_to_split(split):
    for number, (text, *triggers) in enumerate(HARD_TO_SPLIT):
        text = f"{text} {split.upper()}."
        spans = [(text.index(each), text.index(each) + len(each)) for each in triggers]
        events = [Event(name, "Event", span) for name, span in zip("ab", spans, strict=True)]
        yield Document(f"{split}-hard-{number}", text, events=events, relations=[Relation("a", "b", "CAUSE")])


def with_attributes(story):
    """Made-up values, so that the joint model has every layer."""
    events = [
        replace(event, negated=number % 3 == 0, modal=number % 4 == 1, tense=("past", "present")[number % 2])
        for number, event in enumerate(story.events)
    ]
    return replace(story, events=events)
