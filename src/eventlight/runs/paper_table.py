"""A study's scores as a LaTeX table for a paper."""

from collections.abc import Iterable, Sequence
from typing import Any

from eventlight.errors import unknown

ESCAPES = str.maketrans(
    {mark: f"\\{mark}" for mark in "_&%#${}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    # After the end of a row, LaTeX would read these two as its options.
    | {"[": "{[}", "*": "{*}"}
)
# The field's names for the scores that its tables usually have.
TITLES = {
    "trigger/identification_f1": "TI",
    "trigger/f1": "TC",
    "argument/identification_f1": "AI",
    "argument/f1": "AC",
    "argument/attached_identification_f1": "AI+",
    "argument/attached_f1": "AC+",
    "type/accuracy": "Accuracy",
    "relation/precision": "P",
    "relation/recall": "R",
    "relation/f1": "F1",
    "relation/intra_f1": "Intra F1",
    "relation/inter_f1": "Inter F1",
    "coreference/muc_f1": "MUC",
    "coreference/b_cubed_f1": "B-cubed",
    "coreference/ceaf_e_f1": "CEAF-e",
    "coreference/blanc_f1": "BLANC",
    "coreference/avg_f1": "Avg. F1",
    "linking/muc_f1": "MUC",
    "linking/b_cubed_f1": "B-cubed",
    "linking/ceaf_e_f1": "CEAF-e",
    "linking/conll_f1": "CoNLL F1",
}


def latex_text(text: str) -> str:
    return " ".join(text.split()).translate(ESCAPES)


def latex_row(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"


def paper_table(summary: dict[str, Any], metrics: Sequence[str] | None = None) -> str:
    """A row for each variant and a column for each metric, in points. The baseline comes first."""
    variants = summary["variants"]
    columns = _columns(variants, metrics)
    baselines, rows = {}, {}
    for variant, result in variants.items():
        figures = [result["metrics"].get(name) for name in columns]
        baselines[variant] = tuple(_points(each["floor_mean"]) if each else "--" for each in figures)
        rows[variant] = tuple(_points(each["mean"], each["std"]) if each else "--" for each in figures)
    # Variants that change the data or the protocol have baselines of their own.
    if len(shared := set(baselines.values())) == 1:
        baselines = {"Baseline": shared.pop()}
    else:
        baselines = {f"Baseline for {variant}": cells for variant, cells in baselines.items()}
    runs = ", ".join(f"{latex_text(variant)} {len(result['runs'])}" for variant, result in variants.items())
    lines = [
        r"% Needs \usepackage{booktabs}.",
        f"% Scores on {summary['split']}, in points: the mean and the sample deviation over runs. Runs: {runs}.",
        *(f"% Failed and left out: {latex_text(name)}" for name in summary["failed"]),
        rf"\begin{{tabular}}{{l{'c' * len(columns)}}}",
        r"\toprule",
        latex_row(["Variant", *map(_title, columns)]),
    ]
    for block in (baselines, rows):
        lines += [r"\midrule", *(latex_row([latex_text(name), *cells]) for name, cells in block.items())]
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])


def _columns(variants: dict[str, Any], chosen: Sequence[str] | None) -> list[str]:
    known = dict.fromkeys(name for result in variants.values() for name in result["metrics"])
    if wrong := [name for name in chosen or () if name not in known]:
        raise unknown("metric", wrong[0], known)
    usual = [*(name for name in TITLES if name in known), *(result["headline"] for result in variants.values())]
    return list(dict.fromkeys(chosen or usual))


def _title(metric: str) -> str:
    name, comma, condition = metric.partition(",")
    return latex_text(TITLES.get(name, name) + comma + condition)


def _points(mean: float, deviation: float | None = None) -> str:
    return f"${100 * mean:.1f}$" if deviation is None else rf"${100 * mean:.1f} \pm {100 * deviation:.1f}$"
