# Chains in the Gun Violence Corpus with mined pairs and relabeling, on a frozen MiniLM (needs a spaCy pipeline)
model:
  class_path: eventlight.lightning_modules.Coreference
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    width: 64
    channels: 16
    trigger_states: true
    linking: average
    same_type_only: true
    dropout: 0.0
    optimization:
      head_learning_rate: 2.0e-3
      # With a frozen encoder, compatibility carries over to gold pairs better.
      frozen: ["encoder.*"]
data:
  class_path: eventlight.datamodules.JSONLDataModule
  init_args:
    batch_size: 2
trainer:
  gradient_clip_val: 1.0
  max_epochs: 6
  callbacks:
    - class_path: eventlight.callbacks.RelabelPairs
      init_args:
        source:
          class_path: eventlight.mining.Miner
          init_args:
            related_above: 10
            max_pairs: 3000
        rounds: 2
        epochs: 3
