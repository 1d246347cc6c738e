"""The README of an exported model, and text made safe for Markdown."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from eventlight.runs.differences import flattened


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(cells: Iterable[object]) -> str:
        escaped = (re.sub(r"([\\`*_\[\]<>|&])", r"\\\1", " ".join(str(cell).split())) for cell in cells)
        return f"| {' | '.join(escaped)} |\n"

    return line(header) + "|" + "---|" * len(header) + "\n" + "".join(map(line, rows))


def is_main(metric: str) -> bool:
    return metric.partition(",")[0].endswith(("f1", "accuracy"))


def lacking(record: dict[str, Any]) -> set[str]:
    """A joint model's scores that say nothing, since the data of a `scores.json` lacks their layer or its types."""
    if record["headline"] != "mean_f1":
        return set()
    rows = (item for table in record["by_label"].values() for item in table.items())
    layers = {label.rpartition(" ")[2] for label, row in rows if row["gold"]}
    lacks = {name for name in record["dev"] if "/overlap_" in name and name.partition("/")[0] not in layers}
    exact = (name for name in record["dev"] if "/" in name and "/overlap_" not in name)
    parts = [record[part] for part in ("dev", "dev_floor", "test", "floor")]
    return lacks | {name for name in exact if not any(part.get(name) for part in parts)}


def drift_note(record: dict[str, Any]) -> str:
    """How far a fine-tuning has changed the model's answers, or nothing for another run."""
    if not (drift := record["training"].get("drift")):
        return ""
    scores = ", ".join(f"{layer} {value:.3f}" for layer, value in drift["agreement"].items()) or "it found no event"
    return (
        f"Drift, as F1 against the starting model's answers on {drift['documents']} news stories (1 is no change):"
        f"\n  {scores}\n  {drift['share_of_new_types']:.1%} of the events there have a new type.\n"
    )


def score_rows(record: dict[str, Any]) -> tuple[list[str], list[list[str]]]:
    """A `scores.json` as a header and rows, with each main score beside its baseline."""
    columns = {"dev": "dev", "dev baseline": "dev_floor"} | (
        {"test": "test", "test baseline": "floor"} if record["test"] else {}
    )
    hidden, prefix = lacking(record), "overlap_" * (record["headline"] == "mean_f1")
    ratios = f"{prefix}precision", f"{prefix}recall"
    rows = [
        [name + label, *(f"{scores[key][name]:.4f}" for key in columns.values())]
        for label, scores in (("", record), *((f", {name}", each) for name, each in record["conditions"].items()))
        for name in scores["dev"]
        if name not in hidden
        if is_main(name) or (not label and name.rpartition("/")[2] in ratios)
        # Where gold triggers give the answer away, even the baseline is right.
        if not label or scores["dev_floor"][name] < 1
        if not label or not name.startswith("type/") or scores["dev"].items() - record["dev"].items()
    ]
    return ["metric", *columns], rows


def model_card(model_name: str, encoder: str, record: dict[str, Any]) -> str:
    facts = {"encoder": encoder} | flattened(record["protocol"])
    facts |= {"the model holds": held} if (held := record["model"].get("holds")) else {}
    sample = "\nThe sample corpus is model-written and model-labelled: these scores are no result.\n"
    drift = f"\n{note}" if (note := drift_note(record)) else ""
    return f"""---
library_name: eventlight
---

# {model_name}

Trained with Eventlight and chosen on dev. Load it with `eventlight.load(FOLDER)`. A class from outside Eventlight
goes in `classes=`.

## Data and protocol

{markdown_table(["setting", "value"], facts.items())}
## Scores

{markdown_table(*score_rows(record))}{drift}{sample if record["protocol"]["corpus"] == "sample" else ""}"""
