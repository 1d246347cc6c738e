"""The manual's examples."""

import json
import pkgutil
import re
import runpy
import shlex
from functools import partial
from pathlib import Path

import pytest
import yaml

import eventlight
from eventlight.cli.arguments import parse_arguments
from eventlight.cli.training import recipe_flags
from eventlight.experiments import find_variants, recipes
from eventlight.formats import read
from eventlight.protocols.ontology_files import read_ontology
from eventlight.runs.experiment import Experiment
from tests.extraction.conftest import ready  # noqa: F401
from tests.paths import REPOSITORY

PAGES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]
PACKAGES = ["src/eventlight", "lightning_modules", "datamodules", "callbacks", "experiments"]
SOURCES = [*PACKAGES, "benchmarks", "scripts", "tests"]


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


def test_the_extraction_example_runs(runs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(eventlight, "load", partial(eventlight.load, runs["plmee"]))
    (tmp_path / "news.csv").write_text("id,body\n007,A storm hit the harbour.\n")
    exec("\n".join(blocks(REPOSITORY / "docs" / "extraction.md", "python")), names := {})
    assert (names["record"]["id"], len(names["events"])) == ("007", len(names["record"]["events"]))


def test_the_collection_example_runs(ready, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    (tmp_path / "articles").mkdir()
    (tmp_path / "articles" / "storm.txt").write_text("A storm flooded the harbour.")
    exec("\n".join(blocks(REPOSITORY / "docs" / "collections.md", "python")), names := {})
    assert (names["reports"][0]["document"], names["news"].events(place="Bergen").country[0]) == ("a7", "Norway")


def test_no_other_page_has_python_that_no_test_runs():
    # benchmarks/many_machines.py runs that page's examples, and a test runs it with Ray.
    known = {"python", "extraction", "changing-a-model", "many-machines", "collections"}
    assert {page.stem for page in PAGES if blocks(page, "python")} == known


def test_the_json_examples_read(tmp_path):
    documents = [json.loads(block) for block in blocks(REPOSITORY / "docs" / "formats.md", "json")]
    (event,) = map(json.loads, blocks(REPOSITORY / "docs" / "page.md", "json"))
    documents.append({"text": "Rebels have attacked.", "events": [event]})
    (tmp_path / "all.jsonl").write_text("\n".join(map(json.dumps, documents)))
    corpus = read(tmp_path / "all.jsonl")
    assert [len(document.events) for document in corpus.documents] == [3, 1, 1]
    assert not corpus.dropped
    assert corpus.documents[2].events[0].when


def quoted(pattern):
    """What the pages put in backticks, outside their examples."""
    prose = (re.sub(r"(?s)```.*?```", "", page.read_text()) for page in PAGES)
    return {each for text in prose for each in re.findall(r"`([^`]+)`", text) if re.fullmatch(pattern, each)}


def test_every_source_file_that_is_named_exists():
    files = [file for top in SOURCES for file in (REPOSITORY / top).rglob("*")]
    paths = "\n".join(file.as_posix() + "/" * file.is_dir() for file in files) + "\n"
    tops = "|".join([*SOURCES, *(each.name for each in (REPOSITORY / SOURCES[0]).iterdir())])
    named = quoted(rf"[\w/]+\.py|({tops})/[\w/]+(/|\.html)|benchmarks/[\w.]+ .*") - {"mine.py"}
    assert len(named) > 30
    assert [each for each in named if not re.search(rf"/{re.escape(each.split()[0])}/?\n", paths)] == []


def test_every_code_name_that_is_named_exists():
    for name in quoted(r"eventlight(\.\w+)+(\(.*\))?") - {"eventlight.json"}:
        pkgutil.resolve_name(name.partition("(")[0])
    files = (file for top in SOURCES for file in (REPOSITORY / top).rglob("*.py"))
    words = {word for file in files if file != Path(__file__) for word in re.findall(r"\w+", file.read_text())}
    assert quoted(r"[a-z]+(_[a-z0-9]+)+|([A-Z]+[a-z]+){2,}") - words <= {"en_core_web_sm"}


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


@pytest.mark.parametrize("paper", ["coreference", "ontoed", "plmee", "sendir", "joint", "linker"])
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


def test_the_pages_have_the_stored_figures_and_commands_that_parse(monkeypatch):
    monkeypatch.syspath_prepend(REPOSITORY / "benchmarks")
    script = runpy.run_path(str(REPOSITORY / "benchmarks" / "results_page.py"))
    page, readme = (script[name].read_text(encoding="utf-8") for name in ("PAGE", "README"))
    assert (script["filled"](page), script["filled"](readme)) == (page, readme), "run benchmarks/results_page.py"
    assert all(file.read_text(encoding="utf-8") == picture for file, picture in script["pictures"](page).items())
    for file in script["STORE"].glob("*.json"):
        stored = json.loads(file.read_text())
        assert stored["command"] in page
        if "variants" in stored:
            recipe_flags(parse_arguments([*shlex.split(stored["command"]), "--run_dir=run"]))

    # Every score in the README is one that the script writes.
    assert script["filled"](re.sub(r"[\d.,]+(?=<!--/-->)", "0", readme)) == readme
    assert re.findall(r"\b0\.\d{3}\b", script["FIGURE"].sub("", readme)) == []


def test_the_ontology_example_reads(tmp_path):
    (tmp_path / "o.yaml").write_text(blocks(REPOSITORY / "docs" / "ontoed.md", "yaml")[0])
    assert read_ontology(tmp_path / "o.yaml", ["Storm"]).types == ("Drought", "Flood", "Storm")


def test_every_link_between_pages_leads_somewhere():
    for page in PAGES:
        # A schema's "[Acme](employer)" stands in code, and is no link.
        prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text())
        for path, _, anchor in (link.partition("#") for link in re.findall(r"\]\((?!http)(.*?)\)", prose)):
            target = page.parent / path if path else page
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(errors="replace"))
            anchors = [re.sub(r"[^\w-]", "", each.lower().replace(" ", "-")) for each in headings]
            assert anchor in ["", *anchors], (page.name, path, anchor)
