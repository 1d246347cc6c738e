"""A document's events as a table for the terminal."""

from collections import defaultdict
from collections.abc import Mapping

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from eventlight.cli.terminal import counted, one_line
from eventlight.document import Document, Event, Value, When, in_text_order
from eventlight.formats.tables import SEPARATOR, causal_links, other_name
from eventlight.salience import main_events

MAIN_ROLES = ("Agent", "Patient", "Time", "Place")
COLUMNS = ("Event", *MAIN_ROLES, "Other roles")
GAP = 2
# So many events fit a screen.
FEW = 8


def show_events(document: Document, console: Console, all_events: bool = False) -> None:
    """Its main events, or all if they are few or are the ones that a schema asked for."""
    events, links = list(in_text_order(document.events)), causal_links(document)
    count = counted(len(events), "event")
    if not (all_events or len(events) <= FEW or (document.made_by and document.made_by.schema)):
        events, leaders = main_events(document), document.cluster_leaders()
        main = {leaders[event.id] for event in events}
        links = [link for link in links if all(leaders[end.id] in main for end in link)]
        count = f"{counted(len(events), 'main event')}; --all_events shows all {len(leaders):,} mentions"
    about = ", ".join(filter(None, (document.date, count)))
    console.print(Text.assemble((one_line(document.id), "bold"), f" ({one_line(about)})"))
    if events:
        console.print(_table([_cells(document, event) for event in events], console.width))
    if links:
        console.print(Text("\nCauses", "bold"))
        for link in links:
            console.print(Text("  " + " -> ".join(_named(document, event) for event in link)))
    console.print()


def _marks(event: Event) -> list[str]:
    return [f"({name})" for name in ("negated", "modal") if getattr(event, name)]


def _named(document: Document, event: Event) -> str:
    return " ".join([one_line(document.slice(event.trigger)), *_marks(event)])


def _days(when: When) -> str:
    return when.start if when.start == when.end else f"{when.start} to {when.end}"


def _value(value: Value | None) -> str | None:
    if not isinstance(value, Mapping):
        return None if value is None else f"{value:,}"
    if "amount" in value:
        return f"{value['amount']:,} {value['currency'] or ''}".strip()
    return _days(When(**value)) if "start" in value else ", ".join(dict.fromkeys((value["name"], value["country"])))


def _cells(document: Document, event: Event) -> dict[str, Text]:
    """The type stands under the trigger, and the days under the words for the time, to leave room in 80 columns."""
    filled = defaultdict(list)
    for argument in event.arguments:
        role = argument.role.capitalize() if argument.role.capitalize() in MAIN_ROLES else argument.role
        words, name = document.slice(argument.span), other_name(document, argument)
        said, value = f"{name} ({words})" if name else words, None if role == "Time" else _value(argument.value)
        filled[role].append(one_line(said if value in (None, said) else f"{said} = {value}"))
    lines = {role: [Text(SEPARATOR.join(filled.pop(role)))] if role in filled else [] for role in MAIN_ROLES}
    lines["Time"] += [Text(_days(event.when), "cyan")] if event.when else []
    lines["Other roles"] = [
        Text.assemble((f"{one_line(role)}: ", "dim"), SEPARATOR.join(texts)) for role, texts in filled.items()
    ]
    trigger, kind = Text(one_line(document.slice(event.trigger)), "bold"), Text(one_line(event.type), "dim")
    lines["Event"] = [trigger, *(Text(mark, "red") for mark in _marks(event)), kind]
    return {name: Text("\n").join(own) for name, own in lines.items()}


def _table(rows: list[dict[str, Text]], width: int) -> Table:
    names = [name for name in COLUMNS if any(row[name] for row in rows)]
    # A schema's own roles are what was asked for, so they come first.
    if "Other roles" in names and not {"Agent", "Patient"} & set(names):
        names, rows = ["Event", "Roles", *names[1:-1]], [row | {"Roles": row["Other roles"]} for row in rows]
    columns = [[name, *(row[name].plain for row in rows)] for name in names]
    table = Table(box=box.HORIZONTALS, show_edge=False, show_lines=True, pad_edge=False, padding=(0, GAP - 1, 0, 0))
    for name, own in zip(names, _widths(columns, width - GAP * (len(names) - 1)), strict=True):
        table.add_column(name, width=own, overflow="fold")
    for row in rows:
        table.add_row(*(row[name] for name in names))
    return table


def _widths(columns: list[list[str]], room: int) -> list[int]:
    """Room goes first to keeping words whole, and then to keeping lines whole, each time to the narrowest column."""
    widths = [1] * len(columns)
    for separator in (None, "\n"):
        wanted = [max(cell_len(piece) for cell in cells for piece in cell.split(separator)) for cells in columns]
        while sum(widths) < room and (short := [at for at, own in enumerate(widths) if own < wanted[at]]):
            widths[min(short, key=widths.__getitem__)] += 1
    return widths
