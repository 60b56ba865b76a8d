"""The results for a date are independent of all later data."""

import json
import shutil
from datetime import date
from graphlib import TopologicalSorter

import duckdb
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from carryout_workspace.workspace import Workspace
from tests.helpers.commands import query_published

DAILY_TABLES = [
    "spread_features",
    "spread_outlook",
    "decile_probabilities",
    "outlook_contributions",
    "report_changes",
    "closest_years",
    "spread_board",
    "spread_risk",
    "roll_board",
]
# Only the altered workspace has a rate series, and only the demo has costs.
COST_COLUMNS = [
    "pct_full_carry",
    "seasonal_percentile_of_carry",
    "cost_per_month",
    "net_per_month",
    "cost_source",
]
# Each query selects the rows of a SQL mart that must not depend on data after a cutoff date.
CUTOFF_QUERIES = {
    "calendar_spreads": "from calendar_spreads where commodity = 'corn' and date <= ? order by all",
    "spread_features": "from spread_features where study = 'ended' and date <= ? order by all",
}


def query_sorted_rows(home, table, condition, parameters=None):
    return query_published(home, f"from {table} where {condition} order by all", parameters)


def list_rebuild_statements(workspace, mart_names):
    """Return the SQL that rebuilds the tables of `mart_names` and their ancestors, in order."""
    manifest_path = workspace.work_directory / "target" / "manifest.json"
    nodes = json.loads(manifest_path.read_bytes())["nodes"]
    parent_ids = {}
    pending_ids = [f"model.carryout.{name}" for name in mart_names]
    while pending_ids:
        node_id = pending_ids.pop()
        if node_id.startswith("model.") and node_id not in parent_ids:
            parent_ids[node_id] = nodes[node_id]["depends_on"]["nodes"]
            pending_ids += parent_ids[node_id]
    return [
        f"create or replace table {node['relation_name']} as {node['compiled_code']}"
        for node_id in TopologicalSorter(parent_ids).static_order()
        if node_id in parent_ids and (node := nodes[node_id])["config"]["materialized"] != "view"
    ]


def delete_rows_after(connection, series_rows, cutoff_date):
    """Delete the raw quotes, vintages and reports that cannot be known on `cutoff_date`."""
    connection.register("series_rows", series_rows)
    for statement in [
        "delete from raw.wasde where date > $1",
        "delete from raw.quotes where date > $1",
        """delete from raw.quotes as quotes where $1 < (
            select min(known_date) from series_rows
            where series_rows.series = quotes.instrument and series_rows.date = quotes.date)""",
        """update raw.quotes set
            vintages = list_filter(vintages, lambda vintage: vintage.vintage_date < $1),
            value = list_filter(vintages, lambda vintage: vintage.vintage_date < $1)[-1].value
        where vintages is not null""",
    ]:
        connection.execute(statement, [cutoff_date])


@pytest.mark.parametrize("table", DAILY_TABLES)
def test_daily_table_is_independent_of_later_prices_and_reports(
    demo_home, altered_home, cutoff_date, table
):
    def query_both_workspaces(operator):
        condition = f"study = 'corn' and spread = 'NZ' and date {operator} ?"
        # The outcome of a risk forecast is a later settle.
        outcome_columns = ["actual"] if table == "spread_risk" else []
        return [
            query_sorted_rows(home, table, condition, [cutoff_date]).drop(
                *COST_COLUMNS, *outcome_columns, strict=False
            )
            for home in (demo_home, altered_home)
        ]

    original_rows, altered_rows = query_both_workspaces("<=")
    assert len(original_rows) > 100
    assert_frame_equal(original_rows, altered_rows, check_exact=True)
    original_rows, altered_rows = query_both_workspaces(">")
    assert not original_rows.equals(altered_rows)


@pytest.mark.parametrize(
    "last_date",
    [date(2018, 7, 10), date(2020, 3, 4), date(2023, 2, 24)],
    ids=["storage_rate_announcement", "after_stray_row", "between_vintages"],
)
def test_sql_marts_equal_rebuild_from_rows_known_at_cutoff(
    altered_home, series_rows, tmp_path, last_date
):
    workspace = Workspace(altered_home)
    with duckdb.connect(shutil.copy(workspace.working_database, tmp_path)) as connection:
        delete_rows_after(connection, series_rows, last_date)
        for statement in list_rebuild_statements(workspace, CUTOFF_QUERIES):
            connection.execute(statement)
        for sql in CUTOFF_QUERIES.values():
            expected_rows = query_published(altered_home, sql, [last_date])
            assert expected_rows["date"].max() == last_date
            actual_rows = connection.sql(sql, params=[last_date]).pl()
            assert_frame_equal(actual_rows, expected_rows, check_exact=True)


def test_series_features_are_not_used_before_known_date(altered_home, series_rows):
    known_dates = series_rows.group_by("series", "value").agg(pl.col("known_date").min())
    features = query_published(
        altered_home,
        """select feature[8:] as series, value, min(date) as first_date from spread_features
        where study = 'ended' and feature like 'series:%' group by all""",
    ).join(known_dates, on=["series", "value"])
    assert features["series"].n_unique() == 6
    assert features.filter(pl.col("first_date") < pl.col("known_date")).rows() == []


def test_series_features_use_first_release_until_its_revision(altered_home, series_rows):
    """The value of 2023-01-01 is released on 02-20, and revised on 03-02."""
    vintages = series_rows.filter(series="fred/VINTAGES", date=date(2023, 1, 1))
    features = query_published(
        altered_home,
        """select distinct date, value from spread_features
        where study = 'ended' and feature = 'series:fred/VINTAGES'
            and date in ('2023-02-21', '2023-03-02', '2023-03-03') order by date""",
    )
    first_value, revised_value = vintages["value"]
    assert features["value"].to_list() == [first_value, first_value, revised_value]


def test_updated_workspace_equals_clean_build_with_end_date(altered_home, updated_workspace):
    """The clean build has longer inputs and an `end`. The other was built, extended and rebuilt."""
    sql = "select table_name from duckdb_columns() where column_name = 'study'"
    nonempty_tables = set()
    for table in set(query_published(altered_home, sql)["table_name"]) - {"studies"}:
        clean_rows, updated_rows = (
            query_sorted_rows(home, table, "study = 'ended'")
            for home in (altered_home, updated_workspace.home)
        )
        assert_frame_equal(clean_rows, updated_rows, check_exact=True)
        if not updated_rows.is_empty():
            nonempty_tables.add(table)
    assert {
        *DAILY_TABLES,
        "track_record",
        "risk_track_record",
        "feature_importance",
    } <= nonempty_tables


def test_daily_update_invalidates_one_outlook_task_and_no_fit(updated_workspace):
    new_task_counts = {
        model: len(hashes - updated_workspace.initial_hashes[model])
        for model, hashes in updated_workspace.updated_hashes.items()
    }
    assert all(updated_workspace.updated_hashes.values())
    assert new_task_counts == {
        "int_outlook_fits": 0,
        "int_driver_fits": 0,
        "int_outlook_predictions": 1,
        "int_series_ablations": 0,
        "int_risk_fits": 0,
        "int_risk_scores": 0,
    }
