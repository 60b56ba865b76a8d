"""The commands demo, status and build, on the synthetic sample and on an empty workspace."""

import shutil

import pytest

from carryout_app.cli.demo import print_findings
from carryout_ingest.synthetic.sample import PLANTED_CLUSTERS
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import query_published, run_command


@pytest.mark.parametrize(("study", "method"), [("minerals", "kmeans"), ("stocks", "amplitude")])
def test_demo_recovers_planted_clusters(demo_home, study, method):
    sql = "select list_sort(list(series)) from clusters where [study, method] = ? group by cluster"
    clusters = query_published(demo_home, sql, [[study, method]]).to_series().to_list()
    assert sorted(clusters) == sorted(map(sorted, PLANTED_CLUSTERS[study]))


def test_demo_findings_name_planted_driver_and_are_marked_synthetic(demo_home, capsys):
    print_findings(Workspace(demo_home))
    paragraphs = capsys.readouterr().out.strip().split("\n\n")
    titles, tables = paragraphs[::2], [table.splitlines()[2:] for table in paragraphs[1::2]]
    assert all("synthetic" in title for title in titles)
    assert [len(rows) > 1 for rows in tables] == [True] * 8
    assert "US corn stocks/use" in tables[0][0]


def test_demo_rejects_non_synthetic_workspace(tmp_path):
    run_command("carryout", "init", home=tmp_path)
    result = run_command("carryout", "demo", "--home", tmp_path, home=tmp_path, check=False)
    assert result.returncode == 1
    assert "synthetic data must not mix" in result.stderr
    assert not (tmp_path / "originals").exists()


def test_status_reports_no_changes_after_build(demo_home):
    output = run_command("carryout", "status", home=demo_home).stdout
    assert output.count("  built") == 3
    assert "Not yet" not in output


def test_status_reports_unpublished_settings(demo_home, tmp_path):
    home = shutil.copytree(demo_home, tmp_path / "home", ignore=shutil.ignore_patterns("work"))
    (home / "studies.yml").write_text("studies: {oats: {kind: amplitude, series: [oats]}}")
    output = run_command("carryout", "status", home=home).stdout
    assert "Not yet published: the studies' settings" in output
    assert "not built yet" in output


def test_status_lists_missing_inputs_of_empty_workspace(tmp_path):
    output = run_command("carryout", "status", home=tmp_path).stdout
    assert "needs daily prices of corn contracts" in output


def test_build_of_empty_workspace_reports_error_per_study(tmp_path):
    output = run_command("carryout", "build", home=tmp_path).stdout
    assert "WARN=0 ERROR=0" in output
    assert "carryout fetch wasde" in output
    sql = "select distinct subject from data_issues where severity = 'error'"
    assert sorted(query_published(tmp_path, sql)["subject"]) == ["corn", "minerals"]
