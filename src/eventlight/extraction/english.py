"""What the pipeline knows of English: its verbs of speech, and whether a text is in it at all."""

import re
from functools import cache
from typing import Any

from eventlight.document import Document, Event
from eventlight.words import seen

REPORTING_TYPES = ("Statement", "Telling", "Reporting")
# Corpora often leave the commonest verbs of speech without a type, and so do the models that learn from them.
REPORTING_WORDS = re.compile(
    "says?|said|saying|tells?|told|telling|according|report(s|ed|ing)?|(stat|not|remark|comment|explain|quot)(ed|ing)"
)
# The detector errs on a few words, and has seen enough after this many characters.
SHORTEST, LONGEST = 30, 2000


def is_reporting(document: Document, event: Event) -> bool:
    first_word = seen(document.slice(event.trigger)).text.lower().partition(" ")[0]
    return event.type in REPORTING_TYPES or bool(REPORTING_WORDS.fullmatch(first_word))


@cache
def _detector() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def is_plainly_foreign(text: str) -> bool:
    opening = seen(text[:LONGEST]).text.lower()
    letters = "".join(filter(str.isalpha, opening))
    return len(letters.encode()) >= SHORTEST and dict(_detector().rank(opening))["en"] < 1e-3
