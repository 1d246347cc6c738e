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


def score_rows(record: dict[str, Any]) -> tuple[list[str], list[list[str]]]:
    """A `scores.json` as a header and rows, with each main score beside its baseline."""
    columns = {"dev": "dev", "dev baseline": "dev_floor"} | (
        {"test": "test", "test baseline": "floor"} if record["test"] else {}
    )
    rows = [
        [name + label, *(f"{scores[key][name]:.4f}" for key in columns.values())]
        for label, scores in (("", record), *((f", {name}", each) for name, each in record["conditions"].items()))
        for name in scores["dev"]
        if is_main(name) or (not label and name.rpartition("/")[2] in ("precision", "recall"))
        # Where gold triggers give the answer away, even the baseline is right.
        if not label or scores["dev_floor"][name] < 1
        if not label or not name.startswith("type/") or scores["dev"].items() - record["dev"].items()
    ]
    return ["metric", *columns], rows


def model_card(model_name: str, encoder: str, record: dict[str, Any]) -> str:
    facts = {"encoder": encoder} | flattened(record["protocol"])
    facts |= {"the model holds": held} if (held := record["model"].get("holds")) else {}
    sample = "\nThe sample corpus is model-written and model-labelled: these scores are no result.\n"
    return f"""---
library_name: eventlight
---

# {model_name}

Trained with Eventlight and chosen on dev. Load it with `eventlight.load(FOLDER)`. A class from outside Eventlight
goes in `classes=`.

## Data and protocol

{markdown_table(["setting", "value"], facts.items())}
## Scores

{markdown_table(*score_rows(record))}{sample if record["protocol"]["corpus"] == "sample" else ""}"""
