"""Exported models as one chain, in the order that their layers need."""

import hashlib
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, overload

from eventlight.document import OTHER, Document, Event, MadeBy
from eventlight.encoding.sentences import with_sentences
from eventlight.errors import EventlightError, SetupError, unknown
from eventlight.event_words import is_reporting
from eventlight.extraction.columns import as_columns
from eventlight.extraction.compact import finished
from eventlight.extraction.described_types import type_reader, with_described_types
from eventlight.extraction.english import is_plainly_foreign
from eventlight.extraction.schema_readers import load_reader
from eventlight.extraction.schema_step import SCHEMA_DECISIONS, SchemaStep, role_types
from eventlight.extraction.separate_events import with_others_apart
from eventlight.extraction.tidying import tidied
from eventlight.extraction.travel import arrive
from eventlight.graph import reconciled, with_omitted_order
from eventlight.models.base import Network, Options
from eventlight.models.joint.network import JointNetwork
from eventlight.models.loading import LoadedModel
from eventlight.models.schema.reader import SchemaReader
from eventlight.models.schema.tuning import TUNING
from eventlight.names import with_names
from eventlight.nn.precision import Precision
from eventlight.places import gazetteer_digest
from eventlight.protocols.general_roles import GENERAL_ROLES
from eventlight.protocols.pairs import keep_events
from eventlight.reading.documents import PACKED, Placed
from eventlight.reading.objects import read_objects, read_records
from eventlight.reading.rows import Fields
from eventlight.reading.values import strict_json
from eventlight.ready import READY, ready_folder, schema_folder
from eventlight.salience import with_salience
from eventlight.schema import Schema
from eventlight.schema.completing import completed
from eventlight.storage.exported import model_digest
from eventlight.tasks.base import Task
from eventlight.timeline import with_dates

if TYPE_CHECKING:
    from eventlight.lightning_modules import DocumentModule

Item = TypeVar("Item")

# Documents are annotated in chunks of this many, or of this many characters. Chunks depend on the input alone.
CHUNK_DOCUMENTS, CHUNK_CHARACTERS = 256, 30_000


def chunks(items: Iterable[Item]) -> Iterator[list[Item]]:
    chunk, size = [], 0
    for item in items:
        chunk.append(item)
        size += len(getattr(item, "text", ""))
        if len(chunk) == CHUNK_DOCUMENTS or size >= CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


