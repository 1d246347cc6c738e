"""A schema's examples, stretched by PLMEE's generation and its filter."""

from dataclasses import replace
from typing import Any, cast

import torch

from eventlight.encoding.sentences import with_sentences
from eventlight.generation import MaskedLMGenerator, Quality
from eventlight.schema import EventType, Example, Schema

LANGUAGE_MODEL = "distilbert/distilbert-base-uncased"
OVERSAMPLE = 3


def stretched(schema: Schema) -> Schema:
    """Each type gets as many generated examples as it has real ones: its best by the paper's Q."""
    examples = [(kind.name, example) for kind in schema.types for example in kind.examples]
    documents = [with_sentences(each.document(name, str(number))) for number, (name, each) in enumerate(examples)]
    samples = MaskedLMGenerator(LANGUAGE_MODEL, epochs=1).generate(documents, OVERSAMPLE, 0, torch.device("cpu"))
    scores = Quality().score(samples, cast(Any, None))
    ranked = [sample for _, sample in sorted(zip(scores, samples, strict=True), key=lambda pair: -(pair[0] or 0))]

    def grown(kind: EventType) -> EventType:
        own = [Example(s.text, e.trigger, e.arguments) for s in ranked for e in s.events or () if e.type == kind.name]
        return replace(kind, examples=(*kind.examples, *own[: len(kind.examples)]))

    return Schema(tuple(map(grown, schema.types)))
