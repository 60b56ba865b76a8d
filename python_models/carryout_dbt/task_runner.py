"""Running a Python model as independent tasks, each computed only if the cache lacks its hash."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import Any

import duckdb
import joblib
import polars as pl
from dbt.adapters.events.logging import AdapterLogger
from dbt.flags import get_flags

from carryout_dbt.hashing import compute_task_hash
from carryout_dbt.partitions import ALL_ROWS
from carryout_dbt.task_cache import TaskCache
from carryout_dbt.tasks.base import CachedOutput, Task, TaskSchema, execute_task
from carryout_dbt.workers import get_parallel_config
from carryout_workspace.database import quote_literal
from carryout_workspace.workspace import Workspace

logger = AdapterLogger("carryout")
PROGRESS_INTERVAL_SECONDS = 5


def run_tasks(
    dbt: Any,
    session: duckdb.DuckDBPyConnection,
    tasks: Iterable[Task],
    schema: TaskSchema,
    condition: str = ALL_ROWS,
    *,
    local_backend: str = "threading",
) -> duckdb.DuckDBPyRelation:
    """Put the outputs of `tasks` in the task cache, where `read_task_output` reads them in SQL.

    Parameters
    ----------
    dbt, session
        The arguments of a dbt Python model.
    tasks : iterable of Task
    schema : TaskSchema
    condition : str
        The model's `watermark_condition`. The tasks whose key does not meet it are not hashed, and
        the model retains its rows for them.
    local_backend : str
        The joblib backend that is used unless several pending tasks prefer a process.

    Returns
    -------
    DuckDBPyRelation
        One row per task: its key and `task_hash`.
    """
    model, cache = dbt.this.identifier, TaskCache(Workspace.locate())
    columns = {**schema.key, "task_hash": pl.String}
    retained_rows = pl.DataFrame(schema=columns)
    if condition != ALL_ROWS:
        retained_rows = session.sql(f"from {dbt.this} where {condition} is not true").pl()
    retained_keys = set(retained_rows.select(list(schema.key)).rows())
    tasks_by_hash = {
        compute_task_hash(task, schema): task
        for task in tasks
        if tuple(map(task.key.get, schema.key)) not in retained_keys
    }
    if getattr(get_flags(), "FULL_REFRESH", False):
        for task_hash in tasks_by_hash:
            cache.delete_entry(task_hash)
    pending_tasks = {
        task_hash: task
        for task_hash, task in tasks_by_hash.items()
        if not cache.has_valid_entry(task_hash)
    }
    if task_count := len(tasks_by_hash) + len(retained_rows):
        cached_count = task_count - len(pending_tasks)
        logger.info(f"{model}: {len(pending_tasks)} to compute, {cached_count} unchanged")
    process_count = sum(task.prefers_process for task in pending_tasks.values())
    backend = get_parallel_config(session) if process_count > 1 else {"backend": local_backend}
    cache.write_schema(model, schema.serialize_outputs({}, {}))
    _compute_entries(model, pending_tasks, schema, cache, backend)
    rows = [{**task.key, "task_hash": task_hash} for task_hash, task in tasks_by_hash.items()]
    return session.from_arrow(pl.concat([retained_rows, pl.DataFrame(rows, columns)]).to_arrow())


def read_changed_studies(rows: duckdb.DuckDBPyRelation, condition: str) -> pl.DataFrame:
    """Return all `rows` of each study that has a row which meets `condition`."""
    studies = [study for (study,) in rows.filter(condition)["study"].distinct().fetchall()]
    return rows.filter(f"study in ({', '.join(['null', *map(quote_literal, studies)])})").pl()


def _compute_entries(
    model: str,
    tasks_by_hash: Mapping[str, Task],
    schema: TaskSchema,
    cache: TaskCache,
    backend: Mapping[str, Any],
) -> None:
    """Run the tasks, and store each one's files as soon as it finishes."""
    if tasks_by_hash:
        # scikit-learn reads pandas from `sys.modules`, and fails while another thread imports it.
        import_module("pandas")
    with joblib.parallel_config(**backend):
        workers = joblib.Parallel(-1, return_as="generator_unordered")
    last_report = time.monotonic()
    # Arguments are bound in the call: Dask would scatter them, and lose them with a worker.
    calls = (
        joblib.delayed(partial(execute_task, task_hash, _load_arguments(task, cache), schema))()
        for task_hash, task in tasks_by_hash.items()
    )
    for completed_count, (task_hash, files) in enumerate(workers(calls), start=1):
        cache.write_entry(task_hash, files)
        if time.monotonic() - last_report > PROGRESS_INTERVAL_SECONDS:
            logger.info(f"{model}: {completed_count} of {len(tasks_by_hash)} done")
            last_report = time.monotonic()


def _load_arguments(task: Task, cache: TaskCache) -> Task:
    arguments = tuple(
        cache.read_output(argument.task_hash, argument.name)
        if isinstance(argument, CachedOutput)
        else argument
        for argument in task.arguments
    )
    return replace(task, arguments=arguments)
