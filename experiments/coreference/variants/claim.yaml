# The paper's claim: no pretraining, transfer, and one round of relabeling (for a recipe with relabeling)
standard: {trainer.callbacks: null}
transfer: {trainer.callbacks.rounds: 1}
relabeled: {trainer.callbacks.rounds: 2, trainer.callbacks.last_round_only: true}
