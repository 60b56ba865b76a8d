"""The definition of a task, and the serialisation of its outputs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import polars as pl

type Columns = Mapping[str, Any]
type Outputs = Mapping[str, pl.DataFrame | None]


@dataclass(frozen=True)
class Task:
    """`function(*arguments)` returns frames by name. It must be deterministic.

    Attributes
    ----------
    key
        The values of the columns that identify the task in its model.
    prefers_process
        True if the task holds the GIL for long enough to repay a worker process or Dask.
    """

    key: Mapping[str, Any]
    function: Callable[..., Outputs]
    arguments: tuple[Any, ...]
    prefers_process: bool = False


@dataclass(frozen=True)
class CachedOutput:
    """An argument that stands for another task's output, and is read only if the task runs."""

    task_hash: str
    name: str


@dataclass(frozen=True)
class TaskSchema:
    """The polars types of a model's key columns, and of the columns of each output."""

    key: Columns
    outputs: Mapping[str, Columns]

    def serialize_outputs(self, key: Mapping[str, Any], outputs: Outputs) -> dict[str, bytes]:
        """Return each output as Parquet, preceded by the `key` columns. An absent one is empty."""
        key_columns = [
            pl.lit(key.get(name), data_type).alias(name) for name, data_type in self.key.items()
        ]
        files = {}
        for name, columns in self.outputs.items():
            frame = outputs.get(name)
            rows = pl.DataFrame(schema=columns) if frame is None else frame.select(list(columns))
            buffer = BytesIO()
            rows.cast(pl.Schema(columns)).select(*key_columns, pl.all()).write_parquet(
                buffer, compression_level=1, statistics=False
            )
            files[name] = buffer.getvalue()
        return files


def execute_task(task_hash: str, task: Task, schema: TaskSchema) -> tuple[str, dict[str, bytes]]:
    """Return `task_hash` and the task's files. The caller stores them: a worker may be remote."""
    return task_hash, schema.serialize_outputs(task.key, task.function(*task.arguments))
