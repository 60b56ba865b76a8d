"""Databento's CSV and Parquet exports, in the schemas ohlcv-1d and statistics."""

import polars as pl

from carryout_ingest.errors import InputError
from carryout_ingest.parsing.date_columns import parse_dates
from carryout_ingest.parsing.grid import Grid, Row
from carryout_ingest.parsing.numbers import parse_numbers
from carryout_ingest.readers.base import (
    IS_COMPLETE_QUOTE,
    ReadContext,
    ReadResult,
    resolve_decimal_mark,
)
from carryout_workspace.calendars import list_business_days

FIELDS_BY_STAT_TYPE = {"3": "value", "6": "volume", "9": "open_interest"}
UNDEFINED_PRICE, UNDEFINED_COUNT = 2**63 - 1, 2**31 - 1
NUMERIC_COLUMNS = {"price", "quantity", "close", "volume"}
IDENTIFYING_COLUMNS = {"publisher_id", "ts_event", "instrument_id"}
# pandas writes these integers as 3.0 if the column has a missing value.
CODE_COLUMNS = {"stat_type", "update_action", "stat_flags"}
HEADER_SEARCH_ROW_COUNT, MAX_COLUMN_COUNT = 20, 100
DELETE_UPDATE_ACTION = "2"
# Bits of a settlement's `stat_flags`.
FINAL_FLAG, INTRADAY_FLAG = 1, 8
SETTLE_DESCRIPTION = pl.format("row {}: {} on {}", "row", "instrument", "date").drop_nulls()
SATURDAY = 6  # ISO weekday
SPREAD_SYMBOL_PATTERN = r"\d-[A-Z]|:"
ICE_CONTRACT_PATTERN = r"^([A-Z]+) +FM([A-Z])00(\d\d)!$"


def read_databento(grid: Grid, context: ReadContext) -> ReadResult | None:
    """Read daily closes or settles, or return None if `grid` is not a Databento export."""
    for start_row, cells in enumerate(grid.head_rows[:HEADER_SEARCH_ROW_COUNT], 1):
        header = [cell.lower().replace(" ", "_") for cell in cells[:MAX_COLUMN_COUNT]]
        if IDENTIFYING_COLUMNS.issubset(header):
            return _read_export(grid, header, start_row, context)
    return None


def _read_export(grid: Grid, header: Row, start_row: int, context: ReadContext) -> ReadResult:
    if "symbol" not in header:
        raise InputError(
            "The Databento export has no `symbol` column.",
            hint="Export it with map_symbols enabled.",
        )
    records = _load_records(grid, header, start_row, context)
    is_spread = pl.col("instrument").str.contains(SPREAD_SYMBOL_PATTERN).fill_null(False)
    if spread_row_count := records.filter(is_spread).height:
        context.add_info(
            "spread_rows_skipped",
            f"Spread rows were skipped ({spread_row_count:,}): spreads are computed from legs.",
        )
    records = records.filter(~is_spread)
    if {"stat_type", "ts_ref", "price", "quantity", "update_action"} <= set(header):
        price_header, rows = "settlement", _aggregate_statistics(records)
        rows = _drop_pending_settles(rows, context)
    elif {"close", "volume"} <= set(header):
        price_header, rows = "close", _drop_non_trading_days(_convert_daily_bars(records), context)
    else:
        raise InputError(
            "The Databento export has an unsupported schema.",
            hint="Export the statistics or ohlcv-1d schema.",
        )
    context.warn_if_any(
        "incomplete_row",
        "Rows without a symbol, date or price were dropped",
        rows.filter(~IS_COMPLETE_QUOTE).select(pl.format("row {}", "row")).to_series(),
    )
    rows = rows.filter(IS_COMPLETE_QUOTE).cast({"instrument": pl.Categorical})
    return ReadResult("Databento", rows, price_column=price_header)


def normalize_symbols(symbols: pl.Expr) -> pl.Expr:
    """Convert ICE's contract symbols, such as `CT  FMZ0024!`, to the form `CTZ24`."""
    return symbols.str.replace(ICE_CONTRACT_PATTERN, "${1}${2}${3}")


def _load_records(grid: Grid, header: Row, start_row: int, context: ReadContext) -> pl.DataFrame:
    columns = {
        name: grid.get_column(column, start_row).str.strip_chars()
        for column, name in enumerate(header)
    }
    if numeric_names := NUMERIC_COLUMNS & set(columns):
        numeric_cells = pl.concat(columns[name] for name in numeric_names)
        decimal_mark = resolve_decimal_mark(numeric_cells, grid, context)
        columns |= {name: parse_numbers(columns[name], decimal_mark) for name in numeric_names}
    for name in CODE_COLUMNS & set(columns):
        columns[name] = columns[name].str.replace(r"[.,]0+$", "")
    records = pl.DataFrame(columns).with_columns(row=pl.row_index() + start_row + 1)
    return records.with_columns(instrument=normalize_symbols(pl.col("symbol"))).drop_nulls(
        "ts_event"
    )


def _parse_utc_dates(timestamps: pl.Series) -> pl.Series:
    """Return UTC dates: a day's timestamp is midnight UTC, the previous day in Chicago time."""
    iso_timestamps = timestamps.str.replace(" ", "T")
    datetimes = iso_timestamps.str.to_datetime("%+", time_zone="UTC", strict=False)
    return datetimes.dt.date().fill_null(parse_dates(timestamps))


