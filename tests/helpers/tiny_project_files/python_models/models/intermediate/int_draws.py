import time

import numpy as np
import polars as pl

from carryout_dbt.task_runner import run_tasks
from carryout_dbt.tasks.base import Task, TaskSchema


def draw_samples(seeds):
    time.sleep(0.2)
    return {"draws": pl.DataFrame({"draw": np.random.default_rng(seeds).random(100_000)})}


def model(dbt, session):
    studies = [study for (study,) in dbt.ref("stg_studies").fetchall()]
    # An argument this large is one that joblib would scatter to a single Dask worker.
    tasks = [
        Task({"study": s}, draw_samples, (np.tile(list(s.encode()), 200),), prefers_process=True)
        for s in studies
    ]
    schema = TaskSchema({"study": pl.String}, {"draws": {"draw": pl.Float64}})
    return run_tasks(dbt, session, tasks, schema)
