# The embedded sample, with generation, MiniLM and DistilBERT: two minutes on a laptop
model:
  class_path: eventlight.lightning_modules.PLMEE
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    seen_roles_only: true
    threshold: 0.3
    shared_encoder: true
    argument_weight: 4.0
    optimization:
      learning_rate: 3.0e-4
      head_learning_rate: 5.0e-3
      frozen: ["*.word_embeddings.*"]
data:
  class_path: eventlight.datamodules.SampleDataModule
  init_args:
    batch_size: 8
trainer:
  gradient_clip_val: 1.0
  max_epochs: 3
  callbacks:
    - class_path: eventlight.callbacks.GenerateSamples
      init_args:
        generator:
          class_path: eventlight.generation.MaskedLMGenerator
          init_args:
            language_model: distilbert/distilbert-base-uncased
            epochs: 1
        scorer:
          class_path: eventlight.generation.Quality
          init_args:
            weight: 0.5
            prefer: probable
        keep: 0.2
        oversample: 2.0
