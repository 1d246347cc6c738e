# The paper's grid of Q's weight lambda (for a recipe with generation)
lambda0.0: {trainer.callbacks.scorer.weight: 0.0}
lambda0.5: {trainer.callbacks.scorer.weight: 0.5}
lambda1.0: {trainer.callbacks.scorer.weight: 1.0}
