"""The flags of `events` and `edit`."""

from argparse import ArgumentParser, _ActionsContainer

from eventlight.cli.flag_values import as_path


def add_wait_flag(command: _ActionsContainer) -> None:
    about = "how long to wait for another program that is writing to the collection (default: 60)"
    command.add_argument("--wait", type=seconds, default=60, metavar="SECONDS", help=about)


def seconds(written: str) -> float:
    if not 0 <= float(written) <= 1e6:
        raise ValueError(written)
    return float(written)


def add_events_flags(parser: ArgumentParser) -> None:
    parser.add_argument("collection", type=as_path, metavar="COLLECTION", help="the file that `collect` made")
    group = parser.add_argument_group("output")
    about = "the table, as .csv, .tsv, .jsonl, .json, .parquet or .geojson (without it, the table is printed)"
    group.add_argument("--output", type=as_path, metavar="FILE", help=about)
    group.add_argument("--evidence", type=as_path, metavar="FILE", help="a table of the words behind every cell")
    group.add_argument("--id", help="print one event with its sources, their words, and its causes and effects")
    about = "print the people, firms and places, or those with these words in their names"
    group.add_argument("--entities", nargs="?", const="", metavar="WORDS", help=about)
    group.add_argument("--json", action="store_true", help="print JSON")
    about = "sources, date, score or another column, from the highest down (default: sources)"
    group.add_argument("--sort", metavar="COLUMN", help=about)
    group.add_argument("--ascending", action="store_true", help="start with the lowest")
    group.add_argument("--limit", type=int, metavar="N", help="the most events (default: all, or 30 on a terminal)")
    group = parser.add_argument_group("filters")
    group.add_argument("--search", metavar="WORDS", help='whole words, and phrases in "double quotes"')
    group.add_argument("--type", dest="types", nargs="+", action="extend", metavar="TYPE", help="any of these types")
    group.add_argument("--since", metavar="DATE", help="the first day, month (2024-05) or year")
    group.add_argument("--until", metavar="DATE", help="the last")
    group.add_argument("--place", metavar="NAME", help="a town, region or country")
    group.add_argument("--entity", metavar="NAME", help="a person, firm or place in any role")
    group.add_argument("--min_score", type=float, metavar="P", help="the least score")
    group.add_argument("--min_sources", type=int, metavar="N", help="the least number of sources")


def add_edit_flags(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s COLLECTION (--merge | --split | --correct | --restore | --remove) ..."
    parser.add_argument("collection", type=as_path, metavar="COLLECTION", help="the file that `collect` made")
    group = parser.add_mutually_exclusive_group(required=True)
    for flag, names, about in (
        ("--merge", ("ID", "ID"), "make these one event, with the first id"),
        ("--split", ("ID", "DOCUMENT"), "make a new event of what these documents say of it"),
        ("--correct", ("ID", "COLUMN=VALUE"), "set cells for good, such as when=2024-05-13 or place=Lyon"),
        ("--restore", ("ID", "COLUMN"), "undo the corrections of these columns, or of all"),
        ("--remove", ("DOCUMENT", "DOCUMENT"), "remove documents, with all that they alone said"),
    ):
        group.add_argument(flag, nargs="+", metavar=names, help=about)
    add_wait_flag(parser)
