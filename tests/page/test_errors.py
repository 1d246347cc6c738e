"""Predictions against gold, in a real browser."""

import random
from dataclasses import replace

import eventlight
from eventlight import Argument, Event, Relation
from eventlight.scoring import EventMetric, RelationMetric
from tests import results
from tests.page.articles import STORM, article, span, texts


def errors(tab):
    """Each row's first line without its score, and the triggers that it names."""
    script = """rows => rows.map(row => [
        row.querySelector('.kind').textContent.replace(/[\\d.]+$/, '').trim(),
        ...[...row.querySelectorAll('.chip')].map(chip => chip.textContent),
    ].join(' | '))"""
    return sorted(tab.eval_on_selector_all("#errors button", script))


def test_errors_in_triggers_relations_and_coreference_name_their_events(show):
    predicted = replace(STORM, events=STORM.events[:3], clusters=[], relations=[Relation("c", "a", "CAUSE")])
    tab = show(eventlight.view(predicted, [STORM]))
    assert errors(tab) == [
        "missed CAUSE relation | closed | left",
        "missed CAUSE relation | gale | closed",
        "missed Leave event | left",
        "missed coreference | storm | gale",
        "spurious CAUSE relation | closed | storm",
    ]
    tab.click("#errors button:has-text('Leave')")
    assert (texts(tab, ".pointed"), tab.locator("mark").count()) == (["left"], 3)
    assert "missed Leave event" in texts(tab, "#details")[0]
    tab.click("#sides >> text=Gold")
    assert tab.locator("mark").count() == 4
    assert len(errors(show(eventlight.view(replace(STORM, relations=[]), [STORM])))) == 4


def test_one_span_in_the_roles_of_two_events_is_two_rows_and_missed_and_spurious_look_different(show):
    def storm(*roles):
        first, second, *others = STORM.events
        return replace(STORM, events=[first, second, *(replace(event, arguments=roles) for event in others)])

    tab = show(eventlight.view(storm(Argument("Agent", span("schools"))), [storm(Argument("Agent", span("pupils")))]))
    assert errors(tab) == [
        *("missed Agent of Close | closed", "missed Agent of Leave | left"),
        *("spurious Agent of Close | closed", "spurious Agent of Leave | left"),
    ]
    assert (texts(tab, "#text .missed"), texts(tab, "#text .spurious")) == (["pupils"], ["schools"])
    look = "own => [getComputedStyle(own).borderBottomStyle, getComputedStyle(own).textDecorationStyle]"
    looks = [tab.eval_on_selector(f"#text .{outcome}", look) for outcome in ("missed", "spurious")]
    assert looks == [["dashed", "solid"], ["none", "wavy"]]


def test_a_click_on_an_error_in_the_text_chooses_it(show):
    first, second, closed, _ = STORM.events
    predicted = replace(STORM, events=[first, second, closed, Event("x", "Rain", span("hit"))], relations=None)
    tab = show(eventlight.view(predicted, [STORM]))
    tab.click("#text .missed")
    assert texts(tab, "#details .kind, #errors .selected .kind") == ["missed Leave event"] * 2
    tab.click("#text .spurious")
    assert texts(tab, "mark.selected, #details .kind, #errors .selected .kind") == ["hit", *["spurious Rain event"] * 2]


def test_errors_follow_the_filters_as_the_scorers_would_count_them(show):
    gold, draw = article(1), random.Random(0)
    events = [replace(event, type="Rescue") if draw.random() < 0.2 else event for event in gold.events]
    events += [Event("extra", "Flood", span("rain", gold.text), score=0.4)]
    links = [replace(link, score=draw.randrange(1, 100, 2) / 100) for link in gold.relations[20:]]
    links = [replace(link, source=link.target, target=link.source) if draw.random() < 0.2 else link for link in links]
    predicted = replace(gold, events=events, relations=links)
    tab = show(eventlight.view(predicted, [gold]), "#view=overview")

    def kept(document, wanted, least=0):
        events = [event for event in document.events if wanted(event)]
        names = {event.id for event in events}
        links = [link for link in document.relations if {link.source, link.target} <= names and link.score >= least]
        return replace(document, events=events, relations=links)

    def totals(guess, answer, metrics):
        outcomes = [each.outcome.name for metric in metrics for each in metric.mistakes(guess, answer)]
        missed, spurious = outcomes.count("missed"), outcomes.count("spurious")
        return f"{len(guess.events)} predicted events in 1 document · {missed} missed · {spurious} spurious"

    metrics = EventMetric(), RelationMetric("causal"), RelationMetric("temporal")
    for least in (0, 0.6):
        tab.fill("#least", str(least))
        guess = kept(predicted, lambda event, least=least: event.score >= least, least)
        assert texts(tab, "#totals") == [totals(guess, gold, metrics)]
        assert sum(map(int, texts(tab, "#types .quiet"))) == len(guess.events)
    tab.fill("#least", "0")
    tab.click("#documents a")
    about_speech = [row for row in errors(tab) if "Statement" in row]
    tab.uncheck("label[title=Statement] input")
    assert about_speech
    assert not [row for row in errors(tab) if "Statement" in row]
    assert texts(tab, "#documents .quiet")[0].endswith(f" {len(errors(tab))} errors")


def test_view_shows_as_many_errors_as_a_run_counted(show, runs, cli, tmp_path):
    cli("view", runs["causal"], "--split=test", f"--html={tmp_path / 'errors.html'}")
    listed = sum(
        int(each.split()[-2]) for each in texts(show((tmp_path / "errors.html").read_text()), "#documents .quiet")
    )
    labels = results.scores(runs["causal"])["by_label"]["test"].values()
    said = sum(link.type == "CAUSE" for each in results.predictions(runs["causal"]) for link in each.relations)
    assert listed == round(said + sum(each["gold"] * (1 - 2 * each["recall"]) for each in labels))
