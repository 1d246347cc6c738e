"""Telling a model's card that somebody has written in from one that is as Eventlight made it."""

import re
from pathlib import Path

CARD = "README.md"
TRAINED = "Trained with Eventlight and chosen on dev. Load it with `eventlight.load(FOLDER)`."
# Every line that a release has put in a card, but for the title and the tables.
OUR_LINES = {
    "",
    "---",
    "library_name: eventlight",
    "Load with `eventlight.load`.",
    TRAINED,
    f"{TRAINED} A class from outside Eventlight",
    "goes in `classes=`.",
    "## Data and protocol",
    "## Scores",
    "The sample corpus is model-written and model-labelled: these scores are no result.",
    "An event type was added afterwards, without training. The scores above are from before that.",
}


def has_own_words(card: Path) -> bool:
    """For a card without a mark. It is the one file of a model that people edit."""
    lines = card.read_text(encoding="utf-8-sig", errors="replace").splitlines() if card.is_file() else []
    return not all(line in OUR_LINES or re.fullmatch(r"\|.*\||# \w+", line) for line in lines)
