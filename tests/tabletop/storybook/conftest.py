import pytest

from tabletop.store import Store


@pytest.fixture
def store():
    with Store(None) as store:
        yield store