@dataclass(frozen=True)
class Pipeline:
    """A callable that annotates texts or documents. Make one with `load`. It is pickled as its settings."""

    # With none, the ready model, which each machine finds in its own cache.
    sources: tuple[str, ...]
    device: str = "cpu"
    classes: tuple[type["DocumentModule"], ...] = ()
    thresholds: Mapping[str, float] = field(default_factory=dict)
    keep_events: bool = False
    max_sentence_distance: int | None = None
    ignore_types: tuple[str, ...] = ()
    precision: Precision | None = None
    language: str | None = None
    skip_reporting: bool = False
    fields: Fields = field(default_factory=Fields)
    dates: bool | None = None
    compact: bool | None = None
    skip_layers: tuple[str, ...] = ()
    schema: Schema | None = None
    schema_model: str | None = None
    # Whether the schema's fitted examples are kept on disk.
    caches_fit: bool = True

    @property
    def models(self) -> list["DocumentModule"]:
        """LightningModules that hold the pipeline's own networks, in the order that they run."""
        return [model.module for model in self._loaded]

    def with_schema(self, schema: Schema | None, model: str | None = None) -> "Pipeline":
        """For a passing schema. It shares the models that are loaded, and leaves nothing on disk."""
        other = replace(self, schema=schema, schema_model=model or self.schema_model, caches_fit=False)
        vars(other).update({name: vars(self)[name] for name in ("_sources", "_loaded") if name in vars(self)})
        return other

    @cached_property
    def _sources(self) -> tuple[str, ...]:
        return self.sources or (str(ready_folder()),)

    @cached_property
    def _loaded(self) -> list[LoadedModel]:
        """Detectors as they were named, then whatever needs events."""
        models = [LoadedModel(source, self.classes, self.precision or "float32") for source in self._sources]
        self._check_as_sent()
        tasks = [model.network.to(self.device).task for model in models]
        for model in models if self.precision is None else ():
            model.take_shortcuts()
        for (kind, _), count in Counter((model.name, model.network.task.decisions) for model in models).items():
            if count > 1:
                raise EventlightError(f"two {kind} models add the same layer, so one would undo the other. Give one.")
        decisions = [name for task in tasks for name in task.decisions]
        for name, threshold in self.thresholds.items():
            if name not in decisions and not (self.schema and name in SCHEMA_DECISIONS):
                raise unknown("threshold for these models", name, decisions)
            if not 0 < threshold < 1:
                raise EventlightError(f"the {name} threshold lies between 0 and 1, not {threshold}.")
        optional = [name for task in tasks for name in task.decisions if name not in task.without([name]).decisions]
        for name in set(self.skip_layers) - set(optional):
            if not optional:
                raise EventlightError("only a joint model can skip layers. With others, leave out the model itself.")
            raise unknown("layer to skip", name, optional)
        known = [name for task in tasks for name in getattr(task, "types", ())] + [OTHER] * ("type" in decisions)
        known = list(self.schema.names) if self.schema else known
        wrong = [name for name in self.ignore_types if name.casefold() not in map(str.casefold, known)]
        if wrong and "trigger" in decisions and not self.keep_events:
            raise unknown("event type", wrong[0], known)
        return sorted(models, key=lambda model: _stage(model.network.task))

    @property
    def _networks(self) -> list[Network]:
        return [model.network for model in self._loaded]

    @cached_property
    def schema_step(self) -> SchemaStep | None:
        if not self.schema:
            return None
        reader = load_reader(self.schema, self.schema_model, self.device, self.precision, is_cached=self.caches_fit)
        return SchemaStep(reader, {name: self.thresholds[name] for name in SCHEMA_DECISIONS if name in self.thresholds})

    @cached_property
    def _type_readers(self) -> list[list[SchemaReader]]:
        """For each model, those of the types that `add-type` gave it."""
        has_types = not self.schema and "type" not in self.skip_layers
        types = (
            each.task.labels.described_types if has_types and isinstance(each, JointNetwork) else {}
            for each in self._networks
        )
        return [[type_reader(*each, self.device, self.precision) for each in own.items()] for own in types]

    @cached_property
    def _is_general(self) -> bool:
        """Whether a model has the ready model's four roles. Other models' predictions stay as `test` scored them."""
        joint = (model.task for model in self._networks if isinstance(model, JointNetwork) and model.language == "en")
        return any(set(task.labels.roles) == set(GENERAL_ROLES) for task in joint)

    def _options(self, place: int) -> Options:
        """Only the first model may find events anew, and with a schema none does."""
        if self.schema:
            thresholds = {name: value for name, value in self.thresholds.items() if name not in SCHEMA_DECISIONS}
            return Options(thresholds, True, self.max_sentence_distance, self.skip_layers)
        given = bool(place) or self.keep_events or "trigger" not in self._networks[place].task.decisions
        return Options(self.thresholds, given, self.max_sentence_distance, self.skip_layers)

    @cached_property
    def _needs_events(self) -> bool:
        return self.keep_events if self.schema else self._options(0).applied_to(self._networks[0].task).needs_events

    def __reduce__(self) -> tuple[Any, ...]:
        # With the digest, so that `datasets.map` does not take a retrained model's results from its cache.
        state = {name: getattr(self, name) for name in (*self.__dataclass_fields__, "digest", "made_by")}
        key = self.digest, self.sources, self.schema_model, self.device, self.classes, self.fields
        return arrive, (type(self), key, state | {"_sent": self._model_digests})

    def _check_as_sent(self) -> None:
        if (sent := vars(self).get("_sent")) and sent != self._model_digests:
            names = [*(self.sources or [READY]), *filter(None, [self.schema_model])]
            raise SetupError(
                f"a model ({', '.join(names)}) has other files here than where the pipeline was made. "
                "Give every machine the same files, and the same release of Eventlight."
            )

    @cached_property
    def _model_digests(self) -> list[str]:
        readers = [self.schema_model or schema_folder()] if self.schema else []
        return list(map(model_digest, (*self._sources, *readers)))

    @cached_property
    def made_by(self) -> MadeBy:
        """What a collection knows this pipeline's documents by. Thresholds, filters and precision do not count."""
        return MadeBy(_short(self._model_digests), self.schema.digest if self.schema else None)

    @cached_property
    def digest(self) -> str:
        """Stands for all that the output depends on besides the input."""
        settings = sorted(self.thresholds.items()), self.keep_events, self.max_sentence_distance, self.ignore_types
        more = (
            self.precision,
            [model.precision for model in self._loaded],
            self.language,
            self.skip_reporting,
            self.dates,
            self.compact,
            self.skip_layers,
            self._networks[0].task.subwords.rules.version,
            self.schema and (self.schema.digest, gazetteer_digest(), TUNING),
        )
        return repr((*self._model_digests, *settings, *more))

    @overload
    def __call__(self, inputs: str | Document) -> Document: ...  # type: ignore[overload-overlap]

    @overload
    def __call__(self, inputs: Mapping[str, Any]) -> dict[str, Any]: ...  # type: ignore[overload-overlap]

    @overload
    def __call__(self, inputs: Iterable[str | Document | Mapping[str, Any]]) -> list[Document]: ...

    def __call__(self, inputs: Any) -> Any:
        """A document for a text or a document, a list for several or a DataFrame, and columns for a mapping."""
        if isinstance(inputs, str | Document):
            return self([inputs])[0]
        if isinstance(inputs, Mapping):
            return as_columns(inputs, self, self.fields, self.schema)
        return list(self.stream(inputs))

    def stream(self, inputs: Iterable[str | Document | Mapping[str, Any]]) -> Iterator[Document]:
        """The annotated documents, lazily and in order. An input without an id gets one from its text."""
        for chunk in chunks(read_objects(inputs, self.fields)):
            yield from self.annotate_placed(chunk)

    def map_batch(self, frame: Any) -> Any:
        """For Ray Data and Spark: a DataFrame's rows as two columns of strings, `id` and `eventlight_json`.

        Every command reads a table of them as the documents. The index, which starts anew in each batch, is not used.
        """
        import pandas as pd

        items = read_records(list(self.fields.records(frame)), self.fields, "row {} of a batch", layers=False)
        documents = (document for chunk in chunks(items) for document in self.annotate_placed(chunk))
        pairs = zip(documents, items, strict=True)
        rows = [(each.id, strict_json(each.to_dict() | item.as_written)) for each, item in pairs]
        return pd.DataFrame(rows, columns=["id", PACKED], dtype="string")

    def annotate_placed(self, items: Sequence[Placed]) -> list[Document]:
        """The documents among the items, each with its layers and with what made them."""
        given = [(item.document, item.made_id) for item in items if item.document]
        annotated = []
        for done, (document, made_id) in zip(self.annotate([each for each, _ in given]), given, strict=True):
            made_by, earlier = self.made_by, document.made_by
            if earlier and self._needs_events:
                made_by = MadeBy(_short([earlier.model, made_by.model]), made_by.schema or earlier.schema)
            made_id = made_id or bool(earlier and earlier.made_id)
            roles = (
                role_types(self.schema, done) if self.schema else earlier and self._needs_events and earlier.role_types
            )
            annotated.append(replace(done, made_by=replace(made_by, made_id=made_id, role_types=roles or None)))
        return annotated

    def annotate(self, documents: Sequence[Document]) -> list[Document]:
        first = self._options(0).applied_to(self._networks[0].task)
        if self._needs_events and (bare := [each.id for each in documents if each.events is None]):
            raise EventlightError(
                f'document "{bare[0]}" has no "events", and the {self._loaded[0].name} model needs that '
                "layer. Give documents with events, or add a model that finds them: PLMEE, OntoED or coreference."
            )
        annotated = [replace(each, cluster_relations=None) for each in documents]
        annotated = list(map(self._wanted, map(with_omitted_order, annotated) if self._needs_events else annotated))
        if language := self.language or (self.schema and self._networks[0].language):
            annotated = [with_sentences(each, language=language, rules=first.subwords.rules) for each in annotated]
        self._warn_of_other_languages(documents)
        if (
            (self.schema or "trigger" in first.decisions)
            and not self._needs_events
            and any(each.events for each in documents)
        ):
            warnings.warn(
                "The events that documents came with, and their relations and clusters, are replaced by predicted ones "
                "in the output. To keep them and add the other layers, pass --keep_events (keep_events=True).",
                stacklevel=1,
            )
        if step := self.schema_step:
            annotated = step.described(
                list(map(self._wanted, step.events(annotated, self.keep_events))), self._predicted
            )
        else:
            annotated = self._predicted(annotated)
        declared = [kind for model in self._networks for kind in model.task.relation_types]
        # A document that comes with predicted links has been through a model too.
        mixed = (self.sources[1:] or any(link.score is not None for link in each.relations or ()) for each in documents)
        annotated = [
            reconciled(each, declared) if is_mixed else each for each, is_mixed in zip(annotated, mixed, strict=True)
        ]
        if self._is_general:
            annotated = [with_others_apart(tidied(each, bool(self.schema))) for each in annotated]
        if self.dates or (self.dates is None and any("tense" in model.task.decisions for model in self._networks)):
            annotated = list(map(with_dates, annotated))
        annotated = [completed(each, self.schema) for each in annotated] if self.schema else annotated
        compact = self._is_general if self.compact is None else self.compact
        return [finished(with_salience(each), declared, compact) for each in annotated]

    def _predicted(self, documents: list[Document]) -> list[Document]:
        for place, network in enumerate(self._networks):
            predicted = network.predict(documents, self._options(place))
            if readers := self._type_readers[place]:
                predicted = with_described_types(documents, predicted, readers)
            documents = [self._wanted(with_names(each)) for each in predicted]
        return documents

    def _wanted(self, document: Document) -> Document:
        ignored = set(map(str.casefold, self.ignore_types))

        def is_wanted(event: Event) -> bool:
            return event.type.casefold() not in ignored and not (self.skip_reporting and is_reporting(document, event))

        return document if all(map(is_wanted, document.events or ())) else keep_events(document, is_wanted)

    def _warn_of_other_languages(self, documents: Sequence[Document]) -> None:
        # Other models may be multilingual, and nothing in them says so.
        if any(isinstance(model, JointNetwork) and model.language == "en" for model in self._networks):
            foreign = [document.id for document in documents if is_plainly_foreign(document.text)]
            more = f" and {len(foreign) - 1} more" if foreign[1:] else ""
            if foreign:
                warnings.warn(
                    f"The text of document {foreign[0]!r}{more} does not look like English. The model was trained on "
                    "English alone, so what it finds there means little.",
                    stacklevel=1,
                )


def _short(digests: Sequence[str]) -> str:
    return hashlib.sha256("".join(digests).encode()).hexdigest()[:12]


def _stage(task: Task) -> int:
    """Finding triggers, typing them, coreference, and then relations. Coreference finds mentions where none are."""
    return (0 if "trigger" in task.decisions else 2) + task.needs_events
