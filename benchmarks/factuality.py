"""F1 of `negated` and `modal` on the model-labelled news sentences, from bare text, beside a rule.

A labelled trigger that the model misses counts as unflagged. Words without a label are not scored.
"""

import argparse
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import eventlight
from eventlight.datamodules.factuality_labels import ARTICLES, read_factuality
from eventlight.datamodules.sources import corpus_folder
from eventlight.document import Document, Event

# The rule flags a trigger that has one of these among the five words before it.
CUES = {
    "negated": r"not|no|never|nobody|none|nothing|neither|nor|without|\w+n't|fail\w*|refus\w+|declin\w+|unable|"
    r"prevent\w*|foil\w*|thwart\w*|avoid\w*|cancel\w*",
    "modal": r"will|would|could|may|might|should|must|if|whether|alleg\w+|accus\w+|charged|claim\w*|plan\w*|expect\w*|"
    r"tr(y|ied|ying)|attempt\w*|reportedly|apparently|believ\w+|urg\w+|threat\w*|den(y|ie[sd])",
}


def by_rule(document: Document, event: Event, flag: str) -> bool:
    start = (document.sentences or ())[document.sentence_index(event.trigger)][0]
    words = re.findall(r"[\w']+", document.text[start : event.trigger[0]].lower())
    return any(re.fullmatch(CUES[flag], word) for word in words[-5:])


def scores(gold: Sequence[Document], says: Callable[[Document, Event, str], bool]) -> dict[str, dict[str, float]]:
    found = {}
    for flag in CUES:
        pairs = [(getattr(event, flag), says(each, event, flag)) for each in gold for event in each.events or ()]
        right, (marked, said) = sum(map(all, pairs)), map(sum, zip(*pairs, strict=True))
        found[flag] = {"precision": right / max(said, 1), "recall": right / marked, "f1": 2 * right / (marked + said)}
    return found


def measure(data: Path, split: str, model: str) -> dict[str, dict[str, dict[str, float]]]:
    gold = [each for corpus in ARTICLES for each in read_factuality(corpus, corpus_folder(corpus, data)).get(split, [])]
    predicted = {each.id: each for each in eventlight.load(model)([replace(each, events=None) for each in gold])}

    def by_model(document: Document, event: Event, flag: str) -> bool:
        (start, end), events = event.trigger, predicted[document.id].events or ()
        return any(getattr(each, flag) for each in events if each.trigger[0] < end and start < each.trigger[1])

    return {"model": scores(gold, by_model), "rule": scores(gold, by_rule)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    parser.add_argument("--model", default="ready")
    for system, flags in measure(**vars(parser.parse_args())).items():
        for flag, values in flags.items():
            print(f"{system:6}{flag:8}", *(f"{name} {value:.3f}" for name, value in values.items()))
