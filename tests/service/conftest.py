from contextlib import closing

import pytest

from tests.service.wire import ServiceUnderTest
from tests.support.process import Service


@pytest.fixture(scope="session")
def shared_service(tmp_path_factory):
    running = Service(tmp_path_factory.mktemp("shared") / "data")
    yield running
    running.kill()


@pytest.fixture
def server(shared_service):
    """A new table on a service that is already running."""
    printed = len(shared_service.output.read_text())
    with closing(ServiceUnderTest(shared_service)) as server:
        yield server
    assert "Traceback" not in shared_service.output.read_text()[printed:]


@pytest.fixture
def own_server(service):
    """The default table of a service that the test may stop or spoil."""
    with closing(ServiceUnderTest(service, service.token)) as server:
        yield server
