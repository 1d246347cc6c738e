# Temporal relations on TimeBank-Dense, with BERT-base
# A step is one document, so more GPUs would idle. On eight, give each its own seed with `eventlight study`.
model:
  class_path: eventlight.lightning_modules.SENDIR
  init_args:
    encoder: google-bert/bert-base-uncased
    task: temporal
    # Beside the built-in BEFORE, AFTER and VAGUE.
    relation_types:
      - {name: INCLUDES, task: temporal, inverse: IS_INCLUDED}
      - {name: SIMULTANEOUS, task: temporal, symmetric: true, aliases: [EQUAL]}
    positions: true
    threshold: null
    optimization:
      learning_rate: 2.0e-5
      head_learning_rate: 3.0e-4
data:
  class_path: eventlight.datamodules.TimeBankDenseDataModule
  init_args:
    batch_size: 1
trainer:
  max_epochs: 20
  gradient_clip_val: 1.0
tf32: true
