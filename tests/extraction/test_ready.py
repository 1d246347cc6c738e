"""The model that ships in the package. Most tests need its encoder in the Hugging Face cache, which `.ci/run` fills."""

import json
import shutil
from dataclasses import replace

import huggingface_hub
import pytest
import torch
from safetensors.torch import load_file, save_file

import eventlight
from eventlight import Document, EventlightError, When
from eventlight.datamodules import wikinews_labels
from eventlight.document import OTHER
from eventlight.formats import write
from eventlight.graph import with_omitted_order
from eventlight.protocols.pairs import keep_events
from eventlight.ready import PACKED, packing, ready_folder
from tests.commands.test_read_only_folders import read_only

CRASH = Document(
    "crash",
    "A bus crashed in Peru on Sunday, killing twelve people. The crash did not injure the driver, police said. "
    "He may leave hospital tomorrow.",
    date="2024-05-13",
)


def by_trigger(document):
    return {event.text: event for event in document.events}


def test_the_weights_are_at_most_15_mb():
    assert (PACKED / packing.DIFFERENCE).stat().st_size <= 15_000_000


def test_it_loads_from_a_read_only_cache(ready):
    with read_only(ready_folder().parents[1]):
        assert eventlight.load()(CRASH) == ready(CRASH)


def test_it_reads_every_layer_of_a_story(ready):
    found = ready(CRASH)
    events = by_trigger(found)
    assert events.keys() == {"crashed", "killing", "crash", "injure", "said", "leave"}
    assert {each.text for each in events["crashed"].arguments} == {"A bus", "in Peru", "on Sunday"}
    assert events["killing"].type == "Killing"
    assert [name for name, event in events.items() if event.negated] == ["injure"]
    assert [name for name, event in events.items() if event.modal] == ["leave"]
    assert events["crash"].when == When("2024-05-12", "2024-05-12")
    assert (events["crashed"].id, events["crash"].id) in found.clusters
    links = {(link.source, link.type, link.target) for link in with_omitted_order(found).relations}
    assert {(events["crashed"].id, kind, events["killing"].id) for kind in ("CAUSE", "BEFORE")} <= links


def test_extract_needs_no_model_and_no_output(ready, cli, tmp_path):
    (tmp_path / "story.txt").write_text(CRASH.text)
    shown = cli("extract", tmp_path / "story.txt", "--skip_reporting").out
    assert "twelve people" in shown
    assert "said" not in shown


def test_it_warns_of_text_that_is_not_english(ready, recwarn):
    ready([CRASH, "Bus crash kills twelve near Rio de Janeiro, Brazil"])
    assert [each for each in recwarn if "English" in str(each.message)] == []
    with pytest.warns(UserWarning, match=r"document '\w+' does not look like English"):
        ready([CRASH.text, "Un autobús chocó en Lima el lunes y murieron doce personas."])


def test_it_learns_a_type_from_its_name(ready, cli, tmp_path):
    cli("add-type", "--name=Layoff", f"--output={tmp_path / 'model'}")
    events = by_trigger(eventlight.load(tmp_path / "model")("The layoffs began after a fire destroyed the plant."))
    assert [name for name, event in events.items() if event.type == "Layoff"] == ["layoffs"]


def test_an_added_type_is_judged_in_context_and_changes_nothing_else(ready, tmp_path):
    examples = ["Acme [cut] 300 jobs.", "The mill [dismissed] forty workers.", "Brill [eliminated] 90 positions."]
    eventlight.add_type(None, tmp_path / "model", "Layoff", description="Staff lose their jobs.", examples=examples)
    assert "forty workers" not in (tmp_path / "model" / "eventlight.json").read_text()
    text = "The airline cut 2,000 jobs. The council cut the grass. The court dismissed the appeal."
    before, after = ready(text), eventlight.load(tmp_path / "model")(text)
    assert [each.trigger for each in after.events if each.type == "Layoff"] == [(12, 15)]
    assert after == replace(before, events=[replace(before.events[0], type="Layoff"), *before.events[1:]])


def test_a_shipped_schema_gives_its_events_with_values_and_factuality(ready):
    text = "Norvik Motors laid off 1,200 workers in Lyon on Monday. Tarn Bank did not lay off any staff. Prices rose."
    done, denied = eventlight.load(schema="business")(eventlight.Document("d", text, "2024-05-15")).events
    values = {each.role: each.value for each in done.arguments}
    assert (done.type, done.negated, done.when.start, denied.negated) == ("Layoff", False, "2024-05-13", True)
    assert (values["jobs"], values["Place"]["country"], "employer" in values) == (1200, "France", True)


def test_it_is_fine_tuned_on_corrected_predictions(ready, cli, tmp_path):
    found = ready(CRASH)
    events = [replace(each, type="Wreck") if "crash" in each.text else each for each in found.events]
    for split in ("train", "dev", "test"):
        write([replace(found, events=events)], tmp_path / f"{split}.jsonl")
    steps = ["--trainer.max_epochs=10", "--trainer.check_val_every_n_epoch=10", "--trainer.accelerator=cpu"]
    cli("fit", "--config=joint/jsonl-cpu", f"--data.root={tmp_path}", f"--run_dir={tmp_path / 'run'}", *steps)
    tuned = by_trigger(eventlight.load(tmp_path / "run")("A train crashed, and troops attacked the town."))
    assert (tuned["crashed"].type, tuned["attacked"].type) == ("Wreck", "Attack")


