"""The commands and their own flags. Those that train pass any other flag on to LightningCLI."""

import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any, NoReturn

from eventlight import __version__
from eventlight.cli.collection_flags import add_edit_flags, add_events_flags
from eventlight.cli.extraction_flags import (
    add_collect_flags,
    add_column_flags,
    add_extract_flags,
    add_model_flags,
    add_schema_check_flags,
)
from eventlight.cli.flag_values import MANY, as_numbers, as_path
from eventlight.cli.server_flags import add_serve_flags
from eventlight.formats import READERS
from eventlight.formats.writing import WRITERS
from eventlight.reading.kinds import SUFFIXES

WRITING = ("demo", "fit", "test", "study", "extract", "events", "view", "add-type", "ontology", "convert", "split")
RECIPE_FLAGS = """\
settings, which override the recipe's:
  --data.root PATH          the corpus's folder; some public corpora are downloaded if it is left out
  --data.*  --model.*       the datamodule's and the model's arguments
  --trainer.*               Lightning's: devices, precision, max_epochs, ...
  --seed_everything N       the seed (default: 1)
  --test false              do not score the test split
  --checkpoint_every STEPS  optimiser steps between checkpoints (default: 500)
  --wandb.project NAME      log to W&B; also --wandb.entity, .tags, .group, .offline, .log_model, .log_text
  --print_config            print every setting and stop

"""


class Parser(ArgumentParser):
    """Its errors suggest the nearest command or flag."""

    typed: Sequence[str] = ()

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        self.typed = sys.argv[1:] if args is None else args
        return super().parse_known_args(args, namespace)

    def error(self, message: str) -> NoReturn:
        commands = [name for action in self._actions if action.dest == "command" for name in action.choices or ()]
        known = [*self._option_string_actions, *commands]
        words = (
            word.partition("=")[0]
            for word in self.typed[: 1 if commands else None]
            if commands or word.startswith("--")
        )
        near = [match for word in words if word not in known for match in get_close_matches(word, known, 1, 0.7)]
        hint = f' Did you mean "{near[0]}"?' if near else ""
        self.exit(2, f"error: {message}.{hint}\nSee `{self.prog} --help`.\n")


def parse_arguments(arguments: Sequence[str] | None) -> Namespace:
    parser = make_parser()
    options, settings = parser.parse_known_args(arguments)
    options.settings = settings
    if settings and not options.takes_settings:
        options.parser.error(f"unrecognized arguments: {' '.join(settings)}")
    return options


