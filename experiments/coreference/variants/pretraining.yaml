# No pretraining against transfer, without relabeling (for a recipe with mined pairs)
standard: {trainer.callbacks: null}
transfer: {trainer.callbacks.rounds: 1}
