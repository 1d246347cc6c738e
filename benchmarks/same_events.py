"""Whether `extract` finds the same events in articles as CSV, as JSON and as web pages.

python benchmarks/same_events.py ARTICLES.jsonl FOLDER [--read_only]

Each article needs an id, a date and a text. A browser shows a run of white space as one space, so all three forms get
the text with single spaces and a blank line between paragraphs. The JSON is an API's response, and each page has a
menu, a footer, its date in JSON-LD, and its body in two parts around an advertisement.
"""

import argparse
import csv
import json
import subprocess
import sys
import textwrap
from dataclasses import replace
from html import escape
from pathlib import Path

from eventlight import Document
from eventlight.formats import iter_jsonl, read

PAGE = """<!doctype html>
<html><head><meta charset="utf-8"><title>The Example</title>
<script type="application/ld+json">{{"@type": "NewsArticle", "datePublished": "{date}"}}</script></head>
<body><nav><a href="/">Home</a> <a href="/world">World</a></nav>
<main><div class="row"><div class="article__body">{first}</div></div>
<div class="ad-slot"><p>Insure your home against fire and flood today.</p></div>
<div class="row"><div class="article__body">{second}</div></div></main>
<footer><p>The Example was founded in 1990.</p></footer></body></html>
"""
# Each form's path and the fields that are named for it.
FORMS = {
    "csv": ("articles.csv", {}),
    "json": ("articles.json", {"text_field": "fields.bodyText", "date_field": "published"}),
    "html": ("pages", {}),
}


def write_forms(articles: list[Document], folder: Path) -> None:
    (folder / "pages").mkdir(parents=True, exist_ok=True)
    with (folder / "articles.csv").open("w", encoding="utf-8-sig", newline="") as table:
        csv.writer(table).writerows([("id", "date", "text"), *((each.id, each.date, each.text) for each in articles)])
    results = [{"id": each.id, "published": each.date, "fields": {"bodyText": each.text}} for each in articles]
    (folder / "articles.json").write_text(json.dumps({"response": {"status": "ok", "results": results}}, indent=1))
    for number, article in enumerate(articles):
        wrapped = (
            textwrap.fill(escape(block), break_long_words=False, break_on_hyphens=False)
            for block in article.text.split("\n\n")
        )
        blocks = [f"<p>{block}</p>\n" for block in wrapped]
        half = len(blocks) // 2
        page = PAGE.format(date=article.date, first="".join(blocks[:half]), second="".join(blocks[half:]))
        (folder / "pages" / f"{number}.html").write_text(page, encoding="utf-8")


def count_same(what: str, found: dict[str, list[Document]], expected: list[Document]) -> bool:
    """Only ids and `meta` may differ."""
    all_same = True
    for form, documents in found.items():
        pairs = zip(documents, expected, strict=True)
        other = [given.id for one, given in pairs if replace(one, id=given.id, meta=given.meta) != given]
        events = sum(len(each.events or ()) for each in documents)
        print(f"{what}, {form}: {len(documents) - len(other)} of {len(expected)} the same, {events} events", *other)
        all_same &= not other
    return all_same


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("articles", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--read_only", action="store_true", help="compare the documents that are read, and stop")
    options = parser.parse_args()
    articles = []
    for record in map(json.loads, options.articles.read_text(encoding="utf-8").splitlines()):
        blocks = (" ".join(line.split()) for line in record["text"].split("\n"))
        articles.append(Document(record["id"], "\n\n".join(filter(None, blocks)), record["date"]))
    write_forms(articles, options.folder)
    found = {form: read(options.folder / path, **fields).documents for form, (path, fields) in FORMS.items()}
    is_same = count_same("read", found, articles)
    if not options.read_only:
        outputs, processes = {form: options.folder / f"{form}.events.jsonl" for form in FORMS}, []
        for form, (path, fields) in FORMS.items():
            flags = [f"--{name}={value}" for name, value in {**fields, "output": outputs[form]}.items()]
            command = [sys.executable, "-m", "eventlight", "extract", options.folder / path, *flags]
            processes.append(subprocess.Popen(command))
        if sum(process.wait() != 0 for process in processes):
            sys.exit("extract failed.")
        found = {form: list(iter_jsonl(output)) for form, output in outputs.items()}
        is_same &= count_same("extracted", found, found["csv"])
    sys.exit(not is_same)


if __name__ == "__main__":
    main()
