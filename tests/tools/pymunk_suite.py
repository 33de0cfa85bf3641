"""`./build.sh pymunk`: pymunk's own tests, from its source archive, inside the runtime."""

import sys

from web.builder import bundler, runtime
from web.builder.archives import read_archive
from web.builder.cache import Cache
from web.builder.download import fetch_source
from web.builder.pinned_sources import PINNED_SOURCES

NO_THREADS_REASON = "It creates a space with the threaded solver, and the runtime has no threads."
EXPECTED_FAILURES = {
    "test_body.UnitTestBody.test_body_type_update": "pymunk skips it everywhere.",
    "test_dead_reference.UnitTestDeadReference.test_detached_references_before_garbage_collection": (
        "It starts another process, which WASI cannot."
    ),
    "test_space.UnitTestSpace.testCopyMethods": NO_THREADS_REASON,
    "test_space.UnitTestSpace.testDebugDrawZeroLengthSpring": "pymunk skips it everywhere.",
    "test_space.UnitTestSpace.testThreaded": NO_THREADS_REASON,
    "test_space.UnitTestSpace.test_solver_mode_asserts": NO_THREADS_REASON,
}

RESULT_MARKER = "Tests run:"

# asyncio and subprocess need sockets or select, so they are stubbed. unittest.mock imports asyncio, and one
# test module imports subprocess.
RUN_SUITE_SCRIPT = f"""
import sys, types, unittest

class StubModule(types.ModuleType):
    def __getattr__(self, name):
        return type(name, (), dict())

for name in ("asyncio", "subprocess"):
    sys.modules[name] = StubModule(name)
sys.modules["asyncio"].iscoroutinefunction = __import__("inspect").iscoroutinefunction

from pymunk.tests import doctests

suite = doctests.load_tests(unittest.defaultTestLoader.discover("/lib/pymunk/tests", top_level_dir="/lib"))
result = unittest.TestResult()
suite.run(result)
print("{RESULT_MARKER}", result.testsRun)
for test, text in result.failures + result.errors + result.skipped:
    print(test.id().removeprefix("pymunk.").removeprefix("tests."), text.strip().splitlines()[-1])
"""


def run_suite(python_runtime):
    """Return the number of tests run, and the last output line of each failed or skipped test."""
    test_files = read_archive(fetch_source(python_runtime.cache, PINNED_SOURCES["pymunk"]), "pymunk/tests/")
    files = python_runtime.read_library() | {f"lib/{name}": data for name, data in test_files.items()}
    # The tests need `assert` and docstrings: use the full WebAssembly module with an unoptimised image.
    image = python_runtime.build_image([], runtime.PYTHON_ENVIRONMENT | {"PYTHONOPTIMIZE": "0"})
    test_count, *lines = (
        python_runtime.run_script(RUN_SUITE_SCRIPT, files, image).rpartition(RESULT_MARKER)[2].splitlines()
    )
    return int(test_count), dict(line.split(" ", 1) for line in lines)


def main():
    cache = Cache.for_current_user()
    with cache.acquire_lock():
        test_count, failures = run_suite(runtime.build_runtime(cache, bundler.install_bundler(cache)))
    print(f"{test_count - len(failures)} of pymunk's {test_count} tests pass.")
    for name in sorted({*failures, *EXPECTED_FAILURES}):
        reason = EXPECTED_FAILURES.get(name, failures[name]) if name in failures else "it passes now"
        print(f"{name}: {reason}")
    sys.exit(failures.keys() != EXPECTED_FAILURES.keys())


if __name__ == "__main__":
    main()
