"""Numeric dates whose meaning depends on the rest of their column: 200102, 2023.1, 2007/08."""

import re
from collections.abc import Iterable
from datetime import date
from itertools import pairwise

from carryout_ingest.errors import InputError
from carryout_ingest.parsing.dates import DATE_ORDERS, parse_date, separate_date_digits

FRIDAY = 4  # as returned by date.weekday()
MAX_TRADING_GAP_DAYS = 5
MIN_CROP_YEAR_FRACTION = 0.75
CROP_YEAR_PATTERN = re.compile(r"(\d{4})(?:/(\d{2,4})(?![/\d])|[-\u2013](\d{2,4})(?![-\d]))")
YEAR_AND_NUMBER_PATTERN = re.compile(r"\s*(\d{4})([-.,/])(\d+)\s*")
QUARTER_NUMBERS = {"1", "2", "3", "4"}


def disambiguate_numeric_dates(texts: list[str], order: str | None) -> dict[str, str]:
    """Map each of a column's distinct `texts` to an equivalent that `parse_date` reads correctly.

    Raises
    ------
    InputError
        If the column has two plausible meanings, or contains decimal years.
    """
    rewritten = _rewrite_unseparated_days(texts, order) | _rewrite_numbered_periods(texts)
    return {text: rewritten.get(text, text) for text in texts}


def are_trading_days(dates: Iterable[date | None]) -> bool:
    """Return True if all `dates` are weekdays, with no longer gap than a holiday weekend."""
    dates = set(dates)
    weekdays = sorted(day for day in dates if day and day.weekday() <= FRIDAY)
    return len(weekdays) == len(dates) and all(
        (later - earlier).days <= MAX_TRADING_GAP_DAYS for earlier, later in pairwise(weekdays)
    )


def spans_weekend(dates: Iterable[date | None]) -> bool:
    """Return True if `dates` fall in more than one week."""
    return len({day.isocalendar().week for day in dates if day}) > 1


def find_crop_year(cells: Iterable[str]) -> str | None:
    """Return the first of `cells` if they are crop years: 2007/08 alone may be August 2007."""
    numeric_cells = list(dict.fromkeys(cell for cell in cells if cell[:1].isdigit()))
    crop_years = [
        cell
        for cell in numeric_cells
        if (match := CROP_YEAR_PATTERN.match(cell))
        if str(int(match[1]) + 1).endswith(match[2] or match[3])
    ]
    if not crop_years or len(crop_years) < MIN_CROP_YEAR_FRACTION * len(numeric_cells):
        return None
    return crop_years[0] if len(crop_years) > 1 or not parse_date(crop_years[0]) else None


def _rewrite_unseparated_days(texts: list[str], order: str | None) -> dict[str, str]:
    """Add separators to yymmdd, ddmmyy or mmddyyyy, unless the column is yyyymm or yyyymmdd."""
    numbers = {text: match[1] for text in texts if (match := re.fullmatch(r"\s*(\d+)\s*", text))}
    width = max(map(len, numbers.values()), default=0)
    if width not in (6, 8):
        return {}
    # A spreadsheet drops a leading zero.
    days = {text: separate_date_digits(digits.zfill(width)) for text, digits in numbers.items()}
    days = {text: day for text, day in days.items() if len(numbers[text]) >= width - 1}
    default_count = sum(bool(parse_date(text)) for text in days)
    if default_count < len(days):
        day_count = max(
            sum(bool(parse_date(day, candidate)) for day in days.values())
            for candidate in DATE_ORDERS
        )
        return days if day_count > default_count else {}
    dates = [parse_date(day, order or "ymd") for day in days.values()]
    if width == 8 or not are_trading_days(dates):
        return {}
    if order or spans_weekend(dates):
        return days
    raise InputError(
        f"Dates such as {next(iter(days)).strip()} are ambiguous: they parse as yyyymm and yymmdd.",
        hint="Pass --date-order ymd for days, or write months in the format 2024-01.",
    )


def _rewrite_numbered_periods(texts: list[str]) -> dict[str, str]:
    """Rewrite `2023.1` as October among months such as `2023.09`, or else as a quarter."""
    matches = list(filter(None, map(YEAR_AND_NUMBER_PATTERN.fullmatch, texts)))
    numbers = {match[3] for match in matches}
    if numbers == QUARTER_NUMBERS and _are_consecutive_quarters(matches):
        return {match[0]: f"{match[1]}Q{match[3]}" for match in matches}
    decimals = [match for match in matches if match[2] in ".," and match[3].strip("0")]
    if 2 * len(decimals) < sum(text.strip()[:1].isdigit() for text in texts):
        return {}
    hint = "Write months in the format 2024-01, and quarters in the format 2024Q1."
    fractions = [match[0].strip() for match in decimals if not _is_month_number(match[3])]
    if len(fractions) > 1 or (decimals and numbers <= {"0", "5"}):
        example = fractions[0] if fractions else decimals[0][0].strip()
        raise InputError(f"Dates such as {example} are fractions of a year.", hint=hint)
    if "10" in numbers or "1" not in numbers:
        return {}
    if any(number.startswith("0") for number in numbers):
        return {match[0]: f"{match[1]}-10" for match in decimals if match[3] == "1"}
    if numbers <= QUARTER_NUMBERS or "11" in numbers:
        example = next((match[0].strip() for match in decimals if match[3] == "1"), "2024.1")
        raise InputError(
            f"Dates such as {example} are ambiguous: they may be January, October or a quarter.",
            hint=hint,
        )
    return {}


def _is_month_number(digits: str) -> bool:
    return len(digits) <= 2 and 1 <= int(digits) <= 12


def _are_consecutive_quarters(matches: list[re.Match[str]]) -> bool:
    """Return True if the numbers restart at 1 after 4, with no quarter missing."""
    quarters = {4 * int(match[1]) + int(match[3]) for match in matches}
    has_several_years = len({match[1] for match in matches}) > 1
    return has_several_years and max(quarters) - min(quarters) + 1 == len(quarters)
