"""Adding an event type to an exported OntoED or joint model, without training."""

import warnings
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch
from torch.nn.functional import normalize

from eventlight.document import OTHER, UNTYPED, Document
from eventlight.encoding.sentences import with_sentences
from eventlight.errors import EventlightError, located
from eventlight.extraction.described_types import stored_type
from eventlight.lightning_modules import Joint, OntoED
from eventlight.models.loading import LoadedModel
from eventlight.outputs import Writer
from eventlight.protocols.draws import event_types
from eventlight.protocols.excerpts import unjudged
from eventlight.protocols.ontology import Ontology, Triple
from eventlight.protocols.ontology_files import parse_triple
from eventlight.ready import has_ready_weights, ready_folder
from eventlight.schema import EventType, Example
from eventlight.schema.event_types import name_words
from eventlight.storage.exported import StoredModel, model_files, model_folder, write_model

NAME_SENTENCES = ("The [{}] was on Monday.", "They [{}] it on Monday.")
# The cosine of two prototypes above which chance decides between them.
TWINS = 0.98
# A joint model's added type takes a trigger whose cosine to its prototype is above this, for a name and for examples.
# Both were chosen on the event types of WikiEvents' dev set.
LIKE_NAME, LIKE_EXAMPLES = 0.42, 0.48
CARD_NOTE = "\nAn event type was added afterwards, without training. The scores above are from before that.\n"


def load_ontoed(folder: str | Path) -> OntoED:
    if not isinstance(model := LoadedModel(folder).module, OntoED):
        raise EventlightError(f"{folder} holds a {type(model).__name__} model. Only OntoED has an ontology.")
    return model


def add_type(
    model: str | Path | None,
    output: str | Path,
    name: str,
    *,
    description: str | None = None,
    supertype: str | None = None,
    links: Sequence[str | Sequence[str]] = (),
    examples: Sequence[str | Document] = (),
    overwrite: bool = False,
) -> Any:
    """Write a copy of an OntoED or joint model that knows one more type, and return it.

    Args:
        model: An exported model's folder, which stays as it is. None is the ready model.
        output: The new model's folder.
        name: The type. `Supertype.Subtype` gives its supertype too.
        description: A sentence on it, for the ready model or for an OntoED model that was trained with `name_weight`.
        supertype: Its parent, where the name does not give one.
        links: Triples that have the type on one side, such as "Storm CAUSE Landslide".
        examples: Sentences with the trigger in [brackets], or documents with events of the type. No text is stored.
        overwrite: Replace files in `output` other than this function's own unchanged ones.
    """
    source, target = ready_folder() if model is None else model_folder(model), Path(output).expanduser()
    writer = Writer("add-type", overwrite, model_files(source))
    writer.check(*model_files(target))
    old, name = LoadedModel(source).module, name.strip()
    if not isinstance(old, OntoED | Joint):
        raise EventlightError(f"{source} holds a {type(old).__name__} model. Only OntoED and Joint have prototypes.")
    reserved = (OTHER, UNTYPED) if isinstance(old, Joint) else ()
    if not name or name.casefold() in map(str.casefold, (*old.task.types, *reserved)):
        raise EventlightError(f'the model has the type "{name}" already.' if name else "the new type needs a name.")
    documents = [_example(example, name) for example in examples]
    if examples and not event_types(documents)[name]:
        raise EventlightError(f'no example has an event of the type "{name}".')
    new: OntoED | Joint
    if isinstance(old, OntoED):
        ontology = _extended(old.task.ontology, name, description, supertype, list(map(parse_triple, links)))
        new = _ontoed_with(old, source, ontology, documents)
        _warn_of_surprises(old, new, bool(links))
    elif has_ready_weights(old.network.state_dict(), "encoder.") and not (supertype or links):
        new = _ready_with(old, source, name, description or "", documents)
    elif description or supertype or links:
        raise EventlightError(
            "this model has no ontology, so it takes no description, supertype or link. Give examples."
        )
    else:
        new = _joint_with(old, source, name, documents)
    card = (source / "README.md").read_text(encoding="utf-8") if (source / "README.md").is_file() else ""
    write_model(target, new.description(), new.state_dict(), card.removesuffix(CARD_NOTE) + CARD_NOTE, writer)
    return new


