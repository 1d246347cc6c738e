# Relations in your own train.jsonl, dev.jsonl and test.jsonl, with BERT-base
# A step is one document, so more GPUs would idle. On eight, give each its own fold or seed with `eventlight study`,
# or pass --trainer.devices 8 --data.batch_size 8, which is another experiment than this one.
model:
  class_path: eventlight.lightning_modules.SENDIR
  init_args:
    encoder: google-bert/bert-base-uncased
    # Built in: CAUSE; BEFORE, AFTER, EQUAL and VAGUE. Declare your own like these.
    relation_types:
      - {name: CAUSE, task: causal, aliases: [PRECONDITION, CLINK, "null"], inverse_aliases: [CAUSEDBY, FALLING_ACTION]}
      - {name: BEFORE, task: temporal, inverse: AFTER}
      - {name: EQUAL, task: temporal, symmetric: true}
      - {name: VAGUE, task: temporal, symmetric: true, no_relation: true}
    loss: focal
    threshold: null
    optimization:
      learning_rate: 2.0e-5
      head_learning_rate: 3.0e-4
data:
  class_path: eventlight.datamodules.JSONLDataModule
  init_args:
    batch_size: 1
trainer:
  max_epochs: 20
  gradient_clip_val: 1.0
tf32: true
