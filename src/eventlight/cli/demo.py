"""`eventlight demo`: train on the embedded sample, and annotate stories that the models have not seen."""

from argparse import Namespace

from eventlight.cli.terminal import show, tell
from eventlight.cli.training import trains
from eventlight.datamodules.jsonl import SAMPLE
from eventlight.document import Document
from eventlight.experiments import find_recipe
from eventlight.extraction.pipeline import load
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


@trains
def demo(options: Namespace) -> None:
    encoder = [f"--model.encoder={options.encoder}"] if options.encoder else []
    folders = [RunFolder(options.output / name) for name in RUNS]
    events, page = options.output / "events.jsonl", options.output / "events.html"
    writer = Writer("demo", options.overwrite, owns_folder=all(folder.scores.exists() for folder in folders))
    writer.check(events, page)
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
    documents = load(*(folder.model for folder in folders))(stories)
    Output.of(events).write(documents, writer)
    view(documents, note=NOTE).write(page, writer)
    show("\n".join([*results, NOTE]))
    show(f"Open {page.resolve()}, or read events.jsonl beside it.")
