"""A run that was stored before a setting existed had that setting at its default."""

from dataclasses import asdict, dataclass, field

import pytest

from eventlight import EventlightError, callbacks
from eventlight.encoding.cache import digest
from eventlight.reading.records import from_record
from eventlight.runs.differences import check_settings


@dataclass(frozen=True)
class Adapter:
    rank: int = 0
    layers: tuple[str, ...] = ("query", "value")
    skipped: list[str] = field(default_factory=list)


class Base:
    def __init__(self, inherited: int = 3):
        pass


class Grown(Base):
    def __init__(self, always: Adapter = Adapter(rank=2), optional: Adapter | None = None, **others):
        pass


@pytest.fixture(autouse=True)
def one_of_ours(monkeypatch):
    monkeypatch.setattr(callbacks, "Grown", Grown, raising=False)


def settings(**arguments):
    return {"trainer": {"callbacks": [{"class_path": "eventlight.callbacks.Grown", "init_args": arguments}]}}


def adapter(**changes):
    return asdict(Adapter()) | {"layers": ["query", "value"]} | changes


@pytest.mark.parametrize(
    ("stored", "default", "changed"),
    [
        ({}, {"inherited": 3}, {"inherited": 4}),
        ({}, {"always": adapter(rank=2)}, {"always": adapter(rank=8)}),
        ({}, {"optional": None}, {"optional": adapter()}),
        ({"always": {"rank": 5}}, {"always": adapter(rank=5)}, {"always": adapter(rank=5, layers=["key"])}),
        ({"optional": {"rank": 5}}, {"optional": adapter(rank=5)}, {"optional": adapter(rank=5, skipped=["a"])}),
    ],
)
def test_a_new_setting_resumes_at_its_default_and_is_refused_at_another(stored, default, changed):
    assert not check_settings(settings(**stored), settings(**default))
    with pytest.raises(EventlightError, match="use a new folder"):
        check_settings(settings(**stored), settings(**changed))


def test_event_fields_that_were_once_kept_in_meta_have_the_same_digest():
    def of(**keys):
        event = {"id": "e", "type": "Storm", "trigger": [0, 4]}
        return digest([from_record({"id": "d", "text": "Rain.", "events": [event | keys]})])

    fields = {"negated": False, "modal": True, "tense": "past", "when": {"start": "2024-01-30", "end": "2024-01-31"}}
    assert of(**fields) == of(meta=fields) != of()
    assert of(**fields, meta={"own": 1}) == of(meta=fields | {"own": 1})
    assert of(negated=True) != of(negated=False)
