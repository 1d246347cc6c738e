"""What the fork server holds, so that no job imports it again."""

import gc
from importlib import import_module

gc.disable()
for name in ("eventlight.cli.training", "datasets", "pooch", "spacy", "transformers.models.bert.modeling_bert"):
    import_module(name)
# The first `from_pretrained` compiles the patterns of every architecture.
import_module("transformers.conversion_mapping").get_checkpoint_conversion_mapping("bert")
# A collection in a forked job would copy every page that these objects lie on.
gc.freeze()
gc.enable()
