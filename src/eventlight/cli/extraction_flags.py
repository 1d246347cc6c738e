"""The flags of the commands that read users' files and run models on them."""

from argparse import ArgumentParser, _ActionsContainer

from eventlight.cli.collection_flags import add_wait_flag
from eventlight.cli.flag_values import MANY, as_delimiter, as_path, as_threshold
from eventlight.schema import starter_names


def add_column_flags(command: _ActionsContainer) -> None:
    command.add_argument(
        "--text_field",
        default="text",
        metavar="NAME",
        help="the text's column or key, such as fields.body (default: text)",
    )
    command.add_argument(
        "--id_field", metavar="NAME", help="the id's column or key (default: id, or else FILE:ROW is the id)"
    )
    command.add_argument(
        "--date_field", metavar="NAME", help="the column or key of the document's date (default: date)"
    )
    command.add_argument("--lines", action="store_true", help="read each line of a text file as a document")
    command.add_argument(
        "--delimiter", type=as_delimiter, metavar="CHAR", help="the separator in a CSV file (default: as in its header)"
    )
    command.add_argument(
        "--literal_quotes", action="store_true", help="in CSV and TSV, read double quotes as ordinary text"
    )


def _add_input_flags(parser: ArgumentParser, nargs: str) -> None:
    command = parser.add_argument_group("input")
    about = "text, Markdown, HTML, CSV, TSV, Parquet, JSON or JSONL files, folders of them, or - for standard input"
    command.add_argument("inputs", type=as_path, nargs=nargs, metavar="INPUT", help=about)
    about = "text, markdown, html, csv, tsv, parquet, json, or any that `convert` reads (default: by extension)"
    command.add_argument("--format", type=str.lower, metavar="NAME", help=about)
    add_column_flags(command)
    command.add_argument(
        "--language", metavar="CODE", help="the language for splitting sentences, such as de (default: the model's)"
    )
    command.add_argument("--skip_bad", action="store_true", help="list and leave out bad documents instead of stopping")


def add_schema_check_flags(parser: ArgumentParser) -> None:
    parser.add_argument("schema", metavar="SCHEMA", help=f"a YAML file, or one of {', '.join(starter_names())}")
    _add_input_flags(parser, "*")
    about = "labelled documents to score it on (default: its own examples, leaving out one at a time)"
    parser.add_argument("--gold", type=as_path, metavar="FILE", help=about)
    about = "mistakes and doubtful sentences to show for each type (default: 5)"
    parser.add_argument("--show", type=int, default=5, metavar="N", help=about)
    parser.add_argument("--threshold", **MANY, type=as_threshold, metavar="NAME=P", help="trigger or argument")
    parser.add_argument("--model", action="append", metavar="DIR", help="as for extract")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def add_collect_flags(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s INPUT [INPUT ...] --into FILE [options]"
    _add_input_flags(parser, "*")
    command = parser.add_argument_group("collection")
    command.add_argument("--into", type=as_path, required=True, metavar="FILE", help="it is made if it is missing")
    about = "extract anew whatever another model or schema made, stored documents too; ids and edits are kept"
    command.add_argument("--extract_again", action="store_true", help=about)
    command.add_argument("--linker", metavar="DIR", help="a linker that you trained (default: the shipped one)")
    add_wait_flag(command)
    add_model_flags(parser)
    parser.set_defaults(compact=None)


def add_extract_flags(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s INPUT [INPUT ...] [options]"
    _add_input_flags(parser, "+")
    command = parser.add_argument_group("output")
    about = "the results, in the format that its extension says, such as .jsonl (without it, they are printed)"
    command.add_argument("--output", type=as_path, metavar="FILE", help=about)
    command.add_argument("--html", type=as_path, metavar="FILE", help="an HTML page for browsing the results")
    command.add_argument("--graphml", type=as_path, metavar="FILE", help="the graph of events")
    command.add_argument(
        "--table", type=as_path, metavar="FILE", help="a row for each event, as .csv, .tsv or .parquet"
    )
    about = "processes or GPUs to use (default: 1)"
    add_model_flags(parser).add_argument(
        "--trainer.devices", dest="devices", type=int, default=1, metavar="N", help=about
    )

    command.add_argument("--all_events", action="store_true", help="print every event, and not only the main ones")
    about = "round scores, and leave out order links that follow from others (default: on for the ready model)"
    command.add_argument("--compact", action="store_true", default=None, help=about)
    about = "write every predicted link, and scores unrounded"
    command.add_argument("--full", dest="compact", action="store_false", default=None, help=about)


def add_model_flags(parser: ArgumentParser) -> _ActionsContainer:
    command = parser.add_argument_group("models")
    about = f"find only your own event types: a YAML file, or one of {', '.join(starter_names())}"
    command.add_argument("--schema", metavar="FILE", help=about)
    about = "a folder or a Hub name; repeatable (default: the ready model)"
    command.add_argument("--model", action="append", metavar="DIR", help=about)
    command.add_argument("--revision", metavar="NAME", help="the branch, tag or commit of a model on the Hub")
    about = (
        "as in causal=0.7; repeatable. NAME is trigger, argument, coreference, causal or temporal; "
        "the ready model also has type, negated, modal and tense"
    )
    command.add_argument("--threshold", **MANY, type=as_threshold, metavar="NAME=P", help=about)
    command.add_argument(
        "--max_sentence_distance",
        type=int,
        metavar="N",
        help="relate events up to N sentences apart (default: as in training)",
    )
    command.add_argument(
        "--keep_events", action="store_true", help="work on the input's events instead of finding them"
    )
    command.add_argument("--ignore_types", nargs="+", default=[], metavar="TYPE", help="event types to leave out")
    about = "layers of the ready model not to compute, named as in --threshold"
    command.add_argument("--skip_layers", nargs="+", default=[], type=str.lower, metavar="NAME", help=about)
    command.add_argument("--skip_reporting", action="store_true", help='leave out events of speech, such as "said"')
    about = "resolve Time arguments to dates (default: on if the model predicts tense)"
    command.add_argument("--dates", action="store_true", default=None, help=about)
    about = "the import path of your own LightningModule, if --model is one; repeatable"
    command.add_argument("--class", dest="classes", **MANY, metavar="NAME", help=about)
    about = "lower is faster, and changes a few predictions (default: int8 for the ready model on a CPU, else float32)"
    command.add_argument(
        "--precision",
        type=str.lower,
        choices=["float32", "bf16", "int8", "int8-ctranslate2"],
        help=about,
    )
    command.add_argument(
        "--trainer.accelerator", dest="accelerator", choices=["auto", "cpu", "gpu", "cuda", "mps"], default="auto"
    )
    return command
