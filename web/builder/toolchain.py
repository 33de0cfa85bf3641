"""Compiles and links C for WebAssembly with the clang, wasm-ld and WASI libc bundled with Zig."""

import os
import re
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path

from .subprocesses import run_command

ZIG_DIRECTORY = Path(str(files("ziglang")))
ZIG_EXECUTABLE = ZIG_DIRECTORY / "zig"
INCLUDE_DIRECTORIES = ("include", "libc/include/wasm-wasi-musl", "libc/include/generic-musl")
WASI_EMULATION_LIBRARIES = ("signal", "getpid", "process-clocks", "mman")
LIBC_FILES = ("crt1-reactor.o", "libc.a", "libzigc.a", "libcompiler_rt.a")

# With --stack-first, a stack overflow traps instead of overwriting data, and the memory image is everything
# above __stack_high. The soak test walks the heap from __heap_base.
LINKER_FLAGS = """--entry _initialize --stack-first -z stack-size=1048576 --export=__stack_high
    --export=__heap_base --wrap=free --strip-debug --compress-relocations --fatal-warnings"""
PROGRESS_REPORT_COUNT = 8


def build_module(
    source_root: Path, flags_by_path: Mapping[str, Sequence[str]], module_path: Path
) -> list[str]:
    """Compile the files of `flags_by_path` in parallel, and link them into `module_path`.

    Returns "file:function" for each function body of the module, in order.
    Paths are relative to `source_root`, so that no absolute path is embedded in the output.
    """
    file_count = len(flags_by_path)
    report_interval = -(-file_count // PROGRESS_REPORT_COUNT)
    with ThreadPoolExecutor(os.cpu_count()) as executor:
        libc_future = executor.submit(_build_libc, source_root)
        object_paths = []
        for object_path in executor.map(
            lambda path: _compile_file(source_root, path, flags_by_path[path]), flags_by_path
        ):
            object_paths.append(object_path)
            if len(object_paths) % report_interval == 0:
                print(f"  {len(object_paths)} of {file_count} files", flush=True)
    arguments = [*LINKER_FLAGS.split(), *object_paths, *map(str, libc_future.result())]
    run_command(ZIG_EXECUTABLE, "wasm-ld", *arguments, "--Map=link.map", "-o", module_path, cwd=source_root)
    return _parse_function_names((source_root / "link.map").read_text(encoding="utf-8"))


def _parse_function_names(link_map: str) -> list[str]:
    """Parse the code section of wasm-ld's map. The file is empty for libc's and the linker's functions."""
    code_section = link_map.partition(" CODE\n")[2].partition(" DATA\n")[0]
    entries = re.findall(r"(?m)(?: ([\w-]+/[\w/-]+\.c)\.o)?:\((.+)\)$", code_section)
    return [f"{path}:{function_name}" for path, function_name in entries]


def _compile_file(source_root: Path, path: str, flags: Sequence[str]) -> str:
    include_flags = [f"-isystem{ZIG_DIRECTORY / 'lib' / directory}" for directory in INCLUDE_DIRECTORIES]
    arguments = ["-nostdinc", *include_flags, *flags, "-c", path, "-o", f"{path}.o"]
    run_command(ZIG_EXECUTABLE, "clang", *arguments, cwd=source_root)
    return f"{path}.o"


def _build_libc(source_root: Path) -> list[Path]:
    """Link an empty program, which makes Zig build libc, and return `LIBC_FILES` from Zig's cache.

    `zig cc` rejects some of `LINKER_FLAGS`, so the real link calls wasm-ld directly with these files.
    """
    zig_cache = source_root / "zig-cache"
    (source_root / "empty.c").touch()
    arguments = ["-target", "wasm32-wasi", "-mexec-model=reactor", "-O2", "-s", "empty.c"]
    arguments += [f"-lwasi-emulated-{name}" for name in WASI_EMULATION_LIBRARIES]
    environment = {"ZIG_GLOBAL_CACHE_DIR": str(zig_cache), "ZIG_LOCAL_CACHE_DIR": str(zig_cache)}
    run_command(ZIG_EXECUTABLE, "cc", *arguments, cwd=source_root, environment=environment)
    return [next(zig_cache.glob(f"o/*/{name}")) for name in LIBC_FILES]
