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
      source:
        class_path: eventlight.mining.Miner
        init_args:
          unlabeled: null
          related_above: 0
          max_pairs: 5
          seed: 0
          workers: 1
      rounds: 2
      keep_above: 0.01
      flip_below: 0.01
      settled: null
      carry_over: false
      epochs: 1
      batch_size: 16
      last_round_only: false
    class_path: eventlight.callbacks.RelabelPairs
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
  class_path: eventlight.lightning_modules.Coreference
  init_args:
    encoder: encoder
    word_vectors: null
    max_words: 100000
    spacy_pipeline: en_core_web_md
    mentions: gold
    detector: true
    window: 3
    width: 2
    interaction: true
    channels: 2
    hidden: 4
    exact_match: true
    trigger_states: true
    same_type_only: true
    max_antecedents: 200
    linking: average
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
