"""A collection's events for the terminal."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from eventlight.cli.terminal import counted, one_line
from eventlight.collection.columns import DOUBTFUL, FIRST, LAST, LINKS, PLACE, PLACE_WORDS, TRIGGER, WHEN

MOST_OTHERS = 3


def _console() -> Console:
    return Console(width=None if sys.stdout.isatty() else 160)


def _days(row: Mapping[str, Any]) -> str | None:
    start, end = row["when_start"], row["when_end"]
    return start if start == end else f"{start} to {end}"


def _cell(row: Mapping[str, Any], column: str, value: object, label: str = "") -> list[Text]:
    """With what other sources say, and a mark on a correction or a guess."""
    others = [one_line(str(each)) for each in row["disputed"].get(column, ())]
    if value is None and not others:
        return []
    text = Text.assemble((label, "dim"), "none" if value is None else one_line(str(value)))
    if ("when_start" if column == WHEN else column) in row["corrected"]:
        text.append(" (corrected)", "green")
    if column in row[DOUBTFUL]:
        text.append(" (doubtful)", "yellow")
    if others:
        text.append(f" (also {', '.join(others[:MOST_OTHERS])}{', ...' * bool(others[MOST_OTHERS:])})", "yellow")
    return [text]


def show_rows(rows: Sequence[Mapping[str, Any]]) -> None:
    table = Table(box=box.HORIZONTALS, show_edge=False, show_lines=True, pad_edge=False, padding=(0, 1, 0, 0))
    table.add_column("Id", justify="right", no_wrap=True)
    table.add_column("When, where", min_width=11, max_width=24, overflow="fold")
    table.add_column("Event", overflow="fold")
    table.add_column("Sources", justify="right", no_wrap=True)
    for row in rows:
        place = ", ".join(dict.fromkeys(filter(None, (row["place"], row["country"])))) or None
        setting = [*_cell(row, WHEN, _days(row)), *_cell(row, PLACE, place)]
        roles = [name for name in row if name not in (*FIRST, *LAST, DOUBTFUL, PLACE_WORDS, TRIGGER)]
        trigger = f" ({one_line(row[TRIGGER])})" if row.get(TRIGGER) else ""
        lines = [Text.assemble((one_line(row["type"]), "bold"), f"{trigger}: ", one_line(row["summary"]))]
        lines += [line for name in roles for line in _cell(row, name, row[name], f"{one_line(name)}: ")]
        table.add_row(str(row["id"]), Text("\n").join(setting), Text("\n").join(lines), f"{row['sources']:,}")
    _console().print(table)


def show_event(event: Mapping[str, Any]) -> None:
    """The row, then each source with the words behind each cell, then the linked events."""
    show_rows([event["row"]])
    console = _console()
    for report in event["reports"]:
        about = [report["date"], report["copy_of"] and f"a near-copy of {report['copy_of']}"]
        told = one_line(", ".join(filter(None, about)))
        console.print(Text.assemble("\n", (one_line(report["document"]), "bold"), f" ({told})" * bool(told)))
        for sentence in dict.fromkeys(each["sentence"] for each in report["mentions"]):
            console.print(Text(f"  {one_line(sentence)}", "dim"))
        for claim in report["claims"]:
            words = f'"{claim["words"]}" [{claim["start"]}, {claim["end"]}]'
            line = Text("  " + one_line(f"{claim['column']}: {claim['value']} from {words}"))
            console.print(line if claim["agrees"] else line.append(" (not in the row)", "yellow"))
    for side in filter(event.get, LINKS):
        console.print(Text(f"\n{side.capitalize()}", "bold"))
        for other in event[side]:
            linked = f"{other['id']} {other['type']} ({counted(other['sources'], 'source')}): {other['summary']}"
            console.print(Text(f"  {one_line(linked)}"))
