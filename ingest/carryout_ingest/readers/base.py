"""The interface of a reader, and the operations that all readers use."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal, Protocol

import polars as pl

from carryout_ingest.errors import InputError
from carryout_ingest.options import ReadOptions
from carryout_ingest.parsing.grid import Grid
from carryout_ingest.parsing.numbers import infer_decimal_mark
from carryout_ingest.parsing.symbols import ContractSymbolParser
from carryout_ingest.schemas import RAW_TABLE_SCHEMAS, VINTAGES_TYPE, Diagnostic
from carryout_workspace.settings.markets import load_built_in_markets

POLARS_DTYPES: dict[str, pl.DataType | type[pl.DataType]] = {
    "varchar": pl.String,
    "integer": pl.Int32,
    "bigint": pl.Int64,
    "double": pl.Float64,
    "date": pl.Date,
    VINTAGES_TYPE: pl.List(pl.Struct({"vintage_date": pl.Date, "value": pl.Float64})),
}
DECIMAL_MARKS = {"point": ".", "comma": ","}
MAX_EXAMPLE_COUNT = 5
IS_COMPLETE_QUOTE = pl.all_horizontal(pl.col("instrument", "date", "value").is_not_null())

# Users filter `data_issues` on these codes, so a code is never renamed or reused.
type InfoCode = Literal[
    "final_settlements_skipped",
    "bars_moved_to_trade_date",
    "eighths_converted",
    "header_inferred",
    "non_trading_day_bars_skipped",
    "prices_converted_to_cents",
    "security_classes_skipped",
    "sheet_skipped",
    "spread_rows_skipped",
    "text_columns_skipped",
    "unconfirmed_contract_symbol",
    "unknown_contract_root",
    "unlisted_contract_month",
]
type WarningCode = Literal[
    "ambiguous_bar_time",
    "incomplete_row",
    "missing_column_header",
    "missing_contract_root",
    "missing_instrument_name",
    "missing_price_column",
    "missing_row_date",
    "missing_settle",
    "non_numeric_open_interest",
    "non_numeric_price",
    "non_numeric_volume",
    "non_numeric_wasde_value",
    "non_positive_settle",
    "not_futures_prices",
    "positions_read_as_series",
    "preliminary_settle",
    "similar_series_names",
    "unknown_delivery_month",
]


class EmptyInputError(InputError):
    """A file is valid but contains no data. It is skipped, not rejected."""


@dataclass
class ReadContext:
    """The inputs of a reader other than the cells, and the diagnostics that it reports.

    Attributes
    ----------
    file_stem : str
        The file name without its suffix. It is the default name of a single instrument.
    options : ReadOptions
    removed_instruments : tuple of str
        Instruments to exclude from the result.
    diagnostics : list of Diagnostic
        Output. Copies made with `dataclasses.replace` append to the same list.
    symbol_parser : ContractSymbolParser
        By default, a parser of the built-in commodities.
    original_file_stem : str
        The initial `file_stem`. A copy for a sheet or a table has another `file_stem`.
    """

    file_stem: str
    options: ReadOptions
    removed_instruments: tuple[str, ...] = ()
    diagnostics: list[Diagnostic] = field(default_factory=list)
    symbol_parser: ContractSymbolParser = field(
        default_factory=lambda: ContractSymbolParser(load_built_in_markets()), kw_only=True
    )
    original_file_stem: str = field(default="", kw_only=True)

    def __post_init__(self) -> None:
        self.original_file_stem = self.original_file_stem or self.file_stem

    def add_info(self, issue_code: InfoCode, message: str) -> None:
        """Record a diagnostic of severity `info`."""
        self.diagnostics.append(Diagnostic("info", issue_code, message))

    def warn_if_any(
        self, issue_code: WarningCode, summary: str, occurrences: pl.Series | list[str]
    ) -> None:
        """Record one warning with the count and the first of `occurrences`, unless it is empty."""
        if count := len(occurrences):
            examples = "; ".join(occurrences[:MAX_EXAMPLE_COUNT])
            if count > MAX_EXAMPLE_COUNT:
                examples += f"; and {count - MAX_EXAMPLE_COUNT:,} more"
            message = f"{summary} ({count:,}): {examples}."
            self.diagnostics.append(Diagnostic("warning", issue_code, message))


@dataclass
class ReadResult:
    """The rows that a reader extracted, and their provenance.

    Attributes
    ----------
    layout : str
        The name of the detected layout, as published in `source_files`.
    rows : DataFrame
    table : str
        The key in `RAW_TABLE_SCHEMAS` of the raw table that receives `rows`.
    price_column : str, optional
        The headers of the price columns, separated by commas; only the contracts', if there are
        any. It is `settlement` if something other than a field's header marks settlements.
    publisher : str, optional
        The default group of the series.
    published_date : date, optional
        The publication date that the file states.
    has_contracts : bool
        Whether `price_column` describes contracts.
    series_labels : dict
        The publisher's label of each series that is named by a code. The keys have no group.
    """

    layout: str
    rows: pl.DataFrame
    table: str = "quotes"
    price_column: str | None = None
    publisher: str | None = None
    published_date: date | None = None
    has_contracts: bool = False
    series_labels: dict[str, str] = field(default_factory=dict)


class Reader(Protocol):
    """A reader of one publisher's layout."""

    def __call__(self, grid: Grid, context: ReadContext) -> ReadResult | None:
        """Read `grid`, or return None if it has another layout."""


def concat_results(results: list[ReadResult]) -> ReadResult:
    """Concatenate the results of several tables or sheets, with the metadata of the first."""
    rows = pl.concat([result.rows for result in results], how="diagonal")
    contract_results = [result for result in results if result.has_contracts]
    price_headers = dict.fromkeys(result.price_column for result in contract_results or results)
    return replace(
        results[0],
        rows=rows,
        price_column=", ".join(filter(None, price_headers)) or None,
        has_contracts=bool(contract_results),
    )


def cast_to_schema(rows: pl.DataFrame, table: str) -> pl.DataFrame:
    """Select and cast the columns of `RAW_TABLE_SCHEMAS[table]`, with null for absent ones."""
    return rows.select(
        (pl.col(name) if name in rows else pl.lit(None)).cast(POLARS_DTYPES[sql_type]).alias(name)
        for name, sql_type in RAW_TABLE_SCHEMAS[table].items()
    )


def resolve_decimal_mark(cells: pl.Series, grid: Grid, context: ReadContext) -> str:
    """Return the mark that --decimal specifies, or else infer it from `cells`."""
    option = context.options.decimal
    return DECIMAL_MARKS[option] if option else infer_decimal_mark(cells, grid.delimiter)
