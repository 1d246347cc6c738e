# Temporal relations on MATRES, with MiniLM, for a laptop
model:
  class_path: eventlight.lightning_modules.SENDIR
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    width: 256
    pair_width: 128
    task: temporal
    loss: weighted
    # This recipe's rates were chosen, and its scores measured, without it.
    selective: false
    optimization:
      learning_rate: 1.5e-4
      head_learning_rate: 2.0e-3
      frozen: ["*.word_embeddings.*"]
data:
  class_path: eventlight.datamodules.MATRESDataModule
  init_args:
    train_on: timebank
    batch_size: 2
trainer:
  max_epochs: 4
  gradient_clip_val: 1.0
