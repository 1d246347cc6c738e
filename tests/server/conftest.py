import pytest

import eventlight
from tests.collection.conftest import empty, news, told_linker  # noqa: F401
from tests.extraction.conftest import ready  # noqa: F401
from tests.paths import REPOSITORY
from tests.server.running import Held

MODEL = REPOSITORY / "tests" / "stored" / "release1" / "joint" / "model"


@pytest.fixture(scope="session")
def model():
    return eventlight.load(MODEL)


@pytest.fixture
def held():
    yield (pipeline := Held())
    pipeline.go.set()
