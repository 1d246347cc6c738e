"""How many of TimeML's time expressions are resolved rightly, from their gold spans.

python benchmarks/dates.py MATRES_DIR timebank [--mistakes]
python benchmarks/dates.py MATRES_DIR aquaint platinum

An expression is day-level if its gold value names a day. It is right if it is resolved to just that day, and wrong if
it is resolved to anything else. It is given to the nearest annotated event in its sentence, and scored in two ways.
"gold" starts from that event's annotated tense, as extraction starts from a predicted one. "words" reads only the text.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path

from eventlight.document import Document, Event, Span
from eventlight.formats import read
from eventlight.reading.xml_files import parse_xml
from eventlight.timeline import resolve
from eventlight.timeline.tense import SENTENCE_END, tense_of

LEVELS = {"day": r"\d{4}-\d\d-\d\d(?=T|$)", "month": r"\d{4}-\d\d$", "year": r"\d{4}$"}


def expressions(document: Document, file: Path) -> Iterator[tuple[Span, str, Event | None]]:
    """Each time expression's span, its gold value, and the nearest event of its sentence, with its gold tense."""
    root = parse_xml(file.read_bytes())
    tenses = {each.get("eventID"): each.get("tense", "").lower() for each in root.iter("MAKEINSTANCE")}
    values = [each.get("value", "") for each in root.find("TEXT").iter("TIMEX3") if "".join(each.itertext()).strip()]
    spans = [entity.span for entity in document.entities if entity.type == "TIMEX3"]
    for span, value in zip(spans, values, strict=True):
        gaps = {
            event: document.text[min(span[1], event.trigger[1]) : max(span[0], event.trigger[0]) + 1]
            for event in document.events
        }
        own = [event for event, gap in gaps.items() if not SENTENCE_END.search(gap)]
        event = min(own, key=lambda event: len(gaps[event]), default=None)
        tense = event and tenses.get(event.id)
        yield span, value, event and replace(event, tense=tense if tense in ("past", "present", "future") else None)


def outcome(document: Document, span: Span, value: str, event: Event | None) -> tuple[str, str]:
    when = resolve(document.slice(span), date.fromisoformat(document.date[:10]), tense_of(document, event, span))
    level, gold = next(((name, m[0]) for name, form in LEVELS.items() if (m := re.match(form, value))), ("other", ""))
    if when is None:
        return level, "none"
    if level == "other":
        return level, "resolved"
    whole = {"day": (gold, gold), "month": (f"{gold}-01", gold), "year": (f"{gold}-01-01", f"{gold}-12-31")}[level]
    right = when.start == whole[0] and when.end.startswith(whole[1]) and (level == "day") == (when.start == when.end)
    return level, "right" if right else "wrong"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("root", type=Path)
    parser.add_argument("sections", nargs="+", choices=["timebank", "aquaint", "platinum"])
    parser.add_argument("--mistakes", action="store_true", help="list the day-level expressions that are not right")
    options = parser.parse_args()
    files = {file.stem.replace("sarkozy", "sarcozy"): file for file in options.root.rglob("*.tml")}
    counts = defaultdict(Counter)
    for document in read(options.root, "matres").documents:
        if (section := document.meta["section"]) not in options.sections:
            continue
        for span, value, event in expressions(document, files[document.id]):
            for source, tensed in (("gold", event), ("words", event and replace(event, tense=None))):
                level, result = outcome(document, span, value, tensed)
                for name in (section, "all"):
                    counts[level, name, source][result] += 1
                if options.mistakes and (level, source) == ("day", "gold") and result != "right":
                    context = " ".join(document.text[max(span[0] - 50, 0) : span[1] + 20].split())
                    print(result, document.date[:10], value, document.slice(span), context, sep=" | ")
    print("Level | Section | Tense | Expressions | Right | Wrong | No date")
    for (level, section, source), own in sorted(counts.items()):
        if level != "other" and (section != "all" or len(options.sections) > 1):
            shares = (f"{own[name] / own.total():.1%}" for name in ("right", "wrong", "none"))
            print(level, section, source, own.total(), *shares, sep=" | ")


if __name__ == "__main__":
    main()
