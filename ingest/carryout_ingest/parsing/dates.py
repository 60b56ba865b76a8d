"""Parsing of a single date. A month, quarter or year parses as its first day."""

import re
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from carryout_ingest.parsing.month_names import load_date_vocabulary, remove_accents

DATE_ORDERS = ["mdy", "dmy", "ymd"]
VALID_YEARS = range(1700, 2200)
MAX_DATE_LENGTH = 60
EXCEL_EPOCH, UNIX_EPOCH = date(1899, 12, 30), date(1970, 1, 1)
MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
MONTH_NUMBERS = {
    alias: number
    for number, name in enumerate(MONTH_NAMES.split(), 1)
    for alias in (name, name[:3], name[:4])
}
ENGLISH_WORDS = {*MONTH_NUMBERS, "m", "q"}

# The time and its zone are discarded, so no zone conversion can change the date.
TIME_PATTERN = re.compile(r"(?:t|\s|,|:)\s*\d{1,2}:\d\d.*")
WEEKDAY_OR_ORDINAL_PATTERN = re.compile(
    r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th|er|[º°])(?!\w)"
)
TOKEN_PATTERN = re.compile(r"[^\W\d]+|\d+|[^\s\w,./'\-\u2013]")

# (year,), (year, month) or (year, month, day). Empty if the text is not a date.
type DateFields = tuple[int, ...]


class Period(NamedTuple):
    """A day, month, quarter or year."""

    start_date: date
    precision: int  # 1 for a year, 2 for a month or quarter, 3 for a day


def is_date(text: str) -> bool:
    """Return True if `text` parses in at least one date order."""
    variants = (text, separate_date_digits(text))
    return any(parse_period(variant, order) for variant in variants for order in DATE_ORDERS)


def separate_date_digits(text: str) -> str:
    """Rewrite 310124 as 31-01-24 and 31012024 as 31-01-2024. Return any other text unchanged."""
    return re.sub(r"^(\d\d)(\d\d)(\d\d|\d{4})$", r"\1-\2-\3", text)


def parse_date(text: str, order: str = "mdy") -> date | None:
    """Return the first day of the period in `text`, or None if it does not parse."""
    period = parse_period(text, order)
    return period.start_date if period else None


@lru_cache(maxsize=200_000)
def parse_period(text: str, order: str) -> Period | None:
    """Parse a day, month, quarter or year, using `order` only if the format is ambiguous."""
    if len(text) > MAX_DATE_LENGTH:
        return None
    text = WEEKDAY_OR_ORDINAL_PATTERN.sub("", TIME_PATTERN.sub("", text.strip().lower()))
    try:
        if number_match := re.fullmatch(r"(\d{5,}|\d{4}(?=(?:\.0+)?$))(?:\.\d+)?", text):
            fields = _parse_numeric_date(number_match[1])
        else:
            fields = _parse_date_tokens(_split_tokens(text), order)
        if fields and fields[0] in VALID_YEARS:
            return Period(date(*(*fields, 1, 1)[:3]), len(fields))
    except ValueError, OverflowError:
        pass
    return None


def _parse_numeric_date(digits: str) -> DateFields:
    """Parse yyyy, yyyymm, yyyymmdd, an Excel serial date or a Unix time, by digit count."""
    match len(digits):
        case 4 | 6 | 8:
            return tuple(int(part) for part in (digits[:4], digits[4:6], digits[6:]) if part)
        case 5:
            offset = timedelta(days=int(digits))
            parsed_date = EXCEL_EPOCH + offset
        case 9 | 10 | 12 | 13 | 16 | 19:  # Unix time, in seconds to nanoseconds
            offset = timedelta(seconds=int(digits) // 1000 ** ((len(digits) - 8) // 3))
            parsed_date = UNIX_EPOCH + offset
        case _:
            return ()
    return parsed_date.year, parsed_date.month, parsed_date.day


def _split_tokens(text: str) -> list[str]:
    """Split `text` into numbers and words, with the words of other languages in English."""
    tokens = TOKEN_PATTERN.findall(text if text.isascii() else remove_accents(text))
    words = [token for token in tokens if not token.isdigit()]
    is_english = len(words) <= 1 and ENGLISH_WORDS.issuperset(words)
    if is_english or not 1 <= len(tokens) - len(words) <= 3:
        return tokens
    month_numbers, weekdays, particles = load_date_vocabulary()
    tokens = [token for token in tokens if token not in particles]
    # A weekday precedes a complete date. Otherwise `mar` is March, not Tuesday.
    while len(tokens) > 3 and tokens[0] in weekdays:
        del tokens[0]
    english_names = MONTH_NAMES.split()
    return [
        english_names[month_numbers[token] - 1] if token in month_numbers else token
        for token in tokens
    ]


def _parse_date_tokens(tokens: list[str], order: str) -> DateFields:
    match tokens:
        case [day, month] if month in MONTH_NUMBERS and len(day) <= 2:
            return ()  # Excel displays a date without its year as 24-Jan.
        case _ if month_names := [token for token in tokens if token in MONTH_NUMBERS]:
            other_tokens = [token for token in tokens if token != month_names[0]]
            return _parse_year_and_day(MONTH_NUMBERS[month_names[0]], other_tokens)
        case [year, "m", month] | [year, month] if len(year) == 4 and len(month) <= 2:
            return int(year), int(month)
        case [year, "q", quarter] | ["q", quarter, year] if len(year) == 4:
            return int(year), 3 * int(quarter) - 2
        case [month, year] if len(year) == 4:
            return int(year), int(month)
        case [first, _, last]:
            if len(first) == 4 or (len(last) <= 2 and order == "ymd"):
                order = "ymd"
            fields = dict(zip(order, tokens, strict=True))
            return _parse_year(fields["y"]), int(fields["m"]), int(fields["d"])
    return ()


def _parse_year_and_day(month: int, tokens: list[str]) -> DateFields:
    """Parse the `tokens` that remain after the name of `month` is removed."""
    match tokens:
        case [year]:
            return _parse_year(year), month
        case [year, day] if len(year) == 4:
            return int(year), month, int(day)
        case [day, year]:
            return _parse_year(year), month, int(day)
    return ()


def _parse_year(digits: str) -> int:
    """Parse a year, mapping two digits to 1950-2049 regardless of the current date."""
    return 1950 + (int(digits) - 50) % 100 if len(digits) == 2 else int(digits)
