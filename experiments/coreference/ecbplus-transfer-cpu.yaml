# Chains within ECB+'s documents with mined pairs, on MiniLM and without our additions (needs a spaCy pipeline)
# Name a file of dated news with --trainer.callbacks.source.unlabeled.
model:
  class_path: eventlight.lightning_modules.Coreference
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    detector: false
    window: 5
    width: 64
    channels: 16
    dropout: 0.1
    optimization:
      learning_rate: 1.0e-4
      head_learning_rate: 2.0e-3
      frozen: ["*.word_embeddings.*"]
data:
  class_path: eventlight.datamodules.ECBPlusDataModule
  init_args:
    batch_size: 4
trainer:
  gradient_clip_val: 1.0
  max_epochs: 1
  callbacks:
    - class_path: eventlight.callbacks.RelabelPairs
      init_args:
        source:
          class_path: eventlight.mining.Miner
          init_args:
            related_above: 2
            max_pairs: 1000
        rounds: 1
        batch_size: 16
