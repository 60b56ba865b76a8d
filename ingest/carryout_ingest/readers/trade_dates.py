"""Assignment of a contract's bars that are dated on a weekend or holiday to their trade date."""

from datetime import timedelta

import polars as pl

from carryout_ingest.errors import InputError
from carryout_ingest.readers.base import ReadContext
from carryout_workspace.calendars import list_business_days
from carryout_workspace.settings.markets import Exchange

FRIDAY, SUNDAY = 5, 7  # ISO weekdays
MAX_CLOSURE = timedelta(days=14)


def assign_trade_dates(rows: pl.DataFrame, context: ReadContext) -> pl.DataFrame:
    """Move each bar of a closed day that replaces the next business day's bar.

    A vendor that dates a bar by its session's open gives the day after a holiday the date of the
    holiday, or of the Sunday before it. A holiday's bar that repeats a settle is followed by the
    next business day's own bar, and does not move. A Sunday's bar that does not move is dropped.

    Parameters
    ----------
    rows : DataFrame
        Futures quotes, with `row`, `instrument`, `commodity`, `date`, `value` and optionally
        `is_dated_by_open`.
    context : ReadContext

    Raises
    ------
    InputError
        If all bars have the date of their open, but no time of day that confirms it.
    """
    _reject_dates_of_opens(rows["date"].unique())
    closed_days = pl.concat(
        _list_closed_days(
            pl.Series(dates), context.symbol_parser.markets.get_exchange(commodity)
        ).with_columns(commodity=pl.lit(commodity))
        for commodity, dates in rows.group_by("commodity")
        .agg(pl.col("date").unique().sort())
        .rows()
    )
    if closed_days.is_empty():
        return rows
    if "is_dated_by_open" not in rows:
        rows = rows.with_columns(is_dated_by_open=False)
    bar_date, value = pl.col("date"), pl.col("value")
    is_dated_by_open = pl.col("is_dated_by_open").fill_null(False)
    bars = rows.unique(["instrument", "date"], maintain_order=True).sort("date")
    bars = bars.with_columns(
        previous_date=bar_date.shift().over("instrument"),
        next_date=bar_date.shift(-1).over("instrument"),
        is_new_price=(value != value.shift()).over("instrument"),
    ).join(closed_days, on=["commodity", "date"])
    is_next_day_absent = (pl.col("next_date") > pl.col("next_business_day")).fill_null(True)
    follows_business_day = pl.col("previous_date") == pl.col("previous_business_day")
    is_sunday = bar_date.dt.weekday() == SUNDAY
    replaces_next_day = (
        follows_business_day
        & (is_sunday | pl.col("has_holiday"))
        & (pl.col("next_date").is_not_null() | pl.col("is_new_price"))
    )
    moved = bars.filter(is_next_day_absent, is_dated_by_open | replaces_next_day)
    # These bars have the first trades of a session that has its own bar and settlement.
    is_evening_bar = is_dated_by_open | (is_sunday & follows_business_day)
    partial = bars.filter(~is_next_day_absent, is_evening_bar)
    if partial.height:
        context.add_info(
            "non_trading_day_bars_skipped",
            f"Bars on Sundays and exchange holidays were skipped ({partial.height:,}), the first "
            f"on {partial['date'].min()!s}: those days have no settlement.",
        )
    if moved.height:
        first = moved.sort("date").row(0, named=True)
        context.add_info(
            "bars_moved_to_trade_date",
            "Bars on weekends and exchange holidays were moved to the next business day, which "
            f"had none ({moved.height:,}), such as row {first['row']}: {first['date']} to "
            f"{first['next_business_day']}.",
        )
    keys = ["instrument", "date"]
    rows = rows.join(partial, on=keys, how="anti", maintain_order="left").join(
        moved.select(*keys, "next_business_day"), on=keys, how="left", maintain_order="left"
    )
    return rows.with_columns(date=pl.coalesce("next_business_day", "date")).drop(
        "next_business_day"
    )


def _reject_dates_of_opens(dates: pl.Series) -> None:
    """Reject sessions dated by their evening open, which makes a settle available a day early."""
    weekdays = dates.dt.weekday()
    if (weekdays == SUNDAY).sum() > 1 and FRIDAY not in weekdays:
        raise InputError(
            "The file has prices on Sundays and none on Fridays, so it dates each session by "
            "its opening time.",
            hint="Export it with trade dates, or with the time of each bar.",
        )


def _list_closed_days(dates: pl.Series, exchange: Exchange) -> pl.DataFrame:
    """Return the sorted `dates` that are not business days, with the adjacent business days."""
    first_date, last_date = dates[0] - MAX_CLOSURE, dates[-1] + MAX_CLOSURE
    business_days = list_business_days(exchange, first_date, last_date)
    calendar = pl.DataFrame({"previous_business_day": business_days}).with_columns(
        next_business_day=pl.col("previous_business_day").shift(-1)
    )
    closed_days = dates.filter(~dates.is_in(business_days)).to_frame("date")
    return closed_days.join_asof(
        calendar, left_on="date", right_on="previous_business_day"
    ).with_columns(
        has_holiday=pl.business_day_count("previous_business_day", "next_business_day") > 1
    )
