# Relations in your own train.jsonl, dev.jsonl and test.jsonl, with MiniLM, for a laptop
model:
  class_path: eventlight.lightning_modules.SENDIR
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    width: 256
    pair_width: 128
    # Not in the paper. They give more than the attention alone does.
    residual: true
    positions: true
    between: true
    loss: weighted
    # Built in: CAUSE; BEFORE, AFTER, EQUAL and VAGUE. Declare your own like these.
    relation_types:
      - {name: CAUSE, task: causal, aliases: [PRECONDITION, CLINK, "null"], inverse_aliases: [CAUSEDBY, FALLING_ACTION]}
      - {name: BEFORE, task: temporal, inverse: AFTER}
      - {name: EQUAL, task: temporal, symmetric: true}
      - {name: VAGUE, task: temporal, symmetric: true, no_relation: true}
    optimization:
      learning_rate: 1.0e-4
      head_learning_rate: 1.0e-3
      frozen: ["*.word_embeddings.*"]
data:
  class_path: eventlight.datamodules.JSONLDataModule
  init_args:
    batch_size: 2
trainer:
  max_epochs: 10
  gradient_clip_val: 1.0
