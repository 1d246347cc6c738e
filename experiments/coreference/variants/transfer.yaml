# The paper's table: with and without interaction; standard, transfer and relabeled (for a recipe with relabeling)
pooled-standard: {model.interaction: false, trainer.callbacks: null}
pooled-transfer: {model.interaction: false, trainer.callbacks.rounds: 1}
pooled-round2: {model.interaction: false, trainer.callbacks.rounds: 2, trainer.callbacks.last_round_only: true}
pooled-round3: {model.interaction: false, trainer.callbacks.rounds: 3, trainer.callbacks.last_round_only: true}
interaction-standard: {model.interaction: true, trainer.callbacks: null}
interaction-transfer: {model.interaction: true, trainer.callbacks.rounds: 1}
interaction-round2: {model.interaction: true, trainer.callbacks.rounds: 2, trainer.callbacks.last_round_only: true}
interaction-round3: {model.interaction: true, trainer.callbacks.rounds: 3, trainer.callbacks.last_round_only: true}
