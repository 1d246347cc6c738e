import json

import pytest

from eventlight.reading.markup import DEEPEST, parse_html
from tests.reading.files import INPUTS, found

FIRE = "A fire destroyed a warehouse in Leeds on 2019-03-04, and police arrested two men."
STEPS = [f"Police arrested suspect number {number} on Monday." for number in range(400)]
MENU = "<nav><a href='/'>Home</a> <time datetime='2020-01-02'>Old</time></nav>"


def page(body="", head=""):
    return f"<html><head>{head}</head><body>{MENU}<article>{body}<p>{FIRE}</p></article></body></html>"


def linked(data):
    return f'<script type="application/ld+json">{json.dumps(data, separators=(",", " : "))}</script>'


def paragraphs(*arguments):
    return found(*arguments)[0].text.split("\n\n")


def test_json_ld_gives_the_date():
    assert found(INPUTS / "jsonld-date.html")[0].date == "2024-05-15T09:00:00+01:00"


GRAPH = [
    {"@type": "ImageObject", "datePublished": "2011-01-05"},
    {"@type": ["NewsArticle"], "datePublished": "2024-05-15"},
]
DATED = {
    "graph": page(head=linked({"@graph": GRAPH})),
    "broken JSON-LD": page(head=linked({"datePublished": "2024-05-15"}).replace(" : ", ":").replace("}", ",")),
    "local time": page(head='<meta property="article:published_time" content="2024-05-14T22:30:00Z">' + linked(GRAPH)),
    "Dublin Core": page(head='<meta name="dc.date.issued" content="2024-05-15">'),
    "time": page('<time class="updated" datetime="2024-06-01"></time><time datetime="2024-05-15">Wednesday</time>'),
    "byline": page('<div class="date">May 15, 2024</div>'),
    "label": page("<p>Published 15 May 2024, updated 19 May 2024</p>"),
    "address": page(head='<link rel="canonical" href="https://example.org/2024/05/15/fire">'),
}
UNDATED = {
    "only in the article": page(),
    "an event's time": page('<p>The mill opened on <time datetime="1999-03-04">a Thursday</time> in spring.</p>'),
    "today's": page().replace("<body>", '<body><div id="date-box">Mon, 25 Dec 2023</div>'),
    "copyright": page(head='<meta itemprop="copyrightYear" content="2021">'),
    "another story's": page(head=linked({"@type": "ItemList", "itemListElement": GRAPH}).replace(" : ", ":")),
    "ambiguous": page('<div class="date">01/02/2024</div>'),
}


@pytest.mark.parametrize("name", DATED | UNDATED)
def test_the_date_is_that_of_publication_or_none(name):
    assert found("a.html", (DATED | UNDATED)[name])[0].date == ("2024-05-15" if name in DATED else None)


def test_a_time_in_utc_stays_one_whichever_tag_has_it():
    head = '<meta name="pubdate" content="2024-05-13T22:30:00Z">'
    assert found("a.html", page(head=head))[0].date == "2024-05-13T22:30:00Z"


def test_a_time_stays_in_its_sentence():
    assert paragraphs("a.html", page("<p>A dam burst <time>on Monday</time> in Hull.</p>"))[0].count("on Monday") == 1


def test_a_table_that_lays_out_the_page_keeps_its_paragraphs_apart():
    cells = f"<td><a href='/'>Home</a></td><td><p>{'</p><p>'.join(STEPS[:5])}</p></td>"
    assert paragraphs("a.html", f"<table><tr>{cells}</tr></table>")[-5:] == STEPS[:5]


def test_the_lead_above_the_body_is_read():
    body = f"<div class='article-body'><p>{'</p><p>'.join(STEPS[:5])}</p></div>"
    lead = f"<header><h1>Fire</h1><p class='story__standfirst'>{FIRE}</p></header>"
    assert paragraphs("a.html", f"<main>{lead}{body}</main>") == [FIRE, *STEPS[:5]]


def test_nesting_does_not_make_the_tree_larger():
    assert len(list(parse_html("<div>" * 5000 + FIRE).iter())) < 2 * DEEPEST


