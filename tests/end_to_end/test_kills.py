"""kill -9 in an ingest, a cache write, an incremental build and a publish, during queries.

A round has one kill of each kind. `make soak` runs 75 rounds.
"""

import os
import random
import shutil
import signal
from functools import partial

from carryout_ingest.storage.registry import read_registry
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import query_published
from tests.helpers.forked_commands import KillWindow, run_forked
from tests.helpers.tiny_project import (
    DAY_COUNT,
    FILE_COUNT,
    TinyProject,
    read_concurrently,
    write_prices,
)

ROUND_COUNT = int(os.environ.get("CARRYOUT_KILL_ROUNDS", 1))
LOCK_EVENT, PUBLISH_EVENT = r"^open .*lock_owner\.txt w", r"^os\.mkdir .*work.publish"
# Each delay is the typical duration of the phase.
PHASES = {
    "ingest": KillWindow(LOCK_EVENT, r"^os\.rename .*ledger\.json", 0.15),
    "cache": KillWindow(r"^os\.mkdir .*cache.*\.tmp", r"^os\.rename .*cache.*\.tmp", 0.002),
    "build": KillWindow(LOCK_EVENT, PUBLISH_EVENT, 1.2),
    "publish": KillWindow(PUBLISH_EVENT, r"^os\.rename .*publication\.json", 0.1),
}
STATE_QUERY = """select
    (select studies from user_view), (select list(distinct study) from draws),
    (select coalesce(sum(row_count), 0) from daily_counts),
    count(*), coalesce(bool_and(row_count = ?), true)
from series_counts"""


def get_published_round(project):
    """Return the round of the published tables, which must all be from the same one."""
    studies, *state = query_published(project.home, STATE_QUERY, [DAY_COUNT]).row(0)
    series_count = FILE_COUNT * int(studies)
    assert state == [[studies], DAY_COUNT * series_count, series_count, True]
    return int(studies)


def read_published_tables(project):
    names = query_published(project.home, "show tables")["name"]
    return {
        name: query_published(project.home, f"from {name} order by all").rows() for name in names
    }


def test_killed_commands_lose_no_data_and_next_build_equals_clean_build(tmp_path):
    project, rng = TinyProject(tmp_path), random.Random(0)
    run_build = partial(project.run_dbt, "build")

    def kill_during(phase, run):
        window = PHASES[phase]
        window = window._replace(delay_seconds=rng.uniform(0, window.delay_seconds))
        result = run(kill_window=window, check=False)
        assert result.returncode == -signal.SIGKILL, result.stdout

    project.set_studies("0")
    run_build()
    with read_concurrently(lambda: get_published_round(project)):
        for number in range(1, ROUND_COUNT + 1):
            prices = write_prices(project.directory / str(number), day_offset=31 * number)
            project.set_studies(str(number))
            run_ingest = partial(run_forked, "carryout", "ingest", prices, home=project.home)
            kill_during("ingest", run_ingest)
            file_count = len(read_registry(Workspace(project.home)))
            assert file_count in (FILE_COUNT * (number - 1), FILE_COUNT * number)
            run_ingest()
            for phase in ["cache", "build", "publish"]:
                kill_during(phase, run_build)
                assert get_published_round(project) in (number - 1, number)
            assert "int_draws: 1 to compute" not in run_build().stdout
            assert get_published_round(project) == number
        updated_tables = read_published_tables(project)
        shutil.rmtree(project.home / "work")
        run_build()
    assert read_published_tables(project) == updated_tables
