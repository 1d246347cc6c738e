"""Writes the figures of docs/results.md and README.md from docs/results/, and stores a new summary there.

python benchmarks/results_page.py [--store NAME FOLDER "study --config ..."]

FOLDER is a finished study or run. On a page, a table stands between `<!-- NAME NAME: METRIC; METRIC -->` and
`<!-- end -->`, with a row for each variant of those summaries and a column for each metric. With
`plot METRIC` in place of the metrics, it is a picture instead.

What a benchmark measured is stored as `{"command": ..., "figures": {ROW: {COLUMN: number}}}`, and its table names
columns in place of metrics.

A single figure stands between `<!--NAME;VARIANT;METRIC;mean-->` (or `floor`, or `<!--NAME;ROW;COLUMN-->`) and
`<!--/-->`. It must not begin a line, which Markdown would then read as HTML.
"""

import json
import re
from argparse import ArgumentParser
from decimal import Decimal
from pathlib import Path
from typing import Any

from dot_plot import dot_plot

PAGE = Path(__file__).parents[1] / "docs" / "results.md"
README = PAGE.parents[1] / "README.md"
STORE = PAGE.with_suffix("")
TABLE = re.compile(r"(<!-- ([\w .-]+): (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)
FIGURE = re.compile(r"(<!--([^\s>][^>]*;[^>]*)-->)[^<]*(<!--/-->)")
USUAL_ENCODER = "all-MiniLM-L6-v2"
PROTOCOL = ("corpus", "split", "fold", "candidates", "directed", "mentions", "triggers", "train_share", "draw.")


def store(name: str, folder: Path, command: str) -> None:
    from eventlight.files import write_text
    from eventlight.runs.folder import RunFolder
    from eventlight.runs.model_card import is_main
    from eventlight.runs.summary import summarise

    variants = {"base": [RunFolder(folder)]}
    if (folder / "summary.json").exists():
        study = json.loads((folder / "summary.json").read_text())
        if study["failed"]:
            raise SystemExit(f"{folder} has failed runs. Finish the study.")
        variants = {
            variant: [RunFolder(folder / variant / run) for run in result["runs"]]
            for variant, result in study["variants"].items()
        }
    summary = summarise(variants, "test")
    for result in summary["variants"].values():
        result["metrics"] = {metric: each for metric, each in result["metrics"].items() if is_main(metric)}
        result["runs"] = {run: {result["headline"]: each[result["headline"]]} for run, each in result["runs"].items()}
    rounded = json.loads(json.dumps({"command": command} | summary), parse_float=lambda x: round(float(x), 5))
    write_text(STORE / f"{name}.json", json.dumps(rounded, separators=(",", ":")) + "\n")


def cell(figures: dict[str, Any] | None, pooled: bool) -> str:
    if figures is None:
        return ""
    spread = "" if figures["std"] is None else f" ± {figures['std']:.3f}"
    together = f", pooled {figures['pooled']:.3f}" if pooled else ""
    return f"{figures['mean']:.3f}{spread}{together} ({figures['floor']:.3f})"


def stored_summary(name: str) -> dict[str, Any]:
    return json.loads((STORE / f"{name}.json").read_text())


def measured(name: str) -> dict[str, dict[str, str]]:
    """A benchmark's figures, with as many digits as are stored."""
    rows = json.loads((STORE / f"{name}.json").read_text(), parse_float=Decimal)["figures"]
    return {row: {column: f"{value:,}" for column, value in figures.items()} for row, figures in rows.items()}


def figure(name: str, row: str, column: str, statistic: str = "mean") -> str:
    summary = stored_summary(name)
    if "figures" in summary:
        return measured(name)[row][column]
    return f"{summary['variants'][row]['metrics'][column][statistic]:.3f}"


def protocol(name: str) -> dict[str, Any]:
    *_, result = stored_summary(name)["variants"].values()
    facts = {key: value for key, value in result["protocol"].items() if key.startswith(PROTOCOL)}
    return facts | {"encoder": result["encoder"].rpartition("/")[2]}


def notes(names: list[str]) -> str:
    """Each summary's command and protocol. Of a protocol like the one before it, only the differences."""
    lines = []
    before: dict[str, Any] = {}
    for name in names:
        facts = protocol(name)
        is_alike = facts.keys() == before.keys() and facts["corpus"] == before["corpus"]
        known = before if is_alike else {"encoder": USUAL_ENCODER}
        new = [f"{key}: {value}" for key, value in facts.items() if known.get(key) != value]
        said = "; ".join(["as above", *new] if is_alike else new)
        lines.append(f"- **{name}**: `eventlight {stored_summary(name)['command']}`  \n  {said}\n")
        before = facts
    return "".join(lines)


def markdown(rows: list[list[str]]) -> str:
    head, *body = (f"| {' | '.join(row)} |\n" for row in rows)
    return "".join(["\n", head, "|---" * len(rows[0]), "|\n", *body, "\n"])


def pictures(page: str) -> dict[Path, str]:
    found = {}
    for names, metric in ((each[2].split(), each[3]) for each in TABLE.finditer(page)):
        if metric != (metric := metric.removeprefix("plot ")):
            variants = {name: stored_summary(name)["variants"] for name in names}
            groups = {name: {key: own["metrics"][metric] for key, own in variants[name].items()} for name in names}
            found[STORE / f"{names[0]}.svg"] = dot_plot(groups, metric)
    return found


def table(names: list[str], metrics: list[str]) -> str:
    if metrics[0].startswith("plot "):
        return f"\n![A {metrics[0].replace(' ', ' of ', 1)}]({STORE.name}/{names[0]}.svg)\n\n{notes(names)}\n"
    if "figures" in (summary := stored_summary(names[0])):
        rows = [[row, *(own.get(column, "") for column in metrics)] for row, own in measured(names[0]).items()]
        return f"{markdown([['', *metrics], *rows])}`{summary['command']}`\n\n"
    rows = [["", "Runs", "Dev", *(f"`{metric}`" for metric in metrics)]]
    for name in names:
        for variant, result in stored_summary(name)["variants"].items():
            own, has_folds = result["metrics"], "folds" in result["protocol"]["split"] and len(result["runs"]) > 1
            figures = [cell(own.get(metric), has_folds and metric == metrics[0]) for metric in metrics]
            dev = f"{own[metrics[0]]['dev_mean']:.3f}" if metrics[0] in own else ""
            label = name if variant == "base" else f"{name}: {variant}"
            rows.append([label, str(len(result["runs"])), dev, *figures])
    return f"{markdown(rows)}{notes(names)}\n"


def filled(page: str) -> str:
    page = FIGURE.sub(lambda found: found[1] + figure(*found[2].split(";")) + found[3], page)
    return TABLE.sub(lambda found: found[1] + table(found[2].split(), found[3].split("; ")) + found[4], page)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--store", nargs=3, metavar=("NAME", "FOLDER", "COMMAND"))
    if stored := parser.parse_args().store:
        store(stored[0], Path(stored[1]), stored[2])
    else:
        for page in (PAGE, README):
            page.write_text(filled(page.read_text(encoding="utf-8")), encoding="utf-8")
        for file, picture in pictures(PAGE.read_text(encoding="utf-8")).items():
            file.write_text(picture, encoding="utf-8")
