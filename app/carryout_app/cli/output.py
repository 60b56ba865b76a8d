"""Printing rows as an aligned table, CSV or JSON, without rounding or truncating any value."""

import csv
import re
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from carryout_app.formatting import escape_control_characters, escape_csv_formula

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

# A long value in the last column wraps in the terminal. The header's separator should not.
MAX_LAST_SEPARATOR_WIDTH = 60
TEXT_TYPE_IDS = {"varchar", "enum", "blob", "union", "variant"}
# Strings are matched too, so that "NaN" inside one is not replaced.
JSON_STRING_OR_NON_FINITE_PATTERN = re.compile(r'("(?:\\.|[^"\\])*")|NaN|-?Infinity')


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print left-aligned columns, with control characters escaped and None as NULL."""
    lines = [
        ["NULL" if value is None else escape_control_characters(str(value)) for value in row]
        for row in [header, *rows]
    ]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    widths[-1] = min(widths[-1], MAX_LAST_SEPARATOR_WIDTH)
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        print("  ".join(map(str.ljust, line, widths, strict=True)).rstrip())


def print_relation_table(relation: DuckDBPyRelation) -> None:
    """Print `relation` as an aligned table."""
    print_table(relation.columns, _fetch_text_rows(relation))


def print_relation_csv(relation: DuckDBPyRelation) -> None:
    """Print `relation` as CSV, escaping the text that a spreadsheet would evaluate."""
    text_column_mask = [column_type.id in TEXT_TYPE_IDS for column_type in relation.types]
    rows = _fetch_text_rows(relation)
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(escape_csv_formula, relation.columns))
    writer.writerows(
        [
            escape_csv_formula(cell) if is_text and cell else cell
            for cell, is_text in zip(row, text_column_mask, strict=True)
        ]
        for row in rows
    )


def print_relation_json(relation: DuckDBPyRelation) -> None:
    """Print `relation` as a JSON array of objects. JSON has no NaN or infinity: they are null."""
    rows = relation.set_alias("_row").project("to_json(_row)").fetchall()
    objects = ",\n ".join(row_json for (row_json,) in rows)
    print(JSON_STRING_OR_NON_FINITE_PATTERN.sub(lambda match: match[1] or "null", f"[{objects}]"))


def _fetch_text_rows(relation: DuckDBPyRelation) -> list[tuple[str | None, ...]]:
    """Cast to text in DuckDB, because conversion to Python objects would round some values."""
    return relation.project("columns(*)::varchar").fetchall()
