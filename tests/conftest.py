"""Seeds Hypothesis and the game's random source, and assigns all browser tests to one xdist worker."""

from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=100,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Put the browser tests in one xdist group, so that only one browser runs at a time."""
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker(pytest.mark.xdist_group("browser"))


_seeded_os = SimpleNamespace()


@pytest.fixture(autouse=True, scope="module")
def seed_module_fixtures():
    """Replace `os.urandom`, the source of game seeds and ids, so that module fixtures are reproducible."""
    _seeded_os.urandom = Random(2).randbytes
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("game.storage.slots.os", _seeded_os)
        yield


@pytest.fixture(autouse=True)
def seed_each_test():
    """Reseed before each test, so that its games do not depend on which tests ran earlier."""
    _seeded_os.urandom = Random(1).randbytes
    yield
    _seeded_os.urandom = Random(2).randbytes  # for module fixtures that the next test instantiates
