"""A study's tables, as JSON, Markdown and LaTeX."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from eventlight.files import FORMAT_VERSION, write_json, write_text
from eventlight.outputs import Writer
from eventlight.runs.counts import ForeignCountsError, pooled_scores, read_counts
from eventlight.runs.differences import flattened
from eventlight.runs.folder import RunFolder, has_version
from eventlight.runs.model_card import is_main, lacking, markdown_table
from eventlight.runs.paper_table import latex_row, latex_text

SUMMARY_FILES = ("summary.json", "summary.md", "summary.tex", "table.tex")


def summarise(variants: dict[str, list[RunFolder]], split: str) -> dict[str, Any]:
    summaries = {name: _summarise_runs(runs, split) for name, runs in variants.items() if runs}
    return {"format_version": FORMAT_VERSION, "split": split, "variants": summaries}


def _summarise_runs(folders: Sequence[RunFolder], split: str) -> dict[str, Any]:
    """Mean and deviation are over runs. The pooled score adds up the counts of a seed's folds, then averages seeds."""
    records = [folder.read_scores() or {} for folder in folders]
    by_seed = defaultdict(list)
    # Neither the scores of a user's own metric nor those under a condition are pooled.
    with suppress(ForeignCountsError):
        for record, folder in zip(records, folders, strict=True):
            counts = read_counts(folder.counts(split))
            by_seed[record["training"]["seed"]].append(counts)
    pooled, floors = zip(*map(pooled_scores, by_seed.values()), strict=True) if by_seed else (({},), ())
    sources = {"": records} | {
        f", {name}": [each["conditions"][name] for each in records] for name in records[0]["conditions"]
    }
    metrics, hidden = {}, set.intersection(*map(lacking, records))
    for label, scored in sources.items():
        # A run from an earlier release may lack a score.
        for name in (n for n in scored[0][split] if n not in hidden and all(n in each[split] for each in scored)):
            values, is_pooled = [each[split][name] for each in scored], not label and name in pooled[0]
            floor_mean = fmean(each["floor" if split == "test" else "dev_floor"][name] for each in scored)
            metrics[name + label] = {
                "mean": fmean(values),
                "std": stdev(values) if len(values) > 1 else None,
                "pooled": fmean(scores[name] for scores in pooled) if is_pooled else None,
                "floor": fmean(scores[name] for scores in floors) if is_pooled else floor_mean,
                "floor_mean": floor_mean,
                "dev_mean": fmean(each["dev"][name] for each in scored),
            }
    protocols = [flattened(record["protocol"]) for record in records]
    settings = flattened(folders[0].read_config() or {})
    return {
        "encoder": settings.get("model.word_vectors") or settings.get("model.encoder"),
        "step_seconds": fmean(record["training"]["step_seconds"] for record in records),
        "headline": records[0]["headline"],
        "protocol": {
            name: value for name, value in protocols[0].items() if all(each.get(name) == value for each in protocols)
        },
        "metrics": metrics,
        "runs": {folder.path.name: record[split] for folder, record in zip(folders, records, strict=True)},
    }


def summary_rows(summary: dict[str, Any]) -> tuple[list[str], list[list[str]]]:
    """The F1 scores and accuracies, headline first. The JSON has the others."""
    split, rows = summary["split"], []
    keys = ["dev_mean"] * (split == "test") + ["mean", "std", "pooled", "floor"]
    for variant, result in summary["variants"].items():
        # Where gold triggers give the answer away, even the baseline is right.
        shown = (
            name for name, each in result["metrics"].items() if is_main(name) and ("," not in name or each["floor"] < 1)
        )
        for name in dict.fromkeys([result["headline"], *shown]):
            figures = (result["metrics"][name][key] for key in keys)
            rows.append([variant, name, str(len(result["runs"])), *("-" if x is None else f"{x:.4f}" for x in figures)])
    titles = {"dev_mean": "dev mean", "mean": f"{split} mean", "floor": "baseline"}
    return ["variant", "metric", "runs", *(titles.get(key, key) for key in keys)], rows


def summary_writer(folder: Path, overwrite: bool) -> Writer:
    return Writer("study", overwrite, owns_folder=has_version(folder / "summary.json"))


def write_summary(folder: Path, summary: dict[str, Any], overwrite: bool = False) -> None:
    header, rows = summary_rows(summary)
    markdown = markdown_table(header, rows)
    protocols = {name: result["protocol"] for name, result in summary["variants"].items()}
    described = (
        [name, "; ".join(f"{key}: {value}" for key, value in each.items())] for name, each in protocols.items()
    )
    markdown += "\n" + markdown_table(["variant", "protocol"], described)
    if summary["failed"]:
        markdown += "\n" + markdown_table(["failed run, left out above", "cause"], summary["failed"].items())
    lines = [latex_row(map(latex_text, row)) for row in (header, *rows)]
    columns = "ll" + "r" * (len(header) - 2)
    latex = [
        rf"\begin{{tabular}}{{{columns}}}",
        r"\hline",
        lines[0],
        r"\hline",
        *lines[1:],
        r"\hline",
        r"\end{tabular}",
    ]
    latex += [f"% Failed and left out: {name}" for name in summary["failed"]]
    with summary_writer(folder, overwrite).writing(*(folder / name for name in SUMMARY_FILES)):
        write_json(folder / "summary.json", summary)
        write_text(folder / "summary.md", markdown)
        write_text(folder / "summary.tex", "\n".join(latex) + "\n")
