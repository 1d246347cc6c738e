"""The text files of news databases, which hold many articles each."""

import re

from eventlight.errors import EventlightError
from eventlight.reading.dates import date_or_none
from eventlight.reading.markup import collapsed
from eventlight.reading.values import Record

NEXIS_START = re.compile(r"^[ \t]*(?:FOCUS - )?\d+ of \d+ DOCUMENTS?[ \t]*$", re.MULTILINE)
NEXIS_FIELD = re.compile(
    r"(BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|SOURCE|LOAD-DATE|LANGUAGE|GRAPHIC|URL|PUBLICATION-TYPE|DOCUMENT-TYPE|"
    r"JOURNAL-CODE|TYPE|SUBJECT|ORGANIZATION|COMPANY|TICKER|INDUSTRY|PERSON|CITY|STATE|COUNTRY|GEOGRAPHIC): (.*)"
)
WRITTEN_DATE = re.compile(r"(?:\w+,? )?(\w+\.? \d\d?, \d{4}|\d\d?\.? \w+ \d{4})\b")
# The publication, the date and the edition stand in this many first paragraphs.
FIRST_PARAGRAPHS = 4
# The line after each article, in layouts that are not read.
OTHER_LAYOUTS = {
    "Nexis Uni": re.compile(r"^\s?End of Document[ \t]*$", re.MULTILINE),
    "Factiva": re.compile(r"^Document [A-Z0-9]{8}\d{8}[a-z0-9]{9}[ \t]*$", re.MULTILINE),
    "ProQuest": re.compile(r"^Document \d+ of \d+[ \t]*$", re.MULTILINE),
}


def exported_articles(text: str) -> list[Record]:
    """The articles of a LexisNexis export. There are none if the text is not one."""
    text = re.sub(r"\r\n?", "\n", text)
    for name, mark in OTHER_LAYOUTS.items():
        if len(mark.findall(text)) > 1:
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
        if (written := WRITTEN_DATE.match(paragraph)) and (date := date_or_none(written[1])):
            record = {"date": date, "publication": " ".join(paragraphs[:place])}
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
