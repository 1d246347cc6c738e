"""Every paper on a CUDA device: a pretend one anywhere, and a real one where there is one.

Those on a real one need no spaCy, so that `make gpu-check` does not.
"""

import sys
from dataclasses import dataclass
from importlib import import_module
from types import SimpleNamespace

import pytest
import torch

import eventlight
from eventlight.experiments import recipes
from eventlight.files import read_yaml
from eventlight.formats import iter_jsonl
from tests import pretend_gpu, results, tiny
from tests.pretend_gpu import PretendGPU, seen_in, waits_in
from tests.processes import SERVER, TIMEOUT, TRAINING_STEP, Job, Signal

MIXED = {"bf16-mixed": "bfloat16", "16-mixed": "float16"}
STOP_WORDS = "spacy.lang.en.stop_words"
SHORT = ["--trainer.max_steps=3", "--trainer.log_every_n_steps=1"]


def real(*values):
    return pytest.param("real", *values, marks=pytest.mark.gpu)


@dataclass(frozen=True)
class WithStopWords:
    """Mining wants spaCy's stop words and nothing else of it. Where spaCy is missing, a few words stand in."""

    sabotage: object
    rank: int = 0

    def arm(self):
        try:
            import_module(STOP_WORDS)
        except ImportError:
            sys.modules[STOP_WORDS] = SimpleNamespace(STOP_WORDS={"a", "and", "in", "of", "on", "the", "to", "was"})
        if self.sabotage:
            self.sabotage.arm()


def job(device, *arguments, sabotage=None):
    """A command on the "real" or the "pretend" GPU, or on the "cpu"."""
    accelerator = f"--trainer.accelerator={'cpu' if device == 'cpu' else 'cuda'}"
    sabotage = PretendGPU(sabotage) if device == "pretend" else sabotage
    return Job(*arguments, accelerator, sabotage=WithStopWords(sabotage))


@pytest.fixture(scope="module")
def fit(encoder, corpus, tmp_path_factory):
    """Three steps of each phase of a paper's sample recipe, with its callbacks. Each run is made once."""
    made = {}

    def run(device, paper, precision):
        if (device, paper, precision) not in made:
            folder = tmp_path_factory.mktemp("gpu") / "run"
            flags = [*tiny.flags(paper, encoder, corpus), *SHORT, f"--trainer.precision={precision}", "--tf32=true"]
            made[device, paper, precision] = folder, job(device, "fit", *flags, f"--run_dir={folder}").succeeds().output
        return made[device, paper, precision]

    return run


@pytest.mark.parametrize("precision", MIXED)
@pytest.mark.parametrize("paper", tiny.PAPERS)
@pytest.mark.parametrize("device", ["pretend", real()])
def test_it_fits_tests_and_exports_offline(fit, device, paper, precision):
    run, output = fit(device, paper, precision)
    scores, losses = results.scores(run), results.losses(run)
    assert not scores["environment"]["device"].startswith("cpu")
    assert (scores["training"]["precision"], scores["test"].keys()) == (precision, scores["dev"].keys())
    assert len(losses) >= 3
    assert all(0 < loss < 1e4 for loss in losses)
    assert {weight.dtype for weight in results.weights(run).values() if weight.is_floating_point()} == {torch.float32}
    assert [each.id for each in results.predictions(run)] == [each.id for each in tiny.stories("test")]
    if device == "pretend":
        seen = seen_in(output)
        assert {f"training in {MIXED[precision]}", "prediction in float32", "fused AdamW"} <= seen
        assert {each for each in seen if "attention" in each} == {"attention in 4 dimensions, without cuDNN"}
        assert "prediction in tf32" not in seen


@pytest.mark.parametrize("precision", MIXED)
@pytest.mark.parametrize("paper", tiny.PAPERS)
def test_a_step_waits_for_the_gpu_only_to_log_its_loss(fit, paper, precision):
    steps = waits_in(fit("pretend", paper, precision)[1])
    assert len(steps) >= 3
    # A checkpoint at the end of a phase also reads the loss scaler's two numbers.
    allowed = [
        ["tolist"],
        *[["tolist", "item", "item"]] * (precision == "16-mixed" and paper in ("coreference", "linker")),
    ]
    assert [waits for waits in steps if waits not in allowed] == []


@pytest.mark.parametrize("paper", tiny.PAPERS)
@pytest.mark.parametrize("device", ["pretend", real()])
def test_extract_finds_on_a_gpu_what_the_cpu_finds(fit, device, paper, corpus, tmp_path):
    model, found = fit(device, paper, "bf16-mixed")[0] / "model", tmp_path / "found.jsonl"
    output = job(device, "extract", corpus / "test.jsonl", f"--model={model}", f"--output={found}").succeeds().output
    assert device == "real" or "prediction in float32" in seen_in(output)
    results.assert_same_documents(list(iter_jsonl(found)), eventlight.load(model)(tiny.stories("test")))


