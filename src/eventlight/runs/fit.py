"""`eventlight fit`: start, resume or extend a run, then score and export what dev chose."""

import logging
from contextlib import ExitStack
from typing import Any

import pytorch_lightning as pl

from eventlight import cluster
from eventlight.callbacks import RelabelPairs, ResumeCheckpoint
from eventlight.callbacks.progress import ProgressReport
from eventlight.errors import EventlightError, located
from eventlight.files import remove_drafts, sole_writer
from eventlight.runs import pruning
from eventlight.runs.advice import dev_still_rising
from eventlight.runs.differences import check_protocol, check_settings, flattened
from eventlight.runs.evaluation import environment, evaluate, scores_record, write_results
from eventlight.runs.experiment import Experiment
from eventlight.runs.folder import RunFolder
from eventlight.runs.metrics_file import MetricsFile
from eventlight.runs.model_card import model_card
from eventlight.runs.retest import score_exported
from eventlight.runs.thread_count import ThreadCount
from eventlight.runs.tracking import log_results, sweep_trial, wandb_logger
from eventlight.storage.checkpoints import read_checkpoint
from eventlight.storage.exported import StoredModel, exporter, model_files
from eventlight.training.dev_loss import dev_sample
from eventlight.training.phases import PhaseCallback

log = logging.getLogger(__name__)

NO_CHECKPOINT = "checkpoints/last.ckpt is gone, so the run cannot go on."
OTHER_DATA = "To train on the new data, use a new folder as --run_dir. To resume this run, put the old data back."


def prepare(experiment: Experiment, callbacks: bool = True) -> dict[str, Any]:
    """Download, read, check and encode all that a fit needs. Returns the protocol."""
    model, data = experiment.model, experiment.datamodule
    model.build_for(data)
    data.encode(model.task, ("train", "dev", "test") if experiment.config.test else ("train", "dev"))
    if model.logs_dev_loss:
        dev_sample(model.task, data.annotated(model.task, "dev"))
    for callback in experiment.callbacks if callbacks else ():
        if isinstance(callback, PhaseCallback):
            callback.prepare(model, data)
    return data.protocol(model.task)


def _unlabeled_digest(experiment: Experiment, stored: str | None = None) -> str | None:
    """The digest of the text that pairs are mined from. Text other than the `stored` digest's is refused.

    It is no part of the protocol, since runs that mine different text can be compared. Once mined, it may be absent.
    """
    sources = [callback.source for callback in experiment.callbacks if isinstance(callback, RelabelPairs)]
    given = " ".join(filter(None, (source.digest(experiment.datamodule) for source in sources)))
    if stored and given and given != stored:
        raise EventlightError(
            f"the unlabeled text is not what this run was started with: its digest was {stored}, and is now {given}.\n"
            f"{OTHER_DATA}"
        )
    return stored or given or None


def finished_scores(experiment: Experiment, folder: RunFolder) -> dict[str, Any] | None:
    """The run's scores if these settings leave nothing to do in it. Raises where they contradict it."""
    # In this order: rank 0 removes the scores before it stores an extended budget, and other ranks may be reading.
    stored = folder.read_config()
    scores = None if stored is None else folder.read_scores()
    if stored is None or not (scores or folder.last.exists()):
        return None
    with located(folder.path):
        extended = check_settings(stored, experiment.settings())
        if scores is None:
            return None
        if extended or not folder.model.is_dir():
            if not folder.last.exists():
                remedy = pruning.way_out(folder) if pruning.is_pruned(folder) else "Use a new folder as --run_dir."
                raise EventlightError(f"{NO_CHECKPOINT} {remedy}")
            return None
        if experiment.config.test and not scores["test"]:
            return None
    stored_model = StoredModel.read(folder.model, weights=not pruning.is_pruned(folder))
    task = experiment.model.network_class.stored_task(stored_model)
    protocol = experiment.datamodule.protocol(task)
    with located(folder.path):
        check_protocol(scores["protocol"], protocol, OTHER_DATA)
        _unlabeled_digest(experiment, scores["training"].get("unlabeled_digest"))
    return scores


def check_folder(folder: RunFolder, overwrite: bool) -> None:
    """Raise if a fit would replace a file of the user's, or a result or a model's file that has been edited."""
    writer = folder.writer(overwrite)
    writer.check(*folder.state(), *folder.results())
    exporter(folder.model, overwrite, bool(writer.owns_folder)).check(*model_files(folder.model))


