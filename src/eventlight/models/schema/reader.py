"""A schema applied to documents: which sentences to encode, the triggers in them, and the triggers' arguments."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np
import torch
from torch import Tensor

from eventlight.document import Argument, Document, Event, Span
from eventlight.models.base import FIRST_THRESHOLD, Thresholds
from eventlight.models.schema import decoding
from eventlight.models.schema.candidates import Candidates
from eventlight.models.schema.passes import Passes, Question, Sentence
from eventlight.models.schema.role_scores import fit_roles, may_share
from eventlight.models.schema.shown import shown_by
from eventlight.models.schema.sites import Site, in_parts, sites_of
from eventlight.models.schema.tuning import TUNING, Tuning
from eventlight.models.schema.type_scores import TypeScores, fit_types
from eventlight.schema import PLACE, TIME, Schema
from eventlight.tasks.triggers import without_events

if TYPE_CHECKING:
    from eventlight.models.schema.network import SchemaNetwork

# So that few passages' vectors are held at a time.
MENTIONS_AT_ONCE = 128


@dataclass
class Mention:
    """An event of the `kind`-th type, while its arguments are looked for."""

    event: Event
    kind: int
    site: Site
    words: range
    arguments: list[Argument] = field(default_factory=list)


class SchemaReader:
    """Finds a schema's events with a network, which it leaves as it is.

    Args:
        network: A schema model's.
        schema: Its examples are fitted now, unless `fitted` is given.
        fitted: What `fitted()` returned for this schema and network. The schema may since have lost its examples.
        tuning: In the place of the values that were chosen for the shipped weights.
        passes: Another reader's, whose encoded examples and descriptions are then used again.
    """

    def __init__(
        self,
        network: "SchemaNetwork",
        schema: Schema,
        fitted: Mapping[str, Tensor] | None = None,
        tuning: Tuning = TUNING,
        passes: Passes | None = None,
    ) -> None:
        self.network, self.schema, self.tuning, self.passes = network, schema, tuning, passes or Passes(network)
        with self._predicting():
            prototypes = network.trigger_head.prototypes(self.passes.descriptions(schema.types))
            described = TypeScores(schema.types, prototypes, {}, tuning)
            fitted = self._fit(described) if fitted is None else fitted
            self._fitted = {name: each.to(network.device) for name, each in fitted.items()}
            self._types = replace(described, fitted=self._fitted)
        self._sharing = [fitted[f"sharing.{kind}"].cpu().numpy() for kind in range(len(schema.types))]
        self._candidates = Candidates(self.passes, self._types, schema)

    def _fit(self, described: TypeScores) -> dict[str, Tensor]:
        schema, tuning = self.schema, self.tuning
        fitted = {f"sharing.{number}": torch.from_numpy(may_share(kind)) for number, kind in enumerate(schema.types)}
        with self.passes.keeping():
            if shown := shown_by(schema, self.passes):
                fitted |= fit_types(described, self.passes, shown) | fit_roles(self.passes, schema, shown, tuning)
        return fitted

    def fitted(self) -> dict[str, Tensor]:
        """All that the examples have taught, as numbers."""
        return {name: each.cpu().contiguous() for name, each in self._fitted.items()}

    def with_schema(self, schema: Schema) -> "SchemaReader":
        return SchemaReader(self.network, schema, None, self.tuning, self.passes)

    def find(self, documents: Sequence[Document], thresholds: Thresholds | None = None) -> list[Document]:
        """Documents that have sentences, with the schema's events in the place of any that they had."""
        least, events = _least(thresholds, "trigger"), defaultdict[int, list[Event]](list)
        every = [site for place, document in enumerate(documents) for site in sites_of(place, document)]
        with self._predicting():
            for sites in in_parts(self._candidates.among(every)):
                read = self.passes.sentences(site.text for site in sites)
                encoded = [site for site in sites if site.text in read]
                logits = self._types.checked(self.passes, [read[site.text] for site in encoded])
                mentions = [
                    mention
                    for site, own in zip(encoded, logits, strict=True)
                    for mention in self._mentions(site, read[site.text], own.cpu().numpy(), least)
                ]
                for mention, event in zip(mentions, self._filled(mentions, read, thresholds), strict=True):
                    own = events[mention.site.document]
                    own.append(replace(event, id=f"e{len(own) + 1}"))
        return [replace(without_events(each), events=tuple(events[place])) for place, each in enumerate(documents)]

    def fill(self, documents: Sequence[Document], thresholds: Thresholds | None = None) -> list[Document]:
        """Documents that have sentences and events, with new arguments for the events of the schema's types."""
        kinds, filled = {name: number for number, name in enumerate(self.schema.names)}, {}
        events = defaultdict[Site, list[Event]](list)
        for place, document in enumerate(documents):
            own = sites_of(place, document)
            for event in (each for each in document.events or () if each.type in kinds and own):
                after = bisect_right(own, event.trigger[0], key=lambda site: site.start)
                events[own[max(after - 1, 0)]].append(event)
        with self._predicting():
            for sites in in_parts(list(events)):
                read = self.passes.sentences(site.text for site in sites)
                mentions = [
                    Mention(event, kinds[event.type], site, words)
                    for site in sites
                    for event in events[site]
                    if site.text in read and (words := read[site.text].words_in(event.trigger, site.start))
                ]
                for mention, event in zip(mentions, self._filled(mentions, read, thresholds), strict=True):
                    filled[mention.site.document, event.id] = event
        return [
            replace(document, events=tuple(filled.get((place, each.id), each) for each in document.events or ()))
            for place, document in enumerate(documents)
        ]

    def _mentions(self, site: Site, sentence: Sentence, logits: np.ndarray, least: float) -> Iterator[Mention]:
        done = 0
        for pick in decoding.triggers(sentence, logits, least):
            # Two words of one phrase are one trigger.
            words = self._types.whole_phrase(sentence, pick.words, pick.label)
            if words.stop > done and not self._types.is_stray(sentence, words, pick.label):
                words, done = range(max(words.start, done), words.stop), words.stop
                span, name = sentence.span(words, site.start), self.schema.names[pick.label]
                event = Event("", name, span, score=pick.score, text=site.whole[slice(*span)])
                yield Mention(event, pick.label, site, words)

    def _filled(
        self, mentions: Sequence[Mention], read: dict[str, Sentence], thresholds: Thresholds | None
    ) -> list[Event]:
        """A role that the trigger's sentence leaves empty is looked for in the sentence before it and the one after."""
        least = _least(thresholds, "argument")
        for mention, found in zip(mentions, self._arguments(mentions, (0,), read, least), strict=True):
            mention.arguments += found
        lacking = [each for each in mentions if self._empty_roles(each) and len(each.site.spans) > 1]
        beside = (site for each in lacking for side in (-1, 1) if (site := each.site.beside(side)))
        read |= self.passes.sentences(site.text for site in beside if site.text not in read)
        further = self._arguments(lacking, (-1, 1), read, least + self.tuning.neighbour)
        for mention, found in zip(lacking, further, strict=True):
            empty = self._empty_roles(mention)
            mention.arguments += [argument for argument in found if argument.role in empty]
        return [replace(each.event, arguments=tuple(sorted(each.arguments, key=_in_order))) for each in mentions]

    def _empty_roles(self, mention: Mention) -> set[str]:
        """Of the type's own. A neighbour's time and place are mostly another event's."""
        known = {TIME.name, PLACE.name, *(argument.role for argument in mention.arguments)}
        return {role.name for role in self.schema.types[mention.kind].roles} - known

    def _arguments(
        self, mentions: Sequence[Mention], sides: Sequence[int], read: Mapping[str, Sentence], least: float
    ) -> Iterator[list[Argument]]:
        """Each mention's, in the sentences on these sides of its own, which is 0."""
        for some in (mentions[start : start + MENTIONS_AT_ONCE] for start in range(0, len(mentions), MENTIONS_AT_ONCE)):
            near = [{side: each.site.beside(side) for side in sorted({0, *sides})} for each in some]
            passages = [{side: site for side, site in own.items() if site and site.text in read} for own in near]
            questions = [
                Question(kind, tuple(read[site.text] for site in sites.values()), list(sites).index(0), each.words)
                for each, sites in zip(some, passages, strict=True)
                for kind in [self.schema.types[each.kind]]
            ]
            answers = self.passes.answers(questions)
            for mention, sites, question, (logits, vectors) in zip(some, passages, questions, answers, strict=True):
                if (taught := self._fitted.get(f"roles.{mention.kind}")) is not None:
                    logits = logits + vectors @ taught.T
                shifted = logits.cpu().numpy() + self.tuning.role_shift
                yield [
                    argument
                    for (side, site), words in zip(sites.items(), question.extents, strict=True)
                    if side in sides
                    for argument in self._spans(mention, site, read[site.text], shifted[words], least)
                ]

    def _spans(
        self, mention: Mention, site: Site, sentence: Sentence, logits: np.ndarray, least: float
    ) -> Iterator[Argument]:
        trigger = mention.words if site.number == mention.site.number else range(0)
        kind, taken = mention.kind, defaultdict[int, set[int]](set)
        second, edge = self.tuning.second_span, self.tuning.span_edge
        for pick in decoding.arguments(sentence, logits, self._sharing[kind], least, second, edge):
            if taken[pick.label].isdisjoint(words := decoding.whole_words(sentence, pick.words, trigger)):
                taken[pick.label].update(words)
                role, span = self.schema.types[kind].roles[pick.label], sentence.span(words, site.start)
                yield Argument(role.name, span, score=pick.score, text=site.whole[slice(*span)])

    @contextmanager
    def _predicting(self) -> Iterator[None]:
        with torch.no_grad(), self.network.evaluating(), self.network.in_float32():
            yield


def _least(thresholds: Thresholds | None, decision: str) -> float:
    return decoding.logit_of((thresholds or {}).get(decision, FIRST_THRESHOLD))


def _in_order(argument: Argument) -> tuple[Span, str]:
    return argument.span, argument.role
