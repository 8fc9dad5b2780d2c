from contextlib import closing

import pytest

from tests.service.wire import Door
from tests.support.process import Service


@pytest.fixture(scope="session")
def shared_service(tmp_path_factory):
    running = Service(tmp_path_factory.mktemp("shared") / "data")
    yield running
    running.kill()


@pytest.fixture
def door(shared_service):
    """A new table on a service that is already running."""
    printed = len(shared_service.output.read_text())
    with closing(Door(shared_service)) as door:
        yield door
    assert "Traceback" not in shared_service.output.read_text()[printed:]


@pytest.fixture
def own_door(service):
    """The default table of a service that the test may stop or spoil."""
    with closing(Door(service, service.token)) as door:
        yield door