def make_parser() -> ArgumentParser:
    parser = Parser("eventlight", description="Read events and their relations out of text.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add(name: str, module: str, summary: str, example: str, settings: bool = False) -> ArgumentParser:
        command = commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            epilog=f"{RECIPE_FLAGS if settings else ''}example:\n  eventlight {name} {example}",
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        command.set_defaults(module=module, takes_settings=settings, parser=command)
        if name in WRITING:
            about = "replace files other than this command's own unchanged output"
            command.add_argument("--overwrite", action="store_true", help=about)
        if settings:
            about = "a YAML file, or a name that `eventlight recipes` lists; later ones override earlier ones"
            command.add_argument("--config", action="append", required=name != "test", metavar="RECIPE", help=about)
        return command

    def folder(command: ArgumentParser, flag: str, about: str, required: bool = True) -> None:
        command.add_argument(flag, type=as_path, required=required, metavar="DIR", help=about)

    def as_json(command: ArgumentParser) -> None:
        command.add_argument("--json", action="store_true", help="print one JSON object")

    command = add(
        "demo", "demo", "train the four papers' models on sample data, and try them on new stories", "--output demo"
    )
    folder(command, "--output", "where the runs, events.jsonl and events.html go")
    command.add_argument("--encoder", metavar="NAME", help="the encoder, by name or folder (default: MiniLM)")
    command.add_argument("--language_model", metavar="NAME", help="the masked language model (default: DistilBERT)")

    add("recipes", "corpora", "list the shipped recipes (training configurations)", "")
    add("prepare", "training", "download and tokenise a recipe's data before a fit", "--config sendir/matres", True)

    example = "--config sendir/matres-cpu --run_dir runs/matres"
    command = add(
        "fit", "training", "train, select on dev, test once and export; run it again to resume", example, True
    )
    folder(command, "--run_dir", "the run's folder; required except with --print_config", required=False)

    command = add("test", "training", "score a run's exported model again", "--run_dir runs/matres", True)
    folder(command, "--run_dir", "a finished run")
    folder(command, "--output", "where scores.json and predictions/ go (default: the run's folder)", required=False)

    example = "--config sendir/eventstoryline-cpu --run_dir runs/esl --seeds 1 2 3"
    command = add("study", "training", "fit every fold and seed, and summarise; run it again to resume", example, True)
    folder(command, "--run_dir", "the study's folder")
    command.add_argument("--folds", type=as_numbers, nargs="+", metavar="N", help="the folds to run (default: all)")
    command.add_argument("--seeds", type=as_numbers, nargs="+", metavar="N", help="the seeds (default: the recipe's)")
    command.add_argument("--variants", metavar="FILE", help="named sets of flags: a YAML file or a shipped name")
    command.add_argument(
        "--metrics", nargs="+", metavar="NAME", help="the columns of table.tex (default: the main scores)"
    )
    command.add_argument("--jobs", type=int, metavar="N", help="runs at a time (default: one for each GPU, else 1)")
    about = "of a finished run: its scores and predictions (the default), its model too, or its checkpoints as well"
    command.add_argument("--keep", type=str.lower, choices=["scores", "models", "all"], help=about)

    about = "test the difference between two runs, studies or files of predictions"
    command = add("compare", "scores", about, "runs/old runs/new")
    about = "a run, a study, one variant's folder in a study, or a file of predictions"
    command.add_argument("a", type=as_path, metavar="A", help=about)
    command.add_argument("b", type=as_path, metavar="B", help="another; the difference is B's score minus A's")
    command.add_argument("--metric", metavar="NAME", help="the score to compare (default: the model's main metric)")
    command.add_argument(
        "--split", choices=["dev", "test"], default="test", help="the split to compare on (default: test)"
    )
    command.add_argument(
        "--unit", choices=["document", "topic"], help="what to resample (default: topic, if every document has one)"
    )
    command.add_argument("--samples", type=int, default=10_000, metavar="N", help="bootstrap samples (default: 10000)")
    command.add_argument(
        "--gold", type=as_path, metavar="FILE", help="for files: the gold documents (default: the run's)"
    )
    _add_task_flags(command, required=False)
    as_json(command)

    example = "articles/ --output events.jsonl --html events.html"
    command = add("extract", "extraction", "find the events in text; run it again to resume", example)
    add_extract_flags(command)

    about = "add documents to a collection, which has one row for each real event"
    add_collect_flags(add("collect", "collecting", about, "articles/ --into news.db"))
    about = "print or write a collection's table of events"
    add_events_flags(add("events", "collected", about, "news.db --output events.csv"))
    about = "merge, split or correct a collection's events, or remove documents"
    add_edit_flags(add("edit", "collected", about, "news.db --correct 7 when=2024-05-13"))

    command = add("serve", "serving", "extract over HTTP, and serve a collection with its page", "news.db --port 8000")
    add_serve_flags(command)
    add_model_flags(command)

    command = add(
        "view",
        "viewing",
        "write an HTML page of annotated documents, of a collection, or of a run's errors",
        "runs/matres --html errors.html",
    )
    command.add_argument("path", type=as_path, metavar="PATH", help="a JSONL file, a collection, or a run's folder")
    command.add_argument("--html", type=as_path, required=True, metavar="FILE", help="the page to write")
    command.add_argument("--gold", type=as_path, metavar="FILE", help="gold documents; shows the JSONL file's errors")
    command.add_argument("--split", choices=["dev", "test"], default="dev", help="the run's split (default: dev)")

    example = "--task causal --gold gold.jsonl --predicted predicted.jsonl"
    command = add("score", "scores", "score predicted documents against gold ones", example)
    command.add_argument("--gold", type=as_path, required=True, metavar="FILE", help="the gold documents, as JSONL")
    command.add_argument(
        "--predicted",
        type=as_path,
        required=True,
        metavar="FILE",
        help="the predictions, as JSONL; spans may be strings",
    )
    _add_task_flags(command, required=True)
    about = "also match arguments by head word and entity chain, using this spaCy pipeline (default: en_core_web_md)"
    command.add_argument("--heads", nargs="?", const="en_core_web_md", metavar="PIPELINE", help=about)
    as_json(command)

    about = "score a schema on its own examples or on labelled documents, and show doubtful sentences"
    add_schema_check_flags(add("check-schema", "schemas", about, "layoffs.yaml articles/"))

    example = '--model runs/onto/model --name Disaster.Landslide --example "The hill [slid] away." --output new'
    command = add("add-type", "ontology", "add an event type to a model, without training", example)
    folder(command, "--model", "an exported OntoED or joint model (default: the ready model)", required=False)
    folder(command, "--output", "the folder for the new model")
    command.add_argument("--name", required=True, help="the type; Supertype.Subtype gives its supertype too")
    command.add_argument("--description", metavar="TEXT", help="a sentence that describes the type")
    command.add_argument("--supertype", metavar="NAME", help="its parent, if the name does not give one (OntoED only)")
    command.add_argument(
        "--link", **MANY, metavar="TRIPLE", help='as in "Storm CAUSE Landslide"; repeatable (OntoED only)'
    )
    command.add_argument(
        "--example", **MANY, metavar="TEXT", help="a sentence with its trigger in [brackets]; repeatable"
    )
    command.add_argument(
        "--examples", type=as_path, metavar="FILE", help="a file of such sentences, one a line, or JSONL documents"
    )

    example = "--model runs/onto/model --output ontology.ttl"
    command = add("ontology", "ontology", "count an OntoED model's triples, and write them as Turtle", example)
    folder(command, "--model", "an exported OntoED model")
    command.add_argument("--output", type=as_path, metavar="FILE", help="the Turtle file")

    inspect = add(
        "inspect",
        "corpora",
        "print a corpus's counts, its likely problems and what the reader skips",
        "MATRES --format matres",
    )
    as_json(inspect)
    example = "MATRES --format matres --output matres.jsonl"
    convert = add("convert", "corpora", "write a corpus in another format", example)
    convert.add_argument("--output", type=as_path, required=True, metavar="PATH", help="a file, or for brat a folder")
    convert.add_argument("--to", metavar="NAME", help=f"{', '.join(WRITERS)} (default: by the extension, else jsonl)")
    split = add("split", "corpora", "make train, dev and test files by document", "annotated.jsonl --output corpus")
    folder(split, "--output", "where train.jsonl, dev.jsonl and test.jsonl go")
    for name in ("dev", "test"):
        split.add_argument(
            f"--{name}",
            type=float,
            default=0.1,
            metavar="SHARE",
            help=f"the fraction for {name}, unless the corpus has its own {name} set (default: 0.1)",
        )
    split.add_argument("--seed", type=int, default=1, metavar="N", help="the seed of the split (default: 1)")
    for command in (inspect, convert, split):
        about = "the labels that are triggers, for brat and label-studio"
        command.add_argument("--event_types", nargs="+", default=[], metavar="LABEL", help=about)
        about = "for brat: all documents have been checked, so unchanged predictions count as annotations"
        command.add_argument("--checked", action="store_true", help=about)
        command.add_argument("path", type=as_path, metavar="PATH", help="a file or a folder")
        about = f"{', '.join({**SUFFIXES, **READERS})} (default: by the extension, else jsonl)"
        command.add_argument("--format", metavar="NAME", help=about)
        add_column_flags(command)
    return parser


def _add_task_flags(command: ArgumentParser, required: bool) -> None:
    about = (
        "events, types, coreference, linking, causal, temporal, a relation task of your own, "
        "or joint for all layers by overlap"
    )
    command.add_argument(
        "--task", required=required, type=str.lower, help=about if required else f"for files: {about} (default: events)"
    )
    command.add_argument("--undirected", action="store_true", help="ignore the direction of relations")
    command.add_argument(
        "--untyped", action="store_true", help="for coreference, match mentions by span and ignore their types"
    )
    command.add_argument("--config", metavar="RECIPE", help="a recipe that declares your own relation types")
