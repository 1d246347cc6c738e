"""A study's tables, as JSON, Markdown and LaTeX."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from eventlight.files import FORMAT_VERSION, write_json, write_text
from eventlight.runs.counts import pooled_scores, read_counts
from eventlight.runs.differences import flattened
from eventlight.runs.folder import RunFolder
from eventlight.runs.model_card import markdown_table

__all__: list[str] = []

LATEX_ESCAPES = str.maketrans({"_": r"\_", "&": r"\&", "%": r"\%", "#": r"\#", "$": r"\$"})


def summarise(variants: dict[str, list[RunFolder]], split: str) -> dict[str, Any]:
    summaries = {name: _summarise_runs(runs, split) for name, runs in variants.items() if runs}
    return {"format_version": FORMAT_VERSION, "split": split, "variants": summaries}


def _summarise_runs(folders: Sequence[RunFolder], split: str) -> dict[str, Any]:
    """Mean and deviation are over runs. The pooled score adds up the counts of a seed's folds, then averages seeds."""
    records = [folder.read_scores() or {} for folder in folders]
    counts = [read_counts(folder.counts(split)) for folder in folders]
    by_seed = defaultdict(list)
    for record, each in zip(records, counts, strict=True):
        by_seed[record["training"]["seed"]].append(each)
    pooled, floors = zip(*map(pooled_scores, by_seed.values()), strict=True)
    metrics = {}
    for name in records[0][split]:
        values = [record[split][name] for record in records]
        metrics[name] = {
            "mean": fmean(values),
            "std": stdev(values) if len(values) > 1 else None,
            "pooled": fmean(scores[name] for scores in pooled),
            "floor": fmean(scores[name] for scores in floors),
            "dev_mean": fmean(record["dev"][name] for record in records),
        }
    protocols = [flattened(record["protocol"]) for record in records]
    return {
        "headline": records[0]["headline"],
        "protocol": {
            name: value for name, value in protocols[0].items() if all(each.get(name) == value for each in protocols)
        },
        "metrics": metrics,
        "runs": {folder.path.name: record[split] for folder, record in zip(folders, records, strict=True)},
    }


def summary_rows(summary: dict[str, Any]) -> tuple[list[str], list[list[str]]]:
    """The F1 scores, headline first. The JSON has the others."""
    split, rows = summary["split"], []
    keys = ["dev_mean"] * (split == "test") + ["mean", "std", "pooled", "floor"]
    for variant, result in summary["variants"].items():
        for name in dict.fromkeys([result["headline"], *(name for name in result["metrics"] if name.endswith("f1"))]):
            figures = (result["metrics"][name][key] for key in keys)
            rows.append([variant, name, str(len(result["runs"])), *("-" if x is None else f"{x:.4f}" for x in figures)])
    titles = {"dev_mean": "dev mean", "mean": f"{split} mean"}
    return ["variant", "metric", "runs", *(titles.get(key, key) for key in keys)], rows


def write_summary(folder: Path, summary: dict[str, Any]) -> None:
    header, rows = summary_rows(summary)
    markdown = markdown_table(header, rows)
    protocols = {name: result["protocol"] for name, result in summary["variants"].items()}
    described = (
        [name, "; ".join(f"{key}: {value}" for key, value in each.items())] for name, each in protocols.items()
    )
    markdown += "\n" + markdown_table(["variant", "protocol"], described)
    if summary["failed"]:
        markdown += "\n" + markdown_table(["failed run, left out above", "cause"], summary["failed"].items())
    lines = [" & ".join(cell.translate(LATEX_ESCAPES) for cell in row) + r" \\" for row in (header, *rows)]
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
    write_text(folder / "summary.md", markdown)
    write_text(folder / "summary.tex", "\n".join(latex) + "\n")
    write_json(folder / "summary.json", summary)
