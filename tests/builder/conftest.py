"""Fixtures for the builder's tests."""

from dataclasses import replace

import pytest

from web.builder.bundler import install_bundler
from web.builder.cache import Cache
from web.builder.runtime import build_runtime


@pytest.fixture
def cache(tmp_path):
    return Cache(tmp_path / "cache")


@pytest.fixture
def runtime(cache):
    """The runtime from the user's cache, with its later steps redirected to the test's empty `cache`."""
    user_cache = Cache.for_current_user()
    with user_cache.acquire_lock():
        return replace(build_runtime(user_cache, install_bundler(user_cache)), cache=cache)
