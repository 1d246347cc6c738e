"""A folder for each model: its settings, task, network and decoding. Nothing here imports Lightning."""
