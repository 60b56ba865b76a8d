"""A price table within a grid, and the columns of an instrument within the table."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import polars as pl

from carryout_ingest.parsing.grid import Grid, Row
from carryout_ingest.parsing.header_aliases import normalize_header
from carryout_ingest.parsing.numbers import is_missing, is_text_label
from carryout_ingest.parsing.price_kinds import PriceKind, find_price_kinds
from carryout_ingest.parsing.symbols import ContractSymbolParser


@dataclass(frozen=True)
class Table:
    """A grid with a known header, date column and first data row. Indices are 0-based."""

    grid: Grid
    start_row: int
    date_column: int
    header: Row
    symbol_parser: ContractSymbolParser

    @cached_property
    def header_keys(self) -> list[str]:
        """The normalized header of each column."""
        return [normalize_header(cell) for cell in self.header]

    def get_column(self, column: int) -> pl.Series:
        """Return the cells of `column` in the data rows."""
        return self.grid.get_column(column, self.start_row)

    def has_values(self, column: int, row_mask: pl.Series | None = None) -> bool:
        """Return True if `column` has a non-missing cell, in the rows of `row_mask` if given."""
        cells = self.get_column(column)
        return not is_missing(cells if row_mask is None else cells.filter(row_mask)).all()

    def is_text_column(self, column: int) -> bool:
        """Return True if most sampled cells of `column` are text, and it is not the date column."""
        cells = self.grid.sample_column(column, self.start_row)
        return column != self.date_column and 2 * sum(map(is_text_label, cells)) > len(cells)

    def join_columns(self, columns: tuple[int, ...]) -> pl.Series:
        """Join the cells of `columns` in each data row, with null if any of them is blank."""
        parts = [self.get_column(column) for column in columns]
        texts = pl.select(pl.concat_str(parts, separator=" ")).to_series()
        return texts.str.strip_chars().replace("", None).cast(pl.Categorical)

    def select_contract_symbols(self, names: pl.Series) -> list[str]:
        """Return the distinct `names` that are contract symbols."""
        unique_names = names.drop_nulls().unique(maintain_order=True)
        return list(filter(self.symbol_parser.parse_symbol, unique_names))

    def mark_contract_rows(self, row_names: pl.Series) -> pl.Series:
        """Return a mask of the `row_names` that are contract symbols."""
        return row_names.is_in(self.select_contract_symbols(row_names)).fill_null(False)


class RowNames(NamedTuple):
    """The instrument name of each data row of a long table, and the columns that supply it."""

    columns: tuple[int, ...]
    names: pl.Series


@dataclass(frozen=True)
class InstrumentColumns:
    """The column indices of one instrument, or of all instruments in a long table.

    Attributes
    ----------
    name : str
    price_column, volume_column, open_interest_column : int
    row_names : Series, optional
        The instrument name of each data row. It overrides `name`.
    futures_price_column : int, optional
        The price column of the rows whose name is a contract. It overrides `price_column`.
    field_columns : tuple of int
        All columns of the instrument.
    """

    name: str
    price_column: int
    volume_column: int | None = None
    open_interest_column: int | None = None
    row_names: pl.Series | None = None
    futures_price_column: int | None = None
    field_columns: tuple[int, ...] = ()

    @property
    def contract_price_column(self) -> int:
        """The column that supplies the prices of contracts."""
        return self.price_column if self.futures_price_column is None else self.futures_price_column


@dataclass(frozen=True)
class TableLayout:
    """A table and its instruments. `name` is published in `source_files`."""

    name: str
    table: Table
    instruments: list[InstrumentColumns]

    @cached_property
    def has_cash_series(self) -> bool:
        """Whether cash prices have a column of their own, next to those of other instruments."""
        return len(self.instruments) > 1 and any(
            PriceKind.CASH in find_price_kinds(instrument.name) for instrument in self.instruments
        )

    def get_titles(self, instrument: InstrumentColumns) -> list[str]:
        """Return the cells above the data, other than headers, that apply to `instrument`."""
        table = self.table
        rows = [row for row in table.grid.head_rows[: table.start_row] if row != table.header]
        if len(self.instruments) == 1:
            return [cell for row in rows for cell in row if cell]
        # A cell applies to the columns up to the next non-blank cell, as if it were merged.
        nearest_cells = (next(filter(None, row[instrument.price_column :: -1]), "") for row in rows)
        return list(filter(None, [*nearest_cells, *(row[table.date_column] for row in rows)]))
