"""A BERT encoder's prediction in CTranslate2's int8, an optional back end for the CPU."""

import tempfile
from copy import deepcopy
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from eventlight.encoding.grouping import group_by_length
from eventlight.errors import EventlightError, SetupError
from eventlight.nn.encoder import TextEncoder, Windows
from eventlight.nn.packed import Padding

# What one more call costs, in padded positions; and about the most ids in one, so that they stay in the cache.
CALL_COST, LARGEST_CALL = 12, 512


def converted(bert: Any, precision: str) -> Any:
    """The transformer as a `ctranslate2.Encoder`, by that library's own converter."""
    try:
        import ctranslate2
        from ctranslate2.converters.transformers import BertLoader
    except ImportError:
        raise SetupError("int8-ctranslate2 needs CTranslate2: pip install ctranslate2. Or use int8.") from None
    # The converter rounds weights in place, and asks for a pooler.
    parts = deepcopy({name: getattr(bert, name) for name in ("config", "embeddings", "encoder")})
    pooler = SimpleNamespace(dense=nn.utils.skip_init(nn.Linear, bert.config.hidden_size, bert.config.hidden_size))
    for weight in pooler.dense.parameters():
        nn.init.ones_(weight)
    with torch.no_grad(), tempfile.TemporaryDirectory() as folder:
        spec = BertLoader().get_model_spec(SimpleNamespace(**parts, pooler=pooler))
        spec.register_vocabulary(list(map(str, range(bert.config.vocab_size))))
        spec.config.unk_token, spec.config.layer_norm_epsilon = "0", bert.config.layer_norm_eps
        spec.validate()
        spec.optimize(quantization=precision)
        spec.save(folder)
        return ctranslate2.Encoder(folder, compute_type=precision, intra_threads=torch.get_num_threads())


class CTranslate2Engine:
    """Runs windows in groups of like length."""

    def __init__(self, encoder: TextEncoder) -> None:
        if getattr(encoder.transformer.config, "model_type", None) != "bert" or encoder.marker is not None:
            raise EventlightError("int8-ctranslate2 runs BERT and MiniLM encoders, without a marker vector. Use int8.")
        if any(getattr(encoder.transformer.config, name, False) for name in ("is_decoder", "is_causal")):
            raise EventlightError("int8-ctranslate2 cannot run an encoder whose attention is causal. Use int8.")
        self.model = converted(encoder.transformer, "int8")

    def __call__(self, windows: Windows) -> Tensor:
        from ctranslate2 import StorageView

        groups = [
            part
            for group in group_by_length(windows.lengths, CALL_COST)
            for part in np.array_split(group, min(len(group), -(-windows.lengths[group].sum() // LARGEST_CALL)))
        ]
        padding, states = Padding(windows.lengths, groups, windows.ids.device), []
        marks = (
            [None] * len(groups) if windows.marks is None else [each.tolist() for each in padding.pad(windows.marks)]
        )
        for group, ids, segments in zip(groups, padding.pad(windows.ids), marks, strict=True):
            arrays = ids.int().numpy(), windows.lengths[group].astype(np.int32)
            output = self.model.forward_batch(*map(StorageView.from_array, arrays), token_type_ids=segments)
            states.append(torch.from_numpy(np.array(output.last_hidden_state)))
        return padding.unpad(states)
