# Chains within ECB+'s documents, with MiniLM, for a laptop
model:
  class_path: eventlight.lightning_modules.Coreference
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    detector: open
    window: 5
    width: 64
    channels: 16
    trigger_states: true
    linking: average
    dropout: 0.1
    optimization:
      learning_rate: 2.0e-4
      head_learning_rate: 2.0e-3
      frozen: ["*.word_embeddings.*"]
data:
  class_path: eventlight.datamodules.ECBPlusDataModule
  init_args:
    batch_size: 4
trainer:
  gradient_clip_val: 1.0
  max_epochs: 2
