"""The overview, the filters and the address, in a real browser."""

from collections import Counter
from dataclasses import replace
from datetime import datetime

import pytest

import eventlight
from eventlight import Argument, Document, Event
from eventlight.document import When
from eventlight.salience import main_events
from tests.page.articles import CONTRASTS, STORM, article, is_in_sight, span, texts

NEWS = [article(seed, size=10 + seed % 20, causes=5) for seed in range(120)]
EVENTS = [event for document in NEWS for event in document.events]


@pytest.fixture(scope="module")
def news():
    return eventlight.view(NEWS)


def bars(tab):
    return tab.eval_on_selector_all("a.bar", "found => found.map(each => each.title)")


def test_it_opens_on_a_time_line_that_zooms_follows_the_filters_and_leads_to_the_text(show, news):
    tab = show(news)
    assert (tab.title(), texts(tab, "#totals")) == (
        "Overview · Eventlight",
        [f"{len(EVENTS):,} events in 120 documents"],
    )
    march = [each for each in EVENTS if each.when and each.when.start.startswith("2024-03")]
    tab.click(f"a.bar[title='Mar 2024: {len(march)} events, 11 documents']")
    tab.uncheck("label[title=Statement] input")
    days = Counter(int(event.when.start[8:]) for event in march if event.type != "Statement")
    counted = [each.partition(" event")[0] for each in bars(tab) if " event" in each]
    assert counted == [f"{day} Mar 2024: {days[day]}" for day in sorted(days)]
    assert {each[-8:] for each in texts(tab, "td.when")} == {"Mar 2024"}
    trigger = texts(tab, "#dates .chip")[0]
    tab.click("#dates .event")
    assert (texts(tab, "mark.selected"), is_in_sight(tab, "mark.selected")) == ([trigger], True)


def test_a_bar_holds_only_dates_that_lie_within_it_and_far_ones_do_not_stretch_the_line(show):
    days = [("2024-05-13",) * 2] * 4 + [("2024-05-15",) * 2, ("2024-05-01", "2024-05-31"), ("1945-01-01", "1945-12-31")]
    events = [Event(str(at), "E", (at, at + 1), when=When(*own)) for at, own in enumerate(days)]
    tab = show(Document("d", "abcdefg", events=events), "#view=overview")
    assert bars(tab) == ["Up to 12 May 2024: 1 event", "13 May 2024: 4 events", "15 May 2024: 1 event"]
    assert texts(tab, "#bars .hint") == ["The bars leave out 1 event dated less exactly."]
    assert texts(tab, "#dates .date b") == ["1945", "May 2024", "13 May 2024", "15 May 2024"]


def test_the_table_sorts_all_its_rows_and_leads_to_the_text(show, news):
    tab = show(news)
    assert texts(tab, "th") == ["When", "Who", "Event", "Whom or what", "Where", "Document"]
    days = sorted(event.when.start if event.when else each.date for each in NEWS for event in each.events)
    for expected in (days, days[::-1]):
        tab.click("th >> text=When")
        shown = (each.removeprefix("reported ") for each in texts(tab, "td.when"))
        assert [str(datetime.strptime(each, "%d %b %Y").date()) for each in shown] == expected[:100]
    tab.click("th >> text=Who >> nth=0")
    assert set(texts(tab, "td.who")) == {"A spokeswoman"}
    tab.keyboard.press("Enter")
    tab.click("#more")
    assert texts(tab, "td.who") == ["Volunteers"] * 200
    cells = [texts(tab, f"#rows tr:last-child {cell}")[0] for cell in (".document", ".who", ".what", ".where")]
    tab.click("#rows tr:last-child .what")
    assert (texts(tab, "#title, #text .own"), is_in_sight(tab, "mark.selected")) == (cells, True)
    tab.go_back()
    assert is_in_sight(tab, "#rows tr:last-child .what")


