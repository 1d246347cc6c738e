"""`eventlight demo`: train on the embedded sample, annotate unseen stories, and collect some news."""

import shutil
from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from eventlight.cli.terminal import show, tell
from eventlight.cli.training import trains
from eventlight.collection import Collection
from eventlight.datamodules.jsonl import SAMPLE
from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.experiments import find_recipe
from eventlight.extraction.loading import load
from eventlight.extraction.pipeline import Pipeline
from eventlight.files import replacing
from eventlight.formats import iter_jsonl
from eventlight.formats.writing import Output
from eventlight.outputs import Writer
from eventlight.page import view
from eventlight.runs.experiment import Experiment
from eventlight.runs.fit import check_folder, fit
from eventlight.runs.folder import RunFolder

# Each run's folder, recipe and own flags. OntoED finds the triggers, and PLMEE their arguments.
RUNS = {
    "ontoed": ("ontoed/sample", []),
    "plmee": ("plmee/sample", []),
    "coreference": ("coreference/sample", []),
    "sendir": ("sendir/sample", []),
    "sendir-temporal": ("sendir/sample", ["--model.task=temporal"]),
}
NOTE = (
    "Unseen stories, with the events and relations that small models find in their bare text. "
    "The sample is model-written and model-labelled: it shows that Eventlight works, not how well."
)
NEWS, NEWS_SCHEMA = Path(__file__).with_name("demo_news.jsonl"), "disasters"
NEWS_NOTE = (
    f'Invented, model-written news, read by the ready model with the "{NEWS_SCHEMA}" schema. None of it happened.'
)


@trains
def demo(options: Namespace) -> None:
    encoder = [f"--model.encoder={options.encoder}"] if options.encoder else []
    folders = [RunFolder(options.output / name) for name in RUNS]
    events, page = options.output / "events.jsonl", options.output / "events.html"
    writer = Writer("demo", options.overwrite, owns_folder=all(folder.scores.exists() for folder in folders))
    news, news_page = options.output / "news.db", options.output / "news.html"
    writer.check(events, page, news, news_page)
    if news.with_name(f"{news.name}-wal").exists():
        raise EventlightError(
            f"{news} is open, or was not closed. Stop the program that has it, or name another output."
        )
    for folder in folders:
        if not folder.scores.exists():
            check_folder(folder, options.overwrite)
    results = []
    for name, (recipe, flags) in RUNS.items():
        tell(f"Training {name} on the sample.")
        if options.language_model and name == "plmee":
            flags = [*flags, f"--trainer.callbacks.generator.language_model={options.language_model}"]
        experiment = Experiment(["--config", str(find_recipe(recipe)), *flags, *encoder])
        scores = fit(experiment, RunFolder(options.output / name), options.overwrite)
        metric = scores["headline"]
        results.append(f"{name}: test {metric} {scores['test'][metric]:.2f}, baseline {scores['floor'][metric]:.2f}")
    stories = [Document(story.id, story.text, story.date) for story in iter_jsonl(SAMPLE / "test.jsonl")]
    documents = load(*(folder.model for folder in folders), dates=True)(stories)
    Output.of(events).write(documents, writer)
    view(documents, note=NOTE).write(page, writer)
    show("\n".join([*results, NOTE]))
    show(f"Open {page.resolve()}, or read events.jsonl beside it.")
    try:
        pipeline = load(schema=NEWS_SCHEMA)
    except EventlightError as error:
        # With an encoder of one's own, the demo needs no download.
        if not options.encoder:
            raise
        tell(f"The collection is left out, since the ready model did not load: {error}")
    else:
        collect_news(pipeline, news, news_page, writer)


def collect_news(pipeline: Pipeline, file: Path, page: Path, writer: Writer) -> None:
    """The collection is made anew, so that nothing is ever added to one of the user's."""
    with TemporaryDirectory(prefix="eventlight-") as folder:
        with Collection(Path(folder, file.name), create=True) as collection:
            collection.add(list(iter_jsonl(NEWS)), pipeline=pipeline)
            about = collection.about()
            view(collection, note=NEWS_NOTE).write(page, writer)
        with writer.writing(file), replacing(file) as draft:
            shutil.copyfile(collection.path, draft)
    show(f"Collected {about['documents']} invented articles into {about['events']} events, in {file}.")
    show(f"Open {page.resolve()} for their table, time line and map.")
