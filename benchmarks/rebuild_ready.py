"""Rebuild the ready model from public sources, make it the one that ships, and store its results.

python benchmarks/rebuild_ready.py --run_dir runs/ready [--data DIR] [--steps first second calibrate ship measure]

Training that was stopped goes on where it was. The last two steps change the checkout.
"""

import json
import subprocess
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Callable
from decimal import Decimal
from importlib.resources import files
from pathlib import Path
from typing import Any

from eventlight.errors import EventlightError
from eventlight.files import read_json, read_yaml, write_json, write_text

HERE = Path(__file__).parent
STORE = HERE.parent / "docs" / "results"
FIRST, SECOND = "joint/ready-cpu", "joint/ready-news-cpu"
# Of each corpus, for calibration and thresholds.
DEV_WORDS = 6000
MODEL, ERROR, BASELINE = "Ready model", "Calibration error", "Baseline"
# Each row's corpus and measure in the yardstick.
LAYERS = {
    "ECB+: triggers": ("ecbplus", "triggers"),
    "ECB+: triggers, exact spans": ("ecbplus", "triggers_exact"),
    "MAVEN: types": ("maven", "types"),
    "PropBank: roles of verbs": ("propbank-ewt", "roles"),
    "PropBank: Agent and Patient alone": ("propbank-ewt", "roles_agent_patient"),
    "QA-SRL: roles of verbs": ("qasrl-gs", "roles"),
    "QA-SRL: Agent and Patient alone": ("qasrl-gs", "roles_agent_patient"),
    "QANom: roles of nouns": ("qanom", "roles"),
    "PropBank: `negated`": ("propbank-ewt", "negated"),
    "PropBank: `modal`": ("propbank-ewt", "modal"),
    "ECB+: same event, links": ("ecbplus", "clusters"),
    "ECB+: same event, mean of four metrics": ("ecbplus", "clusters_mean_of_four"),
    "EventStoryLine: causes": ("eventstoryline", "causes"),
    "EventStoryLine: causes, either direction": ("eventstoryline", "causes_undirected"),
    "EventStoryLine: causes, at most one sentence apart": ("eventstoryline", "causes_near"),
    "MECI: causes": ("meci", "causes"),
    "MECI: causes, either direction": ("meci", "causes_undirected"),
    "MATRES: order": ("matres", "order"),
    "MATRES: order, before or after alone": ("matres", "order_before_after"),
    "TDG: order": ("tdg", "order"),
    "TDG: order, before or after alone": ("tdg", "order_before_after"),
}
NAMES = {"GUM": "gum", "WikiEvents": "wikievents-test"}
NAMINGS = {
    "pronouns that get their name": ("pronouns", "recall"),
    "pronouns' names that are right": ("pronouns", "precision"),
    '"he" and "she" that get their name': ("pronouns_he_she", "recall"),
    "descriptions that get their name": ("descriptions", "recall"),
    "descriptions' names that are right": ("descriptions", "precision"),
    "names and their types, F1": ("names", "f1"),
}

Figures = dict[str, dict[str, float]]


def python(*arguments: object, output: Path | None = None) -> None:
    done = subprocess.run([sys.executable, *map(str, arguments)], stdout=subprocess.PIPE if output else None, text=True)
    if done.returncode:
        sys.exit(done.returncode)
    if output:
        write_text(output, done.stdout)


def fit(recipe: str, run_dir: Path, data: Path | None, *flags: str) -> None:
    root = [f"--data.root={data}"] * bool(data)
    python("-m", "eventlight", "fit", f"--config={recipe}", f"--run_dir={run_dir}", "--test=false", *root, *flags)


def recipe(name: str, part: str) -> dict[str, Any]:
    return read_yaml(Path(str(files("eventlight.experiments") / f"{name}.yaml")))[part]["init_args"]


def calibrate(folder: Path, data: Path | None) -> None:
    from eventlight.datamodules import MixedDataModule
    from eventlight.lightning_modules import Joint, calibration, entity_training

    # The last weights, whose learning rate has fallen to 0. The fit's own dev sample is too small to choose by.
    model = Joint.load_from_checkpoint(folder / "second" / "checkpoints" / "last.ckpt")
    corpora = MixedDataModule(data, recipe(SECOND, "data")["weights"], DEV_WORDS)
    entity_training.train_entity_head(model, corpora.documents("train"))
    dev = corpora.documents("dev")
    chosen = {"scale and shift": calibration.calibrate(model, dev), "thresholds": model.thresholds}
    # The package holds the difference from the encoder that the first stage started from.
    model.hparams["encoder"] = recipe(FIRST, "model")["encoder"]
    model.export(folder / "model", overwrite=True)
    write_json(folder / "calibration.json", chosen)
    print(json.dumps(chosen))


