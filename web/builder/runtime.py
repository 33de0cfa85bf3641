"""Builds the runtime: one WebAssembly module, and an image of its memory with the libraries imported."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from . import sources, toolchain
from .archives import Files, create_tar, read_archive
from .bundler import Bundler
from .cache import Cache
from .paths import BOOTSTRAP_DIRECTORY, BUILD_CONFIG_PATH, RUNTIME_DIRECTORY
from .subprocesses import run_command

# Modules that the standard library imports lazily, so that scanning the game's imports does not find them.
LAZY_IMPORTS = """encodings.ascii encodings.latin_1 encodings.raw_unicode_escape encodings.unicode_escape
    encodings.utf_8_sig encodings.utf_16 encodings.utf_16_be encodings.utf_16_le encodings.utf_32
    encodings.utf_32_be encodings.utf_32_le copy heapq importlib.util os"""

# Persisted in the image, and so also applied when the game is compiled. The first two variables strip
# asserts, docstrings and traceback column ranges.
PYTHON_ENVIRONMENT = {
    "PYTHONOPTIMIZE": "2",
    "PYTHONNODEBUGRANGES": "1",
    "PYTHONHASHSEED": "0",
    "NO_COLOR": "1",
}


@dataclass(frozen=True)
class Runtime:
    """The compiled module and its Python library in `directory`, and the script that runs them under Node."""

    cache: Cache
    directory: Path
    runner_path: Path

    @property
    def module_path(self) -> Path:
        return self.directory / "runtime.wasm"

    def read_function_names(self) -> list[str]:
        """Return "file:function" for each function body of the module, in order."""
        return (self.directory / "functions.txt").read_text().splitlines()

    def build_image(
        self, imports: Sequence[str], environment: Mapping[str, str] = PYTHON_ENVIRONMENT
    ) -> Path:
        """Return the path of a memory image in which `imports` and `LAZY_IMPORTS` are already imported."""
        # Drop dotted names that are not modules, so that importing another function keeps the cache key.
        library_modules = (self.directory / "modules.txt").read_text().split()
        modules = [
            name for name in (*imports, *LAZY_IMPORTS.split()) if "." not in name or name in library_modules
        ]
        launch_path = BOOTSTRAP_DIRECTORY / "launch.py"

        def write_image(output_directory: Path) -> None:
            files = self.read_library() | {"lib/launch.py": launch_path.read_bytes()}
            variables = [f"{name}={value}" for name, value in environment.items()]
            script = f"import launch; launch.prepare_image({modules})"
            self._run_job(script, files, output_directory / "image", environment=variables)

        inputs = [self.directory.name, self.runner_path, modules, environment, launch_path]
        return self.cache.run_step("image", inputs, write_image, "Building the memory image") / "image"

    def run_script(
        self, script: str, files: Files, image_path: Path, shipped_module_path: Path | None = None
    ) -> str:
        """Restore the image, run the Python `script` with `files` as its file system, and return stdout.

        If `shipped_module_path` is set, the full module only compiles `script`, and that module runs it.
        """
        return self._run_job(script, files, image_path, shippedModule=shipped_module_path)

    def read_library(self) -> dict[str, bytes]:
        files = read_archive(self.directory / "library.tar", "")
        return {f"lib/{name}": data for name, data in files.items()}

    def _run_job(self, script: str, files: Files, image_path: Path, **extra_fields: object) -> str:
        with self.cache.create_temp_directory() as temp_directory:
            tar_path, job_path = temp_directory / "files.tar", temp_directory / "job.json"
            tar_path.write_bytes(create_tar(files))
            job = {"module": self.module_path, "files": tar_path, "image": image_path, "script": script}
            job_path.write_text(json.dumps(job | extra_fields, default=str))
            return run_command("node", self.runner_path, job_path)


def build_runtime(cache: Cache, bundler: Bundler) -> Runtime:
    def compile_runtime(output_directory: Path) -> None:
        with cache.create_temp_directory() as source_root:
            sources.prepare_sources(cache, source_root)
            flags_by_path = _resolve_compiler_flags(source_root)
            function_names = toolchain.build_module(
                source_root, flags_by_path, output_directory / "runtime.wasm"
            )
            library = sources.read_python_library(source_root)
        (output_directory / "functions.txt").write_text("\n".join(function_names))
        (output_directory / "library.tar").write_bytes(create_tar(library))
        (output_directory / "modules.txt").write_text("\n".join(map(_get_module_name, library)))

    inputs = [
        *(BUILD_CONFIG_PATH, RUNTIME_DIRECTORY / "include", *sorted(RUNTIME_DIRECTORY.glob("*.c"))),
        sources.get_pygame_override(),
        *map(version, ("ziglang", "cffi", "pycparser")),
    ]
    runtime_directory = cache.run_step(
        "runtime", inputs, compile_runtime, "Compiling Python, pygame-ce and pymunk (about a minute)"
    )
    runner = bundler.bundle_file(RUNTIME_DIRECTORY / "node-runner.js", "--platform=node", "--format=esm")

    def write_runner(output_directory: Path) -> None:
        (output_directory / "run.mjs").write_text(runner)

    runner_directory = cache.run_step("node-runner", [runner], write_runner, "Bundling the Node runner")
    return Runtime(cache, runtime_directory, runner_directory / "run.mjs")


def _resolve_compiler_flags(source_root: Path) -> dict[str, list[str]]:
    """Map each C file to its compiler flags. The first compile group that matches a file applies."""
    config = sources.load_build_config()
    flags_by_path: dict[str, list[str]] = {}
    for group in config["compile_group"]:
        flags = f"{config['common_flags']} {config['flag_sets'][group['flag_set']]} {group['flags']}".split()
        for path in sources.select_files(source_root, group):
            flags_by_path.setdefault(path, flags)
    return flags_by_path


def _get_module_name(path: str) -> str:
    return path.removeprefix("lib/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")
