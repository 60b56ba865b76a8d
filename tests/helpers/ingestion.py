"""Ingesting files into a workspace, and reading back the rows that a build would load."""

import duckdb

from carryout_dbt.sources import load_ingested_tables
from carryout_ingest.options import ReadOptions
from carryout_ingest.pipeline import ingest_files

METALS_CSV = "date,Gold,Tin\n2024-01-16,1,5\n2024-01-17,1,5\n2024-01-18,1,5\n"


def ingest_paths(workspace, *paths, **options):
    """Ingest `paths`, and return the status of each file."""
    return [result.status for result in ingest_files(workspace, paths, ReadOptions(**options))]


def sum_by_instrument(workspace):
    """Load raw.quotes as a build does, and sum each instrument's values."""
    with duckdb.connect(workspace.working_database) as connection:
        load_ingested_tables(connection, workspace)
        sql = "select instrument, sum(value) from raw.quotes group by all"
        return dict(connection.sql(sql).fetchall())
