"""Formatting and escaping of values for the terminal, CSV files and the report."""

import re
from datetime import date

_CONTROL_ESCAPES = {code: repr(chr(code))[1:-1] for code in [*range(32), *range(127, 160)]}
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?%?", re.IGNORECASE)


def format_date(day: date) -> str:
    """Format a date as `7 May 2021`."""
    return f"{day.day} {day:%b %Y}"


def format_column_name(name: str) -> str:
    """Format `ending_stocks` as `Ending stocks`."""
    return name[0].upper() + name[1:].replace("_", " ")


def format_crop_year(year: int) -> str:
    """Format 2024 as `2024/25`."""
    return f"{year}/{(year + 1) % 100:02}"


def format_count(count: int, noun: str) -> str:
    """Format a count with its noun, as `1 file` or `1,200 files`."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def format_file_stem(*parts: object) -> str:
    """Join `parts` into a lower-case file name that has only letters, digits, `_` and `-`."""
    return "-".join(re.findall(r"\w+", " ".join(map(str, parts)).lower()))


def escape_control_characters(text: str) -> str:
    """Escape control characters, so that text from a file cannot move the terminal's cursor."""
    return text.translate(_CONTROL_ESCAPES)


def escape_csv_formula(text: str) -> str:
    """Prefix `text` with an apostrophe if a spreadsheet would evaluate it as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
