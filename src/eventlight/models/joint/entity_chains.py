"""From the entity head's probabilities to a document's entities, with their chains and names."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from eventlight.document import Document, Entity
from eventlight.models.joint.entity_head import EntityReading
from eventlight.models.joint.entity_mentions import DESCRIPTION, FORMS, KINDS, NAME, REACH
from eventlight.models.joint.name_groups import fullest_names
from eventlight.names import NUMBER, PERSON

# Of the mentions that a pronoun or description may refer to in each direction, the likeliest are counted.
LIKELIEST = 5
# A pronoun nearly always refers to something, and a description often does not. So whatever the threshold, a
# description is linked, and anything is linked to a later name, only where that is likelier right than wrong.
SURE = 0.5
GENDERS = ("he", "she")
# What stands before a name that the text gives to someone outright: "identified the victim as 16-year-old".
INTRODUCTION = re.compile(r"\b(?:identified|named)\b[^.]{0,80}?\bas (?:\S+ ){0,3}$")


@dataclass(eq=False)
class Chain:
    type: str | None
    name: str | None = None
    gender: str | None = None
    # For a chain without a name, the later name that one of its mentions points to most surely.
    later: "Chain | None" = None
    later_score: float = 0.0


def with_entities(document: Document, reading: EntityReading, threshold: float) -> Document:
    """An "it" or "they" that refers to no entity is left out."""
    spans, numbers, entities = reading.mentions.spans.tolist(), dict[Chain, int](), []
    for (start, end), chain in zip(spans, _chains(document.text, reading, threshold), strict=True):
        if chain.type:
            number = numbers.setdefault(chain, len(numbers) + 1)
            entities.append(Entity(chain.type, (start, end), None, None, document.text[start:end], chain.name, number))
    return replace(document, entities=(*(document.entities or ()), *entities))


def _chains(text: str, reading: EntityReading, threshold: float) -> list[Chain]:
    """Names are grouped by their words. Any other mention joins the chain that has most of its probability."""
    links = _with_introductions(text, reading)
    forms = [FORMS[form] for form in reading.mentions.forms.tolist()]
    chains = _first_chains(text, reading, forms)
    steps = np.argsort(-links[:, :, 1:], axis=2, kind="stable")[:, :, :LIKELIEST] + 1
    scores = np.take_along_axis(links, steps, axis=2).tolist()
    others = (np.arange(len(forms))[:, None, None] + steps * np.array([[-1], [1]])).tolist()
    for place, form in enumerate(forms):
        if form in (NAME, NUMBER):
            continue
        (earlier, score), (later, later_score) = (
            _likeliest([(chains[other], each) for other, each in zip(*side, strict=True) if each], form)
            for side in zip(others[place], scores[place], strict=True)
        )
        own, least = chains[place], max(threshold, SURE) if form == DESCRIPTION else threshold
        if earlier and score > least and (score >= later_score or not earlier.name):
            earlier.type, own = earlier.type or own.type, earlier
            chains[place] = own
        if not own.name and later_score > max(least, SURE, own.later_score):
            own.later, own.later_score = later, later_score
        if form in GENDERS:
            own.gender = form
    return [chain.later or chain for chain in chains]


def _with_introductions(text: str, reading: EntityReading) -> np.ndarray:
    """In "the victim was identified as X" one mention of the sentence is surely X. The model only says which."""
    assert reading.links is not None
    links, mentions = reading.links.copy(), reading.mentions
    for place in np.flatnonzero(mentions.kinds == KINDS.index((NAME, PERSON))).tolist():
        start, end = mentions.spans[place].tolist()
        if INTRODUCTION.search(text, max(start - 120, 0), start) and not text.startswith(("'s", "\u2019s"), end):
            earlier = np.arange(max(place - REACH, 0), place)
            earlier = earlier[mentions.sentence_numbers[earlier] == mentions.sentence_numbers[place]]
            if (scores := links[earlier, 1, place - earlier]).any():
                links[best := earlier[scores.argmax()], 1] = 0
                links[best, 1, place - best] = 1
    return links


def _first_chains(text: str, reading: EntityReading, forms: list[str]) -> list[Chain]:
    """One for each group of names, and one for each other mention."""
    kinds = [KINDS[kind][1] if kind >= 0 else None for kind in reading.mentions.kinds.tolist()]
    chains = [
        Chain(kind if form in (NAME, DESCRIPTION, NUMBER) else None if form in ("it", "they") else PERSON)
        for form, kind in zip(forms, kinds, strict=True)
    ]
    names = np.flatnonzero(reading.mentions.have(NAME)).tolist()
    written = [text[start:end] for start, end in reading.mentions.spans[names].tolist()]
    groups: dict[str, Chain] = {}
    for place, (name, kind) in zip(names, fullest_names(written, [str(kinds[each]) for each in names]), strict=True):
        chains[place] = groups.setdefault(name, Chain(kind, name))
    return chains


def _likeliest(choices: list[tuple[Chain, float]], form: str) -> tuple[Chain | None, float]:
    """A "he" never joins a "she", and what it would have given them is shared among the rest."""
    sums, ruled_out = defaultdict[Chain, float](float), 0.0
    for chain, score in choices:
        if form in GENDERS and chain.gender not in (None, form):
            ruled_out += score
        else:
            sums[chain] += score
    best = max(sums, key=sums.__getitem__, default=None)
    return best, sums[best] / max(1 - ruled_out, 0.1) if best else 0.0
