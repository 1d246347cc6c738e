# The shipped schema model's second stage, with more on counts. Give the first stage's run as --model.encoder
model:
  class_path: eventlight.lightning_modules.SchemaModel
  init_args:
    encoder: runs/schema
    dropout: 0
    optimization:
      learning_rate: 1.5e-4
      head_learning_rate: 1.5e-3
      warmup: 0.05
      frozen: ["*.embeddings.*", "*.layer.0.*"]
data:
  class_path: eventlight.datamodules.FrameNetDataModule
  init_args:
    frames: 1200
    written: 1000
    senses: 300
    casualties: 1600
    pairings: 300
    maven: 300
    propbank: 200
    questions: 1100
    batch_size: 2
trainer:
  max_epochs: 1
  max_steps: 520
  precision: bf16-mixed
  gradient_clip_val: 1.0
