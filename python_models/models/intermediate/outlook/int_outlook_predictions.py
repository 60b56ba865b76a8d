from typing import Any

from carryout_dbt.task_runner import read_changed_studies, run_tasks
from carryout_dbt.tasks.outlook_predictions import PREDICTION_SCHEMA, iter_prediction_tasks


def model(dbt: Any, session: Any) -> Any:
    condition = dbt.config.meta_get("watermark_condition", "true")
    report_steps = dbt.ref("int_wasde_revision_features").filter(condition)
    tasks = iter_prediction_tasks(
        spread_samples=read_changed_studies(dbt.ref("spread_samples"), condition),
        study_features=dbt.ref("study_features").pl(),
        report_steps=report_steps.order("date, step").pl(),
        fits=dbt.ref("int_outlook_fits").pl(),
    )
    return run_tasks(dbt, session, tasks, PREDICTION_SCHEMA, condition)
