"""Building pages without a browser, and modifying published results without a build."""

import shutil
from contextlib import contextmanager

import duckdb
import fastexcel

from carryout_app.report.blocks import Message, MetricRow, iter_figures
from carryout_app.report.context import PageContext
from carryout_app.report.pages import PAGES
from carryout_app.report.queries import open_report_connection
from carryout_workspace.workspace import Workspace

# A sheet of the demo starts with two notices.
HEADER_ROW_INDEX = 2
SPECIAL_CHARACTER_NAMES = ["<b>x</b>", "=1+1", "a'b", "**$x$** :red[a.b]", "</script>{=1}"]


def build_page_blocks(home, path, **choices):
    with open_report_connection(Workspace(home)) as connection:
        context = PageContext(connection, {key: str(value) for key, value in choices.items()})
        return list(PAGES[path].build(context))


def build_page_figures(home, path, **choices):
    return get_figures(build_page_blocks(home, path, **choices))


def get_figures(blocks):
    return {figure.name: figure for figure in iter_figures(blocks)}


def get_metrics(blocks):
    rows = (block for block in blocks if isinstance(block, MetricRow))
    return {metric.label: metric for row in rows for metric in row.metrics}


def join_messages(blocks):
    return " ".join(block.text for block in blocks if isinstance(block, Message))


def read_sheet(workbook, name):
    return fastexcel.read_excel(workbook).load_sheet(name, header_row=HEADER_ROW_INDEX).to_polars()


@contextmanager
def modify_results(source_home, target_home):
    """Yield a connection to a copy of the results of `source_home`; publish it in `target_home`."""
    temporary_path = target_home / "temporary.duckdb"
    shutil.copy(source_home / "workspace.json", target_home)
    shutil.copyfile(source_home / "carryout.duckdb", temporary_path)
    with duckdb.connect(temporary_path) as connection:
        yield connection
    temporary_path.replace(target_home / "carryout.duckdb")


def find_columns(connection, names):
    """Return the (table, column) pairs of the columns with one of `names`."""
    query = "select table_name, column_name from duckdb_columns where column_name in $1"
    return connection.sql(query, params=[names]).fetchall()
