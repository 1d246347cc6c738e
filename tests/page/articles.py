"""Invented documents, and ways to read the page."""

import random
from datetime import date, timedelta

from eventlight import Argument, Document, Event, Relation
from eventlight.document import When

TEXT = "🌧 A storm hit Leeds. The gale closed schools, and pupils left."


def span(words, text=TEXT):
    return text.index(words), text.index(words) + len(words)


STORM = Document("storm", TEXT, clusters=[["a", "b"]], events=[
    Event("a", "W.Storm", span("storm"), [Argument("Place", span("Leeds"))], score=0.9),
    Event("b", "W.Storm", span("gale"), score=0.9),
    Event("c", "Close", span("closed"), score=0.8),
    Event("d", "Leave", span("left"), score=0.3),
], relations=[Relation("b", "c", "CAUSE"), Relation("c", "d", "CAUSE"), Relation("c", "a", "AFTER"),
              Relation("c", "d", "BEFORE")])  # fmt: skip

VERBS = {"said": "Statement", "flooded": "Flood", "closed": "Closure", "rescued": "Rescue", "visited": "other"}
DOERS = ("The harbour master", "A spokeswoman", "Volunteers", "The county engineer", "Officials")
THINGS = ("the old bridge", "two farms", "a primary school", "the ferry terminal", "forty homes")
TOWNS = ("Averill", "Brackwater", "Cöln Ferry", "Dunmere")


def article(seed, size=120, roles=True, causes=64):
    """A sentence for each event, so event N is the page's event N. Order joins near events only, and has no cycle."""
    draw, text, events = random.Random(seed), "", []
    written = date(2024, 1, 10) + timedelta(3 * seed)
    for place in range(size):
        verb = draw.choice(["said", *VERBS])
        parts = {
            "Agent": draw.choice(DOERS),
            "": verb,
            "Patient": draw.choice(THINGS),
            "Place": f"in {TOWNS[seed % 4]}",
        }
        spans = {}
        for role, words in parts.items():
            spans[role] = len(text), len(text) + len(words)
            text += f"{words} "
        text += "after a week of heavy rain." + ("\n\n" if place % 4 == 3 else " ")
        day = str(written - timedelta(draw.randrange(3)))
        arguments = [Argument(role, own) for role, own in spans.items() if role and roles]
        fields = {
            "when": When(day, day) if place % 5 == 0 and roles else None,
            "score": draw.randrange(31, 100, 2) / 100,
        }
        events.append(Event(str(place), VERBS[verb], spans[""], arguments, **fields))
    moments = [draw.random() for _ in events]
    near = [(first, second) for first in range(size) for second in range(first + 1, min(first + 5, size))]
    links = [
        Relation(str(first), str(second), "BEFORE" if moments[first] < moments[second] else "AFTER", score=0.7)
        for first, second in draw.sample(near, len(near) // 2)
    ]
    # A few causes with many effects each, as in a report on a disaster.
    pairs = draw.sample([(cause, effect) for cause in range(9) for effect in range(9, size, 4)], causes)
    links += [Relation(str(cause), str(effect), "CAUSE", score=0.8) for cause, effect in pairs]
    meta = {"title": f"Floods reach {TOWNS[seed % 4]}, day {seed}"}
    return Document(f"a{seed}", text, str(written), events=events, relations=links, meta=meta)


def texts(tab, selector):
    return [" ".join(text.split()) for text in tab.locator(selector).all_text_contents()]


def places(tab, selector):
    """The numbers of the events that a selector finds."""
    return tab.eval_on_selector_all(selector, "found => found.map(each => Number(each.dataset.event))")


def is_in_sight(tab, selector):
    """Whether the middle of any such element is what one sees at its place in the window."""
    return tab.eval_on_selector_all(
        selector,
        """found => found.some(each => {
            const { x, y, width, height } = each.getClientRects()[0] ?? { x: -1, y: -1, width: 0, height: 0 };
            return each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        })""",
    )


def focused(tab):
    return " ".join(tab.evaluate("document.activeElement.textContent").split())


def tabs_to(tab, selector):
    """How many presses of Tab lead to such an element."""
    for presses in range(1, 30):
        tab.keyboard.press("Tab")
        if tab.evaluate("selector => document.activeElement.matches(selector)", selector):
            return presses
    raise AssertionError(f"Tab does not reach {selector}")


def cut_short(tab, selector):
    """The texts of those elements that are clipped, or that reach past the window's side."""
    return tab.eval_on_selector_all(
        selector,
        """found => found.filter(each => each.checkVisibility() && (each.getBoundingClientRect().right > innerWidth
            || each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 2)
        ).map(each => each.textContent)""",
    )


# WCAG's ratio for every visible piece of text, against the nearest background behind it.
CONTRASTS = """() => {
    const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
    const luminance = colour => {
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
        const linear = value => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
        const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map(value => linear(value / 255));
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    };
    const behind = own => {
        const colour = getComputedStyle(own).backgroundColor;
        return colour === 'rgba(0, 0, 0, 0)' ? behind(own.parentElement) : colour;
    };
    const pairs = new Set();
    for (const own of document.querySelectorAll('body *')) {
        if (!own.checkVisibility()) continue;
        // A bar's figure is placed above the bar.
        const back = behind(own.closest('.bar') ?? own);
        if ([...own.childNodes].some(node => node.data?.trim())) pairs.add(`${getComputedStyle(own).color}|${back}`);
        if (own.dataset.role || own.dataset.order) pairs.add(`${getComputedStyle(own, '::after').color}|${back}`);
    }
    const ratio = ([one, other]) => (Math.max(one, other) + 0.05) / (Math.min(one, other) + 0.05);
    const ratios = [...pairs].map(pair => [ratio(pair.split('|').map(luminance)), pair]);
    return [luminance(behind(document.body)), ratios];
}"""
