"""Finds the standard library and third-party modules that the game's source imports."""

import ast
import sys
from collections.abc import Iterator

from .archives import Files
from .errors import BuildError

THIRD_PARTY_PACKAGES = frozenset({"pygame", "pymunk"})


def find_external_imports(files: Files) -> list[str]:
    """Scan each `.py` file, including function bodies. `from a.b import c` yields a, a.b and a.b.c."""
    names = {name for path in files if path.endswith(".py") for name in _parse_imports(path, files[path])}
    names |= {name.partition(".")[0] for name in names}
    external_packages = sys.stdlib_module_names | THIRD_PARTY_PACKAGES
    return sorted(name for name in names if name.partition(".")[0] in external_packages)


def _parse_imports(path: str, source: bytes) -> Iterator[str]:
    try:
        tree = ast.parse(source, path)
    except SyntaxError as error:
        raise BuildError(f"{path}, line {error.lineno}: {error.msg}.") from error
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
