from typing import Any

from carryout_dbt.task_runner import read_changed_studies, run_tasks
from carryout_dbt.tasks.outlook_fits import FIT_SCHEMA, iter_fit_tasks


def model(dbt: Any, session: Any) -> Any:
    condition = dbt.config.meta_get("watermark_condition", "true")
    tasks = iter_fit_tasks(
        read_changed_studies(dbt.ref("spread_samples"), condition), dbt.ref("study_features").pl()
    )
    return run_tasks(dbt, session, tasks, FIT_SCHEMA, condition)
