"""A web page's article. trafilatura finds it, in a tree from which the layouts that mislead it have been removed."""

import re
import warnings
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby
from operator import itemgetter

from lxml import etree
from lxml.html import HtmlElement
from w3lib.encoding import html_body_declared_encoding, html_to_unicode

from eventlight.reading.markup import BLOCKS, collapsed, joined, parse_html
from eventlight.reading.page_dates import LONGEST_BYLINE, is_prose, publication_date
from eventlight.reading.values import Record

OF_A_BODY = re.compile("article|body|content|entry|post|story|text", re.IGNORECASE)
LEAD = re.compile(
    r"(?i)(?<![a-z])(?:lead|lede|standfirst|intro|dek|deck|summary|sub-?(?:head|headline|title))(?![a-z])"
)
CONTAINERS = ("article", "body", "center", "div", "main", "section")


def html_record(content: bytes) -> Record:
    """A page's article, its title and its date of publication."""
    page = parse_html(_decoded(content))
    about = {"date": publication_date(page), "title": collapsed(page.findtext("head/title") or "")}
    _join_wrapped_lines(page)
    _simplify(page)
    blocks = _article(page)
    found = set(blocks)
    # Both are tried, whatever the first finds.
    if _mark_paragraphs(page, found) | _unite_body(page, found):
        blocks = max(_article(page), blocks, key=lambda each: sum(map(len, each)))
    text = joined(_with_repeats(page, _with_lead(page, blocks)))
    return {"text": text} | {name: value for name, value in about.items() if value}


def _decoded(content: bytes) -> str:
    # Scrapers save pages as UTF-8 and leave the old declaration in them.
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return html_to_unicode(f"text/html; charset={html_body_declared_encoding(content) or 'cp1252'}", content)[1]


def _article(page: HtmlElement) -> list[str]:
    # Its downloader, which is not used, warns of a missing proxy library.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "SOCKS support")
        from trafilatura import extract
        from trafilatura.settings import Extractor

    options = Extractor(comments=False)
    # Otherwise a short article is replaced by all the page's text, menus included.
    options.min_extracted_size = 1
    return list(map(collapsed, (extract(deepcopy(page), options=options) or "").split("\n")))


def _with_lead(page: HtmlElement, blocks: list[str]) -> list[str]:
    """The lead stands between the headline and the body, where trafilatura does not look."""
    for each in page.xpath("(//h1)[last()]/following::*[position() < 100][not(ancestor-or-self::figure)]"):
        text = collapsed(each.text_content())
        if is_prose(text) and text in blocks:
            break
        is_block = each.tag in BLOCKS and len(each.xpath(".//p | .//div | .//img | .//script | .//style")) <= 1
        if is_block and LEAD.search(each.get("class", "")) and is_prose(text) and text not in " ".join(blocks):
            start = blocks[0] in (collapsed(headline.text_content()) for headline in page.iter("h1"))
            return [*blocks[:start], text, *blocks[start:]]
    return blocks


def _simplify(page: HtmlElement) -> None:
    """trafilatura deletes a <time> from its sentence, and makes one line of a table that only lays the page out."""
    for paragraph in page.xpath("//p[.//time]"):
        if is_prose(paragraph.text_content()):
            etree.strip_tags(paragraph, "time")
    for table in list(page.iter("table")):
        parts = table.xpath("tbody | tr | tr/td | tbody/tr | tbody/tr/td")
        sizes = [len(collapsed(each.text_content())) for each in parts if each.tag == "td"]
        if max(sizes, default=0) > max(sum(sizes) / 2, LONGEST_BYLINE):
            for each in (table, *parts):
                each.tag = "div"


def _with_repeats(page: HtmlElement, blocks: list[str]) -> Iterator[str]:
    """trafilatura keeps one of two like paragraphs in a row. Where they are styled alike, a reader sees both."""
    found, repeats = set(blocks), defaultdict[str, deque[int]](deque)
    texts = [(collapsed(each.text_content()), each) for each in page.iter("p")]
    kept = [(text, each) for text, each in texts if text and text in found]
    for text, alike in groupby(kept, itemgetter(0)):
        styles = Counter((_place(each), tuple(each.items())) for _, each in alike)
        repeats[text].append(max(styles.values()))
    for block, run in groupby(filter(None, blocks)):
        yield from [block] * max(len(list(run)), repeats[block].popleft() if repeats[block] else 0)


