"""The text that a reader sees in HTML, with a blank line between blocks so that a heading ends a sentence."""

import html
import re
from collections.abc import Iterable, Mapping
from html.entities import html5

from lxml import etree
from lxml.html import HtmlElement, HTMLParser

from eventlight.errors import EventlightError
from eventlight.limits import LONGEST_TEXT
from eventlight.reading.xml_files import NOT_IN_XML

BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details div dl dt figcaption figure footer form h1 h2 h3 "  # noqa: SIM905
    "h4 h5 h6 header hr li main nav ol p pre section summary table tbody td tfoot th thead tr ul".split()
)
UNSEEN = ("head", "iframe", "noscript", "script", "style", "svg", "template")
# These only change how text looks, and old pages often leave them open.
FORMATTING = frozenset(("b", "big", "em", "font", "i", "small", "strong", "u"))
# Elements below this depth give their text to the one above. Parsers stop at 256 and lose the rest of the page.
DEEPEST = 120

TAG_NAMES = "|".join(sorted({*BLOCKS, *UNSEEN, *FORMATTING, "a", "code", "html", "mark", "span", "sub", "sup"}))
TAG = re.compile(rf"</[a-z]\w*>|<!--[^<>]*-->|<(?:p|br|hr) ?/?>|<(?:{TAG_NAMES}|br|img)\s+[\w-]+=", re.IGNORECASE)
CDATA = re.compile(r"(?s)\A\s*<!\[CDATA\[(.*)\]\]>\s*\Z")
ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z]\w{1,30});")
MARKDOWN_LINK = re.compile(r"(!?)\[([^\[\]]*)\]\(https?://[^\s()]*(?:\([^\s()]*\)[^\s()]*)?\)")
BLANK_LINE = re.compile(r"\n\s*\n")
# One that is not inside a tag.
LINE_BREAK = re.compile(r"\n(?![^<>]{0,300}>)")
NAME = re.compile(r"[a-zA-Z][a-zA-Z0-9_-]*")


class _Flattener:
    """Builds a page's tree as it is parsed, without formatting and no deeper than `DEEPEST`."""

    def __init__(self) -> None:
        self.tree = etree.TreeBuilder(parser=HTMLParser())
        self._kept: list[bool] = []
        self._depth = self._size = self._breaks = 0
        self._is_code = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        is_kept = tag not in FORMATTING and bool(NAME.fullmatch(tag)) and (self._depth < DEEPEST or tag in UNSEEN)
        self._kept.append(is_kept)
        self._is_code = tag in ("script", "style")
        if is_kept:
            self._depth += 1
            named = {name: NOT_IN_XML.sub("", value) for name, value in attributes.items() if NAME.fullmatch(name)}
            self.tree.start(tag, named)  # type: ignore[arg-type]
        elif tag in BLOCKS or tag == "br":
            self._break()

    def end(self, tag: str) -> None:
        self._is_code = False
        if self._kept.pop():
            self._depth -= 1
            self.tree.end(tag)
        elif tag in BLOCKS:
            self._break()

    def data(self, text: str) -> None:
        self._size += 0 if self._is_code else len(text.strip())
        if self._size > LONGEST_TEXT:
            raise EventlightError(f"a document has at most {LONGEST_TEXT:,} characters. Split it.")
        if text.strip():
            self._breaks = 0
        if self._depth:
            self.tree.data(NOT_IN_XML.sub(" ", text))

    def close(self) -> None:
        """The parser calls this after an error too, when the tree cannot be closed."""

    def _break(self) -> None:
        # Two in a row part blocks, and more only make the tree slow.
        self._breaks += 1
        if self._breaks <= 2:
            self.tree.start("br", {})
            self.tree.end("br")


def parse_html(source: str) -> HtmlElement:
    # A browser reads on after these, and the parser does not.
    source = re.sub(r"(?i)</(?:body|html)\s*>", "", source)
    parser = etree.HTMLParser(target=(flattener := _Flattener()), encoding="utf-8", huge_tree=True)  # type: ignore[arg-type]
    etree.fromstring(f"{source}<p>".encode(errors="replace"), parser)
    return flattener.tree.close()


def visible_blocks(root: HtmlElement, line_break: str = " ") -> list[str]:
    """Each block's text. Two <br> in a row part blocks, and one gives `line_break`."""
    etree.strip_elements(root, *UNSEEN, with_tail=False)
    pieces = (
        ("\0" if each.tag in BLOCKS else "\1" * (each.tag == "br" and edge == "start"))
        + ((each.text if edge == "start" else each.tail) or "")
        for edge, each in etree.iterwalk(root, ("start", "end"))
    )
    blocks = re.split("\0|\1\\s*\1", "".join(pieces))
    return [line_break.join(filter(None, map(collapsed, block.split("\1")))) for block in blocks]


def collapsed(text: str) -> str:
    return " ".join(text.split())


def joined(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks))


def without_markup(text: str) -> str | None:
    """A column's text without its tags, character references and the addresses of its links. None if it has none."""
    seen = MARKDOWN_LINK.sub(lambda link: "" if link[1] else link[2], CDATA.sub(r"\1", text))
    if not TAG.search(seen):
        # Feeds escape their tags, which show only after this.
        seen = ENTITY.sub(_character, seen)
    if TAG.search(seen):
        # Where no tag marks the paragraphs and the lines, the text's own line breaks do.
        if not re.search(r"(?i)<(?:p|div)\b", seen):
            seen = BLANK_LINE.sub("<p>", seen)
            seen = seen if re.search(r"(?i)<br\b", seen) else LINE_BREAK.sub("<br>", seen)
        return joined(visible_blocks(parse_html(seen), "\n"))
    return None if seen == text else seen


def _character(reference: re.Match[str]) -> str:
    # `unescape` alone would also find "&not" in "&notes;".
    return html.unescape(reference[0]) if reference[0][1] == "#" else html5.get(reference[0][1:], reference[0])
