"""No command destroys what it did not write."""

import errno
import gzip
import json
import os
import shutil
from dataclasses import replace

import pandas as pd
import pytest

import eventlight
from eventlight import Document, EventlightError
from eventlight.formats import read, write
from eventlight.models.loading import LoadedModel
from tests import tiny
from tests.commands.test_read_only_folders import contents, read_only


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch, corpus):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(corpus, "corpus")


@pytest.fixture(params=["attributes", "no attributes"])
def file_system(request, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOTSUP, os.strerror(errno.ENOTSUP))

    for name in ("getxattr", "setxattr") if request.param == "no attributes" else ():
        monkeypatch.setattr(os, name, refuse, raising=False)


@pytest.fixture
def extract(sendir_run):
    return "extract", f"--model={sendir_run}", "--keep_events"


@pytest.fixture
def refused(cli, tmp_path):
    """Runs a command that must fail and change nothing, and returns its message."""

    def run(*arguments):
        before = contents(tmp_path)
        message = cli(*arguments, status=1).err
        assert contents(tmp_path) == before
        return message

    return run


# Each command, and one of the files that it writes.
COMMANDS = [
    ("extract corpus/dev.jsonl --output out.jsonl", "out.jsonl"),
    ("extract corpus/dev.jsonl --html out.html", "out.html"),
    ("extract corpus/dev.jsonl --table out.csv", "out.csv"),
    ("extract corpus/dev.jsonl --graphml out.graphml", "out.graphml"),
    ("extract corpus/dev.jsonl bad.jsonl --skip_bad --output out.jsonl", "out.jsonl.skipped.log"),
    ("convert corpus --output out.jsonl", "out.jsonl"),
    ("convert corpus --output out.parquet", "out.parquet"),
    ("convert corpus --output out.jsonl.gz", "out.jsonl.gz"),
    ("convert corpus --to label-studio --output out.json", "out.config.xml"),
    ("convert corpus --to brat --output out", "out/annotation.conf"),
    ("split corpus/train.jsonl --output out", "out/dev.jsonl"),
    ("view corpus/dev.jsonl --html out.html", "out.html"),
]


@pytest.mark.parametrize(("command", "name"), COMMANDS)
def test_a_command_replaces_only_an_empty_file_or_its_own(command, name, file_system, extract, cli, refused, tmp_path):
    command = [*command.split(), *(extract[1:] if command.startswith("extract") else ())]
    (tmp_path / "bad.jsonl").write_text("{")
    (file := tmp_path / name).parent.mkdir(exist_ok=True)
    (notes := file.with_name("notes.txt")).write_text("mine")
    file.write_text("mine")
    assert f"{name} exists" in refused(*command)
    file.write_text("")
    file.chmod(0o640)
    cli(*command)
    cli(*command)
    file.write_bytes(edited := file.read_bytes() + b"\n")
    assert "has been changed since" in refused(*command)
    cli(*command, "--overwrite")
    assert file.read_bytes() != edited
    assert (file.stat().st_mode & 0o777, notes.read_text(), list(tmp_path.rglob(".*"))) == (0o640, "mine", [])


def test_python_writers_follow_the_rule(tmp_path):
    stories = tiny.stories("dev")
    for save in (lambda *own, **named: write(stories, *own, **named), eventlight.view(stories).save):
        (tmp_path / "mine").write_text("mine")
        with pytest.raises(EventlightError, match="overwrite=True"):
            save("mine")
        save("mine", overwrite=True)
        save("mine")
        assert stories[0].id in (tmp_path / "mine").read_text()


def test_a_mark_moves_with_its_folder_and_needs_no_cache(cli, refused, tmp_path, monkeypatch):
    monkeypatch.setenv("EVENTLIGHT_CACHE", str(tmp_path / "cache"))
    cli("convert", "corpus", "--output=a/out.csv")
    if (tmp_path / "cache").exists():
        pytest.skip("needs a file system with extended attributes")
    os.rename("a", "b")
    cli("convert", "corpus", "--output=b/out.csv")
    os.rename("b/out.csv", "b/kept.csv")
    refused("convert", "corpus", "--output=b/kept.csv")


