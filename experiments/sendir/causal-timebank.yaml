# Causal relations on Causal-TimeBank, with BERT-base
# A step is one document, so more GPUs would idle. On eight, give each its own fold or seed with `eventlight study`,
# or pass --trainer.devices 8 --data.batch_size 8, which is another experiment than this one.
model:
  class_path: eventlight.lightning_modules.SENDIR
  init_args:
    encoder: google-bert/bert-base-uncased
    task: causal
    loss: focal
    threshold: null
    optimization:
      learning_rate: 2.0e-5
      head_learning_rate: 3.0e-4
data:
  class_path: eventlight.datamodules.CausalTimeBankDataModule
  init_args:
    pairs: sentence
    directed: false
    batch_size: 1
trainer:
  max_epochs: 20
  gradient_clip_val: 1.0
tf32: true
