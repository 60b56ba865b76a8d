"""Hints for series whose names look like contracts of a market or month that is not defined."""

import re
from collections import defaultdict

import polars as pl

from carryout_ingest.readers.base import ReadContext
from carryout_workspace.settings.markets import MONTH_CODES

# GCZ24, @GCZ24, GCZ24.CMX, CME_GCZ2024, GCZ4 Comdty, or the start of a name such as gcz24_daily.
SYMBOL_PATTERN = re.compile(
    rf"(?:[A-Z]{{3,5}}[:_/])?[@/]?([A-Z]{{1,5}}) ?([{MONTH_CODES}])((?:19|20)\d\d|\d\d?)"
    r"(?![A-Z0-9])"
)
# By the number of digits in the year. One digit would otherwise fit any series.
MAX_YEARS_BEFORE_DELIVERY = {1: 3, 2: 15, 4: 15}


def report_unknown_roots(
    rows: pl.DataFrame, names_by_label: dict[str, str], context: ReadContext
) -> None:
    """Add a diagnostic per root, with the lines of studies.yml that make its series contracts."""
    matches_by_label = {
        label: match
        for label, name in names_by_label.items()
        # In lower case, a one-digit year is more likely a counter, as in `column1`.
        if (match := SYMBOL_PATTERN.match(name.upper())) and (len(match[3]) > 1 or name.isupper())
    }
    if not matches_by_label:
        return
    last_years = dict(rows.group_by("instrument").agg(pl.col("date").max().dt.year()).rows())
    names_by_month: dict[str, dict[str, str]] = defaultdict(dict)
    for label, match in sorted(matches_by_label.items()):
        root, month_code, year_digits = match.groups()
        if _is_continuous(match, context):
            continue
        years_before_delivery = (int(year_digits) - last_years[label]) % 10 ** len(year_digits)
        if years_before_delivery <= MAX_YEARS_BEFORE_DELIVERY[len(year_digits)]:
            names_by_month[root][month_code] = names_by_label[label]
    for root, names in names_by_month.items():
        _report_root(root, names, context)


def _is_continuous(match: re.Match[str], context: ReadContext) -> bool:
    """Return True for a ticker and a position on the curve: NG1 is not root N in February."""
    ticker, position = match.string[match.start(1) : match.end(2)], match[3]
    is_short = re.fullmatch(r"[A-Z]{2}\d", ticker + position)
    is_known = not position[2:] and context.symbol_parser.parse_root(ticker)
    return bool(is_short or is_known)


def _report_root(root: str, names_by_month: dict[str, str], context: ReadContext) -> None:
    for name, commodity in context.symbol_parser.markets.commodities.items():
        if root in commodity.symbols:
            if unlisted_codes := sorted(set(names_by_month) - set(commodity.month_codes)):
                month_codes = "".join(sorted([*commodity.month_codes, *unlisted_codes]))
                context.add_info(
                    "unlisted_contract_month",
                    f"{names_by_month[unlisted_codes[0]]} was ingested as a plain series, because "
                    f"{name} has no month {unlisted_codes[0]}. To read it as a contract, add to "
                    f"studies.yml: commodities: {{{name}: {{month_codes: {month_codes}}}}}",
                )
            return
    context.add_info(
        "unknown_contract_root",
        f"{min(names_by_month.values())} looks like a futures contract, but no commodity has the "
        f"root {root}, so it was ingested as a plain series. To read it as a contract, add to "
        "studies.yml, with the market's own months, unit and expiry: commodities: "
        f"{{{root.lower()}: {{symbols: [{root}], month_codes: {MONTH_CODES}, "
        "price_unit: dollars, last_trade: {day: 15}}}",
    )
