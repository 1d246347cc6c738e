"""A callback that changes the data between three phases, as generation and relabeling do."""

import os
from dataclasses import replace

from eventlight.training import Phase, PhaseCallback


class SelfTraining(PhaseCallback):
    """Warms up the heads, trains, and then trains on the model's own labels for the test stories as well."""

    def plan(self, phases):
        (main,) = phases
        heads = Phase("heads", main.optimization, steps=3, parameters=("classifier.*", "pair.*"), supplies_best=False)
        return [heads, main, replace(main, name="self-training", data=("train", "labelled"), epochs=1)]

    def before_phase(self, trainer, module, phase):
        if trainer.is_global_zero and "PHASE_LOG" in os.environ:
            with open(os.environ["PHASE_LOG"], "a") as log:
                print(phase.name, file=log)
        if phase.name == "self-training":
            trainer.datamodule.set_training_data("labelled", module.predict(trainer.datamodule.documents("test")))


FLAG = f"--trainer.callbacks+={__name__}.SelfTraining"
