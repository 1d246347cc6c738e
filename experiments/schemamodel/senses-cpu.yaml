# The shipped schema model's second stage, on words of several senses. Give the first stage's run as --model.encoder
model:
  class_path: eventlight.lightning_modules.SchemaModel
  init_args:
    encoder: runs/schema
    dropout: 0
    optimization:
      learning_rate: 7.0e-5
      head_learning_rate: 2.0e-4
      warmup: 0.1
      frozen: ["*.embeddings.*", "*.layer.0.*"]
data:
  class_path: eventlight.datamodules.FrameNetDataModule
  init_args:
    frames: 0
    written: 56
    senses: 150
    maven: 20
    propbank: 20
    batch_size: 3
trainer:
  max_epochs: 1
  gradient_clip_val: 1.0
