"""`check-schema`."""

import tempfile
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from eventlight import formats
from eventlight.cli.extraction import input_options, tell_unread
from eventlight.cli.terminal import counted, one_line, show, show_json, show_table, tell
from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.extraction.loading import load
from eventlight.extraction.schema_checks import Check, Finding, doubtful, left_out, on_labelled
from eventlight.reading.inputs import find_sources, read_sources
from eventlight.schema import Schema
from eventlight.schema.scores import Tally

MISTAKES = {"missed": "not found", "false": "found wrongly", "roles": "roles read as"}


def check_schema(options: Namespace) -> None:
    if options.show < 0:
        raise EventlightError("--show is a number of sentences, from 0 up.")
    schema, thresholds = Schema.read(options.schema), dict(options.threshold)
    gold = formats.read(options.gold).documents if options.gold else None
    pipeline = load(*options.model or (), schema=schema, thresholds=thresholds)
    step = pipeline.schema_step
    assert step
    doubts = doubtful(step, _documents(options), options.show, options.language) if options.inputs else None
    check = left_out(step) if gold is None else on_labelled(pipeline, schema, gold)
    if options.json:
        show_json(_as_json(schema, check, doubts))
        return
    _show_scores(schema, check, options.gold)
    _show_mistakes(schema, check.mistakes, options.show)
    if doubts is not None:
        _show_doubts(doubts)


def _documents(options: Namespace) -> Iterator[Document]:
    with tempfile.TemporaryDirectory(prefix="eventlight-") as folder:
        sources, unread = find_sources(options.inputs, input_options(options), [], Path(folder))
        if unread:
            tell_unread(unread)
        for item in read_sources(sources):
            if item.document:
                yield item.document
            elif options.skip_bad:
                tell(f"warning: skipped {one_line(f'{item.place}: {item.error}')}")
            else:
                raise EventlightError(f"{item.place}: {item.error}\nWith --skip_bad such documents are left out.")


def _role_tallies(schema: Schema, check: Check, name: str) -> dict[str, Tally]:
    return {
        role.name: check.scores.roles[name, role.name]
        for role in schema[name].roles
        if (name, role.name) in check.scores.roles
    }


def _as_json(schema: Schema, check: Check, doubts: Sequence[Finding] | None) -> dict[str, Any]:
    types = {
        name: {
            "triggers": check.scores.triggers[name].to_dict(),
            "roles": {role: tally.to_dict() for role, tally in _role_tallies(schema, check, name).items()},
        }
        for name in schema.names
    }
    for name, (passed, count) in check.counter_examples.items():
        types[name]["counter_examples"] = {"right": passed, "labelled": count}
    findings = {"mistakes": check.mistakes, "doubtful": doubts or ()}
    return {"types": types} | {key: [each._asdict() for each in own] for key, own in findings.items()}


def _show_scores(schema: Schema, check: Check, gold: Path | None) -> None:
    if not gold and not any(kind.examples or kind.counter_examples for kind in schema.types):
        show(f"The schema is sound and has {counted(len(schema.types), 'type')}. With examples it can be scored too.")
        return
    show(
        f"On {gold}, where spans that overlap agree:\n" if gold else "Each example is read by the schema without it:\n"
    )
    rows = []
    for name in schema.names:
        rows.append([name, *_figures(check.scores.triggers[name])])
        rows += [[f"  {role}", *_figures(tally)] for role, tally in _role_tallies(schema, check, name).items()]
    show_table(["type and roles", "labelled", "found", "false", "precision", "recall", "F1"], rows)
    passed, count = (sum(each[side] for each in check.counter_examples.values()) for side in (0, 1))
    if count:
        show(f"\nRightly passed over: {passed} of {counted(count, 'counter-example')}.")


def _figures(tally: Tally) -> list[object]:
    shares = (tally.to_dict()[name] for name in ("precision", "recall", "f1"))
    return [
        tally.labelled,
        tally.right,
        tally.predicted - tally.right,
        *("" if each is None else f"{each:.2f}" for each in shares),
    ]


def _show_mistakes(schema: Schema, mistakes: Sequence[Finding], most: int) -> None:
    counts = Counter(each.type for each in mistakes)
    for name in filter(counts.get, schema.names if most else ()):
        show(f"\n{name}: {counted(counts[name], 'mistake')}")
        own = sorted((each for each in mistakes if each.type == name), key=lambda each: each.kind == "roles")
        for each in own[:most]:
            show(
                f"  {MISTAKES[each.kind]}: {each.sentence}"
                + (f"  ({one_line(each.document)})" if each.document else "")
            )


def _show_doubts(doubts: Sequence[Finding]) -> None:
    if not doubts:
        show("\nNo sentence of the input is doubtful.")
        return
    show('\nDoubtful sentences. Correct their marks, and copy each under its type\'s "examples" or "not".')
    for name, own in groupby(doubts, key=lambda each: each.type):
        show(f"\n{name}:")
        for each in own:
            quoted = each.sentence.replace("'", "''")
            show(f"    - '{quoted}'  # {each.score:.2f}, {each.kind}, in {one_line(each.document or '')}")
