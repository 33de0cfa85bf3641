"""Caches the output of each slow build step in the user's cache directory, keyed by a hash of its inputs."""

import ast
import hashlib
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from .archives import read_tree

# Every edit to the game adds an entry for some steps, so the least recently used entries are evicted.
MAX_ENTRIES_PER_STEP = 6


def compute_digest(inputs: Iterable[object]) -> str:
    """Hash `inputs`: bytes as they are, a `Path` by its contents, and any other value by its repr."""
    digest = hashlib.sha256()
    for item in inputs:
        if isinstance(item, Path):
            files = read_tree(item) if item.is_dir() else {"": item.read_bytes()}
            item = [(name, hashlib.sha256(data).digest()) for name, data in files.items()]
        digest.update(hashlib.sha256(item if isinstance(item, bytes) else repr(item).encode()).digest())
    return digest.hexdigest()[:16]


def find_module_dependencies(module_path: Path) -> list[Path]:
    """Return `module_path` and the path of every sibling module that it imports, transitively."""
    dependencies = [module_path]
    for path in dependencies:
        dependencies += [sibling for sibling in _find_sibling_imports(path) if sibling not in dependencies]
    return dependencies


@lru_cache
def _find_sibling_imports(module_path: Path) -> list[Path]:
    imports = [node for node in ast.parse(module_path.read_bytes()).body if isinstance(node, ast.ImportFrom)]
    names = {node.module or alias.name for node in imports if node.level for alias in node.names}
    return [module_path.with_name(f"{name}.py") for name in sorted(names)]


@dataclass(frozen=True)
class Cache:
    directory: Path

    @staticmethod
    def for_current_user() -> Cache:
        return Cache(user_cache_path("melon-drop"))

    @contextmanager
    def acquire_lock(self) -> Iterator[None]:
        """Exclude concurrent builds, and delete the temporary files of any interrupted build."""
        self.directory.mkdir(parents=True, exist_ok=True)
        with FileLock(self.directory / "lock"):
            shutil.rmtree(self.directory / "scratch", ignore_errors=True)
            yield

    @contextmanager
    def create_temp_directory(self) -> Iterator[Path]:
        """Yield an empty directory on the cache's file system, so that a rename into the cache is atomic."""
        (self.directory / "scratch").mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.directory / "scratch") as temp_directory:
            yield Path(temp_directory)

    def run_step(
        self, name: str, inputs: Iterable[object], write_output: Callable[[Path], object], description: str
    ) -> Path:
        """Return the output directory of step `name` for `inputs`, calling `write_output` on a cache miss.

        The directory is renamed into the cache only after `write_output` returns. The module that defines
        `write_output`, and the sibling modules that it imports, are implicit inputs.
        """
        inputs = [*inputs, *find_module_dependencies(Path(write_output.__code__.co_filename))]
        entry = self.directory / name / f"{name}-{compute_digest(inputs)}"
        if not entry.is_dir():
            print(f"{description}...", flush=True)
            start_time = time.monotonic()
            with self.create_temp_directory() as temp_directory:
                (temp_directory / "output").mkdir()
                write_output(temp_directory / "output")
                entry.parent.mkdir(exist_ok=True)
                (temp_directory / "output").rename(entry)
            if (elapsed_seconds := time.monotonic() - start_time) > 5:
                print(f"  done in {elapsed_seconds:.0f} s", flush=True)
        entry.touch()
        entries = sorted(entry.parent.iterdir(), key=lambda path: path.stat().st_mtime)
        for stale_entry in entries[:-MAX_ENTRIES_PER_STEP]:
            with self.create_temp_directory() as temp_directory:
                stale_entry.rename(temp_directory / "stale")
        return entry
