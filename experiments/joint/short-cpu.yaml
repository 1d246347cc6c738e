# A minute on model-labelled news, to compare encoders and windows before a long run
model:
  class_path: eventlight.lightning_modules.Joint
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    loss_weights: {type: 0.6, argument: 0.25, coreference: 0.7, temporal: 0.7}
    optimization:
      learning_rate: 3.0e-4
      head_learning_rate: 3.0e-3
      frozen: ["*.embeddings.*", "*.layer.0.*"]
data:
  class_path: eventlight.datamodules.MixedDataModule
  init_args:
    weights: {tdg-news: 1}
    batch_size: 1
trainer:
  max_epochs: 1
  gradient_clip_val: 1.0
test: false
