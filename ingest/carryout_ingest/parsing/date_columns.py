"""Parsing of a date column, with one day/month order for all of its cells."""

import re
from collections import Counter
from datetime import date, timedelta
from itertools import pairwise

import polars as pl

from carryout_ingest.errors import InputError
from carryout_ingest.parsing.dates import DATE_ORDERS, parse_date, parse_period
from carryout_ingest.parsing.numeric_dates import (
    are_trading_days,
    disambiguate_numeric_dates,
    spans_weekend,
)

ORDER_LABELS = {"mdy": "month-first", "dmy": "day-first", "ymd": "year-first"}
SWAPPED_ORDERS = {"mdy": "dmy", "dmy": "mdy"}
TRADING_DAY_SAMPLE_SIZE = 20
ISO_DATE_PATTERN = r"^(?:1[7-9]|2[01])\d\d-\d\d-\d\d(?:$|[T ]\d\d:\d\d)"


def parse_dates(cells: pl.Series, order: str | None = None) -> pl.Series:
    """Parse a column of text as dates.

    Parameters
    ----------
    cells : Series of String, shape (n_rows,)
    order : {"mdy", "dmy", "ymd"}, optional
        Inferred from the whole column by default.

    Returns
    -------
    Series of Date, shape (n_rows,)
        Null where a cell does not parse, or is less precise than most of the column.

    Raises
    ------
    InputError
        If the dates are ambiguous or mix orders.
    """
    unique_cells = cells.drop_nulls().unique(maintain_order=True)
    if unique_cells.str.contains(ISO_DATE_PATTERN).all():
        return cells.str.head(10).str.to_date("%Y-%m-%d", strict=False)
    texts_by_cell = disambiguate_numeric_dates(unique_cells.to_list(), order)
    texts = _filter_by_modal_precision(list(texts_by_cell.values()))
    order = order or _infer_date_order(texts)
    _reject_mixed_orders(texts, order)
    _reject_excel_swapped_dates(texts)
    _reject_dates_without_year(texts)
    dates_by_text = {text: parse_date(text, order) for text in texts}
    dates = [dates_by_text.get(text) for text in texts_by_cell.values()]
    return cells.replace_strict(unique_cells, dates, default=None, return_dtype=pl.Date)


def _filter_by_modal_precision(texts: list[str]) -> list[str]:
    """Return the texts that parse with at least the most common precision.

    In a daily column, `2024` or `Jan 2024` labels a subtotal and does not mean 1 January.
    """
    precisions = {text: precision for text in texts if (precision := _detect_precision(text))}
    counts = Counter(precisions.values())
    modal_precision = max(counts, key=lambda precision: (counts[precision], precision), default=0)
    return [text for text, precision in precisions.items() if precision >= modal_precision]


def _detect_precision(text: str) -> int | None:
    periods = (parse_period(text, order) for order in DATE_ORDERS)
    return next((period.precision for period in periods if period), None)


def _infer_date_order(texts: list[str]) -> str:
    """Return the order that parses the most texts, or raise InputError on an unresolved tie."""
    parsed = {order: [parse_date(text, order) for text in texts] for order in DATE_ORDERS}
    min_failure_count = min(dates.count(None) for dates in parsed.values())
    candidates = [order for order in DATE_ORDERS if parsed[order].count(None) == min_failure_count]
    valid_dates = {order: list(filter(None, parsed[order])) for order in candidates}
    default_order = candidates[0]
    default_span = _compute_span(valid_dates[default_order])
    if "ymd" in candidates[1:] and _compute_span(valid_dates["ymd"]) >= default_span:
        candidates.remove("ymd")  # 13/01/20 and 14/01/20 are consecutive days, not 2013 and 2014.
    if all(parsed[order] == parsed[default_order] for order in candidates):
        return default_order
    first_dates = sorted(valid_dates.get("ymd", []))[:TRADING_DAY_SAMPLE_SIZE]
    if spans_weekend(first_dates) and are_trading_days(first_dates):
        return "ymd"
    conventional_order = "dmy" if "." in texts[0] else "mdy"
    for order in candidates:
        if _is_monthly(valid_dates[order], is_conventional_order=order == conventional_order):
            return order
        _reject_mixed_orders(texts, order)
    example = next(
        text for text in texts if len({parse_date(text, order) for order in candidates}) > 1
    )
    labels = " and ".join(ORDER_LABELS[order] for order in candidates)
    raise InputError(
        f"Dates such as {example.strip()} are ambiguous: they parse as {labels}.",
        hint=f"Pass --date-order {' or '.join(candidates)}.",
    )


def _compute_span(dates: list[date]) -> timedelta:
    return max(dates) - min(dates) if dates else timedelta()


def _is_monthly(dates: list[date], *, is_conventional_order: bool) -> bool:
    """Return True if `dates` are month starts, and enough of them to exclude daily data.

    Slashes are conventionally month-first, and dots day-first. In the other order the months must
    span two years, because 01/01, 01/02, 01/03 may be consecutive US dates.
    """
    year_count = len({day.year for day in dates})
    has_enough_dates = len(dates) >= 3 if is_conventional_order else year_count > 1
    return has_enough_dates and all(day.day == 1 for day in dates)


def _reject_mixed_orders(texts: list[str], order: str) -> None:
    swapped_order = SWAPPED_ORDERS.get(order, order)
    for text in texts:
        if not parse_date(text, order) and parse_date(text, swapped_order):
            raise InputError(
                f"The date {text.strip()} parses only as {ORDER_LABELS[swapped_order]}, "
                f"but its column is {ORDER_LABELS[order]}.",
                hint="Use one order in the whole column, and check --date-order if you passed it.",
            )


def _reject_excel_swapped_dates(texts: list[str]) -> None:
    """Raise InputError if Excel appears to have opened the column in the wrong locale.

    Excel then swaps the day and month where the day is at most 12, and leaves the rest as text.
    """
    unconverted = {text for text in texts if re.match(r"\d\d?[/.-]\d\d?[/.-]", text)}
    converted = [day for text in texts if text not in unconverted and (day := parse_date(text))]
    has_swappable_text = any(
        parse_date(text, "mdy") and parse_date(text, "dmy") for text in unconverted
    )
    are_all_swappable = len(converted) > 1 and all(day.day <= 12 for day in converted)
    if unconverted and not has_swappable_text and are_all_swappable:
        raise InputError(
            f"The date column mixes formats such as {min(unconverted)} and {converted[0]}, "
            "so a spreadsheet may have swapped days and months.",
            hint="Ingest the file as it was downloaded.",
        )


def _reject_dates_without_year(texts: list[str]) -> None:
    """Raise InputError on `Jan 24, Jan 25`, which may be days; `Jan 24, Feb 24` are months."""
    matches = (re.fullmatch(r"\s*([^\W\d]+)\W*\d\d\s*", text.lower()) for text in texts)
    for previous, current in pairwise(matches):
        if previous and current and previous[1] == current[1]:
            raise InputError(
                f"Dates such as {previous[0].strip().title()} may be days without a year.",
                hint="Write the years with four digits.",
            )
