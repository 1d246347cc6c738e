# Fine-tunes the ready model on the layers of your own train.jsonl, dev.jsonl and test.jsonl, for a laptop
model:
  class_path: eventlight.lightning_modules.Joint
  init_args:
    encoder: ready
    loss_weights: {type: 0.6, argument: 0.25, coreference: 0.7, negated: 2, tense: 0.5, temporal: 0.7, name: 0.4}
    optimization:
      learning_rate: 5.0e-5
      head_learning_rate: 1.0e-3
      frozen: ["*.embeddings.*"]
data:
  class_path: eventlight.datamodules.JSONLDataModule
  init_args:
    batch_size: 4
trainer:
  max_epochs: 6
  # Whichever ends first, so that a large corpus fits a laptop too.
  max_steps: 600
  gradient_clip_val: 1.0
