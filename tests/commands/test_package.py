import shutil
import zipfile

from eventlight.formats import iter_jsonl
from tests import results
from tests.paths import REPOSITORY
from tests.processes import finish, python

FOLDERS = ["callbacks", "datamodules", "experiments", "lightning_modules"]


def test_the_wheel_holds_every_file_under_one_name_and_runs_the_demo_elsewhere(encoder, tmp_path, monkeypatch):
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in ["src/eventlight", *FOLDERS]:
        shutil.copytree(REPOSITORY / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    files = (file.relative_to(source).as_posix() for file in source.rglob("*") if file.is_file())
    expected = {f"eventlight/{name.removeprefix('src/eventlight/')}" for name in files}
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(REPOSITORY / name, source)
    finish(python("-m", "pip", "wheel", "--no-deps", "--no-build-isolation", "--no-index", "-w", tmp_path, source))
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected
        wheel.extractall(site)

    monkeypatch.chdir(tmp_path)
    script = "import sys, eventlight.cli; print(eventlight.cli.__file__); sys.exit(eventlight.cli.main())"
    output = finish(
        python(
            "-c",
            script,
            "demo",
            "--output=demo",
            f"--encoder={encoder}",
            f"--language_model={encoder}",
            PYTHONPATH=str(site),
        )
    )
    assert str(site) in output
    stories = list(iter_jsonl(tmp_path / "demo" / "events.jsonl"))
    relations = [link for story in stories for link in story.cluster_relations]
    assert {"CAUSE", "BEFORE"} <= {link.type for link in relations}
    assert all(link.score is not None for link in relations)
    assert all(event.score for story in stories for event in story.events)
    assert all(story.date for story in stories)
    # Where the ready model's encoder has not been downloaded, the demo says so.
    assert (tmp_path / "demo" / "news.html").exists() != ("The collection is left out" in output)
    assert (tmp_path / "demo" / "coreference" / "relabeling.json").exists()
    assert (tmp_path / "demo" / "plmee" / "generated" / "kept.jsonl").exists()
    assert stories[0].id in (tmp_path / "demo" / "events.html").read_text()
    assert results.scores(tmp_path / "demo" / "sendir")["protocol"]["corpus"] == "sample"
