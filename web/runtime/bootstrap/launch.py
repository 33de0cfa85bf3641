"""Runs inside the runtime: prepares the memory image at build time, and starts the game in the browser."""

import collections
import gc
import marshal
import sys
import typing
import warnings
from importlib import _bootstrap
from types import CodeType, FunctionType, ModuleType
from typing import Any

import bridge

# The directory of the game's files in pygbag's archive.
ASSETS_DIRECTORY = "/assets"
MAX_PRECOMPILED_FIELD_COUNT = 32
# Entries that the interpreter adds to a class namespace.
IMPLICIT_CLASS_ATTRIBUTES = {
    *("__annotations__", "__firstlineno__", "__module__"),
    *("__orig_bases__", "__qualname__", "__static_attributes__"),
}


def prepare_image(module_names: list[str]) -> None:
    """Import `module_names` into the image, because the library's source files are not shipped."""
    with warnings.catch_warnings(action="ignore"):  # pygame warns about each submodule that is not compiled.
        for name in module_names:
            __import__(name)
    sys.path_importer_cache.clear()
    sys.dont_write_bytecode = True
    _precompile_namedtuple_constructors()
    vars(typing)["NamedTupleMeta"].__new__ = _create_unchecked_named_tuple
    bridge.connect(start_game)
    sys._clear_internal_caches()  # The type attribute cache compresses badly.
    gc.collect()
    gc.freeze()


def start_game(*_bridge_arguments: object) -> None:
    """Run main.py. This is the callback of the page's first `call_python`.

    The shipped module has no compiler, so nothing from here on can compile Python source.
    """
    if random := sys.modules.get("random"):
        random.seed()  # Otherwise every player would get the generator state stored in the image.
    gc.disable()  # Start-up allocates many objects and little garbage.
    exec(install_game_importer()["main"], {"__name__": "__main__"})
    gc.freeze()  # Excludes the game's modules from later collections.
    # Each discarded physics space is cyclic garbage. With the default thresholds, such garbage accumulates
    # to megabytes, in linear memory that never shrinks, and is then collected in a single frame.
    gc.set_threshold(500, 4, 4)
    gc.enable()


def install_game_importer() -> dict[str, CodeType]:
    """Make `import` load the game's modules from game.bytecode, and return their code objects by name.

    This bypasses importlib, whose locks, specs and finders add to the start-up time of every module.
    """
    code_by_module = _read_bytecode("game")
    original_find_and_load = vars(_bootstrap)["_find_and_load"]

    def find_and_load(name: str, import_function: object) -> object:
        parent_name, _, child_name = name.rpartition(".")
        if parent_name == "game.features":  # The page has added the feature's file by now.
            code_by_module.update(_read_bytecode(name))
        if (code := code_by_module.pop(name, None)) is None:
            return original_find_and_load(name, import_function)
        if parent_name and parent_name not in sys.modules:
            __import__(parent_name)
        sys.modules[name] = module = ModuleType(name)
        module.__file__ = f"{ASSETS_DIRECTORY}/{code.co_filename}"
        if code.co_filename.endswith("__init__.py"):
            module.__path__ = []
        exec(code, vars(module))
        if parent_name:
            setattr(sys.modules[parent_name], child_name, module)
        return module

    vars(_bootstrap)["_find_and_load"] = find_and_load
    return code_by_module


def _read_bytecode(package_name: str) -> dict[str, CodeType]:
    with open(f"{ASSETS_DIRECTORY}/{package_name.replace('.', '/')}.bytecode", "rb") as file:
        code_by_module: dict[str, CodeType] = marshal.loads(file.read())
    return code_by_module


def _create_unchecked_named_tuple(
    _metaclass: type, name: str, _bases: object, namespace: dict[str, Any]
) -> type:
    """Replace `typing.NamedTupleMeta.__new__`, omitting the validation that mypy already performs."""
    fields = namespace.get("__annotations__", ())
    defaults = [namespace[field] for field in fields if field in namespace]
    tuple_class: type = vars(collections)["namedtuple"](
        name, fields, defaults=defaults, module=namespace["__module__"]
    )
    for key, value in namespace.items():
        if key not in fields and key not in IMPLICIT_CLASS_ATTRIBUTES:
            setattr(tuple_class, key, value)
    return tuple_class


def _precompile_namedtuple_constructors() -> None:
    """Shadow the `eval` with which `collections.namedtuple` compiles each class's constructor.

    Constructors with equal field counts differ only in parameter names, so one code object serves each count.
    """
    parameter_lists = (
        "".join(f"field{index}, " for index in range(field_count))
        for field_count in range(MAX_PRECOMPILED_FIELD_COUNT + 1)
    )
    code_by_field_count = [
        eval(f"lambda _cls, {parameters}: _tuple_new(_cls, ({parameters}))").__code__
        for parameters in parameter_lists
    ]

    def create_constructor(source: str, namespace: dict[str, Any]) -> Any:
        _, *parameter_names = source.partition(":")[0].replace(",", " ").split()
        field_count = len(parameter_names) - 1
        if field_count > MAX_PRECOMPILED_FIELD_COUNT:
            raise ValueError(
                f"{namespace['__name__']} has {field_count} fields, expected at most "
                f"{MAX_PRECOMPILED_FIELD_COUNT}: raise MAX_PRECOMPILED_FIELD_COUNT in launch.py."
            )
        code = code_by_field_count[field_count].replace(co_varnames=tuple(parameter_names))
        return FunctionType(code, namespace)

    vars(collections)["eval"] = create_constructor
