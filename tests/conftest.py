import gc
import os

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from tests.standin import launch_chromium
from tests.support.process import Service, SharedService

pytest.register_assert_rewrite("tests.support.fight", "tests.support.frames", "tests.service.wire")
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out slow tests and those that use a browser")
    parser.addoption("--wine", action="store_true", help="run the Windows app, as scripts/test-windows does")


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if is_slow(item)])
        items[:] = [item for item in items if not is_slow(item)]


def pytest_collection_finish():
    """As in the service, the collector need not keep going over what is loaded for good."""
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_runtest_setup(item):
    if os.name != "posix" and item.get_closest_marker("posix"):
        pytest.skip("needs POSIX")


def is_slow(item):
    return "playwright" in item.fixturenames or item.get_closest_marker("slow")


@pytest.fixture
def own_service(tmp_path):
    """A service that the test may stop or spoil."""
    running = Service(tmp_path / "data", forked=True)
    yield running
    running.kill()
    assert "Traceback" not in running.output.read_text()


@pytest.fixture
def service(own_service):
    return own_service


@pytest.fixture(scope="session")
def long_running_service(tmp_path_factory):
    running = Service(tmp_path_factory.mktemp("shared") / "data")
    yield running
    running.kill()


@pytest.fixture
def shared_service(long_running_service):
    """A new table on a service that is already running."""
    shared = SharedService(long_running_service)
    printed = len(shared.output.read_text())
    yield shared
    assert "Traceback" not in shared.output.read_text()[printed:]


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    # No test looks at pixels. With no memory to draw them in, Chromium lays a page out and saves the painting.
    with launch_chromium(playwright, "--force-gpu-mem-available-mb=1") as chromium:
        yield chromium