def test_an_output_is_written_where_no_mark_can_be_kept(file_system, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("EVENTLIGHT_CACHE", str(tmp_path / "corpus"))
    with read_only(tmp_path / "corpus"):
        cli("convert", "corpus/dev.jsonl", "--output=out.jsonl")
    assert read("out.jsonl").documents == tiny.stories("dev")


def test_inputs_and_other_commands_outputs_are_not_replaced(extract, cli, refused, tmp_path):
    cli("split", "corpus/train.jsonl", "--output=parts")
    assert "`split` wrote it" in refused("convert", "corpus", "--output=parts/train.jsonl")
    for split in ("train", "dev"):
        cli("convert", f"corpus/{split}.jsonl", f"--output=made/{split}.jsonl")
    cli(*extract, "corpus/dev.jsonl", "--output=found.jsonl")
    os.symlink("found.jsonl", "link.jsonl")
    for command in (
        ("convert", "corpus", "--output=corpus/train.jsonl"),
        ("convert", "made", "--output=made/train.jsonl"),
        ("split", "parts", "--output=parts"),
        (*extract, "found.jsonl", "--output=link.jsonl"),
    ):
        assert "overwrite the input" in refused(*command)
    cli("convert", "made", "--output=made/train.jsonl", "--overwrite")
    refused("convert", "made", "--output=made/train.jsonl")
    for name in ("a.html", "b.html"):
        (tmp_path / name).write_text("<p>A storm hit Leeds.</p>")
    assert "a.html exists" in refused(*extract, "--html", "a.html", "b.html")


def test_outputs_are_checked_before_the_model_is_loaded(refused):
    start = "extract", "corpus", "--model=missing", "--overwrite"
    assert "two outputs" in refused(*start, "--output=a.csv", "--table=corpus/../a.csv")
    assert "two outputs" in refused(*start, "--output=a", "--skip_bad", "--html=a.skipped.log")
    assert "dev.jsonl is a file" in refused(*start, "--html=corpus/dev.jsonl/a.html")
    assert "not a plain file" in refused(*start, "--html=corpus")
    assert "cannot be written as .xlsx" in refused(*start, "--output=a.xlsx")


def test_only_our_own_list_of_skipped_documents_is_cleared(extract, cli, tmp_path):
    (tmp_path / "bad.jsonl").write_text("{")
    cli(*extract, "corpus/dev.jsonl", "bad.jsonl", "--skip_bad", "--output=out")
    cli(*extract, "corpus/dev.jsonl", "--output=out")
    listing = tmp_path / "out.skipped.log"
    assert not listing.exists()
    listing.write_text("mine")
    cli(*extract, "corpus/dev.jsonl", "--output=out")
    assert listing.read_text() == "mine"


def test_our_outputs_in_an_input_folder_are_not_read_unless_they_are_named(file_system, extract, cli, tmp_path):
    cli("split", "corpus/train.jsonl", "--output=news")
    count = len(tiny.stories("train"))
    command = *extract, "news", "--output=news/found.jsonl", "--html=news/found.html", "--table=news/found.csv"
    for _ in range(2):
        told = cli(*command).err
        assert (f"Wrote {count} documents" in told, "warning" in told) == (True, False)
        assert f"Wrote {count} documents" in cli("convert", "news", "--output=news/all.jsonl").err
        os.remove("news/all.jsonl")
    for _ in range(2):
        assert f"Wrote {count} documents" in cli("convert", "news", "--output=news/all.jsonl").err
    shutil.copyfile("news/found.html", "news/copy.html")
    told = cli(*extract, "news", "--output=other.jsonl").err
    assert f"Wrote {count} documents" in told
    assert "did not read 5 files" in told
    assert f"Wrote {count} documents" in cli(*extract, "news/found.jsonl", "--output=other.jsonl").err


def test_converting_a_folder_of_texts_into_itself_again_reads_the_texts(cli, tmp_path):
    (tmp_path / "texts").mkdir()
    for name in ("a.txt", "b.txt"):
        (tmp_path / "texts" / name).write_text("A storm hit Leeds.")
        cli("convert", "texts", "--output=texts/all.jsonl")
    assert [each.id for each in read("texts/all.jsonl").documents] == ["a.txt", "b.txt"]


def test_brat_corrections_are_kept_and_unchanged_documents_do_not_pile_up(cli, refused, tmp_path):
    cli("convert", "corpus/train.jsonl", "--to=brat", "--output=brat")
    cli(*(again := ("convert", "corpus/dev.jsonl", "--to=brat", "--output=brat")))
    assert read("brat", "brat").documents == tiny.stories("dev")
    # As an editor saves it, and with every event deleted.
    (corrected := min(tmp_path.glob("brat/*.ann"))).unlink()
    corrected.write_text("")
    assert corrected.name in refused(*again)


def test_the_suffix_gives_the_format(extract, cli, tmp_path):
    for name in ("jsonl", "CSV", "tsv", "parquet", "json", "jsonl.gz", "csv.zst", "graphml", "html"):
        cli(*extract, "corpus/dev.jsonl", f"--output=out.{name}")
    lines = (tmp_path / "out.jsonl").read_bytes()
    events = [event.id for document in read("out.jsonl").documents for event in document.events]
    for table in (pd.read_csv("out.CSV"), pd.read_csv("out.tsv", sep="\t"), pd.read_parquet("out.parquet")):
        assert sorted(table["event"]) == sorted(events)
    assert json.loads((tmp_path / "out.json").read_bytes()) == list(map(json.loads, lines.splitlines()))
    assert gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes()) == lines
    starts = [(tmp_path / f"out.{name}").read_bytes()[:4] for name in ("csv.zst", "graphml", "html")]
    assert starts == [b"\x28\xb5\x2f\xfd", b"<?xm", b"<!do"]
    assert read("out.json").documents == read("out.jsonl.gz").documents == read("out.jsonl").documents
    write(tiny.stories("dev"), "python.csv")
    assert len(pd.read_csv("python.csv")) == len(events)