def test_the_table_opens_on_each_documents_main_event(show):
    text = "Police said so. He fled Leeds. Floods closed roads. Crews rescued a swan."
    events = [
        Event(verb, "E", span(verb, text), [Argument("Agent", span(who, text)), Argument("Patient", span(what, text))])
        for who, verb, what in (sentence.split(" ", 2) for sentence in text[:-1].split(". "))
    ]
    tab = show([Document(day, text, day, events=events) for day in ("2024-05-01", "2024-05-02")])
    main = main_events(Document("d", text, events=events))[0].id
    assert texts(tab, "td .chip, td.document")[:4] == [main, "2024-05-01", main, "2024-05-02"]
    assert texts(tab, "td .chip")[-2:] == ["said", "said"]
    tab.click("th >> text=Event")
    tab.click("#main-first")
    assert texts(tab, "td .chip")[0] == main


def test_a_few_early_dates_do_not_take_half_the_time_line(show):
    days = ["2021-01-05"] + [f"2024-0{month}-{day}" for month in range(1, 7) for day in range(10, 20)]
    events = [Event(str(at), "E", (at, at + 1), when=When(day, day)) for at, day in enumerate(days)]
    tab = show(Document("d", "x" * len(days), events=events), "#view=overview")
    assert (bars(tab)[:2], tab.locator(".bar").count()) == (["Up to 31 Dec 2023: 1 event", "Jan 2024: 10 events"], 7)


def test_the_list_shows_counts_and_sorts(show, news):
    tab = show(news)
    tab.select_option("#listing", "Most events")
    assert texts(tab, "#documents .quiet")[:3] == [
        *("7 Mar 2024 · 29 events", "6 May 2024 · 29 events", "5 Jul 2024 · 29 events")
    ]
    tab.select_option("#listing", "Newest first")
    assert texts(tab, "#documents b")[0] == "Floods reach Dunmere, day 119"


def test_search_matches_all_its_words_in_any_order_and_marks_them(show, news):
    tab = show(news)
    tab.fill("#search", "RAIN  coln")
    assert texts(tab, "#count") == ["30 of 120 documents"]
    assert set(texts(tab, "#rows .hit")) == {"Cöln"}
    tab.click("#documents a")
    assert set(texts(tab, "#text .hit")) == {"Cöln", "rain"}
    tab.fill("#search", "coln Averill")
    assert texts(tab, "#count") == ["0 of 120 documents"]


def type_counts(tab):
    counts = (int(each.replace(",", "")) for each in texts(tab, "#types .quiet"))
    return dict(zip(texts(tab, "#types .chip"), counts, strict=True))


def test_all_counts_follow_the_least_score_and_the_types(show, news):
    tab = show(news)
    tab.fill("#least", "0.9")
    assert type_counts(tab) == Counter(event.type for event in EVENTS if event.score >= 0.9)
    tab.click("#none")
    tab.check("label[title=Flood] input")
    floods = [sum(event.type == "Flood" and event.score >= 0.9 for event in each.events) for each in NEWS]
    kept = [count for count in floods if count]
    assert texts(tab, "#count, #totals") == [
        f"{len(kept)} of 120 documents",
        f"{sum(kept)} events in {len(kept)} documents",
    ]
    assert [int(each.split()[-2]) for each in texts(tab, "#documents .quiet")] == kept
    tab.click("#documents a")
    assert texts(tab, "mark") == ["flooded"] * kept[0]


def test_reloading_going_back_and_sending_the_address_restore_the_document_and_its_filters(show, news):
    def seen(tab):
        controls = tab.input_value("#search"), tab.input_value("#least"), tab.is_checked("label[title=Flood] input")
        return tab.title(), controls, texts(tab, "#count, mark:visible"), texts(tab, "mark.selected:visible")

    tab = show(news)
    tab.fill("#search", "Dunmere")
    tab.fill("#least", "0.5")
    tab.uncheck("label[title=Flood] input")
    tab.click("#documents a >> nth=5")
    tab.click("mark >> nth=3")
    chosen, address = seen(tab), tab.url
    assert chosen[:2] == ("Floods reach Dunmere, day 23 · Eventlight", ("Dunmere", "0.5", False))
    tab.reload()
    assert seen(tab) == chosen
    tab.click("#documents a >> nth=6")
    tab.click("#reader .reset")
    cleared = seen(tab)
    assert cleared[1] == ("", "0", True)
    tab.go_back()
    assert seen(tab) == chosen
    tab.go_forward()
    assert seen(tab) == cleared
    assert seen(show(news, address[address.index("#") :])) == chosen
    # Playwright loses track of Firefox when it goes back from another page.
    if tab.context.browser.browser_type.name == "chromium":
        tab.go_back()
        assert seen(tab) == cleared


