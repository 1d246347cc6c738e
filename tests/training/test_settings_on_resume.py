"""A run that was stored before a setting existed keeps the behaviour that it had."""

import pytest

from eventlight import EventlightError
from eventlight.encoding.cache import digest
from eventlight.reading.records import from_record
from eventlight.runs.differences import check_settings
from eventlight.runs.folder import stored_config
from tests.paths import REPOSITORY


@pytest.mark.parametrize(
    ("place", "name", "old", "new"),
    [
        (("model", "init_args"), "knows_type", False, True),
        (("model", "init_args", "optimization"), "lora", None, {"rank": 8}),
        (("trainer", "callbacks", 0, "init_args"), "per_prototype", False, True),
        (("trainer", "callbacks", 0, "init_args", "scorer", "init_args"), "standardize", False, True),
    ],
)
def test_a_new_setting_resumes_at_its_old_value_and_is_refused_at_another(place, name, old, new):
    file = REPOSITORY / "tests" / "stored" / "version1" / "plmee" / "config.yaml"
    assert name not in file.read_text()

    def given(value):
        part = config = stored_config(file)
        for key in place:
            part = part[key]
        part[name] = value
        return config

    assert not check_settings(stored_config(file), given(old))
    with pytest.raises(EventlightError, match="use a new folder"):
        check_settings(stored_config(file), given(new))


def test_event_fields_that_were_once_kept_in_meta_have_the_same_digest():
    def of(**keys):
        event = {"id": "e", "type": "Storm", "trigger": [0, 4]}
        return digest([from_record({"id": "d", "text": "Rain.", "events": [event | keys]})])

    fields = {"negated": False, "modal": True, "tense": "past", "when": {"start": "2024-01-30", "end": "2024-01-31"}}
    assert of(**fields) == of(meta=fields) != of()
    assert of(**fields, meta={"own": 1}) == of(meta=fields | {"own": 1})
    assert of(negated=True) != of(negated=False)
