"""Whether a text is in English at all."""

from functools import cache
from typing import Any

from eventlight.words import seen

# The detector errs on a few words, and has seen enough after this many characters.
SHORTEST, LONGEST = 30, 2000


@cache
def _detector() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def is_plainly_foreign(text: str) -> bool:
    opening = seen(text[:LONGEST]).text.lower()
    letters = "".join(filter(str.isalpha, opening))
    return len(letters.encode()) >= SHORTEST and dict(_detector().rank(opening))["en"] < 1e-3
