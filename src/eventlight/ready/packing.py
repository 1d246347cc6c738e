"""An exported model as a small difference from the encoder that it was trained from, and back.

Each trained matrix of the encoder is stored as its change, in 8 bits with a scale for each row. Other trained weights
are stored in 16 bits. Frozen weights and the tokenizer are not stored at all.
"""

import shutil
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save

from eventlight.errors import SetupError, first_line
from eventlight.files import file_digest, read_json, write_json

COPIED = DESCRIPTION, CONFIG = "eventlight.json", "config.json"
# The card is written for the shipped model, so packing leaves it alone.
DIFFERENCE, BASE, CARD = "difference.safetensors", "base.json", "README.md"
PACKED_FILES = (*COPIED, DIFFERENCE, BASE, CARD)
WEIGHTS, TOKENIZER = "model.safetensors", "tokenizer.json"
ENCODER, SCALES = "encoder.transformer.", ".row_scales"


def pack(model: Path, packed: Path) -> None:
    """The encoder is the one that the model's first training started from, pinned to the Hub's present revision."""
    from huggingface_hub import hf_hub_download

    description, name = read_json(model / DESCRIPTION), _first_encoder(model)
    description["hyperparameters"]["encoder"] = name
    files = {file: Path(hf_hub_download(name, file)) for file in (WEIGHTS, TOKENIZER)}
    pretrained, stored, unchanged = load_file(files[WEIGHTS]), {}, []
    for key, weight in load_file(model / WEIGHTS).items():
        before = pretrained.get(key.removeprefix(ENCODER)) if key.startswith(ENCODER) else None
        if before is not None and torch.equal(weight, before):
            unchanged.append(key.removeprefix(ENCODER))
        elif before is not None and weight.ndim == 2:
            scales = (weight - before).abs().amax(dim=1, keepdim=True).clamp(min=1e-12) / 127
            stored[key], stored[key + SCALES] = ((weight - before) / scales).round().to(torch.int8), scales
        else:
            stored[key] = weight.half() if weight.ndim == 2 else weight
    (packed / DIFFERENCE).write_bytes(save(stored))
    digests = {file: file_digest(path) for file, path in files.items()}
    revision = files[WEIGHTS].parent.name
    write_json(packed / BASE, {"name": name, "revision": revision, "sha256": digests, "unchanged": sorted(unchanged)})
    write_json(packed / DESCRIPTION, description)
    shutil.copyfile(model / CONFIG, packed / CONFIG)


def _first_encoder(model: Path) -> str:
    name = str(read_json(model / DESCRIPTION)["hyperparameters"]["encoder"])
    earlier = (folder for folder in (Path(name), Path(name, "model")) if (folder / DESCRIPTION).is_file())
    return next(map(_first_encoder, earlier), name)


def unpack(packed: Path, model: Path) -> None:
    base, stored = read_json(packed / BASE), load_file(packed / DIFFERENCE)
    pretrained = load_file(_fetch(base, WEIGHTS))
    weights = {ENCODER + key: pretrained[key] for key in base["unchanged"]}
    for key, weight in stored.items():
        if key + SCALES in stored:
            weights[key] = pretrained[key.removeprefix(ENCODER)] + weight * stored[key + SCALES]
        elif not key.endswith(SCALES):
            weights[key] = weight.float()
    (model / WEIGHTS).write_bytes(save(weights))
    shutil.copyfile(_fetch(base, TOKENIZER), model / TOKENIZER)
    for file in (*COPIED, CARD):
        shutil.copyfile(packed / file, model / file)


def _fetch(base: dict[str, Any], file: str) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        path = Path(hf_hub_download(base["name"], file, revision=base["revision"]))
    except Exception as error:
        raise SetupError(
            f"the ready model needs {base['name']} from the Hugging Face Hub, which did not give it: "
            f"{first_line(error)}.\nRun this once with a network. After that it works offline."
        ) from None
    if file_digest(path) != base["sha256"][file]:
        raise SetupError(
            f"{path.resolve()} is not the file that the ready model was made with. Delete it and try again."
        )
    return path
