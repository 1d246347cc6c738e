"""`view`."""

from argparse import Namespace

from eventlight import page
from eventlight.cli.terminal import tell
from eventlight.errors import EventlightError
from eventlight.formats import iter_jsonl

__all__: list[str] = []


def view(options: Namespace) -> None:
    predicted, gold = options.path, options.gold
    if predicted.is_dir():
        predicted, gold = (predicted / "predictions" / f"{options.split}{kind}.jsonl" for kind in ("", ".gold"))
    if options.html.resolve() in (path.resolve() for path in (predicted, gold) if path):
        raise EventlightError("--html would overwrite the input. Name another file.")
    page.view(iter_jsonl(predicted), iter_jsonl(gold) if gold else None).save(options.html)
    tell(f"Wrote {options.html}.")
