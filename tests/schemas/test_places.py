import pytest

from eventlight import Argument, Document, Event
from eventlight.places import event_place, gazetteer, main_place, place_of
from eventlight.schema import Example


def parsed(marked):
    example = Example.parse(marked.replace("|", ""), ["Place"], needs_trigger=False)
    first = marked.find("|")
    sentences = [(0, len(example.text))] if first < 0 else [(0, first), (first, len(example.text))]
    events = [Event("e1", "Fire", example.trigger, example.arguments)] if example.trigger else []
    return Document("d", example.text, sentences=sentences, events=events), example


def brief(value):
    return value and (value["name"], int(value["latitude"]), value["precision"])


def test_a_value_has_its_country_and_coordinates():
    value = place_of(Document("d", "A fire in Lyon."), (7, 14))
    assert value == {
        "name": "Lyon",
        "country": "France",
        "latitude": pytest.approx(45.75, abs=0.05),
        "longitude": pytest.approx(4.85, abs=0.05),
        "precision": "city",
    }


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("A fire in [Paris](Place).", ("Paris", 48, "city")),
        ("A fire in [Paris](Place), Texas.", ("Paris", 33, "city")),
        ("A fire [in Paris, Texas](Place).", ("Paris", 33, "city")),
        ("Fires in [Paris](Place), Texas and Rome.", ("Paris", 33, "city")),
        ("Fires in [Madrid](Place), Germany and Italy.", ("Madrid", 40, "city")),
        ("A fire in [Springfield](Place).", None),
        ("A fire in [Springfield, Ill.](Place), spread.", ("Springfield", 39, "city")),
        ("A fire in [Springfield, MO](Place).", ("Springfield", 37, "city")),
        ("BOSTON (AP) — A fire in [Springfield](Place).", ("Springfield", 42, "city")),
        ("A fire in [Springfield](Place) drew crews from Eugene, Oregon said.", ("Springfield", 44, "city")),
        ("PORTLAND, Maine — A fire in [Portland](Place).", ("Portland", 43, "city")),
        ("A fire in [London, Ont.](Place), spread.", ("London", 42, "city")),
        ("A fire in [Perth](Place), Scottish police said, in Scotland.", ("Perth", 56, "city")),
        ("A fire in the Libyan city of [Tripoli](Place).", ("Tripoli", 32, "city")),
        ("A fire in [Tripoli](Place), Lebanon.", ("Tripoli", 34, "city")),
        ("A fire in [Sao Paulo](Place).", ("São Paulo", -23, "city")),
        ("A fire in [Saint Louis](Place), Missouri.", ("St. Louis", 38, "city")),
        ("A fire in [Kiev](Place).", ("Kyiv", 50, "city")),
        ("A fire in [Bombay](Place).", ("Mumbai", 19, "city")),
        ("A fire in [New York](Place).", ("New York City", 40, "city")),
        ("A fire in [Washington, D.C.](Place), spread.", ("Washington", 38, "city")),
        ("A fire in [Dyersville](Place).", ("Dyersville", 42, "city")),
        ("A fire in [Reading](Place), England.", ("Reading", 51, "city")),
        ("A fire [on Boston Road](Place).", None),
        ("A fire [at the Police Academy](Place).", None),
        ("A fire [at Ann Jackson's home](Place).", None),
        ("A fire [in the Middle East](Place).", None),
        ("A fire [in the Gulf of Mexico](Place).", None),
        ("A fire [in Koszalin, North Poland](Place).", ("Koszalin", 54, "city")),
        ("T-Mobile had a fire. [T-Mobile](Place) is in Alabama.", None),
        ("Chicago had a fire [in the Austin neighborhood](Place).", None),
        ("A fire [in an Austin neighborhood](Place).", ("Austin", 30, "city")),
        ("A fire [in Congress](Place).", None),
        ("A fire [in the 600 block of South Throop](Place).", None),
        ("A fire [in the kitchen](Place).", None),
    ],
)
def test_the_text_decides_between_towns(marked, expected):
    document, example = parsed(marked)
    assert brief(place_of(document, example.arguments[0].span)) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("A fire in [southern Chile](Place).", ("Chile", "Chile", "country")),
        ("A fire in [the U.S.](Place) spread.", ("United States", "United States", "country")),
        ("A fire in [Wyoming](Place).", ("Wyoming", "United States", "region")),
        ("A fire in [Queensland](Place).", ("Queensland", "Australia", "region")),
        ("A fire in [Helmand province](Place).", ("Helmand", "Afghanistan", "region")),
        ("A fire in [Harris County](Place), Texas.", ("Harris County", "United States", "region")),
        ("A fire in [Moscow, Texas](Place).", ("Texas", "United States", "region")),
        ("A fire in [Georgia](Place) was seen in Tbilisi.", ("Georgia", "Georgia", "country")),
        ("A fire in [Georgia](Place) was seen in Atlanta.", ("Georgia", "United States", "region")),
    ],
)
def test_an_area_has_its_precision(marked, expected):
    document, example = parsed(marked)
    value = place_of(document, example.arguments[0].span)
    assert (value["name"], value["country"], value["precision"]) == expected


