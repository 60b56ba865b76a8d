from typing import Any

from carryout_dbt.task_runner import read_changed_studies, run_tasks
from carryout_dbt.tasks.drivers import DRIVER_SCHEMA, iter_driver_tasks


def model(dbt: Any, session: Any) -> Any:
    condition = dbt.config.meta_get("watermark_condition", "true")
    tasks = iter_driver_tasks(
        read_changed_studies(dbt.ref("spread_samples"), condition), dbt.ref("study_features").pl()
    )
    return run_tasks(dbt, session, tasks, DRIVER_SCHEMA, condition)
