"""The page, in a real browser."""

import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

import eventlight
from eventlight import Argument, Document, Event, Relation
from tests import results

TEXT = "🌧 A storm hit Leeds. The gale closed schools, and pupils left."


def span(words):
    return TEXT.index(words), TEXT.index(words) + len(words)


STORM = Document("storm", TEXT, clusters=[["a", "b"]], events=[
    Event("a", "W.Storm", span("storm"), [Argument("Place", span("Leeds"))], score=0.9),
    Event("b", "W.Storm", span("gale"), score=0.9),
    Event("c", "Close", span("closed"), score=0.8),
    Event("d", "Leave", span("left"), score=0.3),
], relations=[Relation("b", "c", "CAUSE"), Relation("c", "d", "CAUSE"), Relation("c", "a", "AFTER"),
              Relation("c", "d", "BEFORE")])  # fmt: skip


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--host-resolver-rules=MAP * ~NOTFOUND"])


@pytest.fixture
def show(browser):
    tab, trouble = browser.new_page(viewport={"width": 1400, "height": 800}, offline=True), []
    for happening in ("pageerror", "dialog", "request"):
        tab.on(happening, lambda what: trouble.append(what))

    def load(content):
        tab.set_content(content if isinstance(content, str) else eventlight.view(content).html)
        return tab

    yield load
    tab.close()
    assert trouble == []


def texts(tab, selector):
    return tab.locator(selector).all_text_contents()


def test_text_and_graph_highlight_each_other_and_show_roles_and_mentions(show):
    tab = show(STORM)
    assert (texts(tab, "#text"), texts(tab, "mark")) == ([TEXT], ["storm", "gale", "closed", "left"])
    tab.click("mark:text('storm')")
    assert (texts(tab, "mark.selected"), texts(tab, "#text .own")) == (["storm", "gale"], ["Leeds"])
    assert texts(tab, "g.selected title") == ["storm: W.Storm"]
    assert texts(tab, "dt") == ["Place", "Same event", "Causes", "Before"]
    tab.click("g:has-text('closed')")
    assert (texts(tab, "mark.selected"), tab.locator(".edge.selected").count()) == (["closed"], 2)


def test_events_stand_in_temporal_order_and_a_cycle_is_shown_as_one(show):
    assert texts(show(STORM), "#order li") == ["storm", "closed", "left"]
    back = [*STORM.relations, Relation("d", "a", "BEFORE"), Relation("d", "b", "CAUSE")]
    tab = show(replace(STORM, relations=back))
    assert (texts(tab, "#order .cycle button"), tab.locator(".edge").count()) == (["storm", "closed", "left"], 3)


def test_it_filters_by_score_and_type(show):
    tab = show(STORM)
    tab.fill("#least", "0.5")
    assert (texts(tab, "mark"), tab.locator(".edge").count()) == (["storm", "gale", "closed"], 1)
    tab.uncheck("label[title='W.Storm'] input")
    assert texts(tab, "mark") == ["closed"]


def test_200_documents_work_from_the_keyboard(show):
    tab = show([replace(STORM, id=f"story {number}") for number in range(200)])
    for key in "nnpjjj":
        tab.keyboard.press(key)
    assert (texts(tab, "#title"), texts(tab, "mark.selected"), tab.locator("mark").count()) == (
        ["story 1"],
        ["closed"],
        4,
    )
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    assert texts(tab, "mark.selected") == ["left"]
    tab.keyboard.type("/story 177")
    assert (texts(tab, "#title"), texts(tab, "#count")) == (["story 177"], ["1 of 200 documents"])


def test_users_text_stays_text_in_a_notebook_too(show):
    odd = "</script><img src=x onerror=alert(1)><!--<script>\u2028'\"&amp;"
    events = [Event(name, odd, (start, 30), [Argument(odd, (5, 40))]) for name, start in (("a", 0), (odd, 9))]
    links = [Relation("a", odd, kind) for kind in (odd, "CAUSE", "constructor")]
    page = eventlight.view(Document(odd, odd, events=events, relations=links), note=odd)
    for frame in (lambda: show(page.html), lambda: show(page._repr_html_()).frame_locator("iframe")):
        tab = frame()
        tab.locator("mark").first.click()
        assert texts(tab, "#text") == texts(tab, "#title") == texts(tab, "dt")[:1] == [odd]
        assert tab.locator("img").count() == 0


def test_errors_set_gold_against_predicted(show):
    predicted = replace(STORM, events=STORM.events[:3], clusters=[], relations=[Relation("c", "a", "CAUSE")])
    tab = show(eventlight.view(predicted, [STORM]).html)
    assert sorted(texts(tab, "#errors button")) == [
        *("missedclosed … left CAUSE", "missedgale … closed CAUSE", "missedleft type Leave"),
        *("missedstorm … gale coreference", "spuriousstorm … closed CAUSE reversed"),
    ]
    tab.click("#errors button:has-text('Leave')")
    assert (texts(tab, ".pointed"), tab.locator("mark").count()) == (["left"], 3)
    tab.click("text=Gold")
    assert tab.locator("mark").count() == 4
    assert show(eventlight.view(replace(STORM, relations=[]), [STORM]).html).locator("#errors .missed").count() == 4


def test_view_shows_as_many_errors_as_a_run_counted(show, runs, cli, tmp_path):
    cli("view", runs["causal"], "--split=test", f"--html={tmp_path / 'errors.html'}")
    listed = sum(
        int(label[1:].partition(")")[0]) for label in texts(show((tmp_path / "errors.html").read_text()), "option")
    )
    labels = results.scores(runs["causal"])["by_label"]["test"].values()
    said = sum(link.type == "CAUSE" for each in results.predictions(runs["causal"]) for link in each.relations)
    assert listed == round(said + sum(each["gold"] * (1 - 2 * each["recall"]) for each in labels))
