"""Removal of the rows that follow the last trade of a cash-settled contract."""

import polars as pl

from carryout_ingest.readers.base import ReadContext
from carryout_workspace.calendars import (
    CALENDAR_YEARS,
    compute_contract_dates,
    offset_business_days,
)

CONTRACT_KEYS = ["commodity", "month_code", "contract_year"]


def drop_final_settlements(rows: pl.DataFrame, context: ReadContext) -> pl.DataFrame:
    """Drop the rows within `final_settlement_days` after the last trade, which cannot be traded.

    A contract without any other row keeps them, so that validation reports them.
    """
    markets = context.symbol_parser.markets
    windows = []
    for name, month_code, year in rows.select(CONTRACT_KEYS).unique().rows():
        commodity, exchange = markets.commodities[name], markets.get_exchange(name)
        if commodity.final_settlement_days and year in CALENDAR_YEARS:
            start = compute_contract_dates(commodity, exchange, month_code, year).last_trade_date
            end = offset_business_days(exchange, start, commodity.final_settlement_days)
            windows.append((name, month_code, year, start, end))
    if not windows:
        return rows
    schema = rows.select(*CONTRACT_KEYS, start="date", end="date").schema
    bounds = rows.select(*CONTRACT_KEYS, "date").join(
        pl.DataFrame(windows, schema, orient="row"), CONTRACT_KEYS, "left", maintain_order="left"
    )
    is_in_window = pl.col("date").is_between("start", "end", closed="right").fill_null(False)
    is_dropped = bounds.select(is_in_window & ~is_in_window.all().over(CONTRACT_KEYS)).to_series()
    if dropped_count := is_dropped.sum():
        context.add_info(
            "final_settlements_skipped",
            f"Final cash settlements after the last trade were skipped ({dropped_count:,}).",
        )
    return rows.filter(~is_dropped)
