import pytest

from eventlight import Argument, Document, Event, When
from eventlight.schema import Role, Schema
from eventlight.schema.completing import completed
from eventlight.schema.counts import count_of
from eventlight.schema.money import money_of
from eventlight.schema.values import value_of

COUNTS = {
    0: "no one|Nobody|no-one|no injuries|none of them|zero|not one person",
    1: "a man|A 19-year-old woman|a third|another|he|the victim|Ann Lee, 40|John Adams|one of the five men|Man"
    "|a mother of three|his 2-year-old son|a boy, 4,|a child aged 5|a teen identified as Bo Lee|Ann Lee, a nurse"
    "|a six-year-old|a second man|the boss|a woman in her 20s|a 3 year old|one other"
    "|a girl (7)|the 5-year-old's brother",
    2: "two men|a man and woman|both|a couple|Two of the five victims|two boys, 5 and 7|Ann Lee, 40, and Bo Lee, 38"
    "|two 16-year-olds|a mother and her 2-year-old|his two sons|2 to 3 people|two teens, ages 15 and 16",
    3: "two men and a woman|another three|a man, a woman and a child|three people, including a child|three others",
    4: "a family of four|four people - two men and two women",
    5: "five people, two men and three women|five people, two of them children",
    6: "half a dozen",
    10: "between 10 and 20 people|10-15 people",
    12: "12 men and women|a dozen|more than a dozen people",
    17: "at least 17|At least seventeen people|as many as 17|up to 17 jobs|no fewer than 17",
    18: "a dozen and a half",
    24: "two dozen|twenty-four|a total of 24",
    105: "one hundred and five people",
    200: "between two hundred and three hundred people|two hundred three days later|two hundred two-way radios",
    500: "a crowd of 500|an estimated 500 workers|some 500|a 500-strong crowd|five hundred",
    1200: "1,200|about 1,200 workers|twelve hundred|one thousand two hundred|1,200 of its 9,000 staff",
    10_000: "10 000 people|10k|ten thousand",
    105_000: "a hundred and five thousand|one hundred five thousand",
    120_000: "1,20,000|1.2 lakh",
    500_000: "half a million|five hundred thousand",
    1_200_025: "one million two hundred thousand and twenty-five",
    1_500_000: "a million and a half",
    2_000_000: "2 to 3 million|2m people",
    2_500_000: "two and a half million",
    3_500_000: "3.5 million|3.5 million people",
    None: "several|people|dozens|hundreds of workers|a few men|a group of teens|they|10% of its staff|others|its staff"
    "|a third of the workforce|a man and several children|several hundred|the wounded|many|two thirds of them"
    "|about|at least|",
}
SUMS = {
    "$3.5 million": (3_500_000, "USD"),
    "about £2m": (2_000_000, "GBP"),
    "€1.2bn in cash": (1_200_000_000, "EUR"),
    "A$40 million": (40_000_000, "AUD"),
    "US$1,200.50": (1200.5, "USD"),
    "five million Canadian dollars": (5_000_000, "CAD"),
    "300 Pakistani rupees": (300, "PKR"),
    "300 pesos": (300, None),
    "CHF 20 million": (20_000_000, "CHF"),
    "20 million SEK": (20_000_000, "SEK"),
    "9 billion yen": (9_000_000_000, "JPY"),
    "a million euros": (1_000_000, "EUR"),
    "50 cents": (0.5, "USD"),
    "$2 to $3 billion": (2_000_000_000, "USD"),
    "a 2019 deal worth $4 billion": (4_000_000_000, "USD"),
    "$5 million two years ago": (5_000_000, "USD"),
    "$3 million and two cars": (3_000_000, "USD"),
    "a $2 billion three-way deal": (2_000_000_000, "USD"),
    "4.1 million": (4_100_000, None),
}


@pytest.mark.parametrize(("count", "phrases"), COUNTS.items())
def test_a_phrase_is_counted(count, phrases):
    assert {phrase: found for phrase in phrases.split("|") if (found := count_of(phrase)) != count} == {}


def test_a_sum_has_its_amount_and_currency():
    assert {phrase: tuple(money_of(phrase).values()) for phrase in SUMS} == SUMS
    assert [money_of(phrase) for phrase in ("an undisclosed sum", "millions of dollars", "30%")] == [None] * 3


def span(text, words):
    return text.index(words), text.index(words) + len(words)


@pytest.mark.parametrize(
    ("text", "words", "role", "value"),
    [
        ("It cut 3.5 million jobs.", "3.5", Role("jobs", type="number"), 3_500_000),
        ("It cut 1,200 jobs.", "200 jobs", Role("jobs", type="number"), 1200),
        ("It cut four men.", "men", Role("jobs", type="number"), 4),
        ("It cut Ann Lee, 40, of Leeds.", "40", Role("jobs", type="number"), 1),
        ("Jones was cut.", "Jones", Role("jobs", type="number"), 1),
        ("It cut £340 million.", "340 million", Role("jobs", type="number"), None),
        ("It cut 10 percent of its jobs.", "10", Role("jobs", "how many jobs go", "number"), None),
        ("It cut 10 percent of its jobs.", "10 percent", Role("part", "what percentage goes", "number"), 10),
        ("It cut a 19-year-old.", "a 19-year-old", Role("age", type="number"), 19),
        ("It cut a 7.1-magnitude path.", "7.1-magnitude", Role("strength", "how strong it is", "number"), 7.1),
        ("It cut a strong path.", "a strong path", Role("magnitude", type="number"), None),
        ("It cut £3 million.", "3", Role("sum", type="money"), {"amount": 3_000_000, "currency": "GBP"}),
        ("It cut 40 euros.", "40", Role("sum", type="money"), {"amount": 40, "currency": "EUR"}),
        ("It cut jobs on Monday.", "Monday", Role("Time", type="date"), {"start": "2024-05-13", "end": "2024-05-13"}),
        ("It cut jobs since Monday.", "Monday", Role("Time", type="date"), None),
        (
            "It cut pay until Friday.",
            "until Friday",
            Role("end", type="date"),
            {"start": "2024-05-17", "end": "2024-05-17"},
        ),
        ("It cut 40 jobs.", "40", Role("jobs"), None),
    ],
)
def test_a_value_follows_its_role_and_the_words_around_its_span(text, words, role, value):
    event = Event("e1", "Cut", span(text, "cut"), tense="past")
    document = Document("d", text, "2024-05-15", sentences=[(0, len(text))], events=[event])
    assert value_of(document, event, role, span(text, words)) == value


def test_mentions_of_one_event_share_their_roles():
    text = "LEEDS (AP) - A fire killed two men at a bar. The blaze hurt a boy. A second burning was denied. It flared."
    schema = Schema.from_dict({"Fire": {"roles": {"killed": "number", "hurt": "number"}}})

    def fire(trigger, negated=False, **roles):
        arguments = [Argument(role, span(text, words)) for role, words in roles.items()]
        return Event(trigger, "Fire", span(text, trigger), arguments, negated=negated, when=When(*["2024-05-13"] * 2))

    events = [
        fire("fire", killed="two men", Place="a bar"),
        fire("blaze", hurt="a boy"),
        fire("burning", True),
        fire("flared"),
    ]
    done = completed(Document("d", text, events=events, clusters=[["fire", "blaze", "burning"]]), schema)
    first, second, denied, apart = ({each.role: each.value for each in event.arguments} for event in done.events)
    assert first == second
    assert (first["killed"], first["hurt"], first["Place"]["name"]) == (2, 1, "Leeds")
    assert denied == apart == {}
