"""A collection's page in a real browser: as one file, and from the server, where it also takes changes."""

import csv
import io
import json
import shutil
from dataclasses import replace

import pytest

import eventlight
from eventlight.collection import Collection, Query, growth
from eventlight.page import collected
from tests.collection.articles import FIRST, SCHEMA, SECOND, ToldLinker, article
from tests.page.articles import CONTRASTS, cut_short, focused, is_in_sight, tabs_to, texts
from tests.server.running import TOKEN, serving

MARKUP = "</script><img src=x onerror=alert(1)>"
FORMULA = '=HYPERLINK("x")'
ARTICLES = [
    replace(FIRST, meta={"story": "lyon", "title": "Plant burns", "url": "https://example.org/plant"}),
    SECOND,
    # Its town is only the article's, and so a guess.
    article(
        "other", "2024-06-02", "A woman in Muscat, Oman, saw a [fire](Fire) do [a million](damage=1000000) of harm."
    ),
    replace(
        article("odd", None, f"{FORMULA} 🔥 {MARKUP} saw [a hut](owner={MARKUP[:9]}) on [fire](Fire)."),
        meta={"title": MARKUP, "url": "javascript:alert(1)"},
    ),
]
LYON, STRIKE, MUSCAT, ODD = 1, 2, 3, 4
# They fill the table's first page, and lie in two towns of one name.
STRIKES = [
    article(
        f"s{day}", f"2023-{day % 12 + 1:02}-{day // 12 + 1:02}", f"Union {day} [struck](Strike) in [{town}](Place)."
    )
    for day, town in enumerate(["Columbus, Ohio"] * 49 + ["Columbus, Georgia"] * 2)
]


def collection_of(path, articles):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(growth, "ready_linker", ToldLinker)
        return eventlight.collect(articles, path, SCHEMA)


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    with collection_of(tmp_path_factory.mktemp("page") / "news.db", [*ARTICLES, *STRIKES]) as collection:
        yield collection


@pytest.fixture(scope="module")
def sources(news):
    with serving(news) as address:
        yield {"file": eventlight.view(news), "served": address}


def settled(tab):
    tab.wait_for_selector("body[aria-busy=false]", state="attached")
    return tab


@pytest.fixture(params=[("file", 1400), ("served", 390)], ids=["file on a desktop", "served to a phone"])
def opened(request, show, sources):
    kind, width = request.param
    return lambda address="": settled(show(sources[kind], address, width=width))


def click(tab, selector):
    if not tab.is_visible(selector) and tab.is_visible("#menu"):
        tab.click("#menu")
    tab.click(selector)
    return settled(tab)


def go(tab, address):
    tab.evaluate("address => { history.pushState(null, '', address); onpopstate(); }", address)
    return settled(tab)


def ids(tab):
    return tab.eval_on_selector_all("a.open", "found => found.map(each => Number(each.dataset.key))")


def test_the_table_has_the_schemas_columns_shows_disagreement_and_turns_pages(opened):
    tab = opened()
    assert texts(tab, "#name, #totals") == ["news.db", "55 events from 55 documents"]
    assert (len(ids(tab)), cut_short(tab, "#rows td")) == (50, [])
    assert texts(tab, "#rows tr:first-child :is(.when, .where, .role, .sources):not(:empty)") == [
        *("12 May 2024", "2", "Lyon France", "Acme Corp.", "Ann Lee", "3 or 2")
    ]
    assert len(ids(click(tab, "#pager >> text=Next"))) == 5
    go(tab, "#hide=Strike&sort=-damage")
    assert texts(tab, "th:has(button)") == ["When", "Event", "Sources", "Where", "Owner", "Victim", "Killed", "Damage"]
    assert texts(tab, "td[data-label=Damage]") == ["1,000,000 EUR", "", ""]
    assert texts(tab, "td:has(.doubt)") == ["Muscat ? Oman"]


def test_every_filter_and_order_gives_the_librarys_rows_and_reaches_the_totals(opened, news):
    tab = opened()
    for address, query in (
        ("q=oman", Query(search="oman")),
        ("q=man", Query(search="man")),
        ('q="three dead" france', Query(search='"three dead" france')),
        ('q="dead three"', Query(search='"dead three"')),
        (
            "period=2023-03-02,2023-04-30&sort=date",
            Query(since="2023-03-02", until="2023-04", sort="date", ascending=True),
        ),
        ("undated=true", Query(undated=True)),
        ("sources=2", Query(min_sources=2)),
        ("least=0.95", Query(min_score=0.95)),
        ("only=", Query(types=["none"])),
        ("place=France&sort=type", Query(place="France", sort="type", ascending=True)),
        ("only=Fire&sort=owner", Query(types=["Fire"], sort="owner", ascending=True)),
    ):
        wanted = news.page(query)
        go(tab, f"#{address}")
        assert (ids(tab), texts(tab, "#totals")) == (
            [row["id"] for row in wanted.rows],
            [f"{wanted.total} of 55 events"],
        ), address


