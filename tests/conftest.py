import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from tests.standin import launch_chromium
from tests.support.process import Service

pytest.register_assert_rewrite("tests.support.fight", "tests.support.frames", "tests.service.wire")
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


@pytest.fixture
def service(tmp_path):
    running = Service(tmp_path / "data")
    yield running
    running.kill()
    assert "Traceback" not in running.output.read_text()


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    with launch_chromium(playwright) as chromium:
        yield chromium
