"""The date on which a web page was published. A wrong date is worse than none, so the article's words never give it."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from typing import Any

from lxml import etree
from lxml.html import HtmlElement

from eventlight.reading.dates import WRITTEN_DATE, date_or_none

SENTENCE_END = re.compile(r"""(?<![ap]\.m)[.!?\u2026\u3002]["'\u201d\u2019\u00bb)\]]*$""")
FEWEST_CHARACTERS, LONGEST_BYLINE = 15, 150
NOT_THE_ARTICLE = ("aside", "footer", "nav")
LATER = re.compile("updat|modif|comment|related", re.IGNORECASE)
NUMBERS_ALONE = re.compile(r"\b\d\d?[./-]\d\d?[./-]\d\d(?:\d\d)?\b")
PUBLISHED = re.compile(rf"(?i)\s*(?:first )?(?:published|posted)(?: on)?:?\s+({WRITTEN_DATE.pattern})")
IN_UTC = re.compile(r"(?:Z|\+00:?00)$")


def is_prose(text: str) -> bool:
    """As opposed to a byline, a label or a menu."""
    text = text.strip()
    return len(text) > LONGEST_BYLINE or (len(text) >= FEWEST_CHARACTERS and bool(SENTENCE_END.search(text)))


def publication_date(page: HtmlElement) -> str | None:
    """htmldate knows many more places, but keeps no time zone. So the usual ones are read here."""
    stated = [
        *page.xpath("//meta[@property='article:published_time']/@content"),
        *_linked_data_dates(page),
        *page.xpath("(//*[@itemprop='datePublished'])[1]/@*[name()='content' or name()='datetime']"),
    ]
    if date := _most_local(stated):
        return date
    if day := _by_htmldate(page, None):
        head = " ".join(page.xpath("//meta/@content") + page.xpath("//script[contains(@type, 'json')]/text()"))
        return _most_local(re.findall(rf"{day}T[\d:.]+(?:Z|[+-][\d:]+)?", head)) or day
    story = _story(page)
    return _by_time(story) or _by_htmldate(page, story) or _by_label(story)


def _most_local(stated: list[str]) -> str | None:
    """One in the publisher's own time zone gives the day of writing."""
    return min(filter(None, map(date_or_none, stated)), key=lambda date: bool(IN_UTC.search(date)), default=None)


def _by_label(story: HtmlElement) -> str | None:
    """As in "Published: 6 May 2024", in an element that nothing marks as a byline."""
    lines = (text for text in story.xpath(".//text()[not(ancestor::aside or parent::script)]") if not is_prose(text))
    return next((date_or_none(found[1]) for found in map(PUBLISHED.match, lines) if found), None)


def _story(page: HtmlElement) -> HtmlElement:
    """What holds the headline and the longest text. Outside it are other stories' dates, and today's."""
    texts = page.xpath("//body//text()[not(parent::script or parent::style)]")
    if not texts:
        return page
    longest = max(texts, key=lambda text: len(text.strip()))
    holder = longest.getparent().getparent() if longest.is_tail else longest.getparent()
    around = [holder, *holder.iterancestors()]
    headed = (each for each in around if each.tag == "article" or each.find(".//h1") is not None)
    return next(headed, around[:3][-1])


def _linked_data_dates(page: HtmlElement) -> list[str]:
    """The first article's, or else the page's. An image or a comment has a date of its own."""
    things: list[dict[str, Any]] = []
    for script in page.xpath("//script[contains(@type, 'ld+json')]"):
        with suppress(ValueError, RecursionError):
            things += _things(json.loads(script.text or "", strict=False))
    dated = [thing for thing in things if thing.get("datePublished")]
    wanted = (
        thing
        for kind in ("Article|Posting|Report", "Page")
        for thing in dated
        if re.search(kind, str(thing.get("@type")))
    )
    return [str(thing["datePublished"]) for thing in wanted][:1]


def _things(value: Any) -> Iterator[dict[str, Any]]:
    for thing in value if isinstance(value, list) else [value]:
        if isinstance(thing, dict):
            yield thing
            yield from _things(thing.get("@graph"))
            yield from _things(thing.get("mainEntity"))


def _by_time(story: HtmlElement) -> str | None:
    """The first <time> of the article's heading or byline. htmldate would take the oldest, which is a link's."""
    for time in story.xpath(".//time[@datetime]"):
        around = [time, *time.iterancestors()]
        is_elsewhere = any(each.tag in ("aside", "nav") for each in around) or any(
            LATER.search(each.get("class", "") + each.get("itemprop", "")) and "publish" not in each.get("class", "")
            for each in around[:2]
        )
        is_in_prose = any(each.tag == "p" and is_prose(each.text_content()) for each in around)
        if not is_elsewhere and not is_in_prose and (date := date_or_none(time.get("datetime"))):
            return date
    return None


def _by_htmldate(whole: HtmlElement, story: HtmlElement | None) -> str | None:
    """From the head alone, or also from the story's byline and the page's address."""
    from htmldate import find_date

    page = whole.makeelement("html")
    # An ItemList has the dates of other stories.
    scripts = "//script[contains(@type, 'json')][not(contains(., 'ItemList\"'))]"
    page.extend(map(deepcopy, whole.xpath(f"//meta | //link | {scripts}")))
    if story is not None:
        page.append(deepcopy(story))
    etree.strip_elements(page, *NOT_THE_ARTICLE, "img", "title", "h1", with_tail=False)
    for element in list(page.iter("p", "meta", "link")):
        # It would take a year of copyright for the 1st of January.
        if is_prose(element.text_content()) or element.get("itemprop", "").lower() == "copyrightyear":
            element.clear(keep_tail=True)
        elif story is None and (element.tag == "link" or LATER.search(" ".join(element.values()))):
            element.clear()
    for element in page.iter():
        if element.tag != "script":
            element.text, element.tail = _settled(element.text), _settled(element.tail)
        if element.tag == "meta" and (content := element.get("content")):
            element.set("content", _settled(content))
    return find_date(page, extensive_search=False, original_date=True, deferred_url_extractor=True)


def _settled(text: str | None) -> str:
    """Without prose, and without dates whose order or century htmldate would guess."""
    return "" if not text or is_prose(text) else NUMBERS_ALONE.sub(lambda date: date_or_none(date[0]) or "", text)
