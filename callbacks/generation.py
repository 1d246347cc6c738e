"""Growing the training data with generated samples, within one fit."""

import logging
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pytorch_lightning as pl

from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.formats.jsonl import write_jsonl
from eventlight.generation import Generator, Scorer
from eventlight.outputs import callback_writer
from eventlight.training.interfaces import TrainingData, data_of
from eventlight.training.phases import Phase, PhaseCallback, PhasedModule

log = logging.getLogger(__name__)

GENERATED = "generated"
KEPT, REJECTED = f"{GENERATED}/kept.jsonl", f"{GENERATED}/rejected.jsonl"


class GenerateSamples(PhaseCallback):
    """Generates samples from the training split, scores them, and trains on the best beside the real ones.

    Kept and rejected samples are saved with their scores in `generated/` under the Trainer's `default_root_dir`. The
    first rank does the work and sends the others the result. Checkpoints hold it, so a resume generates nothing.

    Args:
        generator: Makes the samples.
        scorer: Ranks them. Without one they are kept as they come.
        keep: n, how many to keep, as a multiple of the training data.
        oversample: How many to generate for each one kept.
        after: The share of the fit's budget to spend on the real data alone first, for a scorer that asks the model.
        per_prototype: Whether to keep the best sample of each prototype before the second best of any. If not, the
            best overall are kept, and many prototypes have none. A sample's `meta` names its prototype.
    """

    def __init__(
        self,
        generator: Generator,
        scorer: Scorer | None = None,
        keep: float = 1.0,
        oversample: float = 4.0,
        after: float = 0.0,
        per_prototype: bool = True,
    ) -> None:
        if keep <= 0 or oversample < 1 or not 0 <= after < 1:
            raise EventlightError("`keep` must be above 0, `oversample` at least 1, and `after` from 0 to under 1.")
        if scorer is not None and scorer.needs_trained_model and not after:
            raise EventlightError(
                f"{type(scorer).__name__} scores samples with the model, so the model must be trained first. "
                "Set `after` to the share of training to do before generating, such as 0.5."
            )
        self.generator, self.scorer, self.keep, self.oversample, self.after = generator, scorer, keep, oversample, after
        self.per_prototype = per_prototype

    def prepare(self, module: PhasedModule, data: TrainingData) -> None:
        self.generator.prepare()

    def on_fit_start(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        root = Path(trainer.default_root_dir)
        callback_writer(root).check(root / KEPT, root / REJECTED)

    def plan(self, phases: list[Phase]) -> list[Phase]:
        *earlier, last = phases
        before = [replace(last, share=last.share * self.after, supplies_best=False)] if self.after else []
        grown = replace(last, name=GENERATED, data=(*last.data, GENERATED), share=last.share * (1 - self.after))
        return [*earlier, *before, grown]

    def before_phase(self, trainer: pl.Trainer, module: PhasedModule, phase: Phase) -> None:
        if phase.name == GENERATED:
            kept = self._choose(trainer, module) if trainer.is_global_zero else []
            data_of(trainer).set_training_data(GENERATED, trainer.strategy.broadcast(kept))

    def _choose(self, trainer: pl.Trainer, module: PhasedModule) -> list[Document]:
        documents, seed = data_of(trainer).annotated(module.task, "train"), module.runner.progress.seed
        self.generator.text_rules = module.task.subwords.rules
        samples = self.generator.generate(documents, self.keep * self.oversample, seed, module.device)
        scores = self.scorer.score(samples, module) if self.scorer else [0.0] * len(samples)
        passed = [(score, index) for index, score in enumerate(scores) if score is not None]
        ranked = [index for _, index in sorted(passed, key=lambda scored: -scored[0])]
        if self.per_prototype:
            ranked = _in_turns(ranked, samples)
        chosen = set(ranked[: math.ceil(len(samples) / self.oversample)])
        if self.scorer:
            samples = [
                replace(each, meta={**each.meta, "score": score}) for each, score in zip(samples, scores, strict=True)
            ]
        kept = [sample for index, sample in enumerate(samples) if index in chosen]
        rejected = [sample for index, sample in enumerate(samples) if index not in chosen]

        root = Path(trainer.default_root_dir)
        with callback_writer(root).writing(root / KEPT, root / REJECTED):
            write_jsonl(kept, root / KEPT)
            write_jsonl(rejected, root / REJECTED)
        log.log(logging.INFO if kept else logging.WARNING, f"Kept {len(kept):,} of {len(samples):,} generated samples.")
        for logger in trainer.loggers:
            logger.log_metrics({"generated/kept": len(kept), "generated/rejected": len(rejected)}, trainer.global_step)
        return kept


def _in_turns(ranked: Sequence[int], samples: Sequence[Document]) -> list[int]:
    """Each prototype's best sample, then each one's second best, and so on. Within a turn the order stays."""
    seen: Counter[tuple[object, object]] = Counter()
    turns = {}
    for index in ranked:
        prototype = samples[index].meta.get("prototype"), samples[index].meta.get("prototype_sentence")
        seen[prototype] += 1
        turns[index] = seen[prototype]
    return sorted(ranked, key=turns.__getitem__)
