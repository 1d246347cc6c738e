"""`eventlight test`: score a run's exported model again."""

import json
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import Any

from eventlight import cluster
from eventlight.errors import EventlightError, located
from eventlight.files import sole_writer
from eventlight.models.loading import LoadedModel
from eventlight.outputs import Writer
from eventlight.runs import pruning
from eventlight.runs.differences import check_protocol, differences, listed
from eventlight.runs.evaluation import environment, evaluate, scores_record, write_results
from eventlight.runs.experiment import Experiment
from eventlight.runs.folder import RunFolder, has_version
from eventlight.storage.exported import WEIGHTS

TRAINING_FLAGS = ("--model", "--wandb", "--test", "--checkpoint_every", "--seed_everything", "--text_rules")


def retest(run: RunFolder, output: RunFolder, flags: Sequence[str], overwrite: bool = False) -> dict[str, Any]:
    """Score on the run's data, as `flags` change it. The run's own scores are replaced only on the same data."""
    earlier = run.read_scores()
    if earlier is None:
        raise EventlightError(f"{run.path} holds no finished run. Start or resume one with `eventlight fit`.")
    if pruning.is_pruned(run) and not (run.model / WEIGHTS).exists():
        raise EventlightError(f"{run.path} has no {run.model.name}/{WEIGHTS}. {pruning.way_out(run)}")
    if idle := [flag for flag in flags if flag.startswith(TRAINING_FLAGS)]:
        raise EventlightError(
            f"{idle[0].partition('=')[0]} has no effect on an exported model. `test` takes --data.* and --trainer.*."
        )
    experiment = Experiment([*([] if "--config" in flags else ["--config", _stored_recipe(run)]), *flags])
    in_place = output.path.resolve() == run.path.resolve()
    if not in_place and output.read_config() is not None:
        raise EventlightError(f"{output.path} holds another run, whose scores would be lost. Name a new --output.")
    writer = run.writer(overwrite) if in_place else Writer("test", overwrite, owns_folder=has_version(output.scores))
    with ExitStack() as stack:
        if cluster.is_first_process():
            writer.check(*output.results())
            stack.enter_context(sole_writer(output.path))
        return score_exported(experiment, run, output, earlier, writer)


def score_exported(
    experiment: Experiment, run: RunFolder, output: RunFolder, earlier: dict[str, Any], writer: Writer
) -> dict[str, Any]:
    """`earlier` are the run's scores. The caller holds the output folder."""
    model, data = LoadedModel(run.model, [type(experiment.model)]).module, experiment.datamodule
    data.encode(model.task, ("dev", "test"))
    with located(run.path):
        protocol = _as_trained(data.protocol(model.task), earlier["protocol"])
    if output.path.resolve() == run.path.resolve():
        with located(run.path):
            check_protocol(earlier["protocol"], protocol, "To score on other data, name an --output folder.")
    trainer = experiment.make_trainer(output.path)
    with cluster.launching(trainer):
        results = evaluate(trainer, model, data, test=True)
        scores = scores_record(
            results, protocol, environment=environment(trainer), training=earlier["training"], model=model.facts()
        )
        if cluster.is_first_process():
            write_results(output, results, scores, writer)
        return scores


def _as_trained(protocol: dict[str, Any], trained: dict[str, Any]) -> dict[str, Any]:
    """The protocol of a score on this data, by a model that was trained under another."""
    changes = differences(trained, protocol)
    if "corpus" not in changes and (
        resplit := {name: pair for name, pair in changes.items() if name in ("fold", "split", "draw.unseen")}
    ):
        raise EventlightError(f"another split would test the model on its own training documents:{listed(resplit)}")
    return protocol | ({"trained on": trained["digest"]["train"]} if "digest.train" in changes else {})


def _stored_recipe(run: RunFolder) -> str:
    """The run's model and data, without its Trainer: where it trained has no bearing on where it is scored."""
    stored = run.read_config() or {}
    recipe = {name: stored.get(name) for name in ("model", "data")}
    for path in _class_paths(recipe):
        if not path.startswith(("eventlight.lightning_modules.", "eventlight.datamodules.")):
            raise EventlightError(
                f"{run.config} names the class {path}, and a run folder may not choose code to run.\n"
                f"If you trust it, add --config {run.config}."
            )
    return json.dumps(recipe)


def _class_paths(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        for name, item in value.items():
            # jsonargparse takes a bare string for a class's path, too.
            is_class = name == "class_path" or (name in ("model", "data") and not isinstance(item, dict))
            yield from [str(item)] if is_class else _class_paths(item)
    elif isinstance(value, list):
        for item in value:
            yield from _class_paths(item)
