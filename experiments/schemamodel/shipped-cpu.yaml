# The shipped schema model: FrameNet, MAVEN, PropBank and model-written schemas, with MiniLM, for a laptop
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
    frames: 1240
    written: 250
    maven: 280
    propbank: 330
    batch_size: 2
trainer:
  max_epochs: 1
  gradient_clip_val: 1.0
