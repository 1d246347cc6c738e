# The embedded sample, with MiniLM: a minute on a laptop
model:
  class_path: eventlight.lightning_modules.SENDIR
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    width: 256
    pair_width: 128
    optimization:
      learning_rate: 1.0e-4
      head_learning_rate: 2.0e-3
      frozen: ["*.word_embeddings.*"]
data:
  class_path: eventlight.datamodules.SampleDataModule
  init_args:
    batch_size: 2
trainer:
  max_epochs: 3
  gradient_clip_val: 1.0
