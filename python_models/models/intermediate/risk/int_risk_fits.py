from typing import Any

from carryout_dbt.task_runner import run_tasks
from carryout_dbt.tasks.risk_fits import RISK_FIT_SCHEMA, iter_risk_fit_tasks


def model(dbt: Any, session: Any) -> Any:
    tasks = iter_risk_fit_tasks(
        dbt.ref("int_risk_model_groups").pl(), dbt.ref("int_risk_samples").pl()
    )
    return run_tasks(dbt, session, tasks, RISK_FIT_SCHEMA)
