import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carryout_dbt.partitions import Watermarks, compute_checksums, compute_digest, derive_checksums

ROWS = st.lists(
    st.tuples(
        st.sampled_from(["corn", "it's oats", None]),
        st.sampled_from(["2024-01-31", "2024-02-01", "2024-03-15", None]),
        st.sampled_from(["a|b", "c", None]),
        st.sampled_from(["2024", "2025", None]),
    ),
    max_size=5,
)


@pytest.fixture(scope="module")
def connection():
    with duckdb.connect() as connection:
        yield connection


@pytest.mark.parametrize(
    "columns", [["commodity", "date"], ["commodity"], ["study", "contract_year"], ["contract_year"]]
)
@settings(max_examples=25, derandomize=True, deadline=None)
@given(common_rows=ROWS, old_rows=ROWS, new_rows=ROWS)
def test_rows_outside_watermarks_are_equal(connection, columns, common_rows, old_rows, new_rows):
    for table, rows in {"old_rows": old_rows, "new_rows": new_rows}.items():
        connection.execute(
            f"""create or replace table {table} as
            select r[1] as commodity, r[2]::date as date, r[3] as study, r[4]::int as contract_year
            from unnest(?::varchar[][]) as rows (r)""",
            [[list(row) for row in common_rows + rows]],
        )
    old, new = (compute_checksums(connection, table) for table in ["old_rows", "new_rows"])
    watermarks = Watermarks.from_versions([(old, new)], columns)
    condition = f"{watermarks.to_sql()} is not true" if watermarks else "false"
    old_rest, new_rest = (
        connection.sql(f"from {table} where {condition} order by all").fetchall()
        for table in ["old_rows", "new_rows"]
    )
    assert old_rest == new_rest


def test_derived_checksums_change_in_all_rows_when_an_input_does():
    old, new = (derive_checksums({"a": "1", "b": digest}) for digest in "23")
    assert derive_checksums({"b": "2", "a": "1"}) == old
    columns = ["commodity", "date", "study", "contract_year"]
    assert Watermarks.from_versions([(old, new)], columns) is None


def test_watermark_is_first_changed_month_of_each_commodity():
    old = {"commodity|corn|2024-01-01": 1, "commodity|corn|2024-02-01": 2, "study|*|*": 3}
    new = old | {"commodity|corn|2024-02-01": 4, "commodity|corn|2024-03-01": 5, "study|*|*": 10}
    watermarks = Watermarks.from_versions([(old, new)], ["commodity", "date"])
    assert watermarks.starts == {"corn": "2024-02-01"}
    assert watermarks.extend_to_dependents([("wheat", "corn"), ("corn", "oats")]).starts == {
        "corn": "2024-02-01",
        "wheat": "2024-02-01",
    }
    assert Watermarks.from_versions([(old, new)], ["study", "contract_year"]) is None


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("[1, 2] as a, [3] as b", "[1] as a, [2, 3] as b"),
        ("[]::int[] as a", "null::int[] as a"),
        ("[[1, 2], [3]] as a", "[[1], [2, 3]] as a"),
        ("1 as a, 2 as b", "2 as a, 1 as b"),
        ("unnest([1, 1, 2]) as a", "2 as a"),
    ],
)
def test_digests_of_different_rows_differ(connection, first, second):
    digests = {
        compute_digest(compute_checksums(connection, f"(select {rows})"))
        for rows in (first, second)
    }
    assert len(digests) == 2
