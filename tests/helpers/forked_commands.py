"""Running `carryout` or `dbt` in a forked process that has imported them, and killing it.

The imports and a full parse would take longer than most builds of the tests.
"""

import multiprocessing
import os
import re
import signal
import sys
import tempfile
import threading
from pathlib import Path
from subprocess import CompletedProcess
from typing import NamedTuple

from carryout_workspace.workspace import Workspace

ROOT = Path(__file__).parents[2]

CONTEXT = multiprocessing.get_context("forkserver")
CONTEXT.set_forkserver_preload(
    ["dbt.cli.main", "dbt.task.build", "carryout_dbt.plugin", "carryout_dbt.task_runner"]
)
FILE_EVENTS = {"open", "os.mkdir", "os.rename", "shutil.rmtree"}
_latest_parse_by_project = {}


class KillWindow(NamedTuple):
    """SIGKILL is sent `delay_seconds` after the first file-system audit event that matches
    `start_pattern`, or at the next one that matches `end_pattern` if that is earlier."""

    start_pattern: str
    end_pattern: str
    delay_seconds: float


def build_workspace(home):
    """Build as `carryout build` does, without dbt's unit tests."""
    return run_dbt("build", "--exclude-resource-type", "unit_test", home=home)


def run_dbt(*arguments, home, project=ROOT, **options):
    """Run dbt with its artifacts in work/target, starting from the project's latest parse."""
    work_directory = Workspace(home).work_directory
    parse_path = work_directory / "target" / "partial_parse.msgpack"
    if project in _latest_parse_by_project:
        parse_path.parent.mkdir(parents=True, exist_ok=True)
        parse_path.write_bytes(_latest_parse_by_project[project])
    paths = {
        "DBT_PROJECT_DIR": project,
        "DBT_PROFILES_DIR": project,
        "DBT_TARGET_PATH": parse_path.parent,
        "DBT_LOG_PATH": work_directory / "logs",
    }
    environment = {name: str(path) for name, path in paths.items()} | {"DBT_WRITE_JSON": "true"}
    result = run_forked("dbt", *arguments, home=home, environment=environment, **options)
    if result.returncode == 0:
        _latest_parse_by_project[project] = parse_path.read_bytes()
    return result


def run_forked(program, *arguments, home, environment=None, kill_window=None, check=True):
    """Run `program` in the workspace `home`. The result's `stdout` includes standard error."""
    command = [program, *map(str, arguments)]
    with tempfile.NamedTemporaryFile("r") as output:
        process = CONTEXT.Process(
            target=_run_command, args=(command, home, environment or {}, output.name, kill_window)
        )
        process.start()
        process.join()
        result = CompletedProcess(command, process.exitcode, output.read())
    assert not check or result.returncode == 0, result.stdout
    return result


def _run_command(command, home, environment, output_path, kill_window):
    from dbt.cli.main import cli

    from carryout_app.cli import app

    # dbt discards a parse if the database path in the profile differs, so that path is relative.
    os.chdir(home)
    os.environ.update(environment, CARRYOUT_HOME=".")
    with Path(output_path).open("a") as output:
        for stream in [sys.stdout, sys.stderr]:
            os.dup2(output.fileno(), stream.fileno())
    if kill_window:
        _install_kill_hook(kill_window)
    program, *arguments = command
    {"carryout": app, "dbt": cli}[program](arguments)


def _install_kill_hook(window):
    def kill_process():
        os.kill(os.getpid(), signal.SIGKILL)

    def handle_audit_event(event, arguments):
        if event not in FILE_EVENTS:
            return
        description = " ".join(map(str, [event, *arguments]))
        if timer.ident is None:
            if re.search(window.start_pattern, description):
                timer.start()
        elif re.search(window.end_pattern, description):
            kill_process()

    timer = threading.Timer(window.delay_seconds, kill_process)
    sys.addaudithook(handle_audit_event)