@pytest.mark.parametrize(
    ("device", "paper", "precision"),
    [("pretend", "sendir", "16-mixed"), *(real(paper, precision) for paper in tiny.PAPERS for precision in MIXED)],
)
def test_it_resumes_on_a_gpu(fit, device, paper, precision, encoder, corpus, tmp_path):
    flags = [*tiny.flags(paper, encoder, corpus), *SHORT, f"--trainer.precision={precision}", "--tf32=true"]
    command = ["fit", *flags, "--checkpoint_every=1", f"--run_dir={tmp_path}"]
    job(device, *command, sabotage=Signal(TRAINING_STEP, 3)).is_killed()
    assert "Resuming" in job(device, *command).succeeds().output
    unbroken, _ = fit(device, paper, precision)
    assert [row["step"] for row in results.metrics(tmp_path)] == [row["step"] for row in results.metrics(unbroken)]
    assert results.losses(tmp_path) == pytest.approx(results.losses(unbroken), rel=0.05)


@pytest.mark.parametrize(("device", "paper"), [("pretend", "ontoed"), *map(real, tiny.PAPERS)])
def test_a_run_moves_from_the_cpu_to_a_gpu_and_back(device, paper, encoder, corpus, tmp_path):
    command = ["fit", *tiny.flags(paper, encoder, corpus), *SHORT, "--checkpoint_every=1", f"--run_dir={tmp_path}"]
    for each in ("cpu", device):
        job(each, *command, sabotage=Signal(TRAINING_STEP, 2)).is_killed()
    assert "after step 2" in job("cpu", *command).succeeds().output


@pytest.mark.parametrize("device", ["pretend", real()])
def test_tf32_and_gradient_checkpointing_train_as_the_cpu_does(device, sendir, tmp_path):
    additions = ["--model.positions=true", "--model.similarity=true"]
    command = ["fit", *sendir, *additions, "--trainer.max_steps=3", "--model.dropout=0"]
    command.append("--model.optimization.optimizer=sgd")
    job("cpu", *command, f"--run_dir={tmp_path / 'cpu'}").succeeds()
    own = ["--tf32=true", "--model.optimization.gradient_checkpointing=true"]
    output = job(device, *command, *own, f"--run_dir={tmp_path / 'gpu'}").succeeds().output
    torch.testing.assert_close(*(results.weights(tmp_path / each) for each in ("gpu", "cpu")), atol=1e-4, rtol=0)
    products = {each for each in seen_in(output) if each.startswith(("training", "prediction"))}
    assert device == "real" or products == {"training in tf32", "prediction in float32"}
    assert results.losses(tmp_path / "gpu") == pytest.approx(results.losses(tmp_path / "cpu"), rel=1e-2)
    assert device == "real" or waits_in(output) == [[], [], ["tolist"]]


def test_tf32_is_on_in_the_full_size_recipes_and_in_no_others():
    with_tf32 = {name for name, file in recipes().items() if read_yaml(file).get("tf32")}
    assert with_tf32 == {name for name in recipes() if not name.endswith(("-cpu", "/sample"))} != set()


def test_the_papers_own_coreference_network_trains_on_the_pretend_gpu(encoder, corpus, pipeline, tmp_path):
    flags = [flag for flag in tiny.flags("coreference", encoder, corpus) if "callbacks" not in flag]
    own = ["--model.word_vectors=spacy", f"--model.spacy_pipeline={pipeline}", "--trainer.callbacks=null"]
    output = job("pretend", "fit", *flags, *own, *SHORT, f"--run_dir={tmp_path}").succeeds().output
    assert "trains faster with --tf32 true" in output
    assert "training in float32" in seen_in(output)
    assert waits_in(output) == [["tolist"]] * 3


def _try_the_device():
    device = pretend_gpu.install()
    on_cpu = torch.ones(3, requires_grad=True)
    on_gpu = on_cpu.to("cuda")
    assert (on_gpu[1:].device, on_gpu.cpu().device, on_cpu.is_cuda) == (pretend_gpu.GPU, pretend_gpu.CPU, False)
    for wrong in (lambda: on_gpu + on_cpu, lambda: torch.cat([on_gpu, on_cpu]), lambda: on_cpu[on_gpu > 0]):
        with pytest.raises(RuntimeError, match="same device"):
            wrong()
    with pytest.raises(TypeError, match="numpy"):
        on_gpu.detach().numpy()
    (on_gpu[torch.tensor([0, 2])] * torch.tensor(2.0)).sum().backward()
    assert on_cpu.grad.tolist() == [2, 0, 2]
    device.waits.clear()
    torch.ones(3).pin_memory().to("cuda", non_blocking=True)[torch.arange(2, device="cuda")].sum()
    assert device.waits == []
    torch.ones(3).to("cuda", non_blocking=True)[on_gpu > 0].long().bincount().max().item()
    assert device.waits == ["to_cuda", "__getitem__", "bincount", "item"]


def test_the_pretend_gpu_refuses_what_cuda_does_counts_waits_and_gives_real_gradients():
    (process := SERVER.Process(target=_try_the_device)).start()
    process.join(TIMEOUT)
    assert process.exitcode == 0
