# Chains in the Gun Violence Corpus with the paper's network, narrowed for a laptop (needs a spaCy pipeline)
model:
  class_path: eventlight.lightning_modules.Coreference
  init_args:
    word_vectors: spacy
    width: 100
    channels: 16
    optimization:
      head_learning_rate: 2.0e-3
data:
  class_path: eventlight.datamodules.JSONLDataModule
  init_args:
    batch_size: 2
trainer:
  gradient_clip_val: 1.0
  max_epochs: 12