def test_the_time_line_the_map_and_the_names_narrow_the_table_and_each_other(opened):
    tab = click(opened(), "a.bar[title='May 2024: 2 events']")
    assert ids(tab) == [LYON, STRIKE]
    assert tab.eval_on_selector_all("a.bar, .dot", "found => found.map(each => each.title).sort()") == [
        *("12 May 2024: 1 event", "14 May 2024: 1 event", "France (no town known): 1 event", "Lyon, France: 1 event")
    ]
    assert texts(tab, "#types label, #names .entity") == ["Strike1", "Fire1", "Acme Corp.2", "Ann Lee1"]
    assert sorted(texts(tab, "#names .place")) == ["France2", "Lyon, France1"]
    click(tab, "#name-search").keyboard.type("lee")
    assert texts(settled(tab), "#names b") == ["Ann Lee"]
    assert ids(click(tab, "#names a")) == [LYON]
    # One dot stands for both towns until the map comes closer.
    click(click(click(tab, "#active .reset"), "#zoom-out"), "button.dot[title^='Columbus']")
    click(tab, ".dot[title='Columbus, United States: 2 events']")
    assert (texts(tab, "#totals, .lift"), len(ids(tab))) == (["2 of 55 events", "In Columbus"], 2)


def test_a_dot_lies_on_the_land_that_it_names(show, sources):
    tab = settled(show(sources["file"], "#q=muscat"))
    is_land = """([east, north]) => {
        const dot = document.querySelector('.dot').getBoundingClientRect();
        const point = new DOMPoint(dot.x + dot.width / 2 + east, dot.y + dot.height / 2 - north);
        const copies = [...document.querySelectorAll('.land')];
        return copies.some(land => land.isPointInFill(point.matrixTransform(land.getScreenCTM().inverse())));
    }"""
    # Muscat is on a coast that faces north-east.
    assert [tab.evaluate(is_land, each) for each in ([-6, -6], [6, 6])] == [True, False]


def test_an_event_shows_the_words_behind_each_cell_its_sources_and_its_effects(opened):
    tab = click(opened(), "a.open")
    killed = "dd[data-column=killed]"
    assert texts(tab, f"{killed} :is(.cell b, .other bdi, .quote)") == ["3", "three dead2", "2", "two people1"]
    assert texts(tab, "#sources h3") == ["1Plant burns", "2second"]
    assert tab.get_attribute("#sources a", "href") == "https://example.org/plant"
    assert (texts(tab, "#sources .against"), cut_short(tab, "#facts dd, #sources li")) == (["two people"], [])
    tab.click(f"{killed} .cite")
    assert (texts(tab, ".pointed"), is_in_sight(tab, ".pointed")) == (["three dead"], True)
    assert "walked out" in texts(click(tab, "#sources li:last-child [aria-expanded]"), ".all")[0]
    assert texts(tab, "#links h3") == ["Its effects"]
    click(tab, ".linked")
    assert texts(tab, "#links h3, #sources .trigger") == ["Its causes", "walked out"]
    assert ids(click(tab, ".named:text('ACME')")) == [LYON, STRIKE]
    tab.go_back()
    assert texts(settled(tab), "#sources .trigger:visible") == ["walked out"]
    assert "no event 999" in texts(go(tab, "#event=999"), "#notice")[0]
    assert tab.is_visible("#rows")


def test_downloads_are_the_librarys_and_users_text_stays_text(opened, news):
    def cells(content):
        def parsed(cell):
            return json.loads(cell) if cell[:1] == "{" or cell.replace(".", "", 1).isdigit() else cell

        return [list(map(parsed, row)) for row in csv.reader(io.StringIO(content.decode("utf-8-sig")))]

    tab = opened("#only=Fire&sort=date")
    for words, table, format, read in (
        ("For a map", "events", "geojson", json.loads),
        ("The words behind", "evidence", "csv", cells),
        ("The table", "events", "csv", cells),
    ):
        tab.keyboard.press("d")
        with tab.expect_download() as download:
            tab.click(f"#formats >> text={words}")
        news.dump(wanted := io.BytesIO(), format, Query(types=["Fire"], sort="date", ascending=True), table)
        assert read(content := download.value.path().read_bytes()) == read(wanted.getvalue())
    assert (download.value.suggested_filename, cells(content)[1][2][:2]) == ("news-events.csv", "'=")
    go(tab, f"#event={ODD}")
    assert texts(tab, "#sources :is(bdi, .own, .trigger)") == [MARKUP, "a hut", "fire"]
    assert tab.locator("img, #sources a").count() == 0


