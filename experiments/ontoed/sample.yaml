# The embedded sample and its ontology, with MiniLM: half a minute on a laptop
model:
  class_path: eventlight.lightning_modules.OntoED
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    threshold: null
    width: null
    scale: 16
    name_weight: 0.3
    # Detection's loss is a mean over all words. At the paper's 1.5 the triple loss drowns it, and siblings merge.
    alpha: 75
    gamma: 0.9
    own_weight: 0.9
    min_instances: 12
    dropout: 0.1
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