DEATHS = [
    "Two miners died in Chile on Monday, officials said.",
    "A pilot died in Kenya when his plane crashed, police said.",
    "The singer died in Paris after she collapsed, her agent said.",
    "Troops attacked the town and six people died, witnesses said.",
]


@pytest.mark.parametrize("every_event", [True, False])
def test_corrections_to_its_own_labels_are_learned(every_event, ready, cli, tmp_path):
    def corrected(document):
        kept = keep_events(document, lambda each: each.text == "died" or every_event)
        types = {"died": "Killing", "said": OTHER}
        return replace(kept, events=[replace(each, type=types.get(each.text, each.type)) for each in kept.events])

    for split in ("train", "dev"):
        write(list(map(corrected, ready(DEATHS))), tmp_path / f"{split}.jsonl")
    steps = ["--trainer.max_epochs=16", "--trainer.check_val_every_n_epoch=16", "--trainer.accelerator=cpu"]
    run = f"--run_dir={tmp_path / 'run'}"
    cli("fit", "--config=joint/jsonl-cpu", f"--data.root={tmp_path}", run, "--test=false", *steps)
    text = "Rebels attacked a village, where a farmer died, the army said."
    before, after = (by_trigger(model(text)) for model in (ready, eventlight.load(tmp_path / "run")))
    assert (before["died"].type, after["died"].type, after["attacked"].type) == ("Death", "Killing", "Attack")
    assert (before["said"].type == OTHER, after["said"].type == OTHER) == (False, every_event)


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A stand-in for the Hub's cache, and a model that was trained from its encoder."""
    snapshot, model = tmp_path / "abc123", tmp_path / "model"
    for folder in (snapshot, model, tmp_path / "packed", tmp_path / "unpacked"):
        folder.mkdir()
    torch.manual_seed(0)
    before = {"frozen": torch.randn(50, 8), "trained": torch.randn(8, 8), "bias": torch.randn(8)}
    after = {name: weight + torch.randn_like(weight) * 0.01 * (name != "frozen") for name, weight in before.items()}
    save_file(before, snapshot / packing.WEIGHTS)
    weights = {packing.ENCODER + name: weight for name, weight in after.items()} | {"head": torch.randn(2, 8) / 10}
    save_file(weights, model / packing.WEIGHTS)
    for file in (
        snapshot / packing.TOKENIZER,
        tmp_path / "packed" / packing.CARD,
        *(model / name for name in packing.COPIED),
    ):
        file.write_text(json.dumps({"hyperparameters": {"encoder": "owner/name"}}))
    monkeypatch.setattr(
        huggingface_hub, "hf_hub_download", lambda _, file, revision="abc123": tmp_path / revision / file
    )
    packing.pack(model, tmp_path / "packed")
    return weights


def test_packing_keeps_the_weights_and_leaves_out_the_frozen_ones(hub, tmp_path):
    packing.unpack(tmp_path / "packed", tmp_path / "unpacked")
    torch.testing.assert_close(load_file(tmp_path / "unpacked" / packing.WEIGHTS), hub, atol=2e-4, rtol=0)
    assert packing.ENCODER + "frozen" not in load_file(tmp_path / "packed" / packing.DIFFERENCE)


def test_another_encoder_under_the_same_name_is_refused(hub, tmp_path):
    shutil.copy(tmp_path / "model" / packing.WEIGHTS, tmp_path / "abc123")
    with pytest.raises(EventlightError, match="is not the file that the ready model was made with"):
        packing.unpack(tmp_path / "packed", tmp_path / "unpacked")


def test_the_wikinews_labels_become_every_layer_and_need_the_text_that_was_labelled(tmp_path, monkeypatch):
    labels = {
        "id": "a",
        "split": "dev",
        "sha256": "",
        "sentences": [[0, 18], [19, 43]],
        "triggers": [[2, 7], [23, 27], [28, 34]],
        "negated": [2],
        "modal": [],
        "causes": [[1, 2]],
        "clusters": [[0, 1]],
        "timelines": [[[0], [2]]],
        "sentences_with_roles": 1,
        "arguments": [[0, "Place", 12, 17]],
    }
    monkeypatch.setattr(wikinews_labels, "LABELS", file := tmp_path / "labels")
    file.write_text(json.dumps(labels))
    write([Document("a", "A storm hit Leeds. The gale closed schools. More.")], tmp_path / "news" / "all.jsonl")
    whole, lead = wikinews_labels.read_labelled_wikinews(tmp_path / "news")["dev"]
    assert [(each.source, each.type) for each in whole.relations] == [
        ("e1", "CAUSE"),
        ("e0", "BEFORE"),
        ("e1", "BEFORE"),
    ]
    assert ([each.negated for each in whole.events], whole.annotated.roles) == ([False, False, True], ())
    assert (lead.text, lead.slice(lead.events[0].arguments[0].span)) == ("A storm hit Leeds.", "Leeds")
    file.write_text(json.dumps(labels | {"sha256": "0" * 16}))
    with pytest.raises(EventlightError, match='lacks the article "a" as it was labelled'):
        wikinews_labels.read_labelled_wikinews(tmp_path / "news")
