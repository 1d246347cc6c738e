# No generation, and each way to filter what is generated (for a recipe with generation)
none: {trainer.callbacks: null}
unfiltered: {trainer.callbacks.scorer: null}
q-probable: {trainer.callbacks.scorer.prefer: probable}
q-improbable: {trainer.callbacks.scorer.prefer: improbable}
agreement:
  trainer.callbacks.after: 0.5
  trainer.callbacks.scorer: eventlight.generation.Agreement
  trainer.callbacks.scorer.min_score: 0.8
