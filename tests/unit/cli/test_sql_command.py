"""The output formats and errors of `carryout sql`."""

import json
from decimal import Decimal

import duckdb
import pytest
from typer.testing import CliRunner

from carryout_app.cli import app
from carryout_workspace.errors import UserError


@pytest.fixture
def run_sql(tmp_path):
    with duckdb.connect(tmp_path / "carryout.duckdb") as connection:
        connection.execute("create table prices as select 1 as value")

    def invoke_command(query, output_format="table"):
        arguments = ["--home", str(tmp_path), "sql", query, "--format", output_format]
        return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout

    return invoke_command


MIXED_TYPES_QUERY = """select 1 / 3 as third, 1234567890123456789.123 as wide,
    date '2024-02-29' as day, 'NaN, "x"' as text, 'nan'::double as nan, null as missing"""


def test_sql_csv_preserves_values(run_sql):
    assert run_sql(MIXED_TYPES_QUERY, "csv").splitlines() == [
        "third,wide,day,text,nan,missing",
        '0.3333333333333333,1234567890123456789.123,2024-02-29,"NaN, ""x""",nan,',
    ]


def test_sql_json_preserves_values_and_converts_nan_to_null(run_sql):
    [row] = json.loads(run_sql(MIXED_TYPES_QUERY, "json"), parse_float=Decimal)
    third, wide = Decimal("0.3333333333333333"), Decimal("1234567890123456789.123")
    assert list(row.values()) == [third, wide, "2024-02-29", 'NaN, "x"', None, None]
    assert json.loads(run_sql("from prices limit 0", "json")) == []


def test_sql_table_prints_all_rows_in_order_and_escaped(run_sql):
    lines = run_sql(
        "select range as n, chr(27) as c from range(20000) order by n desc"
    ).splitlines()
    assert lines[:3] == ["n      c", "-----  ----", r"19999  \x1b"]
    assert len(lines) == 20002


@pytest.mark.parametrize(
    ("query", "message"),
    [("from price", "prices"), ("selec 1", "syntax error"), ("drop table prices", "read-only")],
)
def test_sql_error_has_at_most_two_lines(run_sql, query, message):
    with pytest.raises(UserError, match=message) as error_info:
        run_sql(query)
    assert len(str(error_info.value).splitlines()) <= 2


def test_sql_csv_escapes_formulas_but_not_numbers(run_sql):
    query = """select '=1+1' as "@a", ' +b' as b, '-2.5' as c, -2.5 as d, '-inf'::double as e"""
    assert run_sql(query, "csv").splitlines() == ["'@a,b,c,d,e", "'=1+1,' +b,-2.5,-2.5,-inf"]


def test_sql_table_does_not_interpret_markup(run_sql):
    assert "[bold]x[/red] :smile:" in run_sql("select '[bold]x[/red] :smile:' as text")


@pytest.mark.parametrize("output_format", ["table", "csv"])
def test_sql_prints_columns_with_duplicate_names(run_sql, output_format):
    assert run_sql("select 1 as a, 2 as a", output_format).replace(",", " ").split()[-2:] == [
        "1",
        "2",
    ]


def test_sql_accepts_leading_comment(run_sql):
    assert run_sql("-- where a = 1\nfrom prices", "csv") == "value\n1\n"


def test_sql_renders_ref_despite_cte_with_same_name(run_sql):
    query = """-- It's a comment.
        with prices as (select 2 as value) from {{ ref('prices') }} union all from {{ref("prices")}}
    """
    assert run_sql(query, "csv") == "value\n1\n1\n"


@pytest.mark.parametrize("quote", ["'", "$$"])
@pytest.mark.parametrize("text", ['{{ ref("prices") }}', "{{1,2},{3,4}}", "{% if %} {# x"])
def test_sql_preserves_braces_in_literal(run_sql, quote, text):
    assert json.loads(run_sql(f"select {quote}{text}{quote} as text", "json")) == [{"text": text}]


def test_sql_reads_file_with_byte_order_mark(run_sql, tmp_path):
    (tmp_path / "my query.sql").write_text("from prices", "utf-8-sig")
    assert run_sql(str(tmp_path / "my query.sql"), "csv") == "value\n1\n"


@pytest.mark.parametrize("argument", ["missing/query.sql", "latest_bord"])
def test_sql_lists_analyses_for_unknown_name(run_sql, argument):
    with pytest.raises(UserError, match=r"The analyses are .*latest_board"):
        run_sql(argument)
