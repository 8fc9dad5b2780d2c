import pytest

from roundcaller.packs import shipped_book
from roundcaller.sheets import load_systems
from tests.sheets.reading import read_as_json


@pytest.fixture(scope="session")
def book():
    return shipped_book()


@pytest.fixture(scope="session")
def systems():
    return load_systems([])[0]


@pytest.fixture(scope="session")
def read(systems, book):
    return lambda system, sheet: read_as_json(sheet, systems[system], book)
