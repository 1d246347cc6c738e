# Types of given triggers from 1% of your training sentences, with MiniLM, for a laptop
model:
  class_path: eventlight.lightning_modules.OntoED
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    triggers: given
    threshold: 0.5
    scale: 12
    name_weight: 0.5
    alpha: 15
    gamma: 0.5
    own_weight: 0.8
    optimization:
      learning_rate: 2.0e-4
      head_learning_rate: 1.0e-3
      frozen: ["*.word_embeddings.*"]
data:
  class_path: eventlight.datamodules.JSONLDataModule
  init_args:
    draw: {share: 0.01}
    batch_size: 16
trainer:
  gradient_clip_val: 1.0
  # A draw's dev is too small to choose between steps, so the last is taken.
  max_steps: 20
  check_val_every_n_epoch: null
  val_check_interval: 1000000
