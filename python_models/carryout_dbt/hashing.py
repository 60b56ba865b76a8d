"""The hash that identifies a task by its inputs, its code and the numerical libraries."""

import ast
import dataclasses
import hashlib
import inspect
from collections.abc import Iterator, Mapping
from datetime import date
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from carryout_dbt.tasks.base import Task, TaskSchema

NUMERICAL_LIBRARIES = ("llvmlite", "numba", "numpy", "polars", "scikit-learn", "scipy")
# The imports that are followed from a task's module, and the directory that contains them.
TASK_PACKAGES = ("carryout.", "carryout_dbt.tasks.")
FIXED_WIDTH_TYPES = {pl.Float64(), pl.Int32(), pl.Int64(), pl.Date(), pl.Boolean()}
SOURCE_DIRECTORY = Path(__file__).parents[1]


def compute_task_hash(task: Task, schema: TaskSchema) -> str:
    """Hash everything that determines the files of `task`."""
    code_hashes = [
        compute_code_hash(Path(inspect.getfile(definition)))
        for definition in (task.function, TaskSchema)
    ]
    return compute_value_hash(
        (code_hashes, task.function.__name__, repr(schema), task.key, task.arguments)
    )


def compute_value_hash(value: Any) -> str:
    """Hash the type and content of `value`, independently of its memory layout.

    Raises
    ------
    TypeError
        If `value` contains anything but scalars, containers, dataclasses, arrays and frames.
    """
    digest = hashlib.sha256()
    for part in _encode_value(value):
        content = part.encode() if isinstance(part, str) else part
        # The length prefix makes the boundaries between the parts unambiguous.
        digest.update(len(content).to_bytes(8))
        digest.update(content)
    return digest.hexdigest()


@cache
def compute_code_hash(path: Path) -> str:
    """Hash the library versions, the module at `path` and its transitive `TASK_PACKAGES` imports.

    Comments, docstrings, formatting and the location of the files do not affect the hash.
    """
    syntax_trees, pending_paths = {}, {path}
    while pending_paths:
        module_path = pending_paths.pop()
        syntax_trees[module_path], imported_paths = _parse_module(module_path)
        pending_paths |= imported_paths - syntax_trees.keys()
    # With its name, because two modules that exchange their code are a different program.
    modules = [
        ("" if module_path == path else module_path.relative_to(SOURCE_DIRECTORY).as_posix(), tree)
        for module_path, tree in syntax_trees.items()
    ]
    return compute_value_hash(([version(name) for name in NUMERICAL_LIBRARIES], sorted(modules)))


@cache
def _parse_module(path: Path) -> tuple[str, set[Path]]:
    """Return the syntax tree without docstrings, and the files of the imported task modules."""
    tree = ast.parse(path.read_bytes())
    imported_names = set()
    for node in ast.walk(tree):
        match node:
            case ast.Module() | ast.ClassDef() | ast.FunctionDef() if ast.get_docstring(node):
                del node.body[0]
            case ast.Import():
                imported_names |= {alias.name for alias in node.names}
            case ast.ImportFrom():
                package = path.parents[node.level - 1] if node.level else SOURCE_DIRECTORY
                parts = [*package.relative_to(SOURCE_DIRECTORY).parts, *filter(None, [node.module])]
                imported_names |= {".".join([*parts, alias.name]) for alias in node.names}
    return ast.dump(tree), {
        module_path
        for name in imported_names
        if name.startswith(TASK_PACKAGES)
        for module_path in _find_module_paths(name)
    }


def _find_module_paths(dotted_name: str) -> Iterator[Path]:
    """Yield the source file of each package and module in `dotted_name`."""
    path = SOURCE_DIRECTORY
    for part in dotted_name.split("."):
        path /= part
        yield from filter(Path.is_file, [path / "__init__.py", path.with_suffix(".py")])


def _encode_value(value: Any) -> Iterator[str | bytes]:
    yield type(value).__name__
    match value:
        case None | int() | float() | str() | date():
            yield repr(value)
        case np.ndarray() if not value.dtype.hasobject:
            yield from (repr((value.dtype, value.shape)), value.tobytes())
        case pl.DataFrame():
            yield repr(value.schema)
            for column in value.iter_columns():
                yield from _encode_column(column)
        case Mapping():
            yield from _encode_value(list(value.items()))
        case list() | tuple():
            yield str(len(value))
            for item in value:
                yield from _encode_value(item)
        case _ if dataclasses.is_dataclass(value):
            fields = dataclasses.fields(value)
            yield from _encode_value({field.name: getattr(value, field.name) for field in fields})
        case _:
            raise TypeError(
                f"A task argument of type {type(value).__name__} cannot be hashed. "
                "Pass scalars, tuples, dataclasses, arrays or polars frames."
            )


def _encode_column(column: pl.Series) -> Iterator[str | bytes]:
    """Encode the values. `hash_rows` has only 64 bits, and differs between polars builds."""
    if column.dtype in FIXED_WIDTH_TYPES:
        # Each polars method would plan a query, which takes longer than hashing the column.
        array = column.to_arrow()
        yield array.is_null().to_numpy(False).tobytes() if array.null_count else b""
        yield (array.drop_null() if array.null_count else array).to_numpy(False).tobytes()
        return
    if column.has_nulls():
        yield column.is_null().to_numpy().tobytes()
        column = column.drop_nulls()
    else:
        yield b""
    match column.dtype:
        case pl.Struct():
            for field in column.struct.unnest():
                yield from _encode_column(field)
        case pl.List():
            lengths = column.list.len()
            yield lengths.to_numpy().tobytes()
            yield from _encode_column(column.filter(lengths > 0).explode())
        case pl.String():
            yield from (column.str.len_bytes().to_numpy().tobytes(), column.str.join().item())
        case _:
            yield repr(column.to_list())
