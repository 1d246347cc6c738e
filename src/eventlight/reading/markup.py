"""The prose of HTML and Markdown, with a blank line between blocks so that a heading or an item ends a sentence."""

import re
import warnings
from collections.abc import Iterable
from typing import Any

from lxml import etree, html
from markdown_it import MarkdownIt
from markdown_it.token import Token

__all__: list[str] = []

FRONT_MATTER = re.compile(
    r"""\A\s*(---|\+\+\+)\s*?\n(\s*(?:#.*\n\s*)*["']?\w[\w .-]*["']? *[:=](?s:.*?))\n(?:\1|\.\.\.)[^\S\n]*$""",
    re.MULTILINE,
)
KEPT_LINE = re.compile(r"^(date|title) *[:=](.*)", re.MULTILINE | re.IGNORECASE)
APART = ("blockquote", "br", "dd", "div", "dt", "h1", "h2", "h3", "h4", "h5", "h6", "li", "p", "summary", "td", "th")
ADDRESS = re.compile(r"(?:\bhttps?://|\bftp://|\bwww\.)\S*[^\s.,;:!?)]")


def html_record(content: bytes) -> dict[str, Any]:
    """A page's article, and the title and the date of publication that its head gives."""
    # Its downloader, which is not used, warns of a missing proxy library.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "SOCKS support")
        from trafilatura import extract, load_html
        from trafilatura.settings import Extractor
        from trafilatura.utils import decode_file

    # Without a document type, trafilatura takes a fragment for something other than HTML.
    page = load_html("<!DOCTYPE html>" + decode_file(content).removeprefix("\ufeff"))
    if page is None:
        return {"text": ""}
    dates = page.xpath("//meta[@property='article:published_time' or @itemprop='datePublished']/@content")
    about = {"date": dates[0] if dates else None, "title": _joined([page.findtext("head/title") or ""])}
    options = Extractor(comments=False)
    # Otherwise a short article is replaced by all the page's text, menus included.
    options.min_extracted_size = 1
    text = _joined((extract(page, options=options) or "").split("\n"))
    return {"text": text} | {name: value for name, value in about.items() if value}


def markdown_record(source: str) -> dict[str, Any]:
    """The text that a reader sees, without addresses and blocks of code. Front matter is kept apart."""
    record, source = {}, re.sub(r"\r\n?", "\n", source)
    if front := FRONT_MATTER.match(source):
        source = source[front.end() :]
        record = {name.lower(): value.strip().strip("\"'") for name, value in KEPT_LINE.findall(front[2])}
        record["front_matter"] = front[2].strip()
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(source)
    return {"text": _joined(ADDRESS.sub("", _prose(block)) for block in blocks), **record}


def _prose(token: Token) -> str:
    if token.type == "html_block":
        block = html.document_fromstring(f"<div>{token.content}</div>")
        etree.strip_elements(block, "script", "style", "pre", with_tail=False)
        pieces = (
            " " * (each.tag in APART) + ((each.text if edge == "start" else each.tail) or "")
            for edge, each in etree.iterwalk(block, ("start", "end", "comment", "pi"))
        )
        return "".join(pieces)
    if token.type == "inline":
        return "".join(map(_prose, token.children or ()))
    if token.type in ("softbreak", "hardbreak") or token.content.lower().startswith("<br"):
        return " "
    return token.content if token.type in ("text", "code_inline") else ""


def _joined(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, (" ".join(block.split()) for block in blocks)))
