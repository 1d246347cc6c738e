"""The default `extract` on one thread, beside another installation's and beside spaCy. Times are the processor's.

python benchmarks/extraction_speed.py ARTICLES.jsonl --before OLD_VENV/bin/python --spacy en_core_web_md

The commands take turns, and every other time backwards. Figures are medians. Start-up ends at the encoder's first
call, and the rates leave it out. A spaCy pipeline reads the first 5 articles, and may be in another installation:
--spacy en_core_web_trf=OTHER_VENV/bin/python.
"""

import json
import os
import subprocess
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

SPACY_ARTICLES = 5
EXTRACT = """
import json, sys, time
from eventlight.cli import main
from eventlight.nn.encoder import TextEncoder

forward, calls = TextEncoder.forward, []
def timed(*arguments):
    start, states = time.process_time(), forward(*arguments)
    calls.append((start, time.process_time() - start))
    return states
TextEncoder.forward = timed
main(["extract", *sys.argv[1:]])
print(json.dumps({"whole": time.process_time(), "start": calls[0][0], "encoder": sum(spent for _, spent in calls)}))
"""
PARSE = """
import json, sys, time, spacy

pipeline, texts = spacy.load(sys.argv[1]), [json.loads(line)["text"] for line in open(sys.argv[2], encoding="utf-8")]
pipeline("It starts here.")
start = time.process_time()
list(pipeline.pipe(texts))
print(json.dumps({"whole": time.process_time(), "start": start}))
"""


def seconds(python: str, script: str, *arguments: object) -> dict[str, float]:
    command, environment = [python, "-c", script, *map(str, arguments)], os.environ | {"OMP_NUM_THREADS": "1"}
    return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)


def written(lines: list[str], path: Path) -> int:
    """The number of their words."""
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return sum(len(json.loads(line)["text"].split()) for line in lines)


def measure(lines: list[str], pythons: dict[str, str], repeats: int, folder: Path) -> dict[str, dict[str, float]]:
    words, rounds, figures = written(lines, articles := folder / "articles.jsonl"), [], {}
    for repeat in range(repeats):
        turns = list(pythons.items())[:: (-1) ** repeat]
        rounds.append(
            {
                name: seconds(python, EXTRACT, articles, f"--output={folder / name}{repeat}.jsonl")
                for name, python in turns
            }
        )
    for name in pythons:
        whole, start, encoder = (median(each[name][key] for each in rounds) for key in ("whole", "start", "encoder"))
        figures[name] = {
            "Words a second": round(words / (whole - start)),
            "Share outside the encoder": round(1 - encoder / (whole - start), 2),
            "Seconds to start": round(start, 1),
            "Output over input": round((folder / f"{name}0.jsonl").stat().st_size / articles.stat().st_size, 1),
        }
    print(f"{words:,} words", *rounds, sep="\n", file=sys.stderr)
    return figures


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("articles", type=Path)
    parser.add_argument("--before", metavar="PYTHON", help="that of an installation to compare with")
    parser.add_argument("--spacy", nargs="+", default=[], metavar="NAME[=PYTHON]")
    parser.add_argument("--limit", type=int, default=60, help="how many articles are read")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    lines = options.articles.read_text(encoding="utf-8").split("\n")[:-1][: options.limit]
    pythons = {"now": sys.executable} | ({"before": options.before} if options.before else {})
    with TemporaryDirectory() as folder:
        figures = measure(lines, pythons, options.repeats, Path(folder))
        words = written(lines[:SPACY_ARTICLES], few := Path(folder, "few.jsonl"))
        for name, _, python in (each.partition("=") for each in options.spacy):
            spent = seconds(python or sys.executable, PARSE, name, few)
            figures[name] = {"Words a second": round(words / (spent["whole"] - spent["start"]))}
    print(json.dumps(figures, indent=1))


if __name__ == "__main__":
    main()
