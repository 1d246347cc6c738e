import pytest

from eventlight.collection import Collection, growth
from tests.collection.articles import ARTICLES, SCHEMA, ToldLinker


@pytest.fixture(autouse=True)
def told_linker(monkeypatch):
    monkeypatch.setattr(growth, "ready_linker", ToldLinker)


@pytest.fixture
def empty(tmp_path):
    with Collection(tmp_path / "news.db", create=True, wait=5) as collection:
        yield collection


@pytest.fixture
def news(empty):
    """Event 1 is the fire in Lyon, 2 the strike, and 3 the fire in Muscat."""
    empty.add(ARTICLES, SCHEMA)
    return empty
