"""What fine-tuning the ready model on a few sentences of PHEE learns, and what it costs the old layers.

python benchmarks/fine_tuning.py --data DIR --work runs/tuning --seeds 1 2 3
python benchmarks/fine_tuning.py --data DIR --work runs/tuning-all --model.keep_old false

DIR has the folders phee, propbank-ewt, maven, ecbplus and wikinews. Other flags go to `fit`. The training and dev
sentences are from PHEE's training split, and all scores are on samples of the corpora's dev splits.
"""

import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import eventlight
from eventlight import Document, cli
from eventlight.datamodules import PHEEDataModule
from eventlight.formats import read, write
from eventlight.protocols.folds import mixed
from eventlight.scoring import EventMetric, JointMetric

sys.path.insert(0, str(Path(__file__).with_name("yardstick")))
from gold import BENCHMARKS
from scorer import Scorer

# The yardstick's corpus and measure, and how many of its documents are scored.
OLD_LAYERS = {
    "PropBank roles": ("propbank-ewt", "roles", 60),
    "MAVEN types": ("maven", "types", 300),
    "ECB+ triggers": ("ecbplus", "triggers", 25),
}
HELD_OUT, ARTICLES = 300, 20


def sample(documents: Sequence[Document], count: int) -> list[Document]:
    """The same as the yardstick's `--limit` takes."""
    by_id = {each.id: each for each in documents}
    return [by_id[name] for name in mixed(by_id)[:count]]


def bare(documents: Sequence[Document]) -> list[Document]:
    return [Document(each.id, each.text, each.date) for each in documents]


class Measures:
    def __init__(self, data: Path) -> None:
        self.phee = PHEEDataModule().read_splits(data / "phee")
        self.news = bare(sample(read(data / "wikinews" / "articles.jsonl").documents, ARTICLES))
        self.gold = {
            name: sample(BENCHMARKS[name].documents(data / name, "dev"), count)
            for name, _, count in OLD_LAYERS.values()
        }
        events = [event for each in self.phee["train"] for event in each.events or ()]
        self.types, self.roles = {each.type for each in events}, {one.role for each in events for one in each.arguments}

    def old_layers(self, model: str | Path) -> dict[str, float]:
        pipeline, scores = eventlight.load(model), {}
        for title, (name, measure, _) in OLD_LAYERS.items():
            scorer = Scorer(BENCHMARKS[name].layers)
            for predicted, gold in zip(pipeline(bare(self.gold[name])), self.gold[name], strict=True):
                scorer.add(predicted, gold)
            scores[title] = scorer.results()[measure]["f1"]
        events = [event for each in pipeline(self.news) for event in each.events or ()]
        of_phee = (each.type in self.types or any(one.role in self.roles for one in each.arguments) for each in events)
        return scores | {"news events with a PHEE label": fmean(of_phee)}

    def new_labels(self, model: str | Path) -> dict[str, float]:
        """PHEE can judge only its own types and roles."""
        gold, predicted = sample(self.phee["dev"], HELD_OUT), []
        for document in eventlight.load(model)([replace(each, events=None) for each in gold]):
            events = tuple(
                replace(event, arguments=tuple(each for each in event.arguments if each.role in self.roles))
                for event in document.events or ()
                if event.type in self.types
            )
            predicted.append(Document(document.id, document.text, events=events))
        scores = {}
        for metric in (JointMetric(), EventMetric()):
            metric.update(predicted, gold)
            scores |= metric.compute_floats()
        names = ("type/overlap_f1", "argument/overlap_f1", "trigger/f1", "argument/f1")
        return {f"PHEE {name}": scores[name] for name in names}


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter, allow_abbrev=False)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--work", type=Path, required=True, help="a folder for the corpus and the runs")
    parser.add_argument("--sentences", type=int, default=30, help="to train on, and as many again for dev")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1])
    options, flags = parser.parse_known_args()
    measures, corpus = Measures(options.data), options.work / "corpus"
    sentences = sample(measures.phee["train"], 2 * options.sentences)
    write(sentences[: options.sentences], corpus / "train.jsonl")
    write(sentences[options.sentences :], corpus / "dev.jsonl")
    columns = {"ready": measures.old_layers("ready")}
    for seed in options.seeds:
        run = options.work / f"seed{seed}"
        own = [f"--data.root={corpus}", f"--run_dir={run}", f"--seed_everything={seed}", "--test=false"]
        with redirect_stdout(sys.stderr):
            if status := cli.main(["fit", "--config=joint/jsonl-cpu", *own, *flags]):
                sys.exit(status)
        columns[f"seed {seed}"] = measures.old_layers(run) | measures.new_labels(run)
    print(" " * 32 + "".join(f"{title:>10}" for title in columns))
    for name in columns[f"seed {seed}"]:
        print(f"{name:32}" + "".join(f"{own[name]:10.3f}" if name in own else " " * 10 for own in columns.values()))


if __name__ == "__main__":
    main()
