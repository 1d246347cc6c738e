"""A schema's examples, encoded: which words they show to be triggers, and which to fill roles."""

from collections.abc import Iterator
from dataclasses import dataclass

from eventlight.document import Document, Span
from eventlight.encoding.sentences import with_sentences
from eventlight.models.schema.passes import Passes, Sentence
from eventlight.models.schema.sites import sites_of
from eventlight.schema import Example, Schema


@dataclass(frozen=True)
class Shown:
    """An example or a counter-example of the `kind`-th type. `sentences` are by where they start in its text."""

    kind: int
    example: Example
    is_event: bool
    sentences: dict[int, Sentence]

    def words(self, span: Span | None) -> Iterator[tuple[Sentence, range]]:
        """Those of a span, or with None all, in each sentence that has some."""
        for start, sentence in self.sentences.items():
            if words := sentence.words_in(span, start) if span else range(len(sentence)):
                yield sentence, words

    @property
    def trigger(self) -> tuple[Sentence, range]:
        return next(self.words(self.example.trigger))


def shown_by(schema: Schema, passes: Passes) -> list[Shown]:
    """An example whose trigger has no word that the encoder reads, such as a control character, shows nothing."""
    listed = [
        (number, example, is_event)
        for number, kind in enumerate(schema.types)
        for is_event, examples in ((True, kind.examples), (False, kind.counter_examples))
        for example in examples
    ]
    texts = [_sentences(example, passes) for _, example, _ in listed]
    read = passes.sentences(text for own in texts for text in own.values())
    encoded = ({start: read[text] for start, text in own.items() if text in read} for own in texts)
    shown = (Shown(*each, sentences) for each, sentences in zip(listed, encoded, strict=True))
    return [each for each in shown if any(each.words(each.example.trigger))]


def _sentences(example: Example, passes: Passes) -> dict[int, str]:
    marked = filter(None, [example.trigger, *(argument.span for argument in example.arguments)])
    document = with_sentences(Document("", example.text), marked, passes.network.language, passes.subwords.rules)
    return {site.start: site.text for site in sites_of(0, document)}