def measure(folder: Path, data: Path | None) -> None:
    """The shipped model on test. The stored figures of the rules and of earlier releases stay as they are."""
    import factuality
    import type_precision

    import eventlight

    corpora = sorted({corpus for corpus, _ in LAYERS.values()} | set(NAMES.values()))
    flags = ["--split=test", "--system=ready", "--json", *[f"--data={data}"] * bool(data), "--only", *corpora]
    python(HERE / "yardstick", *flags, output=folder / "yardstick.json")
    scores = {name: each["scores"] for name, each in read_json(folder / "yardstick.json")["corpora"].items()}
    store("ready", layer_figures(scores))
    store("ready-names", name_figures(scores))

    news = type_precision.labelled_news(data)
    types = type_precision.measure(news, "test", eventlight.load()([each.text for each in news["test"]]))
    columns = {MODEL: "model", BASELINE: "baseline"}
    figures = {
        row: {column: types[system][name] for column, system in columns.items()}
        for row, name in {"Types: precision": "precision", "Types: share of `other`": "other"}.items()
    }
    if data and (data / "gvc").is_dir():
        flags = factuality.measure(data, "test", "ready")
        for flag in flags["model"]:
            figures[f"`{flag}`: F1"] = {MODEL: flags["model"][flag]["f1"], BASELINE: flags["rule"][flag]["f1"]}
    else:
        print("`negated` and `modal` are not measured: a third of their test set is in gvc, which has no download.")
    store("ready-news", figures)
    python(HERE / "results_page.py")


def layer_figures(scores: dict[str, Figures]) -> Figures:
    found = {row: scores[corpus][name] for row, (corpus, name) in LAYERS.items()}
    return {row: {MODEL: own["f1"]} | ({ERROR: own["ece"]} if "ece" in own else {}) for row, own in found.items()}


def name_figures(scores: dict[str, Figures]) -> Figures:
    return {
        f"{title}: {row}": {MODEL: scores[corpus][name][value]}
        | ({"Nearest name that agrees": own[value]} if (own := scores[corpus].get(f"{name}_nearest")) else {})
        for title, corpus in NAMES.items()
        for row, (name, value) in NAMINGS.items()
    }


def store(name: str, figures: Figures) -> None:
    """Merge figures into a stored table, a row a line, with three decimals."""
    file = STORE / f"{name}.json"
    stored = json.loads(file.read_text(), parse_float=Decimal)["figures"] if file.exists() else {}
    rows = {row: stored.get(row, {}) | figures.get(row, {}) for row in stored | figures}
    cells = {row: ", ".join(f'"{column}": {value:.3f}' for column, value in own.items()) for row, own in rows.items()}
    lines = ",\n".join(f"    {json.dumps(row)}: {{{own}}}" for row, own in cells.items())
    command = "python benchmarks/rebuild_ready.py --run_dir runs/ready --steps measure"
    write_text(file, f'{{\n  "command": "{command}",\n  "figures": {{\n{lines}\n  }}\n}}\n')


STEPS: dict[str, Callable[[Path, Path | None], None]] = {
    "first": lambda folder, data: fit(FIRST, folder / "first", data),
    "second": lambda folder, data: fit(
        SECOND, folder / "second", data, f"--model.encoder={folder / 'first' / 'model'}"
    ),
    "calibrate": calibrate,
    "ship": lambda folder, _: python("-m", "eventlight.ready", folder / "model"),
    "measure": measure,
}

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("--run_dir", type=Path, required=True)
    parser.add_argument("--data", type=Path, help="holds a folder for each corpus that is not to be downloaded")
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=list(STEPS))
    options = parser.parse_args()
    try:
        for step in filter(options.steps.__contains__, STEPS):
            STEPS[step](options.run_dir, options.data)
    except EventlightError as error:
        sys.exit(f"error: {error}")
