"""How a reader weighs a schema's examples against its descriptions, and where it draws its lines."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    """For the shipped weights. They were chosen on the dev parts of `benchmarks/schemas`.

    A `shift` is added to logits, so that a score of 0.5 is the best place to cut.
    """

    # A sentence is encoded if one of its words, out of context, has a logit above this for some type. None reads all.
    least_guess: float | None = -5.25
    # Or if its embedding has a cosine above this to that of an example's trigger.
    least_likeness: float = 0.5
    trigger_shift: float = 0.3
    # A sentence is read again with each type for which a word has a logit above this, and that pass has this share.
    least_checked: float = -2.5
    check_weight: float = 0.4

    # The variances of what examples add to a type's logit: for all words, and for those near an example's word in
    # context, near it in meaning, and of the same stem. A `reach` is how far, as 1 - cosine, likeness extends.
    any_word: float = 1.0
    in_context: float = 14.0
    context_reach: float = 0.5
    in_meaning: float = 4.0
    meaning_reach: float = 0.45
    same_stem: float = 2.0
    # How much a word counts: a trigger, a counter-example's, another type's trigger, and any other of an example.
    trigger_weight: float = 4.0
    counter_weight: float = 2.0
    rival_weight: float = 2.0
    unmarked_weight: float = 0.6
    # At this logit an unmarked word is as likely a trigger as not, and counts half.
    unmarked_doubt: float = -4.0

    role_shift: float = 0.6
    # How much a word that fills a role counts, beside 1 for one that does not.
    filler_weight: float = 8.0
    # What a role's second span must have beyond its first, and a span in a neighbouring sentence.
    second_span: float = 1.0
    neighbour: float = 1.0
    # How far below the threshold a word may be, and still lengthen a span.
    span_edge: float = 2.0
    # The standard deviations of what examples add to a role's weights, for each part of a word's vector.
    standing: float = 0.2
    meaning: float = 2.0
    embedding: float = 0.5
    # And of what roles of the same name learn together, relative to that.
    shared: float = 0.7


TUNING = Tuning()
