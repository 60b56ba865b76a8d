"""The name of the only instrument in a table, from its titles, its file name or its sheet name."""

import re
from datetime import date, timedelta

from carryout_ingest.parsing import header_aliases
from carryout_ingest.parsing.date_columns import parse_dates
from carryout_ingest.parsing.grid import Grid, Row
from carryout_ingest.parsing.symbols import ContractSymbol
from carryout_ingest.readers.base import ReadContext
from carryout_ingest.readers.generic.contract_columns import EXPIRY_TOLERANCE
from carryout_ingest.readers.generic.headers import find_name_in_titles
from carryout_ingest.readers.generic.table import Table
from carryout_workspace.settings.markets import MONTH_CODES

# A file that is named after the month of its export ends at most this long before that month.
MAX_EXPORT_DELAY = timedelta(days=7)
EXCHANGE_KEYS = {*header_aliases.SETTLE, *header_aliases.OPEN_INTEREST}
STOCK_KEYS = {*header_aliases.ADJUSTED_CLOSE, "dividends", "stocksplits"}


def find_explicit_name(grid: Grid, title_rows: list[Row], context: ReadContext) -> str | None:
    """Return the name in the titles, or else the contract symbol in the file or sheet name."""
    parser = context.symbol_parser
    name = find_name_in_titles(title_rows, parser)
    return name or parser.find_symbol(context.file_stem) or parser.find_symbol(grid.sheet or "")


def infer_single_name(table: Table, title_rows: list[Row], context: ReadContext) -> str:
    """Return an instrument name derived from the titles, the file name or the sheet name."""
    parser, options, stem = context.symbol_parser, context.options, context.file_stem
    if name := find_explicit_name(table.grid, title_rows, context):
        return name
    is_named = options.contract or options.name or parser.parse_symbol(stem)
    if not is_named and (symbol := _find_contract_of_month(table, context)):
        return symbol
    if parser.contains_symbol(stem) and not is_named:
        context.warn_if_any(
            "not_futures_prices",
            "Names that contain a contract symbol, but suggest other prices than that contract's, "
            "were ingested as plain series; --contract overrides this",
            [stem],
        )
    nse_match = re.match(r"Quote-Equity-(.+?)-(?:[A-Z]{2}|ALL)?-\d\d-", stem)
    return nse_match[1] if nse_match else options.sheet or stem


def _find_contract_of_month(table: Table, context: ReadContext) -> str | None:
    """Return the symbol of a name such as `ZC_202507`, if the table shows that it is a contract."""
    parser = context.symbol_parser
    for text in (context.file_stem, table.grid.sheet or ""):
        if (symbol := parser.find_root_and_month(text)) and (
            contract := parser.parse_symbol(symbol)
        ):
            root = symbol.rpartition(" ")[0]
            is_ticker = len(root) > 1 and root in parser.get_commodity(contract).symbols
            if not (
                reason := _find_rejection_reason(table, contract, context, is_ticker=is_ticker)
            ):
                return symbol
            context.warn_if_any(
                "not_futures_prices",
                "Names whose month may be that of the export, not a delivery month, were ingested "
                f"as plain series; --contract {symbol!r} overrides this",
                [f"'{text}', because {reason}"],
            )
    return None


def _find_rejection_reason(
    table: Table, contract: ContractSymbol, context: ReadContext, *, is_ticker: bool
) -> str | None:
    """Return the reason to doubt that `table` has the prices of `contract`, or None.

    ZM, ZS and CL are also stocks, and a month in a file's name often dates the export.
    """
    keys, parser = set(table.header_keys), context.symbol_parser
    has_exchange_fields = bool(keys & EXCHANGE_KEYS)
    if not has_exchange_fields and keys & STOCK_KEYS:
        return "the table has the columns of a stock"
    if not (is_ticker or has_exchange_fields or "open" in keys):
        return "the table has no open, settlement or open interest"
    dates = parse_dates(table.get_column(table.date_column), context.options.date_order)
    if not (sorted_dates := dates.drop_nulls().sort().to_list()):
        return None
    first_date, last_date = sorted_dates[0], sorted_dates[-1]
    year = int(contract.year_digits)
    month_start = date(year, MONTH_CODES.index(contract.month_code) + 1, 1)
    last_trade_date = parser.compute_last_trade_date(contract)
    if last_date > last_trade_date + EXPIRY_TOLERANCE:
        return f"it has prices after the contract's expiry on {last_trade_date}"
    if first_date.year < year - parser.get_commodity(contract).listing_years:
        return f"it has prices from {first_date}, before the contract was listed"
    if first_date >= month_start:
        return "all its dates are in that month"
    ends_at_expiry = last_date >= last_trade_date - EXPIRY_TOLERANCE
    is_confirmed = is_ticker and (ends_at_expiry or has_exchange_fields)
    if last_date >= month_start - MAX_EXPORT_DELAY and not is_confirmed:
        return f"it ends on {last_date}"
    return None
