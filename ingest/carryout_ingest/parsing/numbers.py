"""Parsing of formatted numbers: $1,234.50, 1.234,5, 20,53,847, (3.2), 173.2K, 452'6, 452¾."""

import re
import unicodedata

import polars as pl

from carryout_ingest.errors import InputError

MISSING_VALUE_PATTERN = (
    r"(?i)^(?:[-\u2013\u2014.…?]*|#?n[./]?[ad]\.?(?: n/a)?|nan|nat|null|none|nil|missing|\\n)$"
)
# Excel's text prefix, currency symbols and codes, and the percent sign.
AFFIX_PATTERN = r"(?i)^'|^(?:us|r|c|a)\$|\b(?:usd|usx|eur|gbp|inr|chf|cad|brl|rs\.?)|[\p{Sc}%]"
# In a template, GROUP stands for the thousands separator and POINT for the decimal mark.
# Grain prices in eighths of a cent: 452'6, 452-6, 452 3/4, and in dollars, 4.52 3/4.
FRACTION_TEMPLATE = (
    r"^([+-]?)(\d+|\d{1,2}GROUP\d{3}|\d*POINT\d\d)"
    r"(?:['\u2019^-]([0-7])|[ -]([1-7])[/\u2044]([248]))s?$"
)
ASCII_FRACTIONS = {symbol: " " + unicodedata.normalize("NFKC", symbol) for symbol in "⅛¼⅜½⅝¾⅞"}
# NFKC on a whole cell would also turn a superscript footnote marker into a digit.
ASCII_BY_FULL_WIDTH = {chr(ord(symbol) + 0xFEE0): symbol for symbol in "0123456789.,+-"}
EXPONENTS_BY_SUFFIX = {"k": "e3", "m": "e6", "b": "e9"}
GROUPED_DIGITS_TEMPLATE = r"[1-9]\d{0,2}(?:[GROUP '\u2019]\d{2,3})*[GROUP '\u2019]\d{3}"
NUMBER_TEMPLATE = (
    rf"^[+-]?(?:(?:\d+|{GROUPED_DIGITS_TEMPLATE})(?:POINT\d*)?|POINT\d+)(?:e[+-]?\d+)?$"
)
DECIMAL_MARK_SAMPLE_SIZE = 100_000


def parse_numbers(cells: pl.Series, decimal_mark: str = ".") -> pl.Series:
    """Parse a column of text as numbers.

    Parameters
    ----------
    cells : Series of String, shape (n_rows,)
    decimal_mark : {".", ","}

    Returns
    -------
    Series of Float64, shape (n_rows,)
        Null where a cell is not a finite number.
    """
    values = cells.cast(pl.Float64, strict=False)
    is_parsed = values.is_finite().fill_null(False)
    if decimal_mark == ",":
        is_parsed &= ~cells.str.contains(".", literal=True)
    unparsed_indices = (cells.is_not_null() & ~is_parsed).arg_true()
    if unparsed_indices.is_empty():
        return values
    unparsed_cells = cells.gather(unparsed_indices)
    if is_missing(unparsed_cells).all():
        return values.scatter(unparsed_indices, None)
    return values.scatter(unparsed_indices, _parse_formatted_numbers(unparsed_cells, decimal_mark))


def is_missing(cells: pl.Series) -> pl.Series:
    """Return a mask of the cells that are blank or a missing-value marker such as `NA`."""
    return cells.str.strip_chars().str.contains(MISSING_VALUE_PATTERN).fill_null(True)


def is_text_label(text: str) -> bool:
    """Return True if `text` starts with a letter and is neither a price nor a missing value."""
    is_price = re.match(r"(?i)(?:[a-z]{1,2}\$|usd|eur|gbp|inr|chf|rs\.?) ?\d", text)
    starts_with_letter = text.lstrip("@^/")[:1].isalpha()
    return starts_with_letter and not is_price and not re.match(MISSING_VALUE_PATTERN, text)


