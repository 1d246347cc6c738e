# Eventlight run, format version 1
# pytorch_lightning==2.6.6
seed_everything: 1
trainer:
  accelerator: cpu
  strategy: auto
  devices: 1
  num_nodes: 1
  precision: null
  logger: null
  callbacks: null
  fast_dev_run: false
  max_epochs: 40
  min_epochs: null
  max_steps: -1
  min_steps: null
  max_time: null
  limit_train_batches: null
  limit_val_batches: null
  limit_test_batches: null
  limit_predict_batches: null
  overfit_batches: 0.0
  val_check_interval: null
  check_val_every_n_epoch: 40
  num_sanity_val_steps: 0
  log_every_n_steps: null
  enable_checkpointing: null
  enable_progress_bar: null
  enable_model_summary: false
  accumulate_grad_batches: 1
  gradient_clip_val: 1.0
  gradient_clip_algorithm: null
  deterministic: null
  benchmark: null
  inference_mode: true
  use_distributed_sampler: true
  profiler: null
  detect_anomaly: false
  barebones: false
  plugins: null
  sync_batchnorm: false
  reload_dataloaders_every_n_epochs: 0
  default_root_dir: null
  enable_autolog_hparams: true
  model_registry: null
model:
  class_path: eventlight.lightning_modules.OntoED
  init_args:
    encoder: encoder
    triggers: predicted
    width: 4
    instance_relations: true
    ontology_embedding: true
    correlation_inference: true
    min_instances: 12
    own_weight: 0.9
    alpha: 75.0
    beta: 1.0
    gamma: 0.9
    psi:
    - 0.5
    - 0.5
    - 1.0
    name_weight: 0.3
    scale: 16.0
    threshold: null
    dropout: 0.1
    optimization:
      learning_rate: 0.01
      head_learning_rate: 0.03
      weight_decay: 0.01
      warmup: 0.1
      schedule: linear
      optimizer: adamw
      frozen:
      - '*.word_embeddings.*'
      patience: null
      lora: null
      gradient_checkpointing: false
    truth_values: true
data:
  class_path: eventlight.datamodules.SampleDataModule
  init_args:
    root: data
    directed: true
    batch_size: 4
    num_workers: 0
    ontology: null
    draw: null
    fold: 0
    language: en
test: true
checkpoint_every: 500
tf32: false
wandb:
  project: null
  entity: null
  tags: []
  group: null
  name: null
  offline: false
  log_model: false
  log_text: false
  variant: null
