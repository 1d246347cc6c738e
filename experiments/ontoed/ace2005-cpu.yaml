# Triggers on ACE 2005, with MiniLM, for a laptop
model:
  class_path: eventlight.lightning_modules.OntoED
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    optimization:
      learning_rate: 2.0e-4
      head_learning_rate: 1.0e-3
      frozen: ["*.word_embeddings.*"]
data:
  class_path: eventlight.datamodules.ACE2005DataModule
  init_args:
    batch_size: 32
trainer:
  gradient_clip_val: 1.0
  max_epochs: 2