def test_an_address_that_does_not_fit_the_page_says_so_and_opens_the_overview(show):
    tab = show([STORM] * 2, "#doc=gone&event=-1&least=x&side=gold&sort=constructor&period=2024-13-01,x&hide=y")
    assert texts(tab, "#totals, #notice") == [
        "This page has no document “gone”. The link may be to another page.",
        "6 events in 2 documents",
    ]
    tab.click("#documents a")
    assert tab.is_hidden("#notice")
    assert texts(show(STORM, "#event=9"), "#notice")[0].startswith("This document has no event 9.")


def test_a_type_is_named_by_the_shortest_ending_that_tells_it_from_the_others(show):
    names = {
        "Life.Die.Unspecified": "Die",
        "Life.Injure.Unspecified": "Injure",
        "Conflict.Attack.Unspecified": "Attack",
        "Conflict.Attack.DetonateExplode": "DetonateExplode",
        "Contact.Contact.Broadcast": "Contact · Broadcast",
        "Contact.ThreatenCoerce.Broadcast": "ThreatenCoerce · Broadcast",
        "Bodily_harm": "Bodily harm",
        "Unspecified": "Unspecified",
    }
    long = article(0)
    events = [replace(event, type=list(names)[place % len(names)]) for place, event in enumerate(long.events)]
    assert texts(show(replace(long, events=events)), "#types .chip") == list(names.values())


def test_it_works_from_the_keyboard(show):
    tab = show([replace(STORM, id=f"story {number}") for number in range(200)])
    tab.keyboard.type("nnnpjjj")
    assert texts(tab, "#title, mark.selected") == ["story 1", "closed"]
    tab.keyboard.press("ArrowRight")
    tab.keyboard.press("Enter")
    assert texts(tab, "mark.selected") == ["left"]
    tab.keyboard.type("/177 story\n")
    assert texts(tab, "#count, #title") == ["1 of 200 documents", "story 177"]
    tab.keyboard.press("o")
    assert tab.is_visible("#overview")


def test_on_a_phone_the_list_is_a_drawer_and_nothing_is_wider_than_the_screen(show, news):
    tab = show(news, width=390)
    assert tab.eval_on_selector("#overview", "own => own.scrollWidth <= own.clientWidth")
    tab.click("#menu")
    tab.click("#documents a")
    assert (tab.is_visible("#sidebar"), is_in_sight(tab, "mark")) == (False, True)


def test_a_page_without_documents_or_events_says_so(show):
    tab = show([])
    tab.keyboard.type("jnpo")
    assert texts(tab, "#totals") == ["There are no documents on this page."]
    tab = show([Document("bare", "Nothing happened."), Document("blank", "")])
    tab.keyboard.type("njnj")
    assert texts(tab, "#totals, #title, #details") == ["0 events in 2 documents", "blank", "No event is shown."]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_it_follows_the_systems_theme_and_all_text_has_aa_contrast(show, theme):
    gold = article(0, size=60)
    events = [
        replace(each, type=f"T{at}", negated=at % 4 == 0, modal=at % 3 == 0) for at, each in enumerate(gold.events)
    ]
    page = eventlight.view(replace(gold, events=events), [gold])
    for address in ("#view=overview&q=rain", "#event=9&q=farms", "#error=1"):
        ground, ratios = show(page, address, theme=theme).evaluate(CONTRASTS)
        assert (ground > 0.5, len(ratios) > 50) == (theme == "light", True)
        assert min(ratios)[0] >= 4.5, min(ratios)