def test_it_works_from_the_keyboard(opened):
    tab = opened("#only=Fire")
    assert tabs_to(tab, "#skip") == 1
    tab.keyboard.press("Enter")
    tab.keyboard.press("Enter")
    settled(tab).keyboard.press("c")
    assert "walked out" in focused(tab)
    tab.keyboard.press("j")
    assert f"Event {ids(tab)[1]} " in settled(tab).text_content("#event")
    tab.keyboard.press("Escape")
    assert tab.locator("#rows tr:nth-child(2) a:focus").count() == 1


@pytest.mark.parametrize(("theme", "width", "height"), [("light", 1400, 800), ("dark", 844, 340)])
def test_all_text_has_aa_contrast_and_nothing_is_wider_than_the_window(show, sources, theme, width, height):
    tab = settled(show(sources["served"], "#q=in", theme=theme, width=width, height=height))
    for address in ("#only=Fire", f"#event={LYON}&q=acme"):
        ratios = go(tab, address).evaluate(CONTRASTS)[1]
        assert min(ratios)[0] >= 4.5, min(ratios)
        assert tab.eval_on_selector_all("main > div", "all => all.every(own => own.scrollWidth <= own.clientWidth)")


@pytest.mark.parametrize("width", [1400, 390])
def test_the_served_page_merges_splits_and_corrects(show, news, tmp_path, width):
    news.close()
    with Collection(shutil.copy(news.path, tmp_path)) as own, serving(own) as address:
        tab = settled(show(address, "#only=Fire", width=width))
        for event in (LYON, MUSCAT):
            tab.check(f"[data-tick='{event}']")
        click(click(tab, "#merge"), "#confirm")
        assert (own.event(MUSCAT)["row"]["id"], texts(tab, "#notice")) == (LYON, ["Merged 2 events into event 1."])
        click(tab, "[data-key='Correct killed']")
        tab.fill("#fields input", "many")
        assert "is not a number" in texts(click(tab, "#confirm"), "#refusal")[0]
        tab.fill("#fields input", "4")
        assert texts(click(tab, "#confirm"), "[data-column=killed] .cell :is(b, .tag)") == ["4", "corrected"]
        click(tab, "[data-key='Use this killed 2']")
        assert own.event(LYON)["row"]["killed"] == 2
        assert texts(click(tab, "[data-key='Restore killed']"), "[data-column=killed] b") == ["3"]
        tab.check("#sources li:last-child input")
        assert texts(click(tab, "#split"), "#sources h3") == ["1other"]
        assert own.event(LYON)["row"]["documents"] == ["first", "second"]
    # The server has stopped.
    assert texts(go(tab, "#q=lyon"), "#notice")[0].startswith("The server does not answer.")


def test_a_server_with_a_token_asks_for_it_and_no_address_keeps_it(show, news):
    with serving(news, token=TOKEN) as address:
        tab = show(address)
        tab.fill("#fields input", "wrong")
        tab.keyboard.press("Enter")
        tab.fill("#fields label:has-text('did not accept') input", TOKEN)
        tab.keyboard.press("Enter")
        assert len(ids(settled(tab))) == 50
        tab.evaluate("sessionStorage.clear()")
        assert ids(settled(show(address, f"#token={TOKEN}&q=muscat"))) == [MUSCAT]
        assert TOKEN not in tab.url


def test_view_writes_one_file_that_says_what_it_leaves_out(show, news, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(collected, "MOST_EVENTS", 3)
    monkeypatch.setattr(collected, "MOST_TEXTS", 1)
    cli("view", news.path, f"--html={tmp_path / 'news.html'}")
    tab = settled(show((tmp_path / "news.html").read_text()))
    assert (len(ids(tab)), "holds the 3 of 55 events" in tab.text_content(".note")) == (3, True)
    click(go(tab, f"#event={LYON}"), "#sources li:last-child [aria-expanded]")
    assert ("only these sentences" in tab.text_content("#notice"), tab.locator("[data-tick]").count()) == (True, 0)
    assert "is the collection" in cli("view", news.path, f"--html={news.path}", "--overwrite", status=1).err


def test_an_empty_collection_says_so_in_a_notebook(show, tmp_path):
    with Collection(tmp_path / "empty.db", create=True) as empty:
        frame = show(eventlight.view(empty)._repr_html_()).frame_locator("iframe")
    assert frame.locator("#nothing:visible").text_content() == "The collection has no events."
