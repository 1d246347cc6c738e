"""`eventlight.load`: from what a user names to a pipeline whose models are open."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from eventlight.encoding.sentences import check_language
from eventlight.extraction.pipeline import Pipeline
from eventlight.extraction.schema_readers import without_schema_model
from eventlight.nn.precision import Precision, check_precision
from eventlight.reading.rows import Fields
from eventlight.schema import Schema
from eventlight.storage.exported import at_revision

if TYPE_CHECKING:
    from eventlight.lightning_modules import DocumentModule


def load(
    *models: str | Path,
    device: str = "cpu",
    classes: Sequence[type["DocumentModule"]] = (),
    thresholds: Mapping[str, float] | None = None,
    keep_events: bool = False,
    max_sentence_distance: int | None = None,
    ignore_types: Sequence[str] = (),
    precision: Precision | None = None,
    revision: str | None = None,
    language: str | None = None,
    skip_reporting: bool = False,
    text_field: str = "text",
    id_field: str | None = None,
    date_field: str | None = None,
    dates: bool | None = None,
    compact: bool | None = None,
    skip_layers: Sequence[str] = (),
    schema: Schema | Mapping[str, Any] | str | Path | None = None,
) -> Pipeline:
    """A callable that runs exported models. Loading runs no stored code, and a folder needs no network.

    Args:
        models: Folders or Hugging Face Hub names. With none, or as "ready", the model that ships with Eventlight. Of
            two detectors, the first finds the triggers.
        device: Where the models run.
        classes: Your own LightningModules, if a folder holds one.
        thresholds: In place of the models' own, by "trigger", "argument", "coreference" or a relation task. The ready
            model also has "type", "negated", "modal", "tense" and "name".
        keep_events: Work on the events that documents come with, instead of finding them anew.
        max_sentence_distance: Ask about relations this far, instead of as far as each model was trained to.
        ignore_types: Event types to drop before anything links them, such as a detector's verbs of speech.
        precision: Of the encoders' products. "bf16" and, on a CPU, "int8" are faster and change a few decisions.
            "int8-ctranslate2" is faster still and changes more. It needs that package. By default the ready model and
            those that share its encoder run in int8 where that is faster, and others in float32.
        revision: The branch, tag or commit of the Hub names. One model's own is written `owner/name@revision`.
        language: Whose rules split sentences, such as "de", instead of the language that the model was trained with.
        skip_reporting: Leave out events of speech, such as "said".
        text_field: The column of a DataFrame, or the key of a mapping, that holds the text.
        id_field: That of the id, if it is not "id".
        date_field: That of the date, if it is not "date".
        dates: Whether Time arguments become dates, in `Event.when`. By default they do if a model predicts tense.
        compact: Whether scores are rounded, and order links that follow from others left out. By default they are
            for the ready model and those made from it. `graph.with_implied_order` gives those links.
        skip_layers: Layers of a joint model that are not computed, named as its thresholds are.
        schema: Your own event types: a YAML file, the name of a shipped one, or a dict of the same form. Only their
            events are given. A SchemaModel among `models` reads it in the place of the shipped one.
    """
    check_precision(precision, device)
    if language:
        check_language(language)
    schema = None if schema is None else Schema.of(schema)
    sources, schema_model = at_revision(models, revision), None
    if schema:
        sources, schema_model = without_schema_model(sources)
    pipeline = Pipeline(
        sources,
        device,
        tuple(classes),
        dict(thresholds or {}),
        keep_events,
        max_sentence_distance,
        tuple(ignore_types),
        precision,
        language,
        skip_reporting,
        Fields(text_field, id_field, date_field),
        dates,
        compact,
        tuple(skip_layers),
        schema,
        schema_model,
    )
    assert pipeline._networks  # now, so that a mistake shows here
    assert pipeline.schema_step or not schema
    assert pipeline.made_by  # and while the files are still those that were loaded
    return pipeline
