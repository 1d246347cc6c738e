"""How a reader weighs a schema's examples against its descriptions, and where it draws its lines."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    """For the shipped weights. They were tried on the dev parts of `benchmarks/schemas`, and on made-up news.

    A `shift` is added to logits, so that a score of 0.5 is the best place to cut.
    """

    # A sentence is encoded if one of its words, out of context, has a logit above this for some type. None reads all.
    least_guess: float | None = -5.25
    # Or if its embedding has a cosine above this to that of an example's trigger.
    least_likeness: float = 0.5
    trigger_shift: float = 0.5

    # The variances of what examples add to a type's logit: for all words, and for those near an example's word in
    # context, near it in meaning, and of the same stem. A `reach` is how far, as 1 - cosine, likeness extends.
    any_word: float = 1.0
    in_context: float = 14.0
    context_reach: float = 0.5
    in_meaning: float = 4.0
    meaning_reach: float = 0.45
    same_stem: float = 2.0
    # How much a word counts: a trigger, a counter-example's, another type's trigger, and any other of an example.
    trigger_weight: float = 6.0
    counter_weight: float = 2.0
    rival_weight: float = 1.0
    unmarked_weight: float = 0.6

    role_shift: float = 0.6
    # How much a word that fills a role counts, beside 1 for one that does not.
    filler_weight: float = 4.0
    # What a role's second span must have beyond its first, and a span in a neighbouring sentence.
    second_span: float = 1.0
    neighbour: float = 1.0
    # Among a type's counts, how much a word that names one weighs, and what it loses for each word of distance.
    cue_weight: float = 3.0
    cue_fading: float = 0.5
    least_cue: float = -2.0
    # The standard deviations of what examples add to a role's weights, for each part of a word's vector.
    standing: float = 0.2
    meaning: float = 2.0
    embedding: float = 1.0
    # And of what roles of the same name learn together, relative to that.
    shared: float = 0.7


TUNING = Tuning()
