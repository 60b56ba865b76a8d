"""Running `dbt build` on a workspace in a subprocess."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence

from carryout_dbt.project import PROJECT_DIRECTORY
from carryout_workspace.settings.loader import load_settings
from carryout_workspace.workspace import HOME_VARIABLE, Workspace


def build_workspace(
    workspace: Workspace, arguments: Sequence[str], handle_log: Callable[[Iterable[str]], None]
) -> int:
    """Run `dbt build` with `arguments`, and return its exit status.

    `handle_log` consumes the lines of dbt's JSON log as they are written.
    """
    load_settings(workspace.settings_file)  # dbt would take seconds to raise the same error.
    workspace.work_directory.mkdir(parents=True, exist_ok=True)
    environment = {**os.environ, HOME_VARIABLE: str(workspace.home), "PYTHONUTF8": "1"}
    # Writing manifest.json and the other artifacts takes a tenth of a daily update.
    environment.setdefault("DBT_WRITE_JSON", "false")
    if not os.access(PROJECT_DIRECTORY, os.W_OK):
        environment.setdefault("NUMBA_CACHE_DIR", str(workspace.work_directory / "numba"))
    with subprocess.Popen(
        [*_make_command(workspace), *arguments],
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        handle_log(process.stdout or [])
    return process.returncode


def _make_command(workspace: Workspace) -> list[str]:
    return [
        *[sys.executable, "-P", "-m", "carryout_dbt.dbt_main", "build"],
        f"--project-dir={PROJECT_DIRECTORY}",
        f"--profiles-dir={PROJECT_DIRECTORY}",
        # All output goes to the workspace, because the installed files may be read-only.
        f"--target-path={workspace.work_directory / 'target'}",
        f"--log-path={workspace.work_directory / 'logs'}",
        "--log-level-file=none",  # On a full disk, each log line would print a traceback.
        "--exclude-resource-type=unit_test",  # They test the SQL, which a user has not changed.
        "--log-format=json",
        "--no-use-colors",
    ]
