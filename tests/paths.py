import os
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[1]
FIXTURES = REPOSITORY / "tests" / "fixtures"


def real_data(name):
    """A real corpus's folder. The test is skipped where there is none."""
    folder = Path(os.environ.get("EVENTLIGHT_TEST_DATA", REPOSITORY.parent / "shared" / "data")) / name
    if not folder.is_dir():
        pytest.skip(f"needs the real corpus in $EVENTLIGHT_TEST_DATA/{name}")
    return folder
