# Chains across your own articles, with an encoder that reads each mention and is trained
model:
  class_path: eventlight.lightning_modules.Linker
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    contextual: true
    width: 32
    dropout: 0.1
    optimization:
      learning_rate: 3.0e-5
      head_learning_rate: 3.0e-3
      frozen: ["*.word_embeddings.*"]
data:
  class_path: eventlight.datamodules.AcrossDocumentsDataModule
  init_args:
    corpora: ["."]
    batch_size: 8
trainer:
  gradient_clip_val: 1.0
  max_epochs: 10
tf32: true
