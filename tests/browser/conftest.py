from contextlib import ExitStack

import pytest

from tests.browser.table import Table


@pytest.fixture
def service(request):
    return request.getfixturevalue(
        "own_service" if request.node.get_closest_marker("own_service") else "shared_service"
    )


@pytest.fixture
def new_table(browser, service):
    with ExitStack() as worlds:

        def make(*args, **options):
            table = Table(browser, service, *args, **options)
            worlds.enter_context(table.world)
            return table

        yield make


@pytest.fixture
def table(new_table):
    """Pahvelorn, with a thief, a mage and three orcs, and nobody seated."""
    table = new_table()
    table.add_party()
    return table
