"""Detection of a table's date column and first data row, below any titles and headers."""

import re

from carryout_ingest.parsing import header_aliases
from carryout_ingest.parsing.dates import is_date, parse_date
from carryout_ingest.parsing.grid import CellPosition, Grid, NoTableError
from carryout_ingest.parsing.header_aliases import SECONDARY_DATE_PATTERN, normalize_header
from carryout_ingest.parsing.numbers import is_text_label
from carryout_ingest.parsing.numeric_dates import find_crop_year
from carryout_ingest.readers.base import EmptyInputError

SEARCH_COLUMN_COUNT, HEADERLESS_SEARCH_COLUMN_COUNT = 40, 3
NUMERIC_DATE_PATTERN = re.compile(r"\d{6,}")

type Column = tuple[str, ...]


def find_date_column(grid: Grid) -> tuple[int, int]:
    """Return the indices of the date column and of the first data row.

    A column with a date header has priority over one that only contains dates.
    """
    columns = list(zip(*(row[:SEARCH_COLUMN_COUNT] for row in grid.head_rows), strict=True))
    date_headers = _find_date_headers(columns)
    for header_row, column in date_headers:
        cells = columns[column]
        date_rows = [row for row, cell in enumerate(cells) if row > header_row and is_date(cell)]
        if _is_date_majority(date_rows, cells):
            return column, _find_start_row(grid, column, date_rows[0], header_row)
    for column, cells in enumerate(columns):
        date_rows = [
            row
            for row, cell in enumerate(cells)
            if is_unambiguous_date(cell, column) and _has_multiple_cells(grid.head_rows[row])
        ]
        if _is_date_majority(date_rows, cells):
            header = cells[date_rows[0] - 1].lower()
            if not SECONDARY_DATE_PATTERN.search(header):
                return column, _find_start_row(grid, column, date_rows[0], None)
    if position := _find_headerless_numeric_dates(grid):
        return position.column, position.row
    if date_headers and _is_header_only(grid, date_headers[0].row):
        raise EmptyInputError("The table has a header but no data rows.")
    if crop_year := next(filter(None, map(find_crop_year, columns)), None):
        raise NoTableError(
            f"Dates such as {crop_year} are crop years, which start in different months for "
            "different commodities.",
            hint="Replace each with its first day, in the format 2024-09-01.",
        )
    raise NoTableError(
        "No column contains dates in a supported format.",
        hint="Put the dates in a column with the header `date`, in the format 2024-01-31.",
    )


def is_unambiguous_date(cell: str, column: int) -> bool:
    """Return True if `cell` is a date even without a date header.

    A plain number qualifies only as yyyymmdd in the first column.
    """
    if re.fullmatch(r"[\d\s]*[.,]?\d*", cell):
        return column == 0 and len(cell) == 8 and cell.isdigit() and bool(parse_date(cell))
    return is_date(cell)


def _find_headerless_numeric_dates(grid: Grid) -> CellPosition | None:
    """Return the first of the yymmdd, yyyymmdd or Unix times that lead bars without a header.

    One or two text columns, such as MetaStock's ticker and period, may precede them.
    """
    rows = [(row, cells) for row, cells in enumerate(grid.head_rows) if _has_multiple_cells(cells)]
    for column in range(min(grid.cells.width, HEADERLESS_SEARCH_COLUMN_COUNT)):
        cells = [cells[column] for _, cells in rows]
        if cells and all(NUMERIC_DATE_PATTERN.fullmatch(cell) and is_date(cell) for cell in cells):
            return CellPosition(rows[0][0], column)
        if not all(map(is_text_label, cells)):
            break
    return None


def _find_date_headers(columns: list[Column]) -> list[CellPosition]:
    """Return the cells that match a date alias, in order of the alias's priority."""
    ranked_positions = sorted(
        (header_aliases.DATE.index(key), CellPosition(row, column))
        for column, cells in enumerate(columns)
        for row, cell in enumerate(cells)
        if cell[:1].isalpha() or cell.startswith(("<", "#"))
        if (key := normalize_header(cell)) in header_aliases.DATE
        if not _is_followed_by_date(columns, row, column)
    )
    return [position for _, position in ranked_positions]


def _is_followed_by_date(columns: list[Column], row: int, column: int) -> bool:
    """Return True for the label in a title such as `Date: | 2024-01-31`, which is not a header."""
    return column + 1 < len(columns) and is_unambiguous_date(columns[column + 1][row], column + 1)


def _is_date_majority(date_rows: list[int], cells: Column) -> bool:
    """Return True if the dates are more than half as many as the cells that start with a digit.

    Counting starts at the first date. Text cells are excluded, so footnotes have no effect.
    Crop years are not dates, although 2007/08 parses as a month.
    """
    if not date_rows or find_crop_year(cells):
        return False
    return 2 * len(date_rows) > sum(cell[:1].isdigit() for cell in cells[date_rows[0] :])


def _find_start_row(
    grid: Grid, date_column: int, first_date_row: int, header_row: int | None
) -> int:
    """Return the first data row, including rows with an invalid date so that they are reported."""
    start_row = first_date_row
    while start_row - 1 > (header_row or 0):
        cells = grid.head_rows[start_row - 1]
        is_below_header = header_row is not None or cells[date_column][:1].isdigit()
        if not (is_below_header and _has_number(cells[:date_column] + cells[date_column + 1 :])):
            break
        start_row -= 1
    return start_row


def _is_header_only(grid: Grid, header_row: int) -> bool:
    is_fully_sampled = grid.cells.height == len(grid.head_rows)
    has_data = any(
        re.search(r"\d", "".join(row))
        for row in grid.head_rows[header_row + 1 :]
        if _has_multiple_cells(row)
    )
    return is_fully_sampled and _has_multiple_cells(grid.head_rows[header_row]) and not has_data


def _has_multiple_cells(cells: list[str]) -> bool:
    return sum(map(bool, cells)) > 1


def _has_number(cells: list[str]) -> bool:
    return any(re.fullmatch(r"\W{0,2}\d[\d\W]*", cell) for cell in cells)
