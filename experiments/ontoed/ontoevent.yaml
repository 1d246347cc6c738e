# Types of given triggers on OntoEvent, with BERT-base
# On eight GPUs pass --trainer.devices 8. The batch of 32 sentences is shared out, so the experiment stays the same.
model:
  class_path: eventlight.lightning_modules.OntoED
  init_args:
    encoder: google-bert/bert-base-uncased
    triggers: given
    truth_values: true
    # The paper's model, in the place of the defaults. `--variants ontoed/best` puts those back.
    threshold: 0.5
    width: 50
    scale: null
    name_weight: 0
    gamma: 0.5
    own_weight: 0.5
    dropout: 0.2
    optimization:
      learning_rate: 5.0e-5
      head_learning_rate: 5.0e-4
data:
  class_path: eventlight.datamodules.OntoEventDataModule
  init_args:
    batch_size: 32
trainer:
  gradient_clip_val: 1.0
  max_epochs: 5
tf32: true
