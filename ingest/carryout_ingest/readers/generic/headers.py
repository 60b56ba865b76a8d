"""Classification of the rows above a table: fields, instrument names and titles."""

import re
from typing import NamedTuple

from carryout_ingest.parsing import header_aliases
from carryout_ingest.parsing.grid import Row
from carryout_ingest.parsing.header_aliases import (
    find_best_column,
    normalize_header,
)
from carryout_ingest.parsing.symbols import ContractSymbolParser

# Labels that introduce a row of instrument names.
NAME_ROW_LABELS = {"ticker", "symbol", "symbols", "contract", "security"}
LABEL_KEYS = {*header_aliases.SYMBOL, *header_aliases.EXPIRY, "root"}
CLOSING_PRICE_KEYS = {*header_aliases.SETTLE, *header_aliases.ADJUSTED_CLOSE, *header_aliases.CLOSE}
BLOOMBERG_TICKER_PATTERN = re.compile(r"(?i)\w.{0,20} (?:comdty|equity|index|curncy)")


class CompoundHeader(NamedTuple):
    """The instrument name and the field of each column."""

    names: Row
    fields: Row


def find_field_row(rows: list[Row], date_column: int) -> Row | None:
    """Return the last row of field names such as Open and Close, or None.

    If a row of tickers follows it, its blank cells are forward-filled by mutating the row: in a
    workbook from pandas, one merged cell spans the columns of several tickers.
    """
    for index in reversed(range(len(rows))):
        if _is_field_row(header := rows[index]):
            if any(_has_name_label(row, date_column) for row in rows[index + 1 :]):
                for column in range(1, len(header)):
                    header[column] = header[column] or header[column - 1]
            return header
    return None


def _is_field_row(row: Row) -> bool:
    """Return True if enough cells are fields: a wide table may have tickers such as OPEN or LOW."""
    if sum(map(bool, row)) == 2 and _has_name_label(row, 0):
        return False
    keys = [key for key in map(normalize_header, row) if key and key not in header_aliases.DATE]
    field_count = sum(key in header_aliases.ALL_FIELDS or key in LABEL_KEYS for key in keys)
    if any(key in CLOSING_PRICE_KEYS for key in keys):
        return len(keys) <= 4 or field_count >= max(2, len(keys) / 5)
    if any(key in header_aliases.VALUE for key in keys):
        return 2 * field_count > len(keys) or {"open", "high", "low"} <= set(keys)
    return field_count == len(keys) and any(key in header_aliases.ALL_FIELDS for key in keys)


def has_repeated_price_field(field_row: Row) -> bool:
    """Return True if the price field with the highest priority occurs more than once."""
    keys = [normalize_header(cell) for cell in field_row]
    price_column = find_best_column(keys, header_aliases.FUTURES_PRICE)
    return price_column is not None and keys.count(keys[price_column]) > 1


def find_wide_header(rows: list[Row], date_column: int) -> Row:
    """Return the row of a wide table's series names, as opposed to titles and units."""
    cell_counts = [len(_get_non_date_cells(row, date_column)) for row in rows]
    max_count = max(cell_counts)
    widest_rows = [row for row, count in zip(rows, cell_counts, strict=True) if count == max_count]
    date_headers = [
        row for row in rows if normalize_header(row[date_column]) in header_aliases.DATE
    ]
    default_row = date_headers[-1] if date_headers else widest_rows[0]
    return next((row for row in reversed(date_headers) if row in widest_rows), default_row)


def find_name_row(
    rows: list[Row], field_row: Row, date_column: int, symbol_parser: ContractSymbolParser
) -> Row | None:
    """Return the one of `rows` that names the instrument of each block of fields, or None."""

    def has_multiple_contracts(row: Row) -> bool:
        names = set(_get_non_date_cells(row, date_column))
        return len(set(filter(None, map(symbol_parser.parse_symbol, names)))) > 1

    def count_names(row: Row) -> int:
        return len(set(_get_non_date_cells(row, date_column)))

    def score_row(row: Row) -> tuple[bool, bool, int]:
        return has_multiple_contracts(row), _has_name_label(row, date_column), count_names(row)

    best_row = max((row for row in rows if count_names(row) > 1), key=score_row, default=None)
    if best_row and (has_repeated_price_field(field_row) or has_multiple_contracts(best_row)):
        return best_row
    return None


def split_compound_header(header: Row, date_column: int) -> CompoundHeader | None:
    """Split headers such as `ACME.Close`, `Close_ACME` or `('Close', 'ACME')` into two rows."""
    pairs = [
        ("", "") if column == date_column else _split_name_and_field(cell)
        for column, cell in enumerate(header)
    ]
    names, fields = [name for name, _ in pairs], [field for _, field in pairs]
    is_fully_split = sum(map(bool, fields)) == len(_get_non_date_cells(header, date_column))
    # Without a repeated name, `Corn price, Wheat price` are series names and are not split.
    has_repeated_name = len(set(filter(None, names))) < sum(map(bool, names))
    has_tuple = any(cell.startswith("('") for cell in header)
    if is_fully_split and (has_tuple or has_repeated_name):
        return CompoundHeader(names, fields)
    return None


def _split_name_and_field(cell: str) -> tuple[str, str]:
    """Return the (name, field) split of `cell` with the longest known field, or ('', '')."""
    text = cell.removeprefix("('").removesuffix("')")
    separators = re.finditer("', '|[ ._]", text)
    splits = [(text[: separator.start()], text[separator.end() :]) for separator in separators]
    candidates = [
        (name, field)
        for left, right in splits
        for name, field in [(left, right), (right, left)]
        if normalize_header(field) in header_aliases.ALL_FIELDS
    ]
    return max(candidates, key=lambda pair: len(pair[1]), default=("", ""))


def find_name_in_titles(title_rows: list[Row], symbol_parser: ContractSymbolParser) -> str | None:
    """Return the name of a single instrument, if the titles contain exactly one."""
    titles = [list(filter(None, row)) for row in title_rows]
    labelled_names = [row[1] for row in titles if len(row) > 1 and _has_name_label(row, 0)]
    cells = [cell for row in titles for cell in row]
    contract_symbols = {
        cell if symbol_parser.parse_symbol(cell) else symbol_parser.find_symbol(cell)
        for cell in cells
    }
    bloomberg_tickers = [
        cell
        for cell in cells
        if BLOOMBERG_TICKER_PATTERN.fullmatch(cell) and cell.split()[0].isupper()
    ]
    names = list(filter(None, contract_symbols)) or labelled_names or bloomberg_tickers
    return names[0] if len(names) == 1 else None


def _has_name_label(row: Row, column: int) -> bool:
    return normalize_header(row[column]) in NAME_ROW_LABELS


def _get_non_date_cells(row: Row, date_column: int) -> list[str]:
    """Return the non-blank cells of `row` outside `date_column`."""
    return [cell for column, cell in enumerate(row) if cell and column != date_column]
