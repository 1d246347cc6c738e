# Causal relations on Causal-TimeBank, with MiniLM, for a laptop
model:
  class_path: eventlight.lightning_modules.SENDIR
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    width: 256
    pair_width: 128
    task: causal
    residual: true
    positions: true
    between: true
    threshold: null
    loss: weighted
    eventless_sentences: false
    optimization:
      learning_rate: 1.0e-4
      head_learning_rate: 1.0e-3
      frozen: ["*.word_embeddings.*"]
data:
  class_path: eventlight.datamodules.CausalTimeBankDataModule
  init_args:
    pairs: sentence
    directed: false
    batch_size: 2
trainer:
  max_epochs: 4
  gradient_clip_val: 1.0
