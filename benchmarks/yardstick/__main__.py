"""Score a system from bare text, on every layer, against public corpora. `scorer.py` says how.

python benchmarks/yardstick --data DIR --split dev --system rules
python benchmarks/yardstick --data DIR --split dev --system ready --only ecbplus tdg --save predictions
python benchmarks/yardstick --data DIR --split dev --saved predictions --only ecbplus tdg

The rules need spaCy's en_core_web_md.
"""

import json
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from gold import BENCHMARKS, maven
from scorer import Scorer

import eventlight
from eventlight import Document, EventlightError
from eventlight.datamodules.sources import DOWNLOADS, corpus_folder
from eventlight.formats import read, write
from eventlight.graph import with_omitted_order
from eventlight.protocols.folds import mixed

System = Callable[[list[Document]], list[Document]]
COLUMNS = ("f1", "precision", "recall", "ece", "gold", "predicted")


def parse_options() -> Namespace:
    parser = ArgumentParser("yardstick", description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument(
        "--data", type=Path, help="holds a folder for each corpus, named as in --only, or it is downloaded"
    )
    parser.add_argument("--split", choices=("dev", "test"), required=True)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--system", nargs="+", help='"rules", "ready", or the folders of exported models')
    source.add_argument("--saved", type=Path, help="score the predictions that --save wrote to this folder")
    parser.add_argument("--only", nargs="+", choices=BENCHMARKS, help="these corpora (default: all that can be had)")
    parser.add_argument("--limit", type=int, help="a fixed sample of this many documents of each corpus")
    parser.add_argument("--precision", help="of the models' encoders (default: as in extraction)")
    parser.add_argument("--save", type=Path, help="a folder for the predictions")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    options = parser.parse_args()
    if options.limit is not None and options.limit < 1:
        parser.error("--limit must be at least 1")
    held = [name for name in BENCHMARKS if name in DOWNLOADS or (options.data and (options.data / name).is_dir())]
    options.only = options.only or held
    return options


def load_system(names: list[str], data: Path | None, precision: str | None) -> System:
    if names == ["rules"]:
        from rules import Rules

        return Rules(maven(corpus_folder("maven", data), "train"))
    return eventlight.load(*names, precision=precision)


def with_unscored_order(document: Document) -> Document:
    """With the order links that a small output leaves out. It has no score for them, so they count in F1 alone."""
    whole, stated = with_omitted_order(document), set(document.relations or ())
    links = whole.relations and tuple(each if each in stated else replace(each, score=None) for each in whole.relations)
    return replace(whole, relations=links)


def evaluate(name: str, system: System | None, options: Namespace) -> dict[str, Any]:
    gold = BENCHMARKS[name].documents(corpus_folder(name, options.data), options.split)
    chosen = set(mixed(document.id for document in gold)[: options.limit])
    gold = [document for document in gold if document.id in chosen]
    file = f"{name}.{options.split}.jsonl"
    if system is None:
        predicted = read(options.saved / file).documents
    else:
        predicted = system([Document(document.id, document.text, document.date) for document in gold])
    if options.save:
        options.save.mkdir(parents=True, exist_ok=True)
        write(predicted, options.save / file)
    by_text = {(document.id, document.text): document for document in predicted}
    scorer = Scorer(BENCHMARKS[name].layers)
    for document in gold:
        if (document.id, document.text) not in by_text:
            raise EventlightError(f'{name}: no prediction has the id and the text of "{document.id}". Check --limit.')
        scorer.add(with_unscored_order(by_text[document.id, document.text]), document)
    return {"documents": len(gold), "scores": scorer.results()}


def table(name: str, result: dict[str, Any]) -> str:
    lines = [f"{name} ({result['documents']:,} documents)".ljust(34) + "".join(f"{each:>10}" for each in COLUMNS)]
    for measure, values in result["scores"].items():
        cells = (values.get(column, "") for column in COLUMNS)
        row = "".join(f"{cell:>10.3f}" if isinstance(cell, float) else f"{cell:>10}" for cell in cells)
        lines.append(f"  {measure:32}{row}".rstrip())
    return "\n".join(lines) + "\n"


def main() -> None:
    options = parse_options()
    system = load_system(options.system, options.data, options.precision) if options.system else None
    results = {}
    for name in options.only:
        results[name] = evaluate(name, system, options)
        if not options.json:
            print(table(name, results[name]), flush=True)
    if options.json:
        run = {"system": options.system or [str(options.saved)], "split": options.split, "limit": options.limit}
        print(json.dumps(run | {"corpora": results}, indent=1))


if __name__ == "__main__":
    try:
        main()
    except EventlightError as error:
        sys.exit(f"error: {error}")
