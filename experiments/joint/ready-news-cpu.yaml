# The shipped model's second stage: names, news types, factuality and more links, from the first stage's weights
model:
  class_path: eventlight.lightning_modules.Joint
  init_args:
    encoder: ready
    keep_old: false
    sizes: {surroundings: 32}
    loss_weights: {type: 0.7, argument: 0.3, coreference: 0.7, negated: 2, modal: 2, tense: 0.3, temporal: 0.6, name: 0.4}
    optimization:
      learning_rate: 2.0e-4
      head_learning_rate: 1.5e-3
      warmup: 0.04
      frozen: ["*.embeddings.*", "*.layer.0.*"]
data:
  class_path: eventlight.datamodules.MixedDataModule
  init_args:
    weights:
      ecbplus-revised: 3
      eventstoryline-revised: 3
      causal-timebank: 2
      matres-revised: 1.5
      tdg-revised: 1.5
      propbank-ewt-revised: 2
      qanom-revised: 1.5
      maven-revised: 0.3
      wikinews-revised: 3
      ecbplus-news: 5
      tdg-news: 5
      ecbplus-factuality: 4
      tdg-factuality: 4
      wikinews-factuality: 4
      gum: 3
      written-types: 5
      written-factuality: 5
      written-reports: 6
    dev_words: 2000
    batch_size: 10
trainer:
  max_epochs: 1
  val_check_interval: 0.25
  gradient_clip_val: 1.0
