"""Running the product in a subprocess, and querying its results."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from typer.testing import CliRunner

from carryout_app.cli import app
from carryout_workspace.database import connect_published
from carryout_workspace.workspace import Workspace
from tests.helpers.forked_commands import ROOT, run_dbt

REFERENCE_DATA = Path(os.environ.get("CARRYOUT_REFERENCE_DATA", ROOT.parent / "shared" / "data"))

# With CARRYOUT_REFERENCE_DATA set, the files are expected: their absence fails the tests.
SKIP_REFERENCE_TESTS = "CARRYOUT_REFERENCE_DATA" not in os.environ and not REFERENCE_DATA.is_dir()

needs_reference_data = pytest.mark.skipif(
    SKIP_REFERENCE_TESTS,
    reason=f"the publishers' files may not be redistributed, and are not in {REFERENCE_DATA}",
)


def start_command(program, *arguments, home, cwd=ROOT, env=None, **options):
    """Start `carryout` or `dbt` on the workspace `home`, by default from the checkout."""
    command = [Path(sys.executable).parent / program, *map(str, arguments)]
    environment = {**os.environ, "CARRYOUT_HOME": str(home), "DBT_WRITE_JSON": "true"} | (env or {})
    if program == "dbt":  # Tests that run in parallel must not share dbt's files.
        environment |= {f"DBT_{kind.upper()}_PATH": f"{home}-{kind}" for kind in ["target", "log"]}
    return subprocess.Popen(command, cwd=cwd, env=environment, text=True, **options)


def run_command(*command, check=True, **options):
    """Run `start_command` to completion, and capture its output."""
    process = start_command(*command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)
    stdout, stderr = process.communicate()
    assert not check or process.returncode == 0, stdout + stderr
    return subprocess.CompletedProcess(command, process.returncode, stdout, stderr)


def invoke_command(home, *arguments, check=True, **options):
    """Run `carryout` on the workspace `home` in this process. Its exceptions propagate."""
    arguments = [*map(str, arguments), "--home", str(home)]
    result = CliRunner().invoke(app, arguments, catch_exceptions=False, **options)
    assert not check or result.exit_code == 0, result.output
    return result


def copy_project(directory):
    """Copy the dbt project to `directory`."""
    for name in ["dbt_project", "python_models/models"]:
        shutil.copytree(ROOT / name, directory / name)
    for name in ["dbt_project.yml", "profiles.yml"]:
        shutil.copy(ROOT / name, directory)
    return directory


def query_published(home, sql, parameters=None):
    """Run `sql` on the published database, and return a polars frame."""
    with connect_published(Workspace(home)) as connection:
        return connection.sql(sql, params=parameters).pl()


def build_data_marts(home):
    """Build only the core marts and the ingest issues, and return them by name."""
    marts = ["prices", "futures_prices", "stock_to_usage", "balance_sheets", "rejected_prices"]
    issue_models = ["int_ingest_issues", "int_validation_issues"]
    tables = {name: name for name in marts} | {
        name: f"intermediate.{name}" for name in issue_models
    }
    selection = [f"+{name}" for name in tables]
    run_dbt("build", "--indirect-selection", "empty", "--select", *selection, home=home)
    with duckdb.connect(Workspace(home).working_database) as connection:
        return {name: connection.sql(f"from {table}").pl() for name, table in tables.items()}
