# Temporal relations on MATRES, with RoBERTa-base, trained on TimeBank and most of AQUAINT
model:
  class_path: eventlight.lightning_modules.SENDIR
  init_args:
    encoder: FacebookAI/roberta-base
    task: temporal
    width: 256
    pair_width: 128
    # Longer windows save little more: with four sentences, an epoch has as many subwords as with each one alone.
    window_sentences: 4
    eventless_sentences: false
    residual: true
    positions: true
    threshold: null
    loss: weighted
    optimization:
      learning_rate: 3.0e-5
      head_learning_rate: 4.0e-4
      frozen: ["*.word_embeddings.*"]
data:
  class_path: eventlight.datamodules.MATRESDataModule
  init_args:
    train_on: timebank+aquaint
    batch_size: 2
trainer:
  max_epochs: 2
  gradient_clip_val: 1.0
