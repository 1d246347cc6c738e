# The shipped linker's recipe with pairs mined from Wikinews and ECB+, and relabeling (needs a spaCy pipeline)
model:
  class_path: eventlight.lightning_modules.Linker
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    optimization:
      head_learning_rate: 1.0e-2
      weight_decay: 0.3
      frozen: ["encoder.*"]
data:
  class_path: eventlight.datamodules.AcrossDocumentsDataModule
  init_args:
    corpora: [ecbplus, gvc]
    batch_size: 8
trainer:
  max_epochs: 4
  check_val_every_n_epoch: 4
  callbacks:
    - class_path: eventlight.callbacks.RelabelPairs
      init_args:
        source:
          class_path: eventlight.mining.Miner
          init_args:
            related_above: 10
            max_pairs: 2000
        rounds: 2
        epochs: 2
        batch_size: 64
