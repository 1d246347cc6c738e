# Subevent relations on MAVEN-ERE, with BERT-base
# On eight GPUs pass --trainer.devices 8. The batch of 8 documents is shared out, so the experiment stays the same.
model:
  class_path: eventlight.lightning_modules.SENDIR
  init_args:
    encoder: google-bert/bert-base-uncased
    task: subevent
    # From the whole to its part.
    relation_types:
      - {name: HAS_SUBEVENT, task: subevent}
    loss: weighted
    positions: true
    threshold: null
    optimization:
      learning_rate: 2.0e-5
      head_learning_rate: 3.0e-4
data:
  class_path: eventlight.datamodules.MAVENEREDataModule
  init_args:
    relations: subevent
    batch_size: 8
trainer:
  max_epochs: 20
  gradient_clip_val: 1.0
tf32: true
