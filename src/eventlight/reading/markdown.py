"""The prose of a Markdown file."""

import re
from typing import Any

from lxml import etree
from markdown_it import MarkdownIt
from markdown_it.token import Token

from eventlight.reading.markup import collapsed, joined, parse_html, visible_blocks

FRONT_MATTER = re.compile(
    r"""\A\s*(---|\+\+\+)\s*?\n(\s*(?:#.*\n\s*)*["']?\w[\w .-]*["']? *[:=](?s:.*?))\n(?:\1|\.\.\.)[^\S\n]*$""",
    re.MULTILINE,
)
KEPT_LINE = re.compile(r"^(date|title) *[:=](.*)", re.MULTILINE | re.IGNORECASE)
ADDRESS = re.compile(r"(?:\bhttps?://|\bftp://|\bwww\.)\S*[^\s.,;:!?)]")


def markdown_record(source: str) -> dict[str, Any]:
    """The text that a reader sees, without addresses and blocks of code. Front matter is kept apart."""
    record, source = {}, re.sub(r"\r\n?", "\n", source)
    if front := FRONT_MATTER.match(source):
        source = source[front.end() :]
        record = {name.lower(): value.strip().strip("\"'") for name, value in KEPT_LINE.findall(front[2])}
        record["front_matter"] = front[2].strip()
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(source)
    return {"text": joined(collapsed(ADDRESS.sub("", _prose(block))) for block in blocks), **record}


def _prose(token: Token) -> str:
    if token.type == "html_block":
        block = parse_html(token.content)
        etree.strip_elements(block, "pre", with_tail=False)
        return " ".join(visible_blocks(block))
    if token.type == "inline":
        return "".join(map(_prose, token.children or ()))
    if token.type in ("softbreak", "hardbreak") or token.content.lower().startswith("<br"):
        return " "
    return token.content if token.type in ("text", "code_inline") else ""
