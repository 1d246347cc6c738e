# The embedded sample's types, known by their names, with MiniLM
model:
  class_path: eventlight.lightning_modules.SchemaModel
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    optimization:
      learning_rate: 2.0e-4
      head_learning_rate: 2.0e-3
      frozen: ["*.word_embeddings.*"]
data:
  class_path: eventlight.datamodules.SampleDataModule
  init_args:
    batch_size: 4
trainer:
  max_epochs: 4
  check_val_every_n_epoch: 2
  gradient_clip_val: 1.0