def test_a_div_among_paragraphs_is_one_of_them():
    assert paragraphs(INPUTS / "div-paragraph.html")[2:] == [
        "The council closed the road on Tuesday after a wall fell.",
        "The owner promised to rebuild.",
    ]
    loose = f"<p>{STEPS[0]}</p>{STEPS[1]}<section><span>{STEPS[2]}</span></section>"
    assert paragraphs("a.html", page(loose)) == [*STEPS[:3], FIRE]


def test_a_repeated_paragraph_and_a_part_without_sentences_are_kept():
    parts = ["<p>Labour: 203 seats</p><p>Greens: 1 seat</p>", f"<p>{FIRE}</p><p>{FIRE}</p><p>{STEPS[0]}</p>"]
    body = "".join(f'<div><div class="article-body">{part}</div></div>' for part in reversed(parts))
    assert paragraphs("a.html", body) == [FIRE, FIRE, STEPS[0], "Labour: 203 seats", "Greens: 1 seat"]


def test_a_page_with_more_text_than_a_document_holds_is_refused():
    assert "at most 4,000,000 characters" in found("a.html", f"<div><p>{FIRE * 1000}</p>" * 51)[0]


def test_each_run_of_like_paragraphs_keeps_its_length():
    captions = [FIRE, FIRE, STEPS[0], STEPS[1], STEPS[1], STEPS[1], FIRE]
    assert paragraphs("a.html", page("".join(f"<p>{each}</p>" for each in captions[:-1]))) == captions


def test_teasers_beside_the_article_stay_out():
    teaser = '<div><div><a href="/x">Tornadoes</a></div><div>Here are ten facts about a force of nature.</div></div>'
    story = "".join(f"<p>{step}</p>" for step in STEPS[:9])
    assert paragraphs("a.html", f"<div><div>{story}</div><div>{teaser * 2}</div></div>") == STEPS[:9]


def test_a_body_in_several_parts_is_read_whole():
    starts = [each.split()[0] for each in paragraphs(INPUTS / "split-body.html")]
    assert starts == ["A", "Engineers", "The", "Police", "Bus"]
    parts = (f'<div class="entry-content"><p>{STEPS[at]}</p><p>{STEPS[at + 1]}</p></div>' for at in (0, 2, 4))
    advert = '<div class="ad-slot"><p>Buy our fine insurance against fire today.</p></div>'
    assert paragraphs("a.html", MENU + advert.join(f"<div>{part}</div>" for part in parts)) == STEPS[:6]


@pytest.mark.parametrize("line", ["<font size=2>{}<br>\n", "<div>{}\n", "<span>{}<br>", "<p>{}</p></body></html>"])
def test_tags_that_are_left_open_or_closed_early_lose_nothing(line):
    assert paragraphs("a.html", "<html><body>" + "".join(map(line.format, STEPS))) == STEPS


def test_a_line_break_in_the_source_is_a_space():
    assert paragraphs(INPUTS / "wrapped-div.html") == [
        "The storm destroyed the bridge on Monday, and the council closed the road to the coast "
        "for the rest of the week."
    ]


@pytest.mark.parametrize(
    ("declared", "saved", "text"),
    [
        ('<meta charset="iso-8859-1">', "cp1252", "The \u201ccafé\u201d paid £5."),
        ('<meta charset="iso-8859-1">', "utf-8", "The café paid £5."),
        ('<meta http-equiv="Content-Type" content="text/html; charset=iso-8859-2">', "iso-8859-2", "Łódź flooded."),
        ("<meta charset=koi8-r>", "koi8-r", "Пожар hit."),
        ("", "cp1252", "The café closed."),
        ("", "utf-16", "The café closed."),
    ],
)
def test_the_declared_charset_is_used(declared, saved, text):
    assert paragraphs("a.html", f"<html><head>{declared}</head><body><p>{text}</p></body></html>".encode(saved)) == [
        text
    ]


@pytest.mark.parametrize("content", ["", "<!-- only -->", "<frameset></frameset>", "<x:y 1=2>\x0c&#1;</x:y>"])
def test_a_page_without_an_article_has_no_text(content):
    assert found("a.html", content)[0].text == ""
