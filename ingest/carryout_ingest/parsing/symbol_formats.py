"""The regular expressions of vendors' contract symbols, with the groups root, month and year."""

import re
from functools import lru_cache
from typing import NamedTuple

from carryout_ingest.parsing.delivery_months import (
    FULL_YEAR_GROUP,
    MONTH_CODE_GROUP,
    MONTH_NAME_GROUP,
    MONTH_NUMBER_GROUP,
    SHORT_YEAR_GROUP,
    YEAR_GROUP,
)

CQG_PREFIX_PATTERN = r"(?:CON\.)?F\.US\."
FUTURES_WORD_PATTERN = r"(?:[ _]FUT(?:URES?)?)?"
FIELD_SUFFIX_PATTERN = r"(?:[ _.](?:SETTLE|CLOSE|LAST|PRICE))?"


class SymbolFormats(NamedTuple):
    """Case-insensitive patterns.

    Attributes
    ----------
    root : Pattern
        Matches a root alone, with any prefix and suffix.
    symbols : list of Pattern
        Each matches a whole symbol.
    embedded_symbols : list of Pattern
        Each finds a symbol with a month code within other text.
    month_number : Pattern
        Matches a ticker with a numeric month, which is a symbol in a cell but not in a file name.
    embedded_months : list of Pattern
        Each finds a root that is followed by a month's name or number within other text.
    """

    root: re.Pattern[str]
    symbols: list[re.Pattern[str]]
    embedded_symbols: list[re.Pattern[str]]
    month_number: re.Pattern[str]
    embedded_months: list[re.Pattern[str]]


@lru_cache(maxsize=8)  # Each ingested file has its own parser.
def compile_symbol_formats(
    tickers: tuple[str, ...], roots: tuple[str, ...], exchange_codes: tuple[str, ...]
) -> SymbolFormats:
    """Compile the formats for upper-case `roots` such as CORN and ZC, which include `tickers`."""
    exchange = _join_alternatives(exchange_codes)
    prefix = rf"(?:{exchange}[\W_]?|{CQG_PREFIX_PATTERN})?[@/]?"
    suffix = (
        rf"{FUTURES_WORD_PATTERN}(?:[.: _-]{exchange}|(?: COMB)? COMDTY|\^\d|\.F)?"
        + FIELD_SUFFIX_PATTERN
    )
    ticker_group = f"(?P<root>{_join_alternatives(tickers)})"
    ticker = prefix + ticker_group
    root = f"{prefix}(?P<root>{_join_alternatives(roots)}){FUTURES_WORD_PATTERN}"
    with_month_code = [
        rf"{root}[ _]?{MONTH_CODE_GROUP}[ _]?{SHORT_YEAR_GROUP}",  # ZCZ24
        rf"{ticker}[.-]{MONTH_CODE_GROUP}{YEAR_GROUP}",  # CQG: F.US.ZCE.Z24
        rf"{ticker}[ _.-]*{FULL_YEAR_GROUP}[ _-]?{MONTH_CODE_GROUP}",  # Norgate: ZC-2024Z
        # A separator would make `NG_24H` and `CL 15M` symbols.
        rf"{ticker}(?P<year>\d\d){MONTH_CODE_GROUP}",  # C24Z
    ]
    with_month_name = [
        rf"{root}[ _-]{MONTH_NAME_GROUP}[ _'-]*{YEAR_GROUP}",  # Corn Dec 24
        rf"{ticker}(?<=\w\w){MONTH_NAME_GROUP}{YEAR_GROUP}",  # ZCDEC24, but not the stock SMAR24
    ]
    whole_only = [
        rf"{MONTH_NAME_GROUP}[ '-]*{YEAR_GROUP} {root}",  # Dec 24 Corn
        rf"1{ticker_group}{MONTH_CODE_GROUP}{SHORT_YEAR_GROUP}",  # Reuters' electronic session
        rf"{ticker_group} FM{MONTH_CODE_GROUP}00(?P<year>\d\d)!",  # ICE: CT  FMZ0024!
    ]
    month_number = rf"[ _-]?{FULL_YEAR_GROUP}[_-]?{MONTH_NUMBER_GROUP}(?:00)?"
    with_month = [
        rf"{root}{month_number}(?![_.-]\d\d?(?!\w))",  # A day would make it a date.
        rf"{root}[ _-]{MONTH_NAME_GROUP}[ _'-]*{FULL_YEAR_GROUP}",
        rf"{root} {MONTH_NUMBER_GROUP}-(?P<year>\d\d)(?=\.LAST)",  # NinjaTrader: ZC 12-24.Last
    ]
    return SymbolFormats(
        root=_compile_pattern(root + suffix),
        symbols=[
            _compile_pattern(form + suffix)
            for form in with_month_code + with_month_name + whole_only
        ],
        embedded_symbols=list(map(_compile_embedded, with_month_code)),
        month_number=_compile_pattern(ticker + month_number + suffix),
        embedded_months=list(map(_compile_embedded, with_month)),
    )


def _join_alternatives(texts: tuple[str, ...]) -> str:
    """Escape `texts`, and match both cases of a letter that `re.ASCII` does not fold."""
    patterns = (
        "".join(
            re.escape(letter) if letter.isascii() else f"[{letter}{letter.lower()}]"
            for letter in text
        )
        for text in texts
    )
    return f"(?:{'|'.join(patterns)})"


def _compile_pattern(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.ASCII)


def _compile_embedded(pattern: str) -> re.Pattern[str]:
    return _compile_pattern(rf"(?<![A-Z0-9]){pattern}(?![A-Z0-9])")
