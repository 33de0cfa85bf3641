"""The build cache: hits, invalidation, eviction and interrupted steps."""

import runpy

import pytest

from web.builder.cache import MAX_ENTRIES_PER_STEP, find_module_dependencies
from web.builder.paths import BUILDER_DIRECTORY


def create_writer(text):
    return lambda directory: (directory / "out").write_text(text)


def run_writer_step(cache, inputs, text):
    """Run a step that writes `text` on a cache miss, and return the text of its cache entry."""
    return (cache.run_step("step", inputs, create_writer(text), "Working") / "out").read_text()


def test_step_reruns_only_when_input_contents_change(cache, tmp_path):
    source = tmp_path / "source"
    source.write_text("one")
    run_writer_step(cache, [source], "first")
    source.touch()
    assert run_writer_step(cache, [source], "second") == "first"
    source.write_text("two")
    assert run_writer_step(cache, [source], "third") == "third"


def test_step_reruns_when_its_code_changes(cache, tmp_path):
    results = []
    for text in ("first", "second"):
        (tmp_path / "step.py").write_text(
            f"def write_output(directory): (directory / 'out').write_text('{text}')"
        )
        write_output = runpy.run_path(str(tmp_path / "step.py"))["write_output"]
        results.append((cache.run_step("step", [], write_output, "Working") / "out").read_text())
    assert results == ["first", "second"]


def test_module_dependencies_are_exactly_the_transitive_imports():
    names = {file.stem for file in find_module_dependencies(BUILDER_DIRECTORY / "game_archive.py")}
    assert {"game_archive", "runtime", "toolchain", "pinned_sources", "download"} <= names
    assert not {"html_template", "cli"} & names


def test_interrupted_step_leaves_no_cache_entry(cache):
    def write_and_interrupt(directory):
        create_writer("partial")(directory)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.run_step("step", [], write_and_interrupt, "Working")
    assert run_writer_step(cache, [], "complete") == "complete"


def test_acquire_lock_deletes_temporary_files_of_a_killed_build(cache):
    stale_directory = cache.directory / "scratch" / "half-done"
    stale_directory.mkdir(parents=True)
    with cache.acquire_lock():
        assert not stale_directory.exists()


def test_entry_count_per_step_is_bounded(cache):
    results = [
        cache.run_step("step", [revision], create_writer(""), "Working")
        for revision in range(3 * MAX_ENTRIES_PER_STEP)
    ]
    assert sum(result.exists() for result in results) == MAX_ENTRIES_PER_STEP
    assert results[-1].exists()


def test_step_prints_its_description_only_on_a_cache_miss(cache, capsys):
    for _ in range(2):
        cache.run_step("step", [], create_writer(""), "Working")
    assert capsys.readouterr().out == "Working...\n"
