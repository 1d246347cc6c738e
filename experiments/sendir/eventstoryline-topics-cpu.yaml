# Causal relations on seen and unseen topics alike: a pair classifier on a frozen MiniLM, for a laptop
model:
  class_path: eventlight.lightning_modules.SENDIR
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    task: causal
    width: 64
    pair_width: 64
    dropout: 0.0
    # On dev's two unseen topics, each of the paper's parts lowered the score.
    lstm: false
    local_context: false
    mask: null
    reasoning: false
    positions: true
    similarity: true
    # On a new topic all scores fall, and their order holds up better. So the threshold is low, and rank decides.
    threshold: 0.2
    links_per_event: 2.0
    loss: weighted
    positive_weight: 0.7
    eventless_sentences: false
    # This recipe's rates were chosen, and its scores measured, without it.
    selective: false
    optimization:
      head_learning_rate: 3.0e-3
      frozen: ["encoder.*"]
data:
  class_path: eventlight.datamodules.EventStoryLineDataModule
  init_args:
    fold_by: topic
    events: filtered
    directed: false
    batch_size: 2
trainer:
  max_epochs: 6
  # Dev is two unseen topics, and says too little about seen ones to choose an epoch.
  check_val_every_n_epoch: 6
  gradient_clip_val: 1.0
