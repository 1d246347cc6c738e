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
      ecbplus-revised: 2
      eventstoryline-revised: 2
      causal-timebank: 2
      matres-revised: 1
      tdg-revised: 1
      propbank-ewt-revised: 1
      qanom-revised: 1
      maven-revised: 0.2
      wikinews-revised: 3
      ecbplus-news: 4
      tdg-news: 4
      ecbplus-factuality: 4
      tdg-factuality: 3
      wikinews-factuality: 3
      gum: 2
      written-types: 5
      written-factuality: 5
      written-reports: 6
    dev_words: 1500
    batch_size: 8
trainer:
  max_epochs: 1
  val_check_interval: 0.3333
  gradient_clip_val: 1.0