def test_split_keeps_a_corpus_own_dev_and_test_and_no_copy_of_them_is_in_train(cli, tmp_path):
    test = tiny.stories("test")
    write([replace(test[0], id="copy")], "corpus/more.jsonl")
    assert "leave out 1 document with the text" in cli("split", "corpus", "--output=out").err
    assert read("out").splits == {split: tiny.stories(split) for split in ("train", "dev", "test")}
    os.remove("corpus/dev.jsonl")
    os.rename("corpus/test.jsonl", "corpus/en-Test.jsonl")
    cli("split", "corpus", "--output=out")
    splits = read("out").splits
    assert splits["test"] == test
    assert sorted(each.id for each in splits["train"] + splits["dev"]) == [each.id for each in tiny.stories("train")]


def test_split_draws_test_where_the_corpus_hides_its_own_and_leaves_no_earlier_one_behind(cli):
    write([Document("hidden", "Rain.")], "corpus/test.jsonl", overwrite=True)
    cli("split", "corpus", "--output=out")
    assert {each.id for each in read("out").splits["test"]} < {each.id for each in tiny.stories("train")}
    cli("split", "corpus", "--output=out", "--test=0")
    assert read("out").splits == {"train": tiny.stories("train"), "dev": tiny.stories("dev")}


def test_export_keeps_a_users_files_and_an_edited_card(file_system, sendir_run, tmp_path):
    model, folder = LoadedModel(sendir_run).module, tmp_path / "model"
    (folder / ".git").mkdir(parents=True)
    for name in ("notes.txt", ".git/HEAD", "config.json"):
        (folder / name).write_text("mine")
    with pytest.raises(EventlightError, match=r"config\.json exists"):
        model.export(folder)
    model.export(folder, overwrite=True)
    (folder / "model.safetensors").chmod(0o600)
    model.export(folder)
    assert (folder / "model.safetensors").stat().st_mode & 0o777 == 0o600
    (folder / "README.md").unlink()
    (folder / "README.md").write_text("mine")
    with pytest.raises(EventlightError, match=r"README\.md has been changed"):
        model.export(folder)
    assert {(folder / name).read_text() for name in ("notes.txt", ".git/HEAD", "README.md")} == {"mine"}


