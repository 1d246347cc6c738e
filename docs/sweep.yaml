# A W&B sweep: `wandb sweep docs/sweep.yaml`, then `wandb agent` with the id that it prints.
# Trials are ranked on dev and never see test. Each gets its own folder under --run_dir, named by its W&B id.
project: eventlight
method: bayes
metric:
  name: dev/best
  goal: maximize
parameters:
  model.optimization.learning_rate: {distribution: log_uniform_values, min: 2.0e-5, max: 3.0e-4}
  model.loss: {values: [plain, weighted, focal]}
  model.mask: {values: [narrative, banded, random]}
command:
  - eventlight
  - fit
  - --config=sendir/matres-cpu
  - --run_dir=runs/sweep
  - --test=false
  - --wandb.project=eventlight
  - ${args}
