"""A schema's YAML as nodes, which keep their lines and their spelling: "No" stays a word, and an alias stays small."""

import re
from pathlib import Path
from typing import Any

import yaml
from yaml.representer import SafeRepresenter

from eventlight.errors import EventlightError, first_line
from eventlight.limits import LARGEST_SCHEMA, TOO_DEEP

# Mistakes that YAML reports in its own terms, known by their line.
HINTS = {
    re.compile(r"^ *\t"): "Indent with spaces, not tabs.",
    re.compile(r"^\s*(-\s+|\w+:\s+)\[.*\]\s*[^\s#]"): 'Put a sentence that starts with "[" in quotes: - "[Acme] ...".',
    re.compile(r"""^\s*(-|[\w ]+:)\s+".*\\[\[\]()]"""): "Put a sentence that has a backslash in 'single quotes'.",
    re.compile(r"""^\s*(-|[\w ]+:)\s+(["']).*\2.*\2"""): "Put it in the kind of quotes that the text does not use.",
    re.compile(r"""^\s*(-|[\w ]+:)\s+(["'])(?!.*\2)"""): "Its quotes are never closed.",
    re.compile(r"^\s*[\w ]+:\s+[^{\"'].*:(\s|$)"): 'Put a text that has ": " in quotes.',
    re.compile(r"^---"): 'A schema is one YAML document, so remove the "---".',
}


def file_nodes(file: Path) -> yaml.Node | None:
    with file.open("rb") as opened:
        content = opened.read(LARGEST_SCHEMA + 1)
    if len(content) > LARGEST_SCHEMA:
        raise EventlightError(f"{file}: a schema has at most {LARGEST_SCHEMA:,} bytes. Keep its best examples.")
    try:
        return yaml.compose(content, yaml.SafeLoader)
    except RecursionError:
        raise EventlightError(f"{file}: {TOO_DEEP}") from None
    except yaml.reader.ReaderError as error:
        line = 1 + content.count(b"\n", 0, error.position)
        cause = "it has a control character. Remove it" if error.encoding == "unicode" else "not UTF-8. Save it as that"
        raise EventlightError(f"{file}, line {line}: {cause}.") from None
    except yaml.MarkedYAMLError as error:
        raise _explained(file, content.decode(errors="replace").splitlines(), error) from None
    except (ValueError, OverflowError) as error:
        raise EventlightError(f"{file} is not valid YAML: {first_line(error)}.") from None


def value_nodes(value: Any) -> yaml.Node:
    try:
        return SafeRepresenter(sort_keys=False).represent_data(value)
    except RecursionError:
        raise EventlightError(f"the schema: {TOO_DEEP}") from None
    except yaml.YAMLError:
        raise EventlightError("a schema is a file's name, or plain dicts, lists and strings as in a file.") from None


def _explained(file: Path, lines: list[str], error: yaml.MarkedYAMLError) -> EventlightError:
    # YAML notices an open quote or a missing colon only further on, and then its context is where the mistake began.
    marks = [error.problem_mark, error.context_mark]
    began_earlier = (error.context or "").startswith(("while scanning", "while parsing a flow"))
    numbers = [mark.line for mark in (reversed(marks) if began_earlier else marks) if mark]
    # A quote that is left open ends at the next line's quote.
    for number in (numbers[0] - 1, numbers[0]) if numbers[0] else numbers[:1]:
        line = lines[number][:2000] if number < len(lines) else ""
        hint = next((hint for pattern, hint in HINTS.items() if pattern.search(line)), None)
        if hint and (number == numbers[0] or "never closed" in hint):
            return EventlightError(f"{file}, line {number + 1}: not valid YAML. {hint}")
    return EventlightError(
        f"{file}, line {numbers[0] + 1}: not valid YAML ({error.problem}). Check its indentation, colon and quotes."
    )
