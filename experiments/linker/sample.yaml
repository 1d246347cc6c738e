# The embedded sample, whose chains stay within its stories, with mining, two rounds and MiniLM
model:
  class_path: eventlight.lightning_modules.Linker
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    contextual: true
    dropout: 0.1
    optimization:
      learning_rate: 1.0e-4
      head_learning_rate: 1.0e-2
      frozen: ["*.word_embeddings.*"]
data:
  class_path: eventlight.datamodules.SampleDataModule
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
            related_above: 1
            max_pairs: 40
        rounds: 2
        keep_above: 0.5
        batch_size: 16
