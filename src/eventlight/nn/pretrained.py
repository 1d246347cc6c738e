"""Loading transformers: pretrained by name or folder, or empty from a stored configuration. No stored code is run.

The library is imported where it is used, since a stored BERT predicts without it.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch

from eventlight.encoding.subwords import Subwords
from eventlight.errors import EventlightError, first_line

LONGEST_WINDOW = 512
# These settings of a configuration can name code to import or to download.
CODE_SETTINGS = ("auto_map", "implementation", "quantization", "custom_", "kernel_config", "fusion_config")
# On a GPU these download a kernel whatever they are told.
FETCH_KERNELS = ("mra", "rwkv", "yoso")


@contextmanager
def _loading(what: str, name: str) -> Iterator[str]:
    """Yield the name to load. Keep the library's report quiet, and turn its many kinds of failure into one message."""
    import transformers

    verbosity, source = transformers.logging.get_verbosity(), os.path.expanduser(name)
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        if name.startswith(("/", ".", "~")) and not os.path.isdir(source):
            raise FileNotFoundError("there is no such folder")
        yield source
    except Exception as error:
        raise EventlightError(
            f'cannot load the {what} "{name}": {first_line(error)}.\n'
            "Name a Hugging Face model, or a folder with its config.json, weights and tokenizer."
        ) from None
    finally:
        transformers.logging.set_verbosity(verbosity)


def load_pretrained(name: str, dropout: float) -> tuple[Any, Subwords]:
    """The transformer, in float32 and in training mode, and its tokenizer."""
    import transformers

    with _loading("encoder", name) as source:
        config = _pretrained_config(source)
        for setting, rate in with_dropout(config.to_dict(), dropout).items():
            setattr(config, setting, rate)
        model, subwords, _ = _load(transformers.AutoModel, source, config)
        return _encoder_part(model), subwords


def with_dropout(config: dict[str, Any], rate: float) -> dict[str, float]:
    """Every dropout setting of a configuration, at this rate. Those at 0 too: ModernBERT and ALBERT have no others."""
    endings = ("dropout", "dropout_prob", "dropout_rate", "pdrop")
    return {name: float(rate) for name, old in config.items() if name.endswith(endings) and type(old) in (int, float)}


def load_masked_lm(name: str) -> tuple[Any, Subwords, Any]:
    """A transformer with its masked-language-model head, its subwords, and the tokenizer that knows its mask."""
    import transformers

    with _loading("masked language model", name) as source:
        return _load(transformers.AutoModelForMaskedLM, source, _pretrained_config(source))


def _pretrained_config(source: str) -> Any:
    import transformers

    settings = transformers.AutoConfig.from_pretrained(source, trust_remote_code=False).to_dict()
    if settings.get("quantization_config"):
        raise ValueError("its weights are quantised, so they cannot be trained")
    return _config(settings)


def _config(settings: dict[str, Any]) -> Any:
    """The configuration of a transformer that runs on torch's own kernels."""
    import transformers

    if settings["model_type"] in FETCH_KERNELS and torch.cuda.is_available():
        raise EventlightError(f"on a GPU, a {settings['model_type']} model would download code and run it.")
    return transformers.AutoConfig.for_model(**_without_code(settings))


def _load(kind: Any, source: str, config: Any) -> tuple[Any, Subwords, Any]:
    import transformers

    model, report = kind.from_pretrained(
        source, config=config, dtype=torch.float32, trust_remote_code=False, use_kernels=False, output_loading_info=True
    )
    if missing := sorted(key for key in report["missing_keys"] if not key.startswith("pooler.")):
        raise ValueError(f"its weights lack {missing[0]} and {len(missing) - 1} more")
    tokenizer = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)
    # For a folder without a tokenizer, the library makes one up that knows the special tokens alone.
    if len(tokenizer) <= len(tokenizer.all_special_tokens):
        raise ValueError("it has no tokenizer")
    return model, Subwords(tokenizer.backend_tokenizer.to_str(), _longest_input(model.base_model, tokenizer)), tokenizer


def stored_config(transformer: Any) -> dict[str, Any]:
    held = transformer.config
    config = json.loads(held.to_json_string(use_diff=False)) if hasattr(held, "to_json_string") else vars(held)
    return {name: value for name, value in config.items() if name not in ("_name_or_path", "dtype")}


def empty_transformer(stored: dict[str, Any]) -> Any:
    """A transformer of the stored shape, for stored weights to be loaded into."""
    import transformers

    model = transformers.AutoModel.from_config(_config(stored), dtype=torch.float32, trust_remote_code=False)
    return _encoder_part(model)


def _without_code(config: Any) -> Any:
    if not isinstance(config, dict):
        return config
    safe = (name for name in config if not any(part in str(name) for part in CODE_SETTINGS))
    return {name: _without_code(config[name]) for name in safe}


def _encoder_part(model: Any) -> Any:
    if getattr(model.config, "is_encoder_decoder", False):
        whole, model = model, model.get_encoder()
        model.config.is_encoder_decoder = whole.config.is_encoder_decoder = True
    # Nothing reads the pooler, so it would be a parameter without a gradient.
    if getattr(model, "pooler", None) is not None:
        model.pooler = None
    return model.train()


def _longest_input(model: Any, tokenizer: Any) -> int:
    positions = getattr(model.config, "max_position_embeddings", LONGEST_WINDOW)
    # RoBERTa's positions start after its padding index.
    table = getattr(getattr(model, "embeddings", None), "position_embeddings", None)
    if (padding := getattr(table, "padding_idx", None)) is not None:
        positions -= padding + 1
    return min(LONGEST_WINDOW, positions, tokenizer.model_max_length)