def _ready_with(old: Joint, source: Path, name: str, description: str, documents: Sequence[Document]) -> Joint:
    """The schema model reads the type. It knows English alone, so other joint models get a prototype."""
    events = ((document, event) for document in documents for event in document.events or () if event.type == name)
    examples = tuple(Example.around(document, replace(event, arguments=())) for document, event in events)
    stored, labels = old.description(), old.task.labels
    types = labels.described_types | {name: stored_type(EventType(name, description, examples=examples))}
    stored["task"]["labels"] = asdict(replace(labels, described_types=types))
    return Joint.from_stored(StoredModel(stored, old.state_dict(), source))


def _joint_with(old: Joint, source: Path, name: str, documents: Sequence[Document]) -> Joint:
    """The prototype is the mean vector of the examples' triggers, or else that of the name in a short sentence."""
    if old.heads.types is None:
        raise EventlightError(f"{source} was trained without event types, so it cannot take one.")
    words = name_words(name.rpartition(".")[2])
    named = [_example(sentence.format(words), name) for sentence in NAME_SENTENCES]
    mean = normalize(old.trigger_vectors(documents or named), dim=1).mean(dim=0)
    row = torch.cat([normalize(mean, dim=0), torch.tensor([LIKE_EXAMPLES if documents else LIKE_NAME])])
    stored, weights, labels = old.description(), old.state_dict(), old.task.labels
    stored["task"]["labels"] = asdict(replace(labels, added_types=[*labels.added_types, name]))
    weights["heads.types.added"] = torch.stack([*weights.get("heads.types.added", ()), row])
    return Joint.from_stored(StoredModel(stored, weights, source))


def _ontoed_with(old: OntoED, source: Path, ontology: Ontology, documents: Sequence[Document]) -> OntoED:
    name = ontology.types[-1]
    count = event_types(documents)[name]
    stored, weights = old.description(), old.state_dict()
    instances = old.task.instances | ({name: count} if count else {})
    stored["task"] |= {"ontology": ontology.settings(), "instances": instances}
    weights["own_prototypes"] = torch.nn.functional.pad(weights["own_prototypes"], (0, 0, 0, 1))
    if old.embedding is None:
        # It has no matrices, so triples cannot start to count now.
        stored["hyperparameters"]["ontology_embedding"] = False
    new = OntoED.from_stored(StoredModel(stored, weights, source))
    if not new.usable[-1]:
        also = ", or a supertype or link that joins it to a known type" if new.embedding else ""
        raise EventlightError(f"this model was trained without names (name_weight), so give it examples{also}.")
    if count:
        new.own_prototypes.data[-1] = new.instance_means(list(new.task.rows(documents, targets=True)), None)[-1]
    return new


@torch.no_grad()
def _warn_of_surprises(old: OntoED, new: OntoED, linked: bool) -> None:
    types, ontology = new.task.types, new.task.ontology
    if (parent := ontology.supertypes.get(types[-1])) and parent not in old.task.ontology.nodes:
        warnings.warn(f'The supertype "{parent}" is new too, so the type has no siblings.', stacklevel=3)
    if linked and new.embedding is None:
        warnings.warn("This model has no relation matrices, so links are recorded and have no effect.", stacklevel=3)
    prototypes = new.prototypes()[1 : 1 + len(types)]
    likeness, twin = (torch.cosine_similarity(prototypes[:-1], prototypes[-1:]) * new.usable[1:-1]).max(dim=0)
    if likeness > TWINS:
        warnings.warn(
            f'"{types[-1]}" is hardly told from "{types[twin]}", and will take some of its mentions. Give examples.',
            stacklevel=3,
        )


def _extended(
    old: Ontology, name: str, description: str | None, supertype: str | None, links: Sequence[Triple]
) -> Ontology:
    spellings = {node.casefold(): node for node in (*old.nodes, name)}

    def spelt(written: str) -> str:
        return spellings.get(written.strip().casefold(), written.strip())

    links = [Triple(spelt(head), relation, spelt(tail)) for head, relation, tail in links]
    if apart := [" ".join(link) for link in links if name not in (link.head, link.tail)]:
        raise EventlightError(f'the link "{apart[0]}" does not name the new type, "{name}".')
    supertypes = {**old.supertypes, **({name: spelt(supertype)} if supertype else {})}
    descriptions = {**old.descriptions, **({name: description} if description else {})}
    grown = Ontology.of([*old.types, name], supertypes, descriptions, [*old.given, *links])
    return replace(grown, lifted=old.lifted, infers=old.infers)


def _example(example: str | Document, name: str) -> Document:
    if isinstance(example, Document):
        return with_sentences(unjudged(example, lambda event: event.type != name))
    with located(f'the example "{example}"'):
        document = Example.parse(example).document(name)
    return with_sentences(document, unbroken=[event.trigger for event in document.events or ()])
