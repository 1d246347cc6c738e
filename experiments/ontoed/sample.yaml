# The embedded sample and its ontology, with MiniLM: half a minute on a laptop
model:
  class_path: eventlight.lightning_modules.OntoED
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    min_instances: 12
    optimization:
      learning_rate: 3.0e-4
      head_learning_rate: 1.0e-3
      frozen: ["*.word_embeddings.*"]
data:
  class_path: eventlight.datamodules.SampleDataModule
  init_args:
    batch_size: 4
trainer:
  gradient_clip_val: 1.0
  max_epochs: 1
