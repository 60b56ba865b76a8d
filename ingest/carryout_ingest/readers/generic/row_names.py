"""Detection of the columns that name each row's instrument in a long table."""

import re

import polars as pl

from carryout_ingest.parsing import header_aliases
from carryout_ingest.parsing.header_aliases import find_matching_columns
from carryout_ingest.readers.base import ReadContext
from carryout_ingest.readers.generic.contract_columns import assemble_contract_symbols
from carryout_ingest.readers.generic.date_column import SEARCH_COLUMN_COUNT
from carryout_ingest.readers.generic.security_classes import find_class_column
from carryout_ingest.readers.generic.stacked_tables import FUTURES_TICKER_PATTERN
from carryout_ingest.readers.generic.table import RowNames, Table

# Symbol aliases that, above numbers, may denote row numbers or quantities instead.
AMBIGUOUS_SYMBOL_KEYS = {"id", "item", "stock", "asset", "variable"}
SYMBOL_KEY_PATTERN = re.compile("symb|s[ií]mbol|ticker|tckr|instrument|isin|secid|c[oó]digo|^sym$")


def find_row_names(
    table: Table, context: ReadContext, *, may_be_wide: bool = False
) -> RowNames | None:
    """Return the instrument name of each data row, or None if the table is not long."""
    column = _find_symbol_column(table, may_be_wide)
    names = None if column is None else _normalize_symbols(table.join_columns((column,)), table)
    has_contracts = names is not None and bool(table.select_contract_symbols(names))
    if row_names := assemble_contract_symbols(table, context, has_symbol_column=has_contracts):
        return row_names
    if column is None or names is None:
        return None
    # The contracts of an unknown root share its symbol, and differ in their month or expiry.
    aliases = [] if has_contracts else header_aliases.DELIVERY_MONTH + header_aliases.EXPIRY
    for month_column in find_matching_columns(table.header_keys, aliases):
        if _distinguishes_rows(table, month_column, (table.date_column, column)):
            columns = (column, month_column)
            return RowNames(columns, table.join_columns(columns).fill_null(names))
    return RowNames((column,), names)


def _normalize_symbols(names: pl.Series, table: Table) -> pl.Series:
    symbols = {
        name: symbol
        for name in names.drop_nulls().unique()
        if (symbol := table.symbol_parser.normalize_month_number(name)) != name
    }
    return names.cast(pl.String).replace(symbols).cast(pl.Categorical) if symbols else names


def _find_symbol_column(table: Table, may_be_wide: bool) -> int | None:
    for column in find_matching_columns(table.header_keys, header_aliases.SYMBOL):
        if _is_symbol_column(table, column, may_be_wide):
            return column
    text_columns = [
        column
        for column in range(min(len(table.header), SEARCH_COLUMN_COUNT))
        if table.is_text_column(column) and column != find_class_column(table)
    ]
    for column in text_columns:
        if _distinguishes_rows(table, column, (table.date_column,)):
            return column
    return next(
        (column for column in text_columns if _has_tickers(table, column, may_be_wide)), None
    )


def _is_symbol_column(table: Table, column: int, may_be_wide: bool) -> bool:
    """Return True if a column whose header is a symbol alias contains instrument names."""
    if column in (table.date_column, find_class_column(table)):
        return False
    if table.is_text_column(column):
        return True
    if may_be_wide or table.header_keys[column] in AMBIGUOUS_SYMBOL_KEYS:
        names = table.get_column(column).drop_nulls()
        has_repeats = 2 * names.n_unique() <= len(names)
        return has_repeats and _distinguishes_rows(table, column, (table.date_column,))
    return table.has_values(column)


def _has_tickers(table: Table, column: int, may_be_wide: bool) -> bool:
    """Return True if a text column with an unknown header has tickers, although one per date.

    Under known fields, a ticker replaces the file's name only if it is a contract or not alone.
    """
    cells = set(table.grid.sample_column(column, table.start_row))
    has_symbol_header = SYMBOL_KEY_PATTERN.search(table.header_keys[column])
    # A column after the prices, such as the front contract of a continuous series, is a remark.
    precedes_numbers = all(
        other == table.date_column or table.is_text_column(other) or not table.header[other]
        for other in range(column)
    )
    if may_be_wide:
        has_futures_tickers = all(map(FUTURES_TICKER_PATTERN.fullmatch, cells))
        return bool(has_symbol_header) or (precedes_numbers and has_futures_tickers)
    if all(map(table.symbol_parser.parse_symbol, cells)):
        return bool(has_symbol_header) or precedes_numbers
    return bool(has_symbol_header) and len(cells) > 1


def _distinguishes_rows(table: Table, column: int, key_columns: tuple[int, ...]) -> bool:
    """Return True if rows that are equal in `key_columns` differ in `column`."""
    if column in key_columns:
        return False
    keys = pl.DataFrame([table.get_column(key_column) for key_column in key_columns])
    rows = keys.with_columns(table.get_column(column)).drop_nulls()
    return rows.n_unique() > rows.select(keys.columns).n_unique()