@pytest.mark.parametrize(
    ("marked", "name", "words"),
    [
        ("AURORA, Colo. - A [fire] broke out [at a bar on Boston Street](Place).", "Aurora", "AURORA"),
        ("Leeds police gave no cause. |The [fire] began [in a bar](Place).", "Leeds", "Leeds"),
        ("A [fire] in Leeds hurt a man, who was flown to a hospital in Manchester, England.", "Leeds", "Leeds"),
        ("PARIS (Reuters) - A [fire] broke out [in Lyon](Place).", "Lyon", "Lyon"),
        ("BEIRUT (AP) — A [fire] broke out [in Syria](Place).", "Syria", "Syria"),
        ("PARIS (Reuters) - A [fire] in Chile spread.", "Chile", "Chile"),
        ("HOUSTON (AP) — A [fire] broke out [in Texas](Place).", "Houston", "HOUSTON"),
        ("PARIS (Reuters) - A [fire] broke out [in Springfield](Place).", None, None),
        ("A [fire] broke out [in a bar](Place), Mr. Houston said.", None, None),
    ],
)
def test_an_event_lies_in_its_articles_town_unless_it_says_otherwise(marked, name, words):
    document, _ = parsed(marked)
    found = event_place(document, document.events)
    assert (found and found.value["name"], found and document.slice(found.span)) == (name, words)


def test_an_articles_place_is_its_dateline():
    document = Document("d", "By Ann Austin\n\nNAIROBI, May 13 (Reuters) - Talks in Geneva ended.")
    assert main_place(document).value["name"] == "Nairobi"
    assert main_place(Document("d", "")) is None


def test_two_places_of_one_event_give_the_one_named_more():
    text = "A fire in Oslo. A fire in Madrid. A fire in Madrid."
    events = [Event(f"e{at}", "Fire", (at - 8, at - 4), [Argument("Place", (at, at + 4))]) for at in (10, 26, 44)]
    assert event_place(Document("d", text, events=events), events).value["name"] == "Madrid"


def test_a_damaged_index_is_built_again(tmp_path, monkeypatch):
    whole = gazetteer._index()
    monkeypatch.setenv("EVENTLIGHT_CACHE", str(tmp_path))
    (tmp_path / "places").mkdir()
    (tmp_path / "places" / f"{gazetteer.gazetteer_digest()}.sqlite").write_bytes(whole.serialize()[:100_000])
    monkeypatch.setattr(gazetteer, "write_index", lambda file: file.write_bytes(whole.serialize()))
    assert gazetteer._index.__wrapped__().execute(gazetteer.QUERY, ("zwolle",)).fetchall()
