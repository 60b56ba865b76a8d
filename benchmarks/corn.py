"""Workspaces of the real corn study. Set CARRYOUT_REFERENCE_HOME to reuse a built one."""

import os
import shutil
import tempfile
from functools import cache
from pathlib import Path

import duckdb
import polars as pl

from benchmarks.harness import THREAD_COUNT, Case
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import REFERENCE_DATA, query_published, run_command

SPREAD = "NZ"
STUDIES_YAML = "studies:\n  corn: {kind: spreads, commodity: corn}\n"
# Synthetic settles on the weekday after the last one. One of a contract in delivery would refit the
# next contract year, which the reference files' last WASDE report has opened.
NEXT_DAY_SQL = """
    select
        'ZC' || month_code || contract_year as contract,
        date + if(isodow(date) = 5, 3, 1) as date,
        settle + contract_year % 3 as settle
    from forward_curve
    where commodity = 'corn'
    qualify date = max(date) over () and days_to_expiry > 30"""
_temporary_directory = tempfile.TemporaryDirectory(prefix="carryout-benchmark-")
_built_homes = [Path(home) for home in [os.environ.get("CARRYOUT_REFERENCE_HOME")] if home]


@cache
def get_ingested_home() -> Path:
    """Return a workspace in which the study's files are ingested and nothing is built."""
    home = Path(tempfile.mkdtemp(dir=_temporary_directory.name))
    (home / "studies.yml").write_text(STUDIES_YAML)
    run_command("carryout", "ingest", REFERENCE_DATA / "wasde", REFERENCE_DATA / "corn", home=home)
    return home


def copy_workspace(home: Path) -> Path:
    """Copy a workspace to a temporary directory."""
    destination = Path(tempfile.mkdtemp(dir=_temporary_directory.name))
    return shutil.copytree(home, destination, dirs_exist_ok=True)


def build_workspace() -> Path:
    """Create a workspace and run its first `dbt build`."""
    home = copy_workspace(get_ingested_home())
    run_command("dbt", "build", "--threads", THREAD_COUNT, home=home)
    _built_homes.append(home)
    return home


def get_built_home() -> Path:
    """Return the most recently built workspace, so that the jobs reuse one build."""
    return _built_homes[-1] if _built_homes else build_workspace()


def run_build(home: Path) -> str:
    """Run `carryout build` with its default options, and return its output."""
    return run_command("carryout", "build", home=home, env={"DBT_WRITE_JSON": "false"}).stdout


def make_new_day_case(home: Path) -> Case:
    """Ingest a day of corn prices into the built workspace `home`, and return its rebuild."""

    def ingest_next_day() -> None:
        prices = query_published(home, NEXT_DAY_SQL)
        prices.write_csv(csv_path := home / f"{prices['date'][0]}.csv")
        run_command("carryout", "ingest", csv_path, home=home)

    def run_update() -> None:
        log = run_build(home)
        assert "int_outlook_fits: 0 to compute" in log, log

    ingest_next_day()
    return Case("build after a new day of corn", run_update)


def read_table(table: str) -> pl.DataFrame:
    """Read the corn study's rows of `table`, restricted to `SPREAD` if it has a spread column."""
    with duckdb.connect(Workspace(get_built_home()).working_database, read_only=True) as connection:
        rows = connection.table(table).filter("study = 'corn'")
        return (rows.filter(f"spread = '{SPREAD}'") if "spread" in rows.columns else rows).pl()
