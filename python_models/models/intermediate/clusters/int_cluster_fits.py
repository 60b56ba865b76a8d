from typing import Any

from carryout_dbt.task_runner import run_tasks
from carryout_dbt.tasks.clusters import CLUSTER_FIT_SCHEMA, build_cluster_tasks


def model(dbt: Any, session: Any) -> Any:
    tasks = build_cluster_tasks(
        studies=dbt.ref("stg_panel_studies").join(dbt.ref("cluster_panels"), "study").pl(),
        windows=dbt.ref("int_panel_windows").select("* exclude (dates)").pl(),
        features=dbt.ref("int_window_features").pl(),
        paths=dbt.ref("int_study_paths").filter("kind = 'amplitude'").pl(),
    )
    # Run sequentially: the distance matrices of one large panel use gigabytes of memory.
    return run_tasks(dbt, session, tasks, CLUSTER_FIT_SCHEMA, local_backend="sequential")
