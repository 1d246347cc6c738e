"""An incompatible pair for each compatible one, so alike that only their arguments tell the two kinds apart."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import product

from eventlight.mining.rules import Mention, against_incompatible

Pair = tuple[Mention, Mention]
TRIES = 30


def shared_words(pair: Pair) -> int:
    return len(pair[0].content_words & pair[1].content_words)


class Partners:
    """Mentions to draw from, by their triggers and their content words."""

    def __init__(self, mentions: Iterable[Mention], seed: int, report: Counter[str]) -> None:
        self.index: dict[tuple[str, str], list[Mention]] = defaultdict(list)
        self.draws, self.report = random.Random(seed), report
        for mention in {each.name: each for each in mentions}.values():
            for word in ("", *mention.content_words):
                self.index[mention.trigger, word].append(mention)

    def like(self, pair: Pair, triggers: Sequence[str]) -> Iterator[Pair]:
        """Incompatible pairs with this one's first mention, and with as many shared content words."""
        first, shared = pair[0], shared_words(pair)
        keys = product(triggers, sorted(first.content_words) if shared else [""])
        pools = [self.index[key] for key in keys if key in self.index]
        for pool in self.draws.choices(pools, list(map(len, pools)), k=TRIES) if pools else ():
            other = self.draws.choice(pool)
            if rule := against_incompatible(first, other):
                self.report[f"pairs drawn across documents removed: {rule}"] += 1
            elif shared_words((first, other)) == shared:
                yield first, other


def matched(
    compatible: Sequence[Pair],
    others: Sequence[Mention],
    related: Mapping[str, Sequence[str]],
    wanted: int,
    seed: int,
    report: Counter[str],
) -> tuple[list[Pair], list[Pair]]:
    """Up to `wanted` of the compatible pairs, and the match of each. A pair without a match is dropped.

    A match's second mention is that of another compatible pair, with the same trigger. If that gives too few, as in a
    small corpus, it may be any of the `others` with a related trigger.
    """
    found, taken = dict[int, Pair](), set[tuple[str, str]]()
    for mentions, same_trigger in (([second for _, second in compatible], True), (others, False)):
        partners = Partners(mentions, seed, report)
        for place, (first, second) in enumerate(compatible):
            if len(found) < wanted and place not in found:
                drawn = partners.like((first, second), [second.trigger] if same_trigger else related[first.trigger])
                if match := next((each for each in drawn if (first.name, each[1].name) not in taken), None):
                    found[place] = match
                    taken.add((first.name, match[1].name))
        if len(found) == wanted:
            break
    else:
        report["compatible pairs removed: no incompatible pair like them"] = len(compatible) - len(found)
    return [compatible[place] for place in found], list(found.values())


def shallow_cues(compatible: Sequence[Pair], incompatible: Sequence[Pair]) -> dict[str, float]:
    """The accuracy of the best rule that knows only one thing about a pair. Chance is 0.5."""
    cues: dict[str, Callable[[Pair], Hashable]] = {
        "whether its mentions share a word": lambda pair: shared_words(pair) > 0,
        "how many words they share": shared_words,
        "its two triggers": lambda pair: (pair[0].trigger, pair[1].trigger),
        "the length of its second mention": lambda pair: len(pair[1].words),
    }
    total = max(len(compatible) + len(incompatible), 1)
    # `|` keeps the larger count of each value: the rule answers with the commoner label.
    return {
        name: (Counter(map(cue, compatible)) | Counter(map(cue, incompatible))).total() / total
        for name, cue in cues.items()
    }
