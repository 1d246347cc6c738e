"""More epochs for a joint model's entity head alone. They take seconds, since the encoder reads the text once."""

from collections.abc import Sequence

import numpy as np
import torch

from eventlight.document import Document
from eventlight.lightning_modules.joint import Joint
from eventlight.lightning_modules.training_hooks import seeded
from eventlight.names import chained

EPOCHS, LEARNING_RATE, PASSAGES = 8, 2e-3, 4
# The encoder has been trained on these very words, so it is surer of them than it will be of new ones.
STATE_DROPOUT = 0.3


def train_entity_head(model: Joint, documents: Sequence[Document]) -> None:
    """On those of the documents that have chains, each once in an epoch."""
    head, task = model.network.heads.entities, model.task
    assert head is not None
    rows = list(task.rows(list({each.id: each for each in documents if chained(each)}.values()), targets=True))
    with seeded():
        order = torch.randperm(len(rows)).split(PASSAGES)
        batches = (task.collate([rows[place] for place in places]) for places in order)
        with torch.no_grad(), model.evaluating():
            read = [(model.network(batch), batch.targets.entities) for batch in batches if batch.targets]
        optimizer = torch.optim.AdamW(head.parameters(), LEARNING_RATE, weight_decay=0.05)
        schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, EPOCHS * len(read))
        head.train()
        for place in np.concatenate([torch.randperm(len(read)) for _ in range(EPOCHS)]):
            words, gold = read[place]
            assert gold is not None
            loss = head.loss_sum(torch.dropout(words.states, STATE_DROPOUT, True), words.embeddings, gold)
            optimizer.zero_grad()
            (loss / len(words.states)).backward()
            optimizer.step()
            schedule.step()
        head.eval()
