# The shipped schema model's first stage: five corpora and model-written lessons, with MiniLM, for a laptop
model:
  class_path: eventlight.lightning_modules.SchemaModel
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    dropout: 0
    optimization:
      learning_rate: 2.0e-4
      head_learning_rate: 2.0e-3
      warmup: 0.05
      frozen: ["*.embeddings.*", "*.layer.0.*"]
data:
  class_path: eventlight.datamodules.FrameNetDataModule
  init_args:
    frames: 1150
    written: 330
    senses: 200
    casualties: 170
    pairings: 220
    maven: 380
    propbank: 200
    questions: 650
    batch_size: 2
trainer:
  max_epochs: 1
  max_steps: 1250
  precision: bf16-mixed
  gradient_clip_val: 1.0
