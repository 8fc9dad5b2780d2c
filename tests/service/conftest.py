from contextlib import closing

import pytest

from tests.service.wire import ServiceUnderTest


@pytest.fixture
def server(shared_service):
    """A new table on a service that is already running."""
    with closing(ServiceUnderTest(shared_service, shared_service.token)) as server:
        yield server


@pytest.fixture
def own_server(service):
    """The default table of a service that the test may stop or spoil."""
    with closing(ServiceUnderTest(service, service.token)) as server:
        yield server
