"""`view`."""

from argparse import Namespace

from eventlight import page
from eventlight.cli.terminal import tell
from eventlight.collection import Collection, is_collection
from eventlight.errors import EventlightError
from eventlight.formats import iter_jsonl
from eventlight.outputs import Writer
from eventlight.runs.folder import RunFolder


def view(options: Namespace) -> None:
    predicted, gold, task = options.path, options.gold, None
    if predicted.is_dir():
        if (scores := RunFolder(predicted).read_scores()) is None:
            raise EventlightError(
                f"{predicted} holds no finished run. Give a run's folder, a JSONL file or a collection."
            )
        task = "arguments" if scores["headline"] == "argument/f1" else scores["protocol"]["task"]
        predicted, gold = (predicted / "predictions" / f"{options.split}{kind}.jsonl" for kind in ("", ".gold"))
    writer = Writer("view", options.overwrite, list(filter(None, (predicted, gold))))
    writer.check(options.html)
    answers = iter_jsonl(gold) if gold else None
    if is_collection(predicted):
        with Collection(predicted) as collection:
            collection.writer(True, options.html)
            page.view(collection, answers).write(options.html, writer)
    else:
        page.view(iter_jsonl(predicted), answers, task=task).write(options.html, writer)
    tell(f"Wrote {options.html}.")
