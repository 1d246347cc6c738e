"""Fine-tuning a joint model without harm to what it knew, and measuring what has changed all the same."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.formats import iter_jsonl
from eventlight.models.joint.labels import ATTRIBUTES, PAIR_LAYERS
from eventlight.models.joint.lesson_heads import tagger_inputs
from eventlight.models.joint.network import JointNetwork
from eventlight.nn.transfer import moved
from eventlight.scoring import JointMetric
from eventlight.tasks.batches import filled_batches

if TYPE_CHECKING:
    from eventlight.lightning_modules.joint import Joint

log = logging.getLogger(__name__)

TRAIN_ALL = "To train everything, pass --model.keep_old false."
MOST_LISTED = 8
# Of the background, this many words are used: those most like a trigger of the lesson's types.
HARDEST_WORDS = 2000
MOST_EXAMPLES = 200
# A word whose cosine to such a trigger is above this is left out, since it may well be one.
LIKE_TRIGGER = 0.48


def _stories(*names: str) -> list[Document]:
    """The sample corpus's news, without its labels."""
    paths = (Path(str(files("eventlight") / "sample" / f"{name}.jsonl")) for name in names)
    return [Document(each.id, each.text, sentences=each.sentences) for path in paths for each in iter_jsonl(path)]


@torch.no_grad()
def take_over(new: "Joint", old: "Joint") -> None:
    """Copy all that the old model has, and start the new lesson's heads from those that answered for its labels."""
    labels, known = new.task.labels, old.task.labels
    own = new.state_dict()
    weights = {name: each for name, each in old.state_dict().items() if name in own and ".lessons." not in name}
    if (added := "heads.types.added") in weights:
        weights[added] = weights[added][[known.added_types.index(name) for name in labels.added_types]]
    weights = {name: each for name, each in weights.items() if each.shape == own[name].shape}
    if unset := [name for name in kept_weights(new.network) if name not in weights and ".lessons." not in name]:
        raise EventlightError(
            f"{new.encoder_name} has no {unset[0]} of this shape, and it would not be trained. {TRAIN_ALL}"
        )
    new.load_state_dict(weights, strict=False)
    heads, old_heads = new.network.heads, old.network.heads
    for lesson, kept in zip(labels.lessons[:-1], heads.lessons, strict=False):
        kept.load_state_dict(old_heads.lessons[known.lessons.index(lesson)].state_dict())
    lesson, fresh = labels.lessons[-1], heads.lessons[-1]
    for row, name in enumerate(lesson.types):
        if (number := known.type_heads.get(name)) and fresh.tagger and (tagger := old_heads.lessons[number - 1].tagger):
            old_row = known.lessons[number - 1].types.index(name)
            for own_row, their_row in ((row, old_row), (-1, -1)):
                fresh.tagger.weight[own_row], fresh.tagger.bias[own_row] = (
                    tagger.weight[their_row],
                    tagger.bias[their_row],
                )
    answered = [known.role_heads(kind).get(role, 0) for kind, roles in lesson.roles.items() for role in roles]
    if fresh.arguments and (head := old_heads.argument_heads[number := int(np.bincount(answered).argmax())]):
        roles = known.head_roles(number)
        rows = {row: roles.index(role) for row, role in enumerate(lesson.role_names) if role in roles}
        fresh.arguments.take_over(head, rows)
    log.info(_plan(new))


def _plan(module: "Joint") -> str:
    assert module.task.corrections is not None
    lesson, own = module.task.labels.lessons[-1], module.task.corrections
    layers, types = [*own.layers, *["encoder"] * own.encoder], [name for name in lesson.types if name not in own.types]
    lines = [f"Starting from {module.encoder_name}. Only what the training data marks is trained:"]
    for title, names in (("new types", types), ("roles", lesson.role_names), ("the model's own layers", layers)):
        most = len(names) if names is layers else MOST_LISTED
        more = f" and {len(names) - most} more" * (len(names) > most)
        lines += [f"  {title}: {', '.join(names[:most])}{more}"] * bool(names)
    if not module.task.teaches_triggers:
        lines.append(
            "Unmarked words may be events of other types. If you marked every event, pass --model.complete true."
        )
    return "\n".join(lines)


