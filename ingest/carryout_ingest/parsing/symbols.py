"""Parsing of futures contract symbols: ZCZ24, CZ2024, @CZ24, C Z4 Comdty, Corn Dec 24."""

import re
from datetime import date
from typing import NamedTuple

from carryout_ingest.parsing.delivery_months import (
    MONTH_CODES_BY_NAME,
    DeliveryMonth,
    get_month_code,
)
from carryout_ingest.parsing.price_kinds import PriceKind, find_price_kinds, split_words
from carryout_ingest.parsing.symbol_formats import compile_symbol_formats
from carryout_workspace.calendars import compute_contract_dates
from carryout_workspace.settings.markets import MONTH_CODES, Commodity, Markets

ROOTLESS_SYMBOL_PATTERN = re.compile(
    rf"(?:[{MONTH_CODES}]|{'|'.join(MONTH_CODES_BY_NAME)})[ '-]?(?:20)?\d\d"
)
# A continuous series, basis, spread or option is named after a contract but has other prices.
DERIVED_SERIES_PATTERN = re.compile(
    rf"NEARBY|NEAREST|CONTINU|BASIS|SPREAD|OPTION|\d[-_][{MONTH_CODES}]\d\d\b|\d{{3}}[CP]\b"
)
# WK24 is May wheat, but wk24 and WK 24 are a week's number.
WEEK_NUMBER_PATTERN = re.compile(r"1?(?:[Ww]k[ _]?|WK[ _])\d\d?")
# The starts of symbols that are also abbreviations, besides all those with a one-letter root.
ABBREVIATIONS = ("BOX", "KWH", "SMH")
# Words that do not suggest that the symbol next to them has another meaning.
NEUTRAL_WORD_PATTERN = re.compile(
    r"\d+|v|of|for|to|and|copy|new|old|final|csv|data|export|download|daily|eod|hist(?:ory|orical)?"
    r"|prices?|quotes?|clos(?:e|es|ing)|settle(?:s|ments?)?|barchart|quandl|dtn"
)
FUTURES_WORDS = {"futures", "contract", "cme", "cbot", "cbt", "kcbt"}


class ContractSymbol(NamedTuple):
    """A parsed symbol. `year_digits` has 1, 2 or 4 digits; trade dates resolve a short year."""

    commodity: str
    month_code: str
    year_digits: str
    dollars_below: float


