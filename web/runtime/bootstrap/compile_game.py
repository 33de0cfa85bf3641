"""Compiles every file under the working directory, and prints a line for each bytecode file.

A line has the file's path, and then its marshalled `{module name: code}` as hex. Each package in
game/features/ has its own file.

This script runs inside the runtime, because bytecode is specific to the interpreter's version.
"""

import _ast
import marshal
import os
from collections.abc import Iterator
from types import CodeType
from typing import Any


def _walk_tree(node: _ast.AST) -> Iterator[_ast.AST]:
    """Yield `node` and its descendants. The `ast` module, which has this function, is not in the image."""
    yield node
    for value in vars(node).values():
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, _ast.AST):
                yield from _walk_tree(child)


def _strip_types(module: _ast.Module) -> None:
    """Remove the syntax that only mypy reads, because evaluating it slows start-up.

    A variable annotation becomes `None`, because it declares a NamedTuple field. So does the value of a
    `type` alias, because an expression such as `dict[Alias, int]()` can name it.
    """
    for index, statement in enumerate(module.body):
        if isinstance(statement, _ast.TypeAlias):
            position: dict[str, Any] = {"lineno": statement.lineno, "col_offset": 0}
            module.body[index] = _ast.Assign([statement.name], _ast.Constant(None, **position), **position)
    for node in _walk_tree(module):
        if isinstance(node, _ast.AnnAssign):
            node.annotation = _ast.Constant(None, lineno=node.lineno, col_offset=0)
        elif isinstance(node, _ast.FunctionDef | _ast.AsyncFunctionDef):
            node.returns, node.type_params = None, []
        elif isinstance(node, _ast.arg):
            node.annotation = None
        elif isinstance(node, _ast.ClassDef):
            node.bases = [base for base in node.bases if getattr(base, "id", "") != "Protocol"]


def _strip_unused_imports(module: _ast.Module) -> None:
    """Remove each name in a top-level `from` import that only the stripped types used."""
    used_names = {node.id for node in _walk_tree(module) if isinstance(node, _ast.Name)}
    for statement in list(module.body):
        if isinstance(statement, _ast.ImportFrom):
            statement.names = [
                alias for alias in statement.names if (alias.asname or alias.name) in used_names
            ]
            if not statement.names:
                module.body.remove(statement)


def _compile_file(path: str) -> CodeType:
    with open(path, "rb") as source:
        tree: Any = compile(source.read(), path, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    _strip_types(tree)
    _strip_unused_imports(tree)
    code: CodeType = compile(tree, path, "exec", dont_inherit=True)
    return code


def main() -> None:
    paths = sorted(
        os.path.normpath(f"{directory}/{name}") for directory, _, names in os.walk(".") for name in names
    )
    code_by_file: dict[str, dict[str, CodeType]] = {}
    for path in paths:
        module_name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        package_path = (
            "/".join(module_name.split(".")[:3]) if module_name.startswith("game.features.") else "game"
        )
        code_by_file.setdefault(f"{package_path}.bytecode", {})[module_name] = _compile_file(path)
    for path, code_by_module in code_by_file.items():
        print(path, marshal.dumps(code_by_module).hex())


if __name__ == "__main__":
    main()