def _convert_daily_bars(records: pl.DataFrame) -> pl.DataFrame:
    return records.select(
        "row",
        "instrument",
        date=_parse_utc_dates(records["ts_event"]),
        value=_decode_price("close"),
        volume=_decode_count("volume"),
    )


def _drop_non_trading_days(rows: pl.DataFrame, context: ReadContext) -> pl.DataFrame:
    """Drop the bars of weekends and holidays: they hold the next session's first trades."""
    parser, bar_date = context.symbol_parser, pl.col("date")
    symbols_by_exchange: dict[str, list[str]] = {}
    for symbol in rows["instrument"].drop_nulls().unique():
        if contract := parser.parse_symbol(symbol):
            symbols_by_exchange.setdefault(parser.get_commodity(contract).exchange, []).append(
                symbol
            )
    is_closed = bar_date.dt.weekday() >= SATURDAY
    if dates := rows["date"].drop_nulls().unique().sort().to_list():
        for exchange, symbols in symbols_by_exchange.items():
            business_days = list_business_days(
                parser.markets.exchanges[exchange], dates[0], dates[-1]
            )
            is_closed |= pl.col("instrument").is_in(symbols) & ~bar_date.is_in(business_days)
    is_closed = is_closed.fill_null(False)
    if len(closed_dates := rows.filter(is_closed)["date"]):
        context.add_info(
            "non_trading_day_bars_skipped",
            f"Bars on weekends and exchange holidays were skipped ({len(closed_dates):,}), "
            f"the first on {closed_dates.sort()[0]}: those days have no settlement.",
        )
    return rows.filter(~is_closed)


def _aggregate_statistics(records: pl.DataFrame) -> pl.DataFrame:
    """Select the last update of each statistic per instrument and trade date (`ts_ref`).

    A final settlement outranks a preliminary one, and both outrank an intraday one. `flags` has
    the `stat_flags` of the selected settlement.
    """
    field = pl.col("stat_type").replace_strict(
        FIELDS_BY_STAT_TYPE, default=None, return_dtype=pl.String
    )
    flags = pl.col("stat_flags") if "stat_flags" in records else pl.lit(None)
    records = records.with_columns(
        field=field,
        date=_parse_utc_dates(records["ts_ref"]),
        flags=flags.cast(pl.Int64, strict=False),
    )
    is_settle = pl.col("field") == "value"
    rank = _has_flag(FINAL_FLAG).cast(pl.Int8) - 2 * _has_flag(INTRADAY_FLAG).cast(pl.Int8)
    records = records.sort(
        pl.when(is_settle).then(rank).otherwise(0), "ts_event", maintain_order=True
    )
    values_by_field = {
        "value": _decode_price("price"),
        "volume": _decode_count("quantity"),
        "open_interest": _decode_count("quantity"),
    }
    is_not_deleted = pl.col("update_action") != DELETE_UPDATE_ACTION
    final_values = {
        name: pl.when(is_not_deleted).then(value).filter(pl.col("field") == name).last()
        for name, value in values_by_field.items()
    }
    groups = records.group_by("instrument", "date", maintain_order=True)
    rows = groups.agg(pl.col("row", "flags").filter(is_settle).last(), **final_values)
    return rows.drop_nulls("value")


def _drop_pending_settles(rows: pl.DataFrame, context: ReadContext) -> pl.DataFrame:
    """Drop intraday settlements, and preliminary ones whose final one follows the export's end."""
    if context.options.final_only:
        return _select_final_settles(rows, context)
    is_preliminary = pl.col("flags").is_not_null() & ~_has_flag(FINAL_FLAG)
    is_last_date = pl.col("date").eq_missing(pl.col("date").max())
    is_pending = _has_flag(INTRADAY_FLAG) | (is_preliminary & is_last_date)
    for summary, condition in [
        ("Preliminary settlements were dropped; export their dates again later", is_pending),
        ("Preliminary settlements without a final one were ingested", is_preliminary & ~is_pending),
        ("Settlements without stat_flags may be preliminary", pl.col("flags").is_null()),
    ]:
        examples = rows.filter(condition).select(SETTLE_DESCRIPTION).to_series()
        context.warn_if_any("preliminary_settle", summary, examples)
    return rows.filter(~is_pending).drop("flags")


def _select_final_settles(rows: pl.DataFrame, context: ReadContext) -> pl.DataFrame:
    """Drop every settlement that is not flagged as final, on any date."""
    is_final = _has_flag(FINAL_FLAG) & ~_has_flag(INTRADAY_FLAG)
    if rows.height and rows.filter(is_final).is_empty():
        raise InputError(
            "No settlement in the Databento export is flagged as final.",
            hint="To accept preliminary ones, run `carryout ingest` on it without --final-only.",
        )
    examples = rows.filter(~is_final).select(SETTLE_DESCRIPTION).to_series()
    context.warn_if_any(
        "preliminary_settle", "Settlements that are not final were dropped", examples
    )
    return rows.filter(is_final).drop("flags")


def _has_flag(flag: int) -> pl.Expr:
    return (pl.col("flags").fill_null(0) & flag) != 0


def _decode_price(column_name: str) -> pl.Expr:
    """Null undefined prices, and scale the units of 1e-9 that exports without pretty_px use."""
    price = pl.when(pl.col(column_name) < float(UNDEFINED_PRICE)).then(column_name)
    return price / pl.when(price.abs() >= 1e6).then(1e9).otherwise(1)


def _decode_count(column_name: str) -> pl.Expr:
    count = pl.when(pl.col(column_name) < UNDEFINED_COUNT).then(column_name)
    return count.cast(pl.Int64, strict=False)
