"""Detection of daily bars that are stamped with the evening on which their session opens."""

from datetime import timedelta

import polars as pl

from carryout_ingest.readers.base import ReadContext
from carryout_ingest.readers.generic.table import Table

# The US exchanges' sessions open from 17:00 to 21:00 local time, or by midnight UTC.
FIRST_OPEN_HOUR, LAST_LOCAL_OPEN_HOUR = 17, 21
FRIDAY, SATURDAY, SUNDAY = 5, 6, 7  # ISO weekdays
TIME_PATTERN = r"(?i)(?:^|[T\s,])(?<hour>\d\d?):(?<minute>\d\d)[\d:.]*\s*(?<meridiem>[AP]M)?"
UNIX_TIME_PATTERN = r"^(\d{9,10})(?:\d{3}){0,3}(?:\.0+)?$"
US_TIME_ZONE_PATTERN = r":\d\d\s*(?:-0[4-8]:?00|[ECMP][SD]?T)$"
SECONDS_PER_DAY = 86_400


def shift_evening_bars(rows: pl.DataFrame, table: Table, context: ReadContext) -> pl.DataFrame:
    """Add one day to the dates of evening opens, and mark those rows in `is_dated_by_open`.

    An evening time may also be that of a close or an export. It is an open if it occurs on
    Sundays and never on Fridays, or, in a file with neither day, if it is in a US time zone.
    """
    if "open" not in table.header_keys and not table.select_contract_symbols(rows["instrument"]):
        return rows
    has_time_column = "time" in table.header_keys
    cells = table.get_column(
        table.header_keys.index("time") if has_time_column else table.date_column
    )
    if not cells.str.contains(r":|^\d{9}").any():
        return rows
    cells = cells.gather(rows["row"] - table.start_row - 1).str.strip_chars()
    hours = _parse_hours(cells)
    is_evening = (hours >= FIRST_OPEN_HOUR).fill_null(False)
    weekdays = set(rows["date"].filter(is_evening).dt.weekday().unique())
    if not weekdays or weekdays & {FRIDAY, SATURDAY} or (hours.filter(is_evening) % 0.5 > 0).any():
        return rows
    example = f"row {rows['row'].filter(is_evening)[0]}: {cells.filter(is_evening)[0]}"
    is_us_open = cells.str.contains(US_TIME_ZONE_PATTERN) & (hours <= LAST_LOCAL_OPEN_HOUR)
    if SUNDAY not in weekdays and not (is_us_open.all() and (hours > FIRST_OPEN_HOUR).all()):
        if is_evening.all():
            context.warn_if_any(
                "ambiguous_bar_time",
                "Dates were used as written, although their evening time may be the open of the "
                "next day's session; export a full week, or trade dates",
                [example],
            )
        return rows
    context.add_info(
        "bars_moved_to_trade_date",
        f"Bars with the time of their evening open were moved to the next business day "
        f"({is_evening.sum():,}), such as {example}.",
    )
    dates = pl.when(is_evening).then(pl.col("date") + timedelta(days=1)).otherwise("date")
    return rows.with_columns(date=dates, is_dated_by_open=is_evening)


def _parse_hours(cells: pl.Series) -> pl.Series:
    """Return the time of day in hours: as written, or in UTC for a Unix time."""
    parts = cells.str.extract_groups(TIME_PATTERN).struct.unnest()
    hour, meridiem = pl.col("hour").cast(pl.Int32, strict=False), pl.col("meridiem")
    is_afternoon = meridiem.str.to_uppercase() == "PM"
    hour = pl.when(meridiem.is_null()).then(hour).otherwise(hour % 12 + 12 * is_afternoon)
    seconds = cells.str.extract(UNIX_TIME_PATTERN).cast(pl.Int64, strict=False) % SECONDS_PER_DAY
    minute = pl.col("minute").cast(pl.Int32, strict=False)
    return parts.select(pl.coalesce(hour + minute / 60, seconds / 3600)).to_series()
