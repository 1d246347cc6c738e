"""Removing the checkpoints and weights of a study's finished runs, which its tables do not need."""

from contextlib import suppress

from eventlight.files import FORMAT_VERSION, read_json, write_json
from eventlight.runs.folder import RunFolder, has_version
from eventlight.storage.exported import WEIGHTS, exporter


def note_start(folder: RunFolder, keep: str | None) -> None:
    """Record what to keep of a run that the study begins: "scores", "models" or "all". Other runs are never pruned."""
    is_new = folder.read_config() is None and not folder.study_note.exists()
    if is_new or (keep and has_version(folder.study_note)):
        write_json(folder.study_note, {"format_version": FORMAT_VERSION, "keep": keep or "scores"})


def prune(folder: RunFolder) -> None:
    if not has_version(folder.study_note) or not (scores := folder.read_scores()):
        return
    if (keep := read_json(folder.study_note).get("keep")) not in ("scores", "models"):
        return
    for checkpoint in (folder.last, folder.best):
        checkpoint.unlink(missing_ok=True)
    with suppress(OSError):
        folder.checkpoints.rmdir()
    # A run that has not been tested will need its weights for that.
    weights = folder.model / WEIGHTS
    if keep == "scores" and scores["test"] and exporter(folder.model, overwrite=False).owns(weights):
        weights.unlink()


def is_pruned(folder: RunFolder) -> bool:
    return has_version(folder.study_note) and folder.scores.exists() and not folder.last.exists()


def way_out(folder: RunFolder) -> str:
    return (
        "Its study removed that to save space. Run the study again in a new --run_dir, with --keep all to extend its "
        f"runs later or --keep models to test them again. For this run alone, `eventlight fit --config {folder.config} "
        "--run_dir NEW` trains it anew."
    )
