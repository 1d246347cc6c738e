# Types of given triggers on OntoEvent, with MiniLM, for a laptop
model:
  class_path: eventlight.lightning_modules.OntoED
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    triggers: given
    threshold: 0.5
    optimization:
      learning_rate: 3.0e-4
      head_learning_rate: 1.0e-3
      frozen: ["*.word_embeddings.*"]
data:
  class_path: eventlight.datamodules.OntoEventDataModule
  init_args:
    batch_size: 16
trainer:
  gradient_clip_val: 1.0
  max_epochs: 3
  # Whichever ends first, so that the whole corpus fits a laptop too.
  max_steps: 800
