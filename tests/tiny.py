"""Tiny random encoders, a tiny corpus, and the flags that train each paper on them in a second."""

import re
from itertools import islice
from pathlib import Path

import eventlight
from eventlight.formats import iter_jsonl, write

SAMPLE = Path(eventlight.__file__).with_name("sample")
SIZES = {"train": 11, "dev": 5, "test": 5}

# An untrained model's scores are near 0.5, so these thresholds leave it pairs to train on.
RELABELING = [
    *("--trainer.callbacks.keep_above=0.01", "--trainer.callbacks.flip_below=0.01"),
    *("--trainer.callbacks.source.related_above=0", "--trainer.callbacks.source.max_pairs=5"),
    f"--trainer.callbacks.source.unlabeled={SAMPLE / 'unlabeled.jsonl'}",
]
# The parts with a state of their own, which a resume or a second process could lose.
SENDIR_PARTS = ["--model.mask=random", "--model.memory=0.2"]
# One line here holds a model to everything in test_every_model.py.
PAPERS = {
    "sendir": ["--model.width=32", "--model.pair_width=16", *SENDIR_PARTS, "--data.batch_size=3"],
    "plmee": ["--data.batch_size=12", "--trainer.callbacks.generator.language_model={encoder}"],
    "ontoed": ["--data.batch_size=6", "--model.width=24"],
    "coreference": ["--model.width=8", "--model.channels=4", "--model.window=5", *RELABELING],
    "joint": ["--data.batch_size=3", *(f"--model.sizes.{name}=32" for name in ("types", "arguments", "pairs"))],
    "linker": ["--data.batch_size=3", "--model.window=5", *RELABELING],
    "schemamodel": ["--data.batch_size=3", "--model.width=32"],
}


def flags(paper, encoder, corpus):
    shared = [f"--model.encoder={encoder}", f"--data.root={corpus}", "--trainer.accelerator=cpu"]
    rates = ["--model.optimization.learning_rate=0.003", "--model.optimization.head_learning_rate=0.01"]
    steps = ["--trainer.max_epochs=2", "--trainer.log_every_n_steps=3", "--model.optimization.frozen=[]"]
    return [
        f"--config={paper}/sample",
        *shared,
        *rates,
        *steps,
        *(flag.format(encoder=encoder) for flag in PAPERS[paper]),
    ]


def stories(split):
    return list(islice(iter_jsonl(SAMPLE / f"{split}.jsonl"), SIZES[split]))


def save_corpus(folder):
    for split in SIZES:
        write(stories(split), folder / f"{split}.jsonl")
    return folder


def save_schema_model(folder, encoder, corpus):
    """An exported schema model that knows the training stories, in `folder / "model"`."""
    from eventlight.cli import main

    steps = ["--model.dropout=0", "--trainer.max_epochs=25", "--trainer.check_val_every_n_epoch=25", "--test=false"]
    assert main(["fit", *flags("schemamodel", encoder, corpus), *steps, f"--run_dir={folder}"]) == 0


def save_pipeline(folder):
    """A spaCy pipeline that knows weekdays, one tag and two vectors."""
    import numpy as np
    import spacy

    pipeline = spacy.blank("en")
    days = [{"label": "DATE", "pattern": f"{day}day"} for day in ("Mon", "Tues", "Wednes", "Thurs", "Fri")]
    pipeline.add_pipe("entity_ruler").add_patterns(days)
    pipeline.add_pipe("attribute_ruler").add([[{"LOWER": "the"}]], {"TAG": "DT"})
    for word, vector in {"storm": [1, -1], "town": [-1, 1]}.items():
        pipeline.vocab.set_vector(word, np.array(vector, dtype=np.float32))
    pipeline.to_disk(folder)
    return folder


def save_encoder(folder, shape="bert", dtype=None, positions=40, width=32):
    """A random transformer with the tokenizer of its family, over the training stories' words."""
    import torch
    import transformers
    from tokenizers import pre_tokenizers

    texts = [story.text for story in stories("train")]
    words = sorted({word for text in texts for word in re.findall(r"\w+|\S", text.lower())})
    letters = sorted(set("".join(words)) | set("abcdefghijklmnopqrstuvwxyz"))
    sizes = {"hidden_size": width, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 2 * width}
    if shape == "roberta":
        pieces = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", *sorted(pre_tokenizers.ByteLevel.alphabet()), "Ġa"]
        vocabulary = {piece: index for index, piece in enumerate(pieces)}
        tokenizer = transformers.RobertaTokenizer(vocab=vocabulary, merges=[("Ġ", "a")])
        sizes["type_vocab_size"] = 1
    elif shape == "deberta-v2":
        pieces = ["[PAD]", "[CLS]", "[SEP]", "[UNK]", "[MASK]", "▁", *letters, *(f"▁{word}" for word in words)]
        tokenizer = transformers.DebertaV2Tokenizer(vocab=[(piece, -1.0) for piece in pieces], do_lower_case=True)
        sizes |= {"relative_attention": True, "position_biased_input": False, "pos_att_type": ["p2c", "c2p"]}
    else:
        pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted({*words, *letters})]
        pieces += [f"##{letter}" for letter in letters]
        tokenizer = transformers.BertTokenizer(vocab={piece: index for index, piece in enumerate(pieces)})
        if shape == "distilbert":
            sizes = {"dim": 32, "n_layers": 1, "n_heads": 2, "hidden_dim": 64}
    config = transformers.AutoConfig.for_model(
        shape,
        vocab_size=len(tokenizer),
        max_position_embeddings=positions,
        pad_token_id=tokenizer.pad_token_id,
        **sizes,
    )
    torch.manual_seed(0)
    transformers.AutoModelForMaskedLM.from_config(config).to(dtype or torch.float32).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder
