"""Made-up sentences from patterns with blanks, such as "<person> left <place>"."""

import re
from collections.abc import Callable
from random import Random

BLANK = re.compile(r"<(\w+)>")


def put_together(pattern: str, phrase: Callable[[str], str], draws: Random) -> str:
    """Each blank takes the `phrase` for its name, which may have blanks too. <n> is any number."""

    def filled(blank: re.Match[str]) -> str:
        if blank[1] == "n":
            return str(draws.randint(2, draws.choice([9, 30, 90])))
        return BLANK.sub(filled, phrase(blank[1]))

    text = re.sub(r" +(?=[ ,.])", "", BLANK.sub(filled, pattern)).strip()
    return re.sub(r"(^|\. )\[?[a-z]", lambda start: start[0].upper(), text)
