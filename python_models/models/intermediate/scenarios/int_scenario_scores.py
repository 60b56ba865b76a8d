from typing import Any

from carryout_dbt.task_runner import run_tasks
from carryout_dbt.tasks.scenarios import SCENARIO_SCHEMA, iter_scenario_tasks


def model(dbt: Any, session: Any) -> Any:
    studies = dbt.ref("stg_studies").filter("json_exists(settings, 'scenarios')")
    board = dbt.ref("spread_board").join(studies, "study", "semi")
    latest_days = board.aggregate("study, max(date) as date").set_alias("latest_days")
    board_rows = board.join(latest_days, "study, date").filter("fundamentals_p50 is not null")
    tasks = iter_scenario_tasks(
        board_rows=board_rows.join(studies, "study")
        .project("study, spread, contract_year, date, report_date, settings")
        .pl(),
        spread_samples=dbt.ref("spread_samples").join(studies, "study", "semi").pl(),
        study_features=dbt.ref("study_features").pl(),
        balance_sheets=dbt.ref("study_balance_sheets").join(studies, "study", "semi").pl(),
        fits=dbt.ref("int_outlook_fits").pl(),
    )
    return run_tasks(dbt, session, tasks, SCENARIO_SCHEMA)
