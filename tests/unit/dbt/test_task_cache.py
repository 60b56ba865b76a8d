import os
import shutil
import time
from datetime import timedelta
from types import SimpleNamespace

import duckdb
import polars as pl
import pytest

from carryout_dbt.task_cache import UNREFERENCED_RETENTION, TaskCache
from carryout_dbt.task_runner import run_tasks
from carryout_dbt.tasks.base import CachedOutput, Task, TaskSchema
from carryout_workspace.workspace import Workspace

SCHEMA = TaskSchema({"number": pl.Int32}, {"squares": {"square": pl.Int64}})
COMPUTED_NUMBERS = []


def compute_square(number):
    COMPUTED_NUMBERS.append(number)
    if number < 0:
        raise ValueError(f"number={number} is negative.")
    return {"squares": pl.DataFrame({"square": [number**2]}) if number else None}


def square_output(squares):
    return compute_square(squares["square"].item())


@pytest.fixture
def cache(tmp_path, monkeypatch):
    home = tmp_path / "square=7 [a]*?"
    monkeypatch.setenv("CARRYOUT_HOME", str(home))
    return TaskCache(Workspace(home))


def run_model(*numbers, tasks=()):
    COMPUTED_NUMBERS.clear()
    dbt = SimpleNamespace(this=SimpleNamespace(identifier="int_squares"))
    tasks = [*tasks, *(Task({"number": number}, compute_square, (number,)) for number in numbers)]
    with duckdb.connect() as session:
        return run_tasks(dbt, session, tasks, SCHEMA, local_backend="sequential").pl()


def read_squares(cache, table):
    patterns = cache.list_output_patterns("int_squares", "squares", table["task_hash"])
    with duckdb.connect() as connection:
        sql = "from read_parquet(?, hive_partitioning = false)"
        return connection.sql(sql, params=[patterns]).pl()


def advance_time(cache, duration):
    """Make every file and directory of the cache `duration` old."""
    timestamp = time.time() - duration.total_seconds()
    for path in cache.directory.rglob("*"):
        os.utime(path, (timestamp, timestamp))


def test_run_tasks_computes_only_new_tasks(cache):
    run_model(2)
    table = run_model(2, 3)
    assert COMPUTED_NUMBERS == [3]
    assert read_squares(cache, table).rows() == [(2, 4), (3, 9)]


@pytest.mark.parametrize("numbers", [(), (0,)], ids=["no task", "no output"])
def test_empty_output_has_columns_of_schema(cache, numbers):
    squares = read_squares(cache, run_model(*numbers))
    assert (squares.schema, len(squares)) == ({"number": pl.Int32, "square": pl.Int64}, 0)


def test_interrupted_model_retains_finished_tasks(cache):
    with pytest.raises(ValueError, match="negative"):
        run_model(2, -1, 3)
    run_model(2, 3)
    assert COMPUTED_NUMBERS == [3]


def test_cached_output_argument_is_read_from_cache(cache):
    argument = CachedOutput(run_model(3)["task_hash"].item(), "squares")
    table = run_model(tasks=[Task({"number": 9}, square_output, (argument,))])
    assert read_squares(cache, table).rows() == [(9, 81)]


@pytest.mark.parametrize("file_name", ["squares.parquet", "checksums.json"])
@pytest.mark.parametrize(
    "corrupt_file",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes().replace(b"square", b"sphere")),
        lambda path: shutil.rmtree(path.parent),
    ],
    ids=["deleted", "truncated", "altered", "entry deleted"],
)
def test_corrupt_entry_is_recomputed(cache, file_name, corrupt_file):
    corrupt_file(cache.directory / run_model(2, 3)["task_hash"][0] / file_name)
    table = run_model(2, 3)
    assert COMPUTED_NUMBERS == [2]
    assert read_squares(cache, table).rows() == [(2, 4), (3, 9)]


def test_old_entry_survives_one_build_without_its_task(cache):
    run_model(2)
    advance_time(cache, timedelta(days=365))
    cache.delete_expired_entries(set())
    run_model(2)
    assert COMPUTED_NUMBERS == []


@pytest.mark.parametrize(("extra_days", "is_deleted"), [(-1, False), (1, True)])
def test_unreferenced_entry_is_deleted_after_retention(cache, extra_days, is_deleted):
    referenced_hashes = {run_model(2, 3)["task_hash"][0]}
    cache.delete_expired_entries(referenced_hashes)
    advance_time(cache, UNREFERENCED_RETENTION + timedelta(extra_days))
    cache.delete_expired_entries(referenced_hashes)
    run_model(2, 3)
    assert (3 in COMPUTED_NUMBERS, 2 in COMPUTED_NUMBERS) == (is_deleted, False)


def test_retention_restarts_when_entry_is_referenced_again(cache):
    task_hashes = set(run_model(2)["task_hash"])
    cache.delete_expired_entries(set())
    advance_time(cache, 2 * UNREFERENCED_RETENTION)
    cache.delete_expired_entries(task_hashes)
    cache.delete_expired_entries(set())
    run_model(2)
    assert COMPUTED_NUMBERS == []
