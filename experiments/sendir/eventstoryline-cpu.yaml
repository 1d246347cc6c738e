# Causal relations on EventStoryLine, with MiniLM, for a laptop
model:
  class_path: eventlight.lightning_modules.SENDIR
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    width: 256
    pair_width: 128
    task: causal
    residual: true
    positions: true
    loss: weighted
    positive_weight: 0.7
    eventless_sentences: false
    # This recipe's rates were chosen, and its scores measured, without it.
    selective: false
    optimization:
      learning_rate: 2.0e-4
      head_learning_rate: 1.0e-3
      frozen: ["*.word_embeddings.*"]
data:
  class_path: eventlight.datamodules.EventStoryLineDataModule
  init_args:
    fold_by: topic
    events: filtered
    directed: false
    batch_size: 2
trainer:
  max_epochs: 10
  # Dev is two unseen topics, where the score is noisy and says little about seen ones. On documents held out of
  # training, early epochs were far worse than late ones, so dev chooses between epochs 8 and 10 only.
  check_val_every_n_epoch: 8
  gradient_clip_val: 1.0