class ContractSymbolParser:
    """A parser of the contract symbols of a set of commodities.

    Parameters
    ----------
    markets : Markets
        The name, the label and each of the `symbols` of a commodity are accepted as a root.
    """

    def __init__(self, markets: Markets) -> None:
        self.markets = markets
        self._commodities_by_root = {
            root.upper(): (name, commodity)
            for name, commodity in markets.commodities.items()
            for root in [*commodity.symbols, name, commodity.label]
        }
        self._exchange_codes = {
            code for exchange in markets.exchanges.values() for code in exchange.symbol_codes
        }
        tickers = [root for commodity in markets.commodities.values() for root in commodity.symbols]
        self._formats = compile_symbol_formats(
            tuple(tickers), tuple(self._commodities_by_root), tuple(sorted(self._exchange_codes))
        )

    def parse_symbol(self, text: str) -> ContractSymbol | None:
        """Parse all of `text`, or return None unless it has a known root and a listed month."""
        if WEEK_NUMBER_PATTERN.fullmatch(text):
            return None
        symbol = " ".join(text.split())
        matches = filter(None, (pattern.fullmatch(symbol) for pattern in self._formats.symbols))
        return next(filter(None, map(self._parse_match, matches)), None)

    def parse_root(self, text: str) -> str | None:
        """Return the root that all of `text` denotes, such as CORN for `Corn Futures`, or None."""
        match = self._formats.root.fullmatch(" ".join(text.split()))
        return match["root"].upper() if match else None

    def normalize_month_number(self, text: str) -> str:
        """Return `ZC N2025` for `ZC 202507`, and any other text unchanged."""
        match = self._formats.month_number.fullmatch(" ".join(text.split()))
        return _format_match(match) if match and self._parse_match(match) else text

    def find_symbol(self, text: str) -> str | None:
        """Return the only contract symbol within a file name or title, or None.

        Symbols with a month name are ignored, because that month may be the download date.
        """
        matches = self._find_matches(text)
        symbols = {match[0].upper() for match in matches}
        if len(symbols) != 1 or _is_derived(text) or self._is_ambiguous(matches[0]):
            return None
        return symbols.pop()

    def find_root(self, text: str) -> str | None:
        """Return the root in a file name whose other words are neutral, or None."""
        words = [
            word
            for word in re.split(r"[\W_]+", text.lower())
            if word not in FUTURES_WORDS and not NEUTRAL_WORD_PATTERN.fullmatch(word)
        ]
        return self.parse_root(" ".join(words))

    def find_root_and_month(self, text: str) -> str | None:
        """Return `ZC N2025` for a file name such as `ZC_202507` or `ZC_Jul_2025_daily`, or None.

        The month may be that of the download, so the caller has to check the file's dates.
        """
        matches = [
            match for pattern in self._formats.embedded_months for match in pattern.finditer(text)
        ]
        if len(matches) != 1 or _is_derived(text) or not self._parse_match(match := matches[0]):
            return None
        root = match["root"].upper()
        is_ticker = len(root) > 1 and root in self._commodities_by_root[root][1].symbols
        # `ukraine_corn_202507` is another market's corn.
        if not is_ticker and not self.find_root(
            f"{text[: match.start()]} {root} {text[match.end() :]}"
        ):
            return None
        return _format_match(match)

    def contains_symbol(self, text: str) -> bool:
        """Return True if part of `text` has the form of a symbol, even an ambiguous one."""
        return bool(self._find_matches(text))

    def get_commodity(self, contract: ContractSymbol) -> Commodity:
        """Return the settings of the commodity of `contract`."""
        return self._commodities_by_root[contract.commodity.upper()][1]

    def compute_last_trade_date(self, contract: ContractSymbol) -> date:
        """Return the last trade date of `contract`, whose year has four digits."""
        commodity = self.get_commodity(contract)
        return compute_contract_dates(
            commodity,
            self.markets.get_exchange(contract.commodity),
            contract.month_code,
            int(contract.year_digits),
        ).last_trade_date

    def _find_matches(self, text: str) -> list[re.Match[str]]:
        patterns = self._formats.embedded_symbols
        matches = (match for pattern in patterns for match in pattern.finditer(text))
        return list(filter(self._parse_match, matches))

    def _is_ambiguous(self, match: re.Match[str]) -> bool:
        """Return True if a match such as `cu24` in `copper_cu24` may be an abbreviation."""
        symbol, root, text = match[0], match["root"].upper(), match.string
        if WEEK_NUMBER_PATTERN.fullmatch(symbol):
            return True
        has_prefix = match.start("root") > match.start()
        if has_prefix or (len(root) > 1 and not symbol.upper().startswith(ABBREVIATIONS)):
            return False
        words = split_words(f"{text[: match.start()]} {text[match.end() :]}")
        commodity_name = self._commodities_by_root[root][0]
        commodity_words = {word.removesuffix("s") for word in split_words(commodity_name)}
        if any(
            word in FUTURES_WORDS or word.removesuffix("s") in commodity_words for word in words
        ):
            return False
        is_leading_ticker = match.start() == 0 and symbol.isupper()
        if symbol.upper().startswith("WK") and len(match["year"]) <= 2 and not is_leading_ticker:
            return True
        return not is_leading_ticker and not all(map(NEUTRAL_WORD_PATTERN.fullmatch, words))

    def _parse_match(self, match: re.Match[str]) -> ContractSymbol | None:
        root, month, year_digits = map(str.upper, match.group("root", "month", "year"))
        name, commodity = self._commodities_by_root[root]
        month_code = get_month_code(month)
        is_ticker = root in commodity.symbols and month == month_code
        # Only a ticker has a one-digit year: `Corn H1` is a half-year and `Corn Dec 1` is a date.
        if month_code not in commodity.month_codes or (len(year_digits) == 1 and not is_ticker):
            return None
        if self._names_other_exchange(match, name):
            return None
        if root in commodity.ambiguous_symbols and _is_word_with_number(match):
            return None
        return ContractSymbol(name, month_code, year_digits, commodity.dollars_below)

    def _names_other_exchange(self, match: re.Match[str], commodity_name: str) -> bool:
        """Return True for a symbol such as ICE_WZ24, which is London sugar and not wheat."""
        own_codes = self.markets.get_exchange(commodity_name).symbol_codes
        other_codes = self._exchange_codes - own_codes
        return bool(own_codes) and any(word in other_codes for word in _list_affixes(match))


def _is_derived(text: str) -> bool:
    """Return True if `text` names other prices than a contract's own."""
    return bool(DERIVED_SERIES_PATTERN.search(text.upper())) or any(
        kind != PriceKind.PERIODIC for kind in find_price_kinds(text)
    )


def _format_match(match: re.Match[str]) -> str:
    """Return the symbol with a month code and a four-digit year."""
    year_digits = match["year"] if len(match["year"]) == 4 else f"20{match['year']}"
    month = DeliveryMonth(get_month_code(match["month"]), year_digits)
    return month.format_symbol(match["root"].upper())


def _list_affixes(match: re.Match[str]) -> list[str]:
    """Return the upper-case words of a symbol outside its root, month and year."""
    starts, ends = zip(*map(match.span, ("root", "month", "year")), strict=True)
    text = match.string
    affixes = f"{text[match.start() : min(starts)]} {text[max(ends) : match.end()]}"
    return re.findall(r"[A-Z0-9]+", affixes.upper())


def _is_word_with_number(match: re.Match[str]) -> bool:
    """Return True for a stock's ticker and a year, as in CLF_2024, or for a word such as Leg1."""
    has_other_affixes = {*_list_affixes(match)} - {"CLOSE", "LAST", "PRICE"}
    if match.end("root") != match.start("month") or has_other_affixes:
        return False
    is_counter = len(match["year"]) == 1 and not match["root"].isupper()
    return match.end("month") != match.start("year") or is_counter
