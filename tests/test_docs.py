"""The manual's examples."""

import json
import re
import runpy
import shlex

import pytest
import yaml

from eventlight.cli.arguments import parse_arguments
from eventlight.cli.training import recipe_flags
from eventlight.experiments import find_variants, recipes
from eventlight.protocols.ontology_files import read_ontology
from eventlight.runs.experiment import Experiment
from tests.paths import REPOSITORY

PAGES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text())


def test_the_python_examples_run(runs, encoder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "demo").mkdir()
    for name, run in {"plmee": "plmee", "coreference": "coreference", "sendir": "causal"}.items():
        (tmp_path / "demo" / name).symlink_to(runs[run])
    script = "\n".join(blocks(REPOSITORY / "docs" / "python.md", "python"))
    exec(re.sub(r'"(sentence-transformers|distilbert)/.*?"', repr(str(encoder)), script), names := {"__name__": "docs"})
    assert (len(names["relabeling"].history), (tmp_path / "events.html").exists()) == (2, True)


def test_every_command_parses_with_its_recipe():
    lines = (
        line for page in PAGES for block in blocks(page, "bash") for line in block.replace("\\\n", " ").splitlines()
    )
    commands = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("eventlight ")]
    assert len(commands) > 20
    for options in map(parse_arguments, commands):
        if options.takes_settings and options.config:
            Experiment(recipe_flags(options))
        if getattr(options, "variants", None):
            find_variants(options.variants)


@pytest.mark.parametrize("paper", ["coreference", "ontoed", "plmee", "sendir", "joint"])
def test_every_recipe_parses(paper):
    own = {name: file for name, file in recipes().items() if name.startswith(paper)}
    assert {f"{paper}/{name}" for name in ("sample", "jsonl", "jsonl-cpu")} <= own.keys()
    assert {type(Experiment([f"--config={file}"]).model).__name__.lower() for file in own.values()} == {paper}


@pytest.mark.parametrize("name", [name for name in recipes() if f"{name}-cpu" in recipes()])
def test_a_recipe_and_its_laptop_twin_run_the_same_task_on_the_same_data(name):
    def protocol(recipe):
        model, data = (yaml.safe_load(recipes()[recipe].read_text())[part] for part in ("model", "data"))
        task = {key: model["init_args"].get(key) for key in ("task", "triggers", "mentions", "relation_types")}
        # These two only say how much is read at a time, and in a validation.
        settings = {key: value for key, value in data["init_args"].items() if key not in ("batch_size", "dev_words")}
        return model["class_path"], task, data["class_path"], settings

    assert protocol(name) == protocol(f"{name}-cpu")


def test_the_results_page_has_the_stored_figures_and_commands_that_parse(monkeypatch):
    monkeypatch.syspath_prepend(REPOSITORY / "benchmarks")
    script = runpy.run_path(str(REPOSITORY / "benchmarks" / "results_page.py"))
    page = script["PAGE"].read_text(encoding="utf-8")
    assert script["filled"](page) == page, "run benchmarks/results_page.py"
    assert all(file.read_text(encoding="utf-8") == picture for file, picture in script["pictures"](page).items())
    for file in script["STORE"].glob("*.json"):
        command = json.loads(file.read_text())["command"]
        assert command in page
        recipe_flags(parse_arguments([*shlex.split(command), "--run_dir=run"]))


def test_the_ontology_example_reads(tmp_path):
    (tmp_path / "o.yaml").write_text(blocks(REPOSITORY / "docs" / "ontoed.md", "yaml")[0])
    assert read_ontology(tmp_path / "o.yaml", ["Storm"]).types == ("Drought", "Flood", "Storm")


def test_every_link_between_pages_leads_somewhere():
    for page in PAGES:
        for path, _, anchor in (link.partition("#") for link in re.findall(r"\]\((?!http)(.*?)\)", page.read_text())):
            target = page.parent / path if path else page
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(errors="replace"))
            anchors = [each.lower().replace(" ", "-").replace("`", "") for each in headings]
            assert anchor in ["", *anchors], (page.name, path, anchor)