def kept_weights(network: JointNetwork) -> list[str]:
    """The names of the weights on which something depends that the training data does not mark."""
    assert network.task.corrections is not None
    layers = network.task.corrections.layers
    owners = {"trigger": "trigger.", "type": "types.prototypes", "name": "entities."}
    owners |= dict.fromkeys(ATTRIBUTES, "attributes.") | {name: f"pairs.{name}." for name in PAIR_LAYERS}
    parts = [*(owners[name] for name in layers), f"lessons.{len(network.heads.lessons) - 1}."]
    trained = (*(f"heads.{part}" for part in parts), *["encoder."] * network.task.corrections.encoder)
    names = (name for name, _ in network.named_parameters() if name.startswith(("encoder.", "heads.")))
    return [name for name in names if not name.startswith(trained)]


class Background:
    """Ordinary news as examples of what the new types are not.

    A corpus on one subject does not show what the rest of the language is. The words' vectors are worked out once,
    so the encoder must be frozen.
    """

    def __init__(self, network: JointNetwork, train: Sequence[Document]) -> None:
        types, tagger = network.task.labels.lessons[-1].types, network.heads.lessons[-1].tagger
        assert tagger is not None
        examples = [each for each in train if any(event.type in types for event in each.events or ())]
        examples = examples[:: -(-len(examples) // MOST_EXAMPLES)]
        triggers = _tagger_inputs(network, examples, triggers=True)
        words = _tagger_inputs(network, _stories("train", "unlabeled"), triggers=False)
        # The columns after this stand for the sentence.
        cut = (words.shape[1] + network.encoder.width) // 2
        likeness = normalize(words[:, :cut], dim=1) @ normalize(triggers[:, :cut], dim=1).T
        nearest = likeness.amax(dim=1) if len(triggers) else likeness.sum(dim=1)
        usable = nearest <= LIKE_TRIGGER
        hardest = nearest[usable].argsort(descending=True, stable=True)[:HARDEST_WORDS]
        self.tagger, self.words, self.all_words = tagger, words[usable][hardest], len(words)

    def loss(self) -> Tensor:
        """For each word of the training data."""
        return self.tagger.silence_sum(self.words) / self.all_words


@torch.no_grad()
def _tagger_inputs(network: JointNetwork, documents: Sequence[Document], triggers: bool) -> Tensor:
    """Of all the documents' words, or of those in triggers of the last lesson's types."""
    task, found = network.task, []
    rows = list(task.rows(documents, targets=triggers))
    with network.evaluating(), network.in_float32():
        for places in filled_batches(list(map(task.size, rows))):
            batch = moved(task.collate([rows[place] for place in places]), network.device)
            words, sizes = network(batch), np.concatenate([row["sentence_sizes"] for row in batch.rows])
            inputs = tagger_inputs(words.states, words.embeddings, sizes)
            found.append(inputs[(batch.targets.lesson_tags[:, :-1] == 1).any(dim=1)] if triggers else inputs)
    return torch.cat(found)


def drift(old: JointNetwork, new: JointNetwork) -> dict[str, Any]:
    """Each layer's F1 against the old network's answers, on news that no fine-tuning trains on."""
    stories, known = _stories("dev", "test"), old.task.labels
    before, after = old.predict(stories), new.predict(stories)
    roles = (*known.roles, *(role for lesson in known.lessons for role in lesson.role_names))
    before = [replace(each, annotated=replace(each.annotated, roles=roles)) for each in before]
    metric = JointMetric()
    table = metric.by_label(np.sum(list(map(metric.count, after, before)), axis=0))
    events = [event for document in after for event in document.events or ()]
    new_types = set(new.task.types) - set(old.task.types)
    return {
        "documents": len(stories),
        "agreement": {layer: row["f1"] for layer, row in table.items() if row["gold"]},
        "share_of_new_types": sum(event.type in new_types for event in events) / len(events) if events else 0.0,
    }
