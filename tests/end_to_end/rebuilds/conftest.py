"""A copy of the demo after a random sequence of updates, and a clean build of the same inputs.

CARRYOUT_UPDATE_ROUNDS and CARRYOUT_UPDATE_SEED give a longer or another sequence.
"""

import json
import os
import shutil
from types import SimpleNamespace

import duckdb
import pytest

from carryout_workspace.user_models import write_example_model
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import ROOT, copy_project
from tests.helpers.documents import find_code_blocks
from tests.helpers.forked_commands import build_workspace, run_dbt
from tests.helpers.workspace_changes import WorkspaceChanger

ROUND_COUNT = int(os.environ.get("CARRYOUT_UPDATE_ROUNDS", 2))
SEED = int(os.environ.get("CARRYOUT_UPDATE_SEED", 0))
CHANGES_PER_ROUND = 3
MODEL_YAML = """
models:
  - name: tightest_years
    description: Each year's lowest ratio.
    data_tests:
      - unique_key: {arguments: {columns: [commodity, market_year]}}
"""


def read_manifest_nodes(home):
    path = Workspace(home).work_directory / "target" / "manifest.json"
    return json.loads(path.read_bytes())["nodes"].values()


def list_inexact_tables(home, queries_by_relation):
    """List the relations whose rows differ from those of their query."""
    with duckdb.connect(Workspace(home).working_database, read_only=True) as connection:
        return [
            relation
            for relation, query in queries_by_relation.items()
            if not connection.sql(f"from ({query}) order by all")
            .pl()
            .equals(connection.sql(f"from {relation} order by all").pl())
        ]


@pytest.fixture(scope="package")
def updates(demo_home, tmp_path_factory):
    """The updated `home`, each build's log, and the tables that a build left inexact."""
    home = shutil.copytree(demo_home, tmp_path_factory.mktemp("updates") / "demo")
    # The first build has no watermarks, so its SQL selects all rows.
    queries_by_relation = {
        node["relation_name"]: node["compiled_code"]
        for node in read_manifest_nodes(demo_home)
        if node["config"]["materialized"] == "partitioned_table"
        and "carryout_task_files" not in node["compiled_code"]
    }
    changer = WorkspaceChanger(home, SEED)
    updates = SimpleNamespace(home=home, logs=[], inexact_tables=[])
    changer.add_oats_study()
    changes = []
    for _ in range(ROUND_COUNT):
        if not changes:
            changes = [
                changer.add_correction,
                changer.add_days_past_expiry,
                changer.add_override,
                changer.add_report,
                changer.change_interest_margin,
                changer.remove_contract,
            ]
            changer.rng.shuffle(changes)
        changer.add_days()
        for _ in range(CHANGES_PER_ROUND):
            changes.pop()()
        updates.logs.append(build_workspace(home).stdout)
        updates.inexact_tables += list_inexact_tables(home, queries_by_relation)
    changer.add_days(1)
    updates.logs.append(build_workspace(home).stdout)
    updates.compiled_names = {
        node["name"] for node in read_manifest_nodes(home) if node.get("compiled")
    }
    updates.partial_names = {
        node["name"]
        for node in read_manifest_nodes(home)
        if "watermark_condition" in node["config"]["meta"]
    }
    return updates


@pytest.fixture(scope="package")
def documented_models():
    """The content of the user's model files by relative path."""
    page = ROOT / "docs/architecture.md"
    [sql_model], [python_model] = (find_code_blocks(page, name) for name in ["sql+jinja", "python"])
    return {
        "tightest_years.sql": sql_model,
        "tightest_years.yml": MODEL_YAML,
        "staging/tightest_year.py": python_model,
    }


@pytest.fixture(scope="package")
def project(tmp_path_factory):
    return copy_project(tmp_path_factory.mktemp("clone"))


@pytest.fixture(scope="package")
def rebuilt_home(project, updates, documented_models):
    """Plain dbt in a clone, from the originals alone, with models in the workspace."""
    derived = shutil.ignore_patterns("work", "carryout.duckdb", "sample")
    home = shutil.copytree(updates.home, project / "the analyst's data", ignore=derived)
    write_example_model(Workspace(home))
    (home / "models/staging").mkdir()
    for name, content in documented_models.items():
        (home / "models" / name).write_text(content)
    log = run_dbt("build", "--warn-error", home=home, project=project).stdout
    assert "WARNING" not in log
    return home
