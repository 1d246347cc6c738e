"""`events` and `edit`, which need no model."""

import sys
from argparse import Namespace
from dataclasses import fields

from eventlight.cli.collection_tables import show_event, show_rows
from eventlight.cli.terminal import counted, show_json, show_table, tell
from eventlight.collection import Collection, Query
from eventlight.collection.exports import table_format
from eventlight.compression import creating
from eventlight.errors import EventlightError

ON_A_SCREEN, ALL_ROWS = 30, sys.maxsize


def events(options: Namespace) -> None:
    given = {each.name: getattr(options, each.name, None) for each in fields(Query)}
    query = Query(**{name: value for name, value in given.items() if value is not None})
    outputs = {table: path for table, path in (("events", options.output), ("evidence", options.evidence)) if path}
    if outputs and (options.id or options.entities is not None):
        raise EventlightError("--id and --entities only print. Leave them out to write a file.")
    formats = {table: table_format(path, table == "events") for table, path in outputs.items()}
    limit = options.limit if options.limit is not None else ON_A_SCREEN if sys.stdout.isatty() else ALL_ROWS
    with Collection(options.collection) as collection:
        writer = collection.writer(options.overwrite, *outputs.values())
        for table, path in outputs.items():
            with writer.writing(path), creating(path) as stream:
                collection.dump(stream, formats[table], query, table, options.limit)
        if outputs:
            count = min(sum(collection.counts("type", query).values()), ALL_ROWS if options.limit is None else limit)
            tell(f"Wrote {counted(count, 'event')} to {', '.join(map(str, outputs.values()))}.")
        elif options.id:
            (show_json if options.json else show_event)(collection.event(options.id))
        elif options.entities is not None:
            found = collection.find_entities(options.entities, 0, limit, query)
            if options.json:
                show_json(found)
            else:
                show_table(("Name", "Type", "Events"), ((e["name"], e["type"] or "", e["events"]) for e in found), 2)
        else:
            _show_page(collection, query, limit, options.json)


def _show_page(collection: Collection, query: Query, limit: int, as_json: bool) -> None:
    page = collection.page(query, 0, limit)
    if as_json:
        show_json(page.rows)
    elif page.rows:
        show_rows(page.rows)
    total = "over " * (not page.is_exact) + counted(page.total, "event")
    if len(page.rows) < page.total or not page.is_exact:
        tell(f"The first {len(page.rows):,} of {total}. Pass --limit for more, or --output for a file of all.")
    elif not page.rows and query.types:
        tell(f"0 events. The collection's types are: {', '.join(collection.counts('type')) or 'none'}.")
    else:
        tell(f"{total}.")


def edit(options: Namespace) -> None:
    with Collection(options.collection, wait=options.wait) as collection:
        if options.remove:
            collection.remove(*options.remove)
            tell(f"Removed {counted(len(set(options.remove)), 'document')}.")
            return
        event, *rest = options.merge or options.split or options.correct or options.restore
        changed = [event]
        if options.merge:
            collection.merge(event, *rest)
        elif options.split:
            changed.append(collection.split(event, rest))
        elif options.restore:
            collection.restore(event, *rest)
        elif rest and all("=" in each for each in rest):
            collection.correct(event, **dict(each.split("=", 1) for each in rest))
        else:
            raise EventlightError("after the event's id, give COLUMN=VALUE, as in --correct 7 when=2024-05-13.")
        show_rows([collection.event(each)["row"] for each in changed])
