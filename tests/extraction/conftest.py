import json
import os

import huggingface_hub
import pytest

import eventlight
from eventlight.ready import PACKED, packing


@pytest.fixture(scope="session")
def ready():
    base = json.loads((PACKED / packing.BASE).read_text())
    # `.ci/run` sets the variable, so that there these tests cannot skip.
    if not os.environ.get("EVENTLIGHT_TEST_READY") and not all(
        huggingface_hub.try_to_load_from_cache(base["name"], each, revision=base["revision"]) for each in base["sha256"]
    ):
        pytest.skip(f"{base['name']} is not in the Hugging Face cache")
    return eventlight.load()
