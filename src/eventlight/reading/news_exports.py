"""The text files of news databases, which hold many articles each."""

import re

from eventlight.errors import EventlightError
from eventlight.reading.dates import WRITTEN_DATE, date_or_none
from eventlight.reading.markup import collapsed
from eventlight.reading.page_dates import is_prose
from eventlight.reading.values import Record

NEXIS_START = re.compile(r"(?im)^[ \t\f]*(?:FOCUS - )?[\d,]+ of [\d,]+ DOCUMENTS?[ \t]*$")
NEXIS_FIELD = re.compile(
    r"(BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|SOURCE|LOAD-DATE|LANGUAGE|GRAPHIC|URL|PUBLICATION-TYPE|DOCUMENT-TYPE|"
    r"JOURNAL-CODE|TYPE|SUBJECT|ORGANIZATION|COMPANY|TICKER|INDUSTRY|PERSON|CITY|STATE|COUNTRY|GEOGRAPHIC): (.*)"
)
# The publication, the date and the edition stand in this many first paragraphs.
FIRST_PARAGRAPHS = 4
# A line that each article has, in layouts that are not read.
OTHER_LAYOUTS = {
    "Nexis Uni or Westlaw": r"End of Document|END OF DOCUMENT",
    "translated LexisNexis": r"Do[ck]umento? \d+ (?:von|de|van|di) \d+",
    "Factiva": r"(?:AN\s)?\s?Document [A-Z0-9]{8}\d{8}[a-z0-9]{9}",
    "ProQuest": r"Document \d+ of \d+|ProQuest document ID: \d+",
}


def exported_articles(text: str) -> list[Record]:
    """The articles of a LexisNexis export. There are none if the text is not one."""
    text = re.sub(r"\r\n?", "\n", text)
    for name, mark in OTHER_LAYOUTS.items():
        if len(re.findall(rf"(?m)^[ \t\f]*(?:{mark})[ \t]*$", text)) > 1:
            raise EventlightError(
                f"it is a {name} export of several articles, which cannot be told apart. Export them as a table or as "
                "a file each. To read it as one text, pass --format text."
            )
    return [_article(part) for part in NEXIS_START.split(text)[1:]]


def _article(part: str) -> Record:
    """The text is the headline and the body. The publication and labelled lines such as BYLINE are other fields."""
    paragraphs = list(filter(None, map(collapsed, re.split(r"\n\s*\n", part))))
    record: Record = {}
    for place, paragraph in enumerate(paragraphs[:FIRST_PARAGRAPHS]):
        written = None if is_prose(paragraph) else WRITTEN_DATE.search(paragraph)
        if written and (date := date_or_none(written[0])):
            above = [*paragraphs[:place], paragraph[: written.start()]]
            record = {"date": date, "publication": " ".join(above).strip()}
            paragraphs = paragraphs[place + 1 :]
            break
    body = []
    for paragraph in paragraphs:
        if labelled := NEXIS_FIELD.fullmatch(paragraph):
            record[labelled[1].lower()] = labelled[2]
        elif "load-date" in record or re.match(r"Copyright \d{4}", paragraph):
            record["notes"] = f"{record.get('notes', '')} {paragraph}".strip()
        else:
            body.append(paragraph)
    return record | {"text": "\n\n".join(body)}