def infer_decimal_mark(cells: pl.Series, delimiter: str | None) -> str:
    """Return the decimal mark with which more of `cells` parse.

    A tie gives ".", unless the marks produce different values and the file has a `delimiter`
    other than a comma. That case raises InputError.
    """
    if delimiter != ";" and not cells.str.contains(",", literal=True).any():
        return "."
    sample = cells.filter(cells.str.contains("[.,]")).head(DECIMAL_MARK_SAMPLE_SIZE)
    point_values, comma_values = (_parse_formatted_numbers(sample, mark) for mark in ".,")
    if point_values.count() != comma_values.count():
        return "." if point_values.count() > comma_values.count() else ","
    ambiguous_cells = sample.filter(point_values != comma_values)
    if ambiguous_cells.is_empty() or delimiter in (",", None):
        return "."
    raise InputError(
        f"Numbers such as {ambiguous_cells[0].strip()} are ambiguous: the punctuation may be "
        "a decimal mark or a thousands separator.",
        hint="Pass --decimal point or comma.",
    )


def _normalize_number_text(cells: pl.Series) -> pl.Series:
    """Remove affixes, convert to lower case, and rewrite `(3)` and `3-` as `-3`."""
    text = cells.str.replace_many(ASCII_BY_FULL_WIDTH).str.replace_all(r"\s+", " ")
    text = text.str.strip_chars().str.replace_all(AFFIX_PATTERN, "")
    text = text.str.replace("[\u2212\u2013]", "-").str.strip_chars().str.to_lowercase()
    text = text.str.replace(r"^\((.*)\)$|^(.*\d)-$", "-$1$2").str.replace(r"^([+-]) ", "$1")
    return text.str.strip_chars()


def _parse_formatted_numbers(cells: pl.Series, decimal_mark: str) -> pl.Series:
    text, value = pl.col("text"), pl.col("value")
    frame = _normalize_number_text(cells).to_frame("text")
    frame = frame.with_columns(value=_parse_decimal(text, decimal_mark))
    if frame["value"].null_count() > cells.null_count():
        frame = frame.with_columns(value.fill_null(_parse_fraction(text, decimal_mark)))
    return frame.select(pl.when(value.is_finite()).then(value).alias("text")).to_series()


def _parse_decimal(text: pl.Expr, decimal_mark: str) -> pl.Expr:
    text = text.str.replace(r"(\d)s$", "$1")  # Barchart appends `s` to a settle.
    for suffix, exponent in EXPONENTS_BY_SUFFIX.items():
        text = text.str.replace(rf"(\d) ?{suffix}$", "${1}" + exponent)
    ungrouped = text.str.replace_all(rf"[^\d{decimal_mark}e+-]", "")
    value = _cast_to_float(ungrouped.str.replace(",", ".", literal=True))
    return pl.when(text.str.contains(_fill_template(NUMBER_TEMPLATE, decimal_mark))).then(value)


def _parse_fraction(text: pl.Expr, decimal_mark: str) -> pl.Expr:
    text = text.str.replace_many(ASCII_FRACTIONS).str.replace(" +", " ")
    text = text.str.replace(r"^([+-]?) ", "${1}0 ")  # a fraction without a whole part
    groups = text.str.extract_groups(_fill_template(FRACTION_TEMPLATE, decimal_mark)).struct
    digits = _cast_to_float(groups[1].str.replace("[.,]", ""))
    eighths, numerator, denominator = (_cast_to_float(groups[i]) for i in range(2, 5))
    cents = digits + pl.coalesce(eighths / 8, numerator / denominator)
    cents = pl.when(groups[0] == "-").then(-cents).otherwise(cents)
    is_in_dollars = groups[1].str.contains(decimal_mark, literal=True)
    return pl.when(is_in_dollars).then((cents / 100).round(8)).otherwise(cents)


def _fill_template(template: str, decimal_mark: str) -> str:
    separator = "," if decimal_mark == "." else r"\."
    return template.replace("GROUP", separator).replace("POINT", re.escape(decimal_mark))


def _cast_to_float(text: pl.Expr) -> pl.Expr:
    return text.cast(pl.Float64, strict=False)
