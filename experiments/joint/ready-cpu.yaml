# The shipped model's first stage: nine corpora, with MiniLM, for a laptop
model:
  class_path: eventlight.lightning_modules.Joint
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    loss_weights: {type: 0.6, argument: 0.25, coreference: 0.7, negated: 2, tense: 0.5, temporal: 0.7}
    optimization:
      learning_rate: 3.0e-4
      head_learning_rate: 2.0e-3
      warmup: 0.06
      frozen: ["*.embeddings.*", "*.layer.0.*"]
data:
  class_path: eventlight.datamodules.MixedDataModule
  init_args:
    weights:
      ecbplus: 2
      eventstoryline: 2
      causal-timebank: 2
      matres: 1.5
      tdg: 0.5
      propbank-ewt: 1
      qanom: 1
      maven: 1
      wikinews: 4
    dev_words: 5000
    batch_size: 16
trainer:
  max_epochs: 2
  max_steps: 2100
  gradient_clip_val: 1.0
