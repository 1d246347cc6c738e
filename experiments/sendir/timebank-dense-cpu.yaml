# Temporal relations on TimeBank-Dense, with MiniLM, for a laptop
model:
  class_path: eventlight.lightning_modules.SENDIR
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    width: 256
    pair_width: 128
    task: temporal
    # Beside the built-in BEFORE, AFTER and VAGUE.
    relation_types:
      - {name: INCLUDES, task: temporal, inverse: IS_INCLUDED}
      - {name: SIMULTANEOUS, task: temporal, symmetric: true, aliases: [EQUAL]}
    loss: weighted
    positions: true
    threshold: null
    # This recipe's rates were chosen, and its scores measured, without it.
    selective: false
    optimization:
      learning_rate: 1.5e-4
      head_learning_rate: 2.0e-3
      frozen: ["*.word_embeddings.*"]
data:
  class_path: eventlight.datamodules.TimeBankDenseDataModule
  init_args:
    batch_size: 1
trainer:
  max_epochs: 8
  gradient_clip_val: 1.0
