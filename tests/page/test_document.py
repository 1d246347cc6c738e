"""An open document, in a real browser."""

from dataclasses import replace
from itertools import combinations, pairwise

import networkx as nx
import pytest

import eventlight
from eventlight import Argument, Document, Event, Relation
from eventlight.document import When
from tests.page.articles import STORM, TEXT, article, is_in_sight, places, texts

LONG = article(0)


def sequences(tab):
    script = "lists => lists.map(list => [...list.querySelectorAll('.event')].map(each => each.dataset.event))"
    return tab.eval_on_selector_all(".sequence", script)


def known_order(document):
    links = [link for link in document.relations if link.type != "CAUSE"]
    ends = [(link.source, link.target)[:: 1 if link.type == "BEFORE" else -1] for link in links]
    return nx.transitive_closure_dag(nx.DiGraph(ends))


def details(tab):
    return dict(zip(texts(tab, "#details dt"), texts(tab, "#details dd"), strict=True))


def test_text_and_graph_highlight_each_other(show):
    tab = show(STORM)
    assert (texts(tab, "#text"), texts(tab, "mark")) == ([TEXT], ["storm", "gale", "closed", "left"])
    tab.click("mark:text('storm')")
    assert (texts(tab, "mark.selected"), texts(tab, "#text .own")) == (["storm", "gale"], ["Leeds"])
    assert texts(tab, "#causes button.selected .chip") == ["storm"]
    tab.click("#causes .chip:text('closed')")
    assert (texts(tab, "mark.selected"), tab.locator(".edge.selected").count()) == (["closed"], 2)


def test_each_heading_of_the_details_names_the_events_under_it(show):
    tab = show(STORM, "#event=2")
    assert list(zip(texts(tab, "#details dt"), texts(tab, "dd .chip"), strict=True)) == [
        *(("Its causes", "storm"), ("Its effects", "left"), ("Earlier events", "storm"), ("Later events", "left"))
    ]


def test_the_likeliest_links_come_first_and_weak_ones_are_dotted(show):
    links = [Relation("a", "c", "CAUSE", score=0.3), Relation("a", "d", "CAUSE", score=0.9)]
    tab = show(replace(STORM, relations=links), "#event=0")
    assert texts(tab, "#details :is(dt, dd .chip)") == [
        "Place",
        "Its effects",
        "left",
        "closed",
        "Other mentions",
        "gale",
    ]
    dashes = "found => found.map(each => [each.dataset.target, getComputedStyle(each).strokeDasharray !== 'none'])"
    assert dict(tab.eval_on_selector_all(".edge", dashes)) == {"2": True, "3": False}


def test_a_cluster_is_labelled_by_a_mention_that_names_its_roles(show):
    text = "He quit. The mayor resigned."
    events = [
        Event("a", "Quit", (3, 7), [Argument("Agent", (0, 2))]),
        Event("b", "Quit", (19, 27), [Argument("Agent", (9, 18)), Argument("Patient", (9, 18))]),
    ]
    dated = [replace(event, when=When("2024-05-01", "2024-05-01")) for event in events]
    tab = show(Document("d", text, events=dated, clusters=[["a", "b"]]))
    assert texts(tab, ".dated .name, #dates .name") == ["The mayor resigned"]


def test_only_known_order_is_shown_and_no_ordered_event_is_left_out(show):
    tab, order = show(LONG), known_order(LONG)
    shown = sequences(tab)
    assert all(order.has_edge(*pair) for sequence in shown for pair in combinations(sequence, 2))
    assert {event for sequence in shown for event in sequence} == set(order)
    assert len(shown[0]) == len(nx.dag_longest_path(order))
    assert texts(tab, "#order h3") == [f"Sequence {number + 1}" for number in range(len(shown))]
    assert "The sequences themselves are in no order" in tab.text_content("#order .hint")


def test_a_chosen_event_is_placed_against_the_others_where_that_is_known(show):
    undated = article(0, roles=False)
    tab, order = show(undated, "#event=60"), known_order(undated)
    for side, known in (("earlier", order.predecessors("60")), ("later", order.successors("60"))):
        assert set(places(tab, f"[data-order={side}]")) == set(map(int, known))
    assert tab.locator("[data-order]").count() > 0


def test_hiding_a_type_leaves_the_same_order_with_fewer_events(show):
    tab = show(LONG)
    fewer = [[name for name in sequence if LONG.events[int(name)].type != "Statement"] for sequence in sequences(tab)]
    tab.uncheck("label[title=Statement] input")
    assert sequences(tab) == [sequence for sequence in fewer if len(sequence) > 1]


def test_a_cycle_and_simultaneous_events_are_shown_as_such(show):
    assert texts(show(STORM), ".sequence li .chip") == ["storm", "closed", "left"]
    tab = show(replace(STORM, relations=[*STORM.relations, Relation("d", "a", "BEFORE"), Relation("d", "b", "CAUSE")]))
    assert (texts(tab, "#order .cycle .chip"), tab.locator(".edge").count()) == (["storm", "closed", "left"], 3)
    tab = show(replace(STORM, relations=[Relation("a", "c", "EQUAL"), Relation("c", "d", "BEFORE")]))
    assert (texts(tab, ".together .chip"), tab.locator(".cycle").count()) == (["storm", "closed"], 0)


@pytest.mark.parametrize("roles", [True, False])
def test_no_two_events_have_the_same_label(show, roles):
    tab = show(article(0, roles=roles))
    labels = dict(zip(places(tab, "aside .event"), texts(tab, "aside .event .name"), strict=True))
    assert len(set(labels.values())) == len(labels) > 100


