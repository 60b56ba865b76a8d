"""Only a complete build in which every node passes replaces the published results."""

import os
import subprocess
from types import SimpleNamespace

import pytest

from carryout_ingest.storage.registry import read_registry
from carryout_workspace.lock import acquire_lock
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import query_published, run_command, start_command
from tests.helpers.tiny_project import TinyProject, read_concurrently, write_prices

OBSOLETE_RELATIONS = """
    create schema intermediate; create table intermediate.int_obsolete as select 1;
    create schema staging; create view staging.stg_obsolete as from intermediate.int_obsolete"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = TinyProject(tmp_path_factory.mktemp("tiny"))
    project.set_studies("good")
    Workspace(project.home).create()
    project.query_working_database(OBSOLETE_RELATIONS)
    project.run_dbt("build")
    with read_concurrently(project.get_published_studies):
        yield project


def test_publish_includes_user_models_and_comments(project):
    tables = query_published(project.home, "select table_name from duckdb_tables() order by all")
    assert tables["table_name"].to_list() == [
        "daily_counts",
        "draws",
        "series_counts",
        "user_python_model",
        "user_view",
    ]
    comment = query_published(
        project.home, "select comment from duckdb_columns where column_name = 'studies'"
    )
    assert comment.item() == "The studies' names."


def test_publish_drops_only_obsolete_relations(project):
    sql = """select table_name from information_schema.tables
        where table_schema in ('staging', 'intermediate') order by all"""
    assert project.query_working_database(sql) == [
        ("int_draws",),
        ("stg_quotes",),
        ("stg_studies",),
    ]


@pytest.fixture(scope="module")
def unpublished_builds(project):
    """A build that fails a test, then a partial full refresh, then an empty build."""

    def list_cache_files():
        return set((project.home / "work" / "cache").glob("*/draws.parquet"))

    builds = SimpleNamespace(published_bytes=(project.home / "carryout.duckdb").read_bytes())
    builds.initial_files = list_cache_files()
    project.set_studies("bad")
    builds.failed = project.run_dbt("build", check=False)
    builds.refresh = project.run_dbt("build", "--select", "int_draws", "--full-refresh")
    builds.empty = project.run_dbt("build", "--empty")
    builds.final_files = list_cache_files()
    builds.final_published_bytes = (project.home / "carryout.duckdb").read_bytes()
    return builds


def test_failed_or_partial_build_does_not_publish(unpublished_builds):
    assert unpublished_builds.failed.returncode == 1
    for partial in [unpublished_builds.refresh, unpublished_builds.empty]:
        assert "Nothing was published" in partial.stdout
    assert unpublished_builds.final_published_bytes == unpublished_builds.published_bytes


def test_full_refresh_recomputes_cached_task(unpublished_builds):
    assert "int_draws: 1 to compute, 0 unchanged" in unpublished_builds.refresh.stdout


def test_empty_build_and_removed_study_delete_no_cache_entry(unpublished_builds):
    assert set() < unpublished_builds.initial_files < unpublished_builds.final_files


def test_invalid_settings_fail_without_traceback(project):
    project.set_studies("good", studys={})
    result = project.run_dbt("build", check=False)
    assert result.returncode != 0
    assert "studies.yml: unknown key 'studys'. Did you mean 'studies'?" in result.stdout
    assert "Traceback" not in result.stdout


def test_build_fails_when_published_file_cannot_be_replaced(tmp_path):
    project = TinyProject(tmp_path)
    project.set_studies("good")
    (project.home / "carryout.duckdb").mkdir()
    result = project.run_dbt("build", check=False)
    assert result.returncode != 0
    assert "keeps the old results" in result.stdout
    assert "Traceback" not in result.stdout


def test_full_disk_leaves_workspace_unchanged(project):
    resource = pytest.importorskip("resource")

    def limit_file_size(size):
        return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}

    before = (project.home / "carryout.duckdb").read_bytes()
    prices = write_prices(project.directory / "prices")
    project.set_studies(*"abcde")
    ingest = run_command(
        "carryout", "ingest", prices, home=project.home, check=False, **limit_file_size(4000)
    )
    build = run_command(
        "dbt",
        "build",
        *project.options,
        home=project.home,
        check=False,
        **limit_file_size(3_000_000),
    )
    assert (ingest.returncode, "Traceback" in ingest.stderr) == (1, False)
    assert read_registry(Workspace(project.home)) == []
    assert build.returncode != 0
    assert "File too large" in build.stdout
    assert (project.home / "carryout.duckdb").read_bytes() == before


def test_second_writer_names_lock_owner_and_waits(project):
    project.set_studies("second")
    with acquire_lock(Workspace(project.home)):
        build = start_command(
            "dbt", "build", *project.options, home=project.home, stderr=subprocess.PIPE
        )
        assert f"(process {os.getpid()}), which has locked" in build.stderr.readline()
        assert project.get_published_studies() != "second"
    build.communicate()
    assert project.get_published_studies() == "second"
