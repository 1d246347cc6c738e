"""QA-SRL Gold Standard (verbs) and QANom (nouns), in which a role is a question such as "Who built something?"."""

import csv
import io
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from eventlight.document import UNTYPED, Annotated, Argument, Document
from eventlight.errors import EventlightError, located
from eventlight.formats.corpora.detokenising import detokenised
from eventlight.formats.corpus import Corpus
from eventlight.formats.tokenised import TokenDocument
from eventlight.protocols.general_roles import GENERAL_ROLES
from eventlight.reading.lines import zipped_files
from eventlight.reading.paths import find_files

LAYOUT = "QANom's qanom_dataset.zip or its annot.*.csv files, or qasrl-gs's folder with data/gold and data/sentences"
TABLE = re.compile(r"[a-z]+\.(train|dev|test)(\.gold|\.full)?\.csv", re.IGNORECASE)
PARTICLES = {"up", "down", "out", "off", "away", "back"}
# Without an object, these say what happens to their subject. Irregular forms follow the dictionary forms.
CHANGES = """
    accelerate accumulate advance age appear arise arrive begin break burn burst change close collapse collide come
    continue crash decay decline decrease derail deteriorate develop die diminish disappear dissolve double drop drown
    emerge end erupt escalate evaporate evolve exist expand expire explode fade fall flood flow form freeze grow happen
    improve increase intensify land materialize melt move occur open originate peak perish persist plummet plunge
    progress recover remain result resume rise shift shrink sink slow soar spread start starve stop surface surge swell
    transform vanish vary worsen
    arose arisen began begun broke broken burnt came fell fallen froze frozen grew grown rose risen shrank shrunk sank
    sunk swollen dying
"""
CHANGE_FORMS = {
    form
    for verb in CHANGES.split()
    for stem in (verb, verb.removesuffix("e"), verb + verb[-1], re.sub("y$", "i", verb))
    for form in (verb, f"{verb}s", f"{stem}es", f"{stem}ed", f"{stem}ing")
}

Row = dict[str, str]
RoleOf = Callable[[Mapping[str, str], str], str]


def question_role(slots: Mapping[str, str], verb: str) -> str:
    """The role that a question asks for, from the columns wh, subj, obj, prep, obj2 and is_passive.

    | The question asks for | Example | Role |
    |---|---|---|
    | the subject of an active verb | Who built something? | Agent |
    | the "by" phrase of a passive | Who was something built by? | Agent |
    | the subject of a verb in `CHANGES` that has no object | What collapsed? | Patient |
    | the direct object, or the subject of a passive | What did someone build? What was built? | Patient |
    | when, or where | When was something built? | Time, or Place |
    | anything else | Why did something fall? What did someone pay for? | Other |
    """
    wh, prep, second = slots["wh"].lower(), slots["prep"], slots["obj2"]
    passive = slots["is_passive"].lower() == "true"
    if wh not in ("who", "what"):
        return {"when": "Time", "where": "Place"}.get(wh, "Other")
    has_clause = bool({"do", "doing"} & {*prep.split(), second})
    if not slots["subj"]:
        undergoes = verb.lower() in CHANGE_FORMS and not slots["obj"] and not has_clause
        return "Patient" if passive or undergoes else "Agent"
    if passive:
        return "Agent" if prep == "by" and not second else "Other"
    # The gap is the first empty slot, unless a preposition or "do" is left without its object.
    stranded = second in ("do", "doing") or (prep and prep not in PARTICLES and not second)
    return "Other" if slots["obj"] or stranded else "Patient"


def read_qasrl(path: Path, role_of: RoleOf = question_role, typed_by_verb: bool = False) -> Corpus:
    """A document for each sentence, with its `domain` in `meta`. `role_of` names the role of each question."""
    rows: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for file, content in _tables(path):
        if found := TABLE.fullmatch(file.name):
            with located(file):
                for row in _rows(content):
                    rows[found[1].lower(), row["qasrl_id"]].append(row)
    if not rows:
        raise EventlightError(f"{path} holds no table of questions. Expected {LAYOUT}.")
    corpus = Corpus()
    for (split, name), its_rows in rows.items():
        if not any("question" in row for row in its_rows):
            corpus.dropped["sentences that no table of questions names"] += 1
            continue
        with located(f'{path}, sentence "{name}"'):
            try:
                corpus.add(split, _document(name, its_rows, corpus.dropped, role_of, typed_by_verb))
            except KeyError as error:
                raise EventlightError(f"the column {error} is missing. Expected {LAYOUT}.") from None
    return corpus


def _tables(path: Path) -> Iterator[tuple[Path, bytes]]:
    files = find_files(path, ".csv", ".zip", expected=LAYOUT)
    # An archive that was unpacked beside itself is read once.
    for file in [file for file in files if TABLE.fullmatch(file.name)] or files:
        yield from zipped_files(file, ".csv") if zipfile.is_zipfile(file) else [(file, file.read_bytes())]


def _rows(content: bytes) -> list[Row]:
    try:
        lines = io.StringIO(content.decode("utf-8-sig"), newline=None)
        reader = csv.DictReader(filter(None, map(str.strip, lines)), restval="")
        rows = list(reader)
    except (UnicodeDecodeError, csv.Error) as error:
        raise EventlightError(f"not a CSV file in UTF-8 ({error}). Check that the file is whole.") from None
    if "qasrl_id" not in (reader.fieldnames or ()):
        raise EventlightError(f"the column 'qasrl_id' is missing. Expected {LAYOUT}.")
    return rows


def _document(name: str, rows: list[Row], dropped: Counter[str], role_of: RoleOf, typed_by_verb: bool) -> Document:
    sentence = next(filter(None, (row.get("tokens") or row.get("sentence") for row in rows)), None)
    if sentence is None:
        raise EventlightError(f"no table holds its text. Expected {LAYOUT}.")
    built = TokenDocument([sentence.split(" ")], dropped)
    targets = defaultdict(list)
    for row in rows:
        if "question" in row:
            targets[_numbers(row.get("verb_idx") or row["target_idx"], 1)[0]].append(row)
    for index, questions in sorted(targets.items()):
        if questions[0].get("is_verbal", "true").lower() != "true":
            dropped["nouns that were judged not to be events"] += 1
            continue
        arguments = [
            Argument(role_of(row, row.get("verb_form") or row["verb"]), built.span(start, end, "answer"))
            for row in questions
            for start, end in (_numbers(answer, 2) for answer in row["answer_range"].split("~!~") if answer)
        ]
        kind = (questions[0].get("verb_form") or questions[0]["verb"]).lower() if typed_by_verb else UNTYPED
        built.add_event(kind, built.span(index, index + 1, "predicate"), arguments)
    # Ids read "Wiki1k:wikinews:ARTICLE:PARAGRAPH:SENTENCE", or "TQA:..." for textbooks.
    domain = name.removeprefix("Wiki1k:").partition(":")[0]
    annotated = Annotated(event_types=(), roles=(*GENERAL_ROLES, "Other"))
    return detokenised(built.build(name, annotated=annotated, meta={"domain": domain}))


def _numbers(cell: str, count: int) -> list[int]:
    if len(numbers := cell.split(":")) != count or not all(map(str.isdecimal, numbers)):
        raise EventlightError(f'"{cell}" is not a token number, or a range such as 3:5. Check that the file is whole.')
    return list(map(int, numbers))
