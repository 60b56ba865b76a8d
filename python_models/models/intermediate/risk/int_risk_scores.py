from typing import Any

from carryout_dbt.task_runner import run_tasks
from carryout_dbt.tasks.risk_scores import RISK_SCORE_SCHEMA, iter_risk_score_tasks


def model(dbt: Any, session: Any) -> Any:
    tasks = iter_risk_score_tasks(dbt.ref("int_risk_outcomes").pl())
    return run_tasks(dbt, session, tasks, RISK_SCORE_SCHEMA)
