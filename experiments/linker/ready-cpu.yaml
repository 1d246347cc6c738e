# The linker that ships, on ECB+ and the Gun Violence Corpus: three minutes on one core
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
