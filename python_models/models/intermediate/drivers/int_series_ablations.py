from typing import Any

from carryout_dbt.task_runner import read_changed_studies, run_tasks
from carryout_dbt.tasks.ablations import ABLATION_SCHEMA, iter_ablation_tasks


def model(dbt: Any, session: Any) -> Any:
    condition = dbt.config.meta_get("watermark_condition", "true")
    tasks = iter_ablation_tasks(
        spread_samples=read_changed_studies(dbt.ref("spread_samples"), condition),
        study_features=dbt.ref("study_features").pl(),
        fits=dbt.ref("int_outlook_fits").pl(),
    )
    return run_tasks(dbt, session, tasks, ABLATION_SCHEMA, condition)
