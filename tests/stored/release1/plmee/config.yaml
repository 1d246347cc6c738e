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
  callbacks:
  - init_args:
      generator:
        class_path: eventlight.generation.MaskedLMGenerator
        init_args:
          language_model: encoder
          rewrite: 0.4
          replace: 0.8
          neighbours: 10.0
          epochs: 1
          learning_rate: 5.0e-05
          bfloat16: false
      scorer:
        class_path: eventlight.generation.Quality
        init_args:
          weight: 0.5
          prefer: probable
      keep: 0.2
      oversample: 2.0
      after: 0.0
    class_path: eventlight.callbacks.GenerateSamples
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
  class_path: eventlight.lightning_modules.PLMEE
  init_args:
    encoder: encoder
    shared_encoder: true
    marker: auto
    role_weights: rf-ief
    argument_weight: 1.0
    threshold: 0.2
    seen_roles_only: true
    units: word
    dropout: 0.1
    optimization:
      learning_rate: 0.01
      head_learning_rate: 0.03
      weight_decay: 0.01
      warmup: 0.1
      schedule: linear
      optimizer: adamw
      frozen: []
      patience: null
      lora: null
      gradient_checkpointing: false
    knows_type: false
    neighbours: 0
data:
  class_path: eventlight.datamodules.SampleDataModule
  init_args:
    root: data
    directed: true
    batch_size: 8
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