def test_a_panel_with_nothing_to_show_leaves_its_room_to_the_others(show):
    assert show(article(0, causes=0)).locator("#order").bounding_box()["height"] > 600


def test_a_label_has_the_main_roles_and_a_denied_event_looks_denied(show):
    text = "The dam was not breached by the river."
    roles = [Argument("Patient", (0, 7)), Argument("Agent", (28, 37))]
    event = Event("e", "Breach", (16, 24), roles, negated=True, when=When("2024-05-01", "2024-05-31"))
    tab = show(Document("d", text, events=[event]), "#event=0")
    assert (texts(tab, ".dated b"), details(tab)["Date"]) == (["May 2024"], "May 2024")
    assert texts(tab, ".dated .name > *") == ["the river", "denied", "breached", "The dam"]
    lines = "found => found.map(each => getComputedStyle(each).textDecorationLine)"
    assert tab.eval_on_selector_all("mark, #reader .chip", lines) == ["line-through"] * 3


def test_every_causal_link_is_drawn_to_a_point_of_its_own_on_its_effect(show):
    tab = show(LONG)
    drawn = tab.eval_on_selector_all(
        ".edge",
        """edges => edges.map(edge => {
            const top = edge.ownerSVGElement.getBoundingClientRect().top;
            const height = at => top + edge.getPointAtLength(at).y;
            const rows = [...edge.closest(".graph").querySelectorAll(".event")];
            const rowAt = y => rows.find(row => row.getBoundingClientRect().bottom > y);
            const tip = height(edge.getTotalLength() - 11);
            return [rowAt(height(0)).dataset.event, rowAt(tip).dataset.event, tip];
        })""",
    )
    causal = sorted([link.source, link.target] for link in LONG.relations if link.type == "CAUSE")
    assert sorted(each[:2] for each in drawn) == causal
    assert min(low - high for high, low in pairwise(sorted(each[2] for each in drawn))) > 6


def test_a_chosen_event_shows_all_its_links_even_those_that_the_filters_hide(show):
    causal = [link for link in LONG.relations if link.type == "CAUSE"]
    effect = max({link.target for link in causal}, key=lambda name: (sum(link.target == name for link in causal), name))
    causes = sorted(int(link.source) for link in causal if link.target == effect)
    tab, listed = show(LONG), "dt:text-is('Its causes') + dd .event"
    tab.click(f"mark[data-event='{effect}']")
    assert sorted(places(tab, listed)) == sorted(places(tab, "#causes .cause")) == causes
    assert tab.locator(".edge.selected").count() == len(causes) >= 4
    tab = show(LONG, f"#event={effect}&least=0.85")
    assert (sorted(places(tab, listed)), texts(tab, f"{listed} > .tag.hidden")) == (
        causes,
        ["filtered out"] * len(causes),
    )


def test_choosing_a_late_event_anywhere_brings_it_into_sight_everywhere(show):
    tab = show(LONG)
    late = next(each for each in reversed(places(tab, "#causes .event")) if each > 80 and each % 5)
    panels = [f"{panel} [data-event='{late}']" for panel in ("#text", "#causes", "#order")]
    assert [is_in_sight(tab, each) for each in panels] == [False] * 3
    tab.click(panels[0])
    assert [is_in_sight(tab, each) for each in panels] == [True] * 3
    tab.click("#causes .event")
    assert is_in_sight(tab, "mark.selected")


@pytest.mark.parametrize(("first", "then"), [(390, 390), (1920, 1100)])
def test_all_of_the_graph_is_in_reach_in_a_narrow_window(show, first, then):
    tab = show(LONG, "#event=9", width=first)
    tab.set_viewport_size({"width": then, "height": 800})
    if then == 390:
        assert (tab.is_visible("#sidebar"), tab.locator("#text-panel").bounding_box()["width"]) == (False, 390)
        tab.click("#panels >> text=Causes")
    edges = "found => found.map(each => each.getBoundingClientRect()).map(box => [box.left, box.right, box.width])"
    boxes = tab.eval_on_selector_all("#causes svg, #causes .event, #causes .chip", edges)
    assert all(left >= 0 and right <= then and width > 15 for left, right, width in boxes)
    assert tab.evaluate("document.documentElement.scrollWidth") == then
    tab.locator("#causes .event").last.click()
    lines = """found => found.flatMap(each => [...each.firstChild.data.matchAll(/\\S+/g)].map(word => {
        const range = new Range();
        range.setStart(each.firstChild, word.index);
        range.setEnd(each.firstChild, word.index + word[0].length);
        return range.getClientRects().length;
    }))"""
    assert set(tab.eval_on_selector_all("#details :is(dt, dd:not(:has(button)))", lines)) == {1}


def test_users_text_stays_text_in_a_notebook_too(show):
    odd = "</script><img src=x onerror=alert(1)><!--<script>\u2028'\"&amp;"
    when = When("2024-05-13", "2024-05-13")
    events = [Event(name, odd, (at, 30), [Argument(odd, (5, 40))], when=when) for name, at in (("a", 0), (odd, 9))]
    links = [Relation("a", odd, kind) for kind in (odd, "CAUSE", "constructor")]
    page = eventlight.view([Document(odd, odd, odd, events=events, relations=links, meta={"title": odd})] * 2, note=odd)
    for frame in (lambda: show(page), lambda: show(page._repr_html_()).frame_locator("iframe")):
        tab = frame()
        tab.locator("#rows a").last.click()
        tab.locator("mark").first.click()
        assert texts(tab, "#text") == texts(tab, "#title") == texts(tab, "#details dt")[1:2] == [" ".join(odd.split())]
        tab.locator("#home").click()
        assert (tab.locator("#rows tr").count(), tab.locator("img").count()) == (4, 0)