def fit(experiment: Experiment, folder: RunFolder, overwrite: bool = False) -> dict[str, Any]:
    """Bring the run in `folder` to its end, and return its scores. Every rank runs this; the first writes."""
    if trial := sweep_trial():
        folder = RunFolder(folder.path / trial)
    with ExitStack() as stack:
        if first := cluster.is_first_process():
            stack.enter_context(sole_writer(folder.path))
        if scores := finished_scores(experiment, folder):
            log.info(f"{folder.path} is finished, so there is nothing to train.")
            return scores
        if first:
            check_folder(folder, overwrite)
        if folder.read_config() is not None and (earlier := folder.read_scores()) and not folder.last.exists():
            log.info(f"{folder.path} is trained, so its model is only tested.")
            return score_exported(experiment, folder, folder, earlier, folder.writer(overwrite))
        if resumes := folder.read_config() is not None and (folder.last.exists() or folder.best.exists()):
            protocol, unlabeled, threads = _resume(experiment, folder)
        else:
            protocol, unlabeled, threads = prepare(experiment), _unlabeled_digest(experiment), ThreadCount(None)

        metrics = MetricsFile(folder.metrics)
        checkpoints = ResumeCheckpoint(folder.checkpoints, experiment.config.checkpoint_every)
        progress = [] if experiment.config.trainer.enable_progress_bar is False else [ProgressReport()]
        # Checkpoints have the protocol, with the data's digests, for a resume to check.
        stamp = {"protocol": protocol, "unlabeled_digest": unlabeled}
        stamping = pl.callbacks.LambdaCallback(on_save_checkpoint=lambda trainer, module, saved: saved.update(stamp))
        callbacks = [metrics, threads, stamping, *progress, checkpoints]
        trainer = experiment.make_trainer(folder.path, callbacks, [metrics])
        threads.choose(trainer.num_devices)
        tracker = None
        if first:
            remove_drafts(folder.path)
            if experiment.tracking.project:
                config = flattened(experiment.settings()) | {"protocol": protocol}
                tracker = stack.enter_context(wandb_logger(experiment.tracking, folder, config))
                trainer.loggers.append(tracker)
            # Last, so that a command that cannot start leaves a finished run as it was.
            for file in (folder.scores, *(() if resumes else (folder.last, folder.best))):
                file.unlink(missing_ok=True)
            folder.write_config(experiment.dump())
        stack.enter_context(cluster.launching(trainer))

        model, data = experiment.model, experiment.datamodule
        trainer.fit(model, datamodule=data, ckpt_path=folder.last if resumes else None, weights_only=True)
        training = _choose_weights(experiment, trainer, checkpoints)
        results = evaluate(trainer, model, data, experiment.config.test)
        rising = dev_still_rising(metrics.rows, results.splits["dev"].metric.headline, training["chosen_step"])
        training |= {"dev_still_rising": rising} | ({"unlabeled_digest": unlabeled} if unlabeled else {})
        training |= {"drift": drift} if first and (drift := model.drift()) else {}
        scores = scores_record(
            results, protocol, environment=environment(trainer), training=training, model=model.facts()
        )
        if first:
            # Again, for what was edited during training.
            check_folder(folder, overwrite)
            model.export(folder.model, model_card(type(model).__name__, model.encoder_name, scores), overwrite=True)
            if tracker:
                log_results(tracker.experiment, experiment.tracking, folder, results.splits)
            write_results(folder, results, scores, folder.writer(overwrite))
        return scores


def _resume(experiment: Experiment, folder: RunFolder) -> tuple[dict[str, Any], str | None, ThreadCount]:
    """Check that the run can go on. Returns its protocol, the digest of its unlabeled text, and its threads."""
    from_best = f"Put back a good copy, or copy {folder.best.name} to {folder.last.name} to go on from there."
    checkpoint = read_checkpoint(folder.last, from_best)
    if "protocol" not in checkpoint:
        raise EventlightError(f"{folder.last} was not written by `eventlight fit`. Move it away.")
    # Checked now, and not when training has ended. Only a kill between the two files may leave it missing.
    if folder.best.exists() or checkpoint["eventlight"]["progress"]["best_step"] not in (
        None,
        checkpoint["global_step"],
    ):
        read_checkpoint(folder.best, "Put back a good copy, or start the run again in another folder.")
    experiment.model.restore(StoredModel.of_checkpoint(checkpoint, folder.last))
    experiment.config.text_rules = experiment.model.text_rules.version
    # What callbacks have made is in the checkpoint, and this node's cache may be empty.
    protocol = prepare(experiment, callbacks=False)
    with located(folder.path):
        check_protocol(checkpoint["protocol"], protocol, OTHER_DATA)
        unlabeled = _unlabeled_digest(experiment, checkpoint.get("unlabeled_digest"))
    log.info(f"Resuming {folder.path} after step {checkpoint['global_step']}.")
    return protocol, unlabeled, ThreadCount(checkpoint.get("threads"))


def _choose_weights(experiment: Experiment, trainer: pl.Trainer, checkpoints: ResumeCheckpoint) -> dict[str, Any]:
    """Put the best weights in the model, or keep the last where none were validated. Returns how training went."""
    model, best_step = experiment.model, experiment.model.runner.progress.best_step
    trainer.strategy.barrier()
    if best_step not in (None, trainer.global_step):
        model.load_state_dict(read_checkpoint(checkpoints.best)["state_dict"])
    return {
        "seed": experiment.config.seed_everything,
        "precision": trainer.precision,
        "steps": trainer.global_step,
        "chosen_step": trainer.global_step if best_step is None else best_step,
        "step_seconds": round(model.step_log.total_seconds, 2),
        "checkpoint_seconds": round(checkpoints.seconds, 2),
        "tokens_per_second": round(model.step_log.total_tokens / (model.step_log.total_seconds or 1)),
    }