def test_a_copied_model_is_replaced_unless_its_card_has_been_written_in(sendir_run, tmp_path):
    model = LoadedModel(sendir_run).module
    for name in ("copy", "edited"):
        shutil.copytree(sendir_run / "model", name, copy_function=shutil.copyfile)
    model.export("copy")
    with (tmp_path / "edited" / "README.md").open("a") as card:
        card.write("Please cite us.\n")
    with pytest.raises(EventlightError, match=r"README\.md exists"):
        model.export("edited")


def test_add_type_and_ontology_follow_the_rule(runs, cli, refused, tmp_path):
    shutil.copytree(runs["ontoed"] / "model", "trained")
    add = "add-type", "--name=Rescue", "--example=Crews [rescued] him."
    for _ in range(2):
        cli(*add, "--model=trained", "--output=new")
        cli("ontology", "--model=new", "--output=types.ttl")
    assert "overwrite the input" in refused(*add, "--model=new", "--output=new")
    assert "trained/eventlight.json exists" in refused(*add, "--model=new", "--output=trained")
    refused("ontology", "--model=new", "--output=corpus/dev.jsonl")


@pytest.mark.parametrize(
    ("command", "name"),
    [
        *(("fit", name) for name in ("scores.json", "generated/kept.jsonl", "model/README.md")),
        *(("study", name) for name in ("table.tex", "summary.md", "base/fold0-seed1/metrics.csv")),
        *(("test", name) for name in ("scores.json", "predictions/dev.jsonl")),
        *(("demo", name) for name in ("events.html", "news.db", "sendir/config.yaml")),
    ],
)
def test_a_users_file_in_a_runs_way_stops_it_before_training(command, name, sendir, sendir_run, cli, tmp_path):
    (file := tmp_path / "out" / name).parent.mkdir(parents=True)
    file.write_text("mine")
    flags = {"test": [f"--run_dir={sendir_run}", "--output=out"], "demo": ["--output=out"]}
    assert f"{name} exists" in cli(command, *flags.get(command, [*sendir, "--run_dir=out"]), status=1).err
    assert [each.read_text() for each in tmp_path.glob("out/**/[!.]*") if each.is_file()] == ["mine"]


def test_a_run_keeps_a_users_files_and_is_not_extended_over_an_edited_card(sendir, cli, refused, tmp_path):
    mine = [tmp_path / "run" / name for name in ("notes.txt", ".notes.partial", "model/LICENSE", "predictions/x.csv")]
    for file in (*mine, tmp_path / "run" / "checkpoints" / "last.ckpt"):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("mine")
    cli("fit", *sendir, "--run_dir=run", "--overwrite")
    cli("fit", *sendir, "--run_dir=run", "--trainer.max_epochs=3")
    for output in ("run", "elsewhere", "elsewhere"):
        cli("test", "--run_dir=run", f"--output={output}")
    (tmp_path / "run" / "model" / "README.md").write_text("My card")
    assert "README.md has been changed" in refused("fit", *sendir, "--run_dir=run", "--trainer.max_epochs=4")
    assert {file.read_text() for file in mine} == {"mine"}
