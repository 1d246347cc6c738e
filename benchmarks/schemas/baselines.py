"""What the schema model is compared with: the examples' own words, question answering, and PLMEE."""

import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import torch

from eventlight import Document, Event, formats
from eventlight.document import Argument
from eventlight.models.base import Network
from eventlight.schema import Schema
from eventlight.words import WORD

QA_MODEL = "distilbert/distilbert-base-cased-distilled-squad"
LONGEST_ANSWER = 20
PLMEE_STEPS, PLMEE_EPOCHS = 100, 25


def own_words(schema: Schema, documents: Sequence[Document], form: Callable[[str], object]) -> list[Document]:
    """Every occurrence of an example's trigger, the longest first, with the type that it has most often."""
    types: dict[tuple[object, ...], Counter[str]] = defaultdict(Counter)
    for kind in schema.types:
        for example in kind.examples:
            types[tuple(map(form, WORD.findall(example.text[slice(*example.trigger or (0,))])))][kind.name] += 1
    longest = max(map(len, types), default=0)

    def events(text: str) -> Iterator[Event]:
        words, at = list(WORD.finditer(text)), 0
        forms = [form(word[0]) for word in words]
        while at < len(words):
            size = next(
                (n for n in range(min(longest, len(words) - at), 0, -1) if tuple(forms[at : at + n]) in types), 0
            )
            if size:
                name = types[tuple(forms[at : at + size])].most_common(1)[0][0]
                yield Event(f"e{at}", name, (words[at].start(), words[at + size - 1].end()))
            at += size or 1

    return [replace(document, events=tuple(events(document.text))) for document in documents]


@torch.no_grad()
def asked(schema: Schema, documents: Sequence[Document], unscored_roles: set[str]) -> list[Document]:
    """Each role of each event gets the best answer in the trigger's sentence, with its probability as the score."""
    from transformers import AutoModelForQuestionAnswering, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(QA_MODEL), AutoModelForQuestionAnswering.from_pretrained(QA_MODEL)

    def answers(document: Document, event: Event) -> Iterator[Argument]:
        sentence = (document.sentences or ())[document.sentence_index(event.trigger)]
        for role in (role for role in schema[event.type].roles if role.name not in unscored_roles):
            question = f'In "{document.slice(event.trigger)}", {role.description}?'
            encoded = tokenizer(question, document.slice(sentence), return_tensors="pt", truncation="only_second")
            outside, output = torch.tensor([each != 1 for each in encoded.sequence_ids()]), model(**encoded)
            starts, ends = (each[0].masked_fill(outside, -torch.inf).softmax(0) for each in output.to_tuple()[:2])
            spans = torch.outer(starts, ends).triu().tril(LONGEST_ANSWER)
            first, last = (encoded.token_to_chars(each) for each in divmod(int(spans.argmax()), len(spans)))
            yield Argument(role.name, (sentence[0] + first.start, sentence[0] + last.end), score=float(spans.max()))

    return [
        replace(each, events=tuple(replace(e, arguments=tuple(answers(each, e))) for e in each.events or ()))
        for each in documents
    ]


def above(documents: Sequence[Document], least: float) -> list[Document]:
    def kept(event: Event) -> Event:
        return replace(event, arguments=tuple(each for each in event.arguments if (each.score or 0) > least))

    return [replace(document, events=tuple(map(kept, document.events or ()))) for document in documents]


def trained_plmee(schema: Schema) -> Network:
    """With the settings of `plmee/jsonl-cpu`, and one encoder for both stages."""
    import pytorch_lightning as pl

    from eventlight.datamodules import JSONLDataModule
    from eventlight.lightning_modules import PLMEE
    from eventlight.training.optimization import Optimization

    examples = [(kind.name, example) for kind in schema.types for example in kind.examples]
    rates = Optimization(learning_rate=3e-4, head_learning_rate=5e-3, frozen=["*.word_embeddings.*"])
    pl.seed_everything(0, verbose=False)
    model = PLMEE(
        "sentence-transformers/all-MiniLM-L6-v2", rates, seen_roles_only=True, threshold=0.3, shared_encoder=True
    )
    with tempfile.TemporaryDirectory() as folder:
        for split in ("train", "dev", "test"):
            documents = (each.document(name, f"{split}{number}") for number, (name, each) in enumerate(examples))
            formats.write(documents, Path(folder, f"{split}.jsonl"))
        trainer = pl.Trainer(
            accelerator="cpu",
            max_steps=PLMEE_STEPS,
            max_epochs=PLMEE_EPOCHS,
            gradient_clip_val=1.0,
            limit_val_batches=0,
            logger=False,
            enable_checkpointing=False,
            enable_progress_bar=False,
            enable_model_summary=False,
        )
        trainer.fit(model, datamodule=JSONLDataModule(folder, batch_size=8))
    return model.network