def _join_wrapped_lines(page: HtmlElement) -> None:
    """A line break in the source is a space."""
    as_typed = {each for block in page.iter("pre") for each in block.iter()}
    for element in page.iter():
        if element.text and element not in as_typed:
            element.text = re.sub(r"\s+", " ", element.text)
        if element.tail and element.getparent() not in as_typed:
            element.tail = re.sub(r"\s+", " ", element.tail)


@dataclass(frozen=True)
class _Loose:
    """A stretch of text in no paragraph: what follows the block `before`, or opens the container."""

    container: HtmlElement
    before: HtmlElement | None
    inline: list[HtmlElement]

    @property
    def lead(self) -> str:
        return (self.container.text if self.before is None else self.before.tail) or ""

    @cached_property
    def text(self) -> str:
        return collapsed(self.lead + "".join(each.text_content() + (each.tail or "") for each in self.inline))

    @cached_property
    def home(self) -> HtmlElement:
        """The nearest element that holds more than this."""
        around = (self.container, *self.container.iterancestors())
        return next((each for each in around if _has_more_text(each, self.text)), self.container)

    def make_paragraph(self) -> None:
        paragraph = self.container.makeelement("p")
        paragraph.text = self.lead
        paragraph.extend(self.inline)
        if self.before is None:
            self.container.text = None
            self.container.insert(0, paragraph)
        else:
            self.before.tail = None
            self.before.addnext(paragraph)


def _has_more_text(element: HtmlElement, text: str) -> bool:
    size = len(text.replace(" ", ""))
    return any(total > size for total in accumulate(len("".join(each.split())) for each in element.itertext()))


def _loose_prose(container: HtmlElement) -> Iterator[_Loose]:
    stretches = [_Loose(container, None, [])]
    for child in container:
        if child.tag in ("br", "script", "style") or next(child.iter(*BLOCKS), None) is not None:
            stretches.append(_Loose(container, child, []))
        else:
            stretches[-1].inline.append(child)
    return (each for each in stretches if is_prose(each.text))


def _mark_paragraphs(page: HtmlElement, found: set[str]) -> bool:
    """Put a <p> around the prose that has none, beside what was found or where most of the page's prose is."""
    loose = [each for container in page.iter(*CONTAINERS) for each in _loose_prose(container)]
    # Each <div> that is left open lies inside the one before. They are one home.
    outermost: dict[HtmlElement, HtmlElement] = {}
    for each in loose:
        outermost[each.container] = outermost.get(each.container.getparent(), each.container)
    placed = [(outermost.get(each.home, each.home), each) for each in loose]
    texts = [(home, each.text) for home, each in placed]
    texts += [(each.getparent(), collapsed(each.text_content())) for each in page.iter("p")]
    sizes = Counter[HtmlElement]()
    for home, text in texts:
        sizes[home] += len(text)
    homes = {home for home, text in texts if text and text in found} | {home for home, _ in sizes.most_common(1)}
    wanted = [each for home, each in placed if home in homes or each.home in homes]
    for each in wanted:
        each.make_paragraph()
    return any(each.text not in found for each in wanted)


def _unite_body(page: HtmlElement, found: set[str]) -> bool:
    """Where like containers hold the article's parts and some were missed, mark what holds them all as its body."""
    texts = {each: text for each in page.iter("p") if (text := collapsed(each.text_content()))}
    places = {each: _place(each) for each in texts}
    longest = max((each for each in texts if texts[each] in found), key=lambda each: len(texts[each]), default=None)
    if longest is None:
        return False
    alike = [each for each in texts if places[each] == places[longest]]
    if all(texts[each] in found for each in alike):
        return False
    around_last = set(alike[-1].iterancestors())
    body = next(each for each in alike[0].iterancestors() if each in around_last)
    if body.tag == "body":
        body.append(whole := body.makeelement("div"))
        whole.extend(body[:-1])
        body = whole
    elif body.tag not in CONTAINERS:
        return False
    body.set("itemprop", "articleBody")
    return True


def _place(paragraph: HtmlElement) -> tuple[object, ...]:
    """What the paragraphs of one body share: their <article>, their class and the nearest class around them."""
    named = next(filter(_class, paragraph.iterancestors()), None)
    if named is None:
        around = paragraph.getparent()
    else:
        # A first class such as "cell" is only the layout's, and teasers have it too.
        around = _class(named) if OF_A_BODY.search(_class(named)) else named.get("class")
    return next(paragraph.iterancestors("article", "aside", "footer"), None), _class(paragraph), around


def _class(element: HtmlElement) -> str:
    """Its first, less any number or modifier: "part-2" and "part--last" are both "part"."""
    return re.sub(r"[-_]*\d+|--.*", "", "".join(element.get("class", "").split()[:1]))
