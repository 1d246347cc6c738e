# A tenth of PHEE with generated sentences, with MiniLM and DistilBERT, for a laptop
model:
  class_path: eventlight.lightning_modules.PLMEE
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    seen_roles_only: true
    threshold: 0.3
    optimization:
      learning_rate: 3.0e-4
      head_learning_rate: 5.0e-3
      frozen: ["*.word_embeddings.*"]
data:
  class_path: eventlight.datamodules.PHEEDataModule
  init_args:
    train_share: 0.1
    batch_size: 16
trainer:
  gradient_clip_val: 1.0
  # In steps, so that more data does not mean more training.
  max_steps: 120
  check_val_every_n_epoch: null
  val_check_interval: 120
  callbacks:
    - class_path: eventlight.callbacks.GenerateSamples
      init_args:
        generator:
          class_path: eventlight.generation.MaskedLMGenerator
          init_args:
            language_model: distilbert/distilbert-base-uncased
            rewrite: 0.4
            epochs: 2
        scorer:
          class_path: eventlight.generation.Quality
          init_args:
            weight: 0.5
            prefer: probable
        keep: 1.0
        oversample: 4.0
