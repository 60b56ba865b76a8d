"""Assembly of contract symbols from a root and a column of delivery months or expiry dates."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

import polars as pl

from carryout_ingest.parsing import header_aliases
from carryout_ingest.parsing.date_columns import parse_dates
from carryout_ingest.parsing.delivery_months import DeliveryMonth, parse_delivery_month
from carryout_ingest.parsing.header_aliases import find_best_column, find_matching_columns
from carryout_ingest.parsing.symbols import ContractSymbolParser
from carryout_ingest.readers.base import ReadContext
from carryout_ingest.readers.generic.table import RowNames, Table
from carryout_workspace.calendars import CALENDAR_YEARS
from carryout_workspace.settings.markets import MONTH_CODES

# Vendors' expiry dates differ from the exchange's last trade date by a few days.
EXPIRY_TOLERANCE = timedelta(days=4)
# The months by which delivery can follow or precede the last trade date.
DELIVERY_MONTH_OFFSETS = range(-1, 4)
MIN_DATE_DIGIT_COUNT = 4  # 14-Mar-25


class ContractParts(NamedTuple):
    """The columns of a symbol's parts, and the root of each data row."""

    root_column: int | None
    delivery_column: int
    year_column: int | None
    roots: pl.Series


def assemble_contract_symbols(
    table: Table, context: ReadContext, *, has_symbol_column: bool
) -> RowNames | None:
    """Return each row's name, or None unless some row's root and month form a contract.

    If `has_symbol_column`, another column has complete symbols. Only a root column with a column
    of delivery months outranks it.
    """
    for parts in _iter_contract_parts(table, context, has_symbol_column=has_symbol_column):
        if (names := _resolve_names(table, parts, context)) is not None:
            return RowNames(tuple(column for column in parts[:3] if column is not None), names)
    return None


def _iter_contract_parts(
    table: Table, context: ReadContext, *, has_symbol_column: bool
) -> Iterator[ContractParts]:
    """Yield the candidate combinations of columns that have a known root, best first."""
    keys, parser = table.header_keys, table.symbol_parser
    has_bond_fields = find_best_column(keys, header_aliases.BOND_FIELDS) is not None
    expiry_aliases = [] if has_symbol_column or has_bond_fields else header_aliases.EXPIRY
    delivery_columns = find_matching_columns(keys, header_aliases.DELIVERY_MONTH + expiry_aliases)
    delivery_columns = [column for column in delivery_columns if column != table.date_column]
    year_column = find_best_column(keys, header_aliases.CONTRACT_YEAR)
    root_columns = list(dict.fromkeys(find_matching_columns(keys, header_aliases.ROOT)))
    for delivery_column in delivery_columns:
        roots_by_column: dict[int | None, pl.Series] = {
            column: table.join_columns((column,)).cast(pl.String)
            for column in root_columns
            if column != delivery_column and table.is_text_column(column)
        }
        file_root = parser.find_root(context.file_stem)
        if file_root and not roots_by_column and not has_symbol_column:
            row_count = len(table.get_column(delivery_column))
            roots_by_column[None] = pl.repeat(file_root, row_count, eager=True)
        for root_column, roots in roots_by_column.items():
            if any(map(parser.parse_root, roots.drop_nulls().unique())):
                yield ContractParts(root_column, delivery_column, None, roots)
                if year_column not in (None, table.date_column):
                    yield ContractParts(root_column, delivery_column, year_column, roots)


def _resolve_names(table: Table, parts: ContractParts, context: ReadContext) -> pl.Series | None:
    """Return the name of each data row, or None if `parts` do not identify contracts."""
    parser = table.symbol_parser
    columns = tuple(column for column in parts[1:3] if column is not None)
    cells = pl.DataFrame({"root": parts.roots, "text": table.join_columns(columns).cast(pl.String)})
    pairs = cells.drop_nulls("root").unique(maintain_order=True).rows()
    texts = dict.fromkeys(text for root, text in pairs if text and parser.parse_root(root))
    months = {text: month for text in texts if (month := parse_delivery_month(text))}
    dates = {}
    if parts.year_column is None:
        # Interactive Brokers has months and expiry dates in one column.
        dates = _parse_day_dates([text for text in texts if text not in months], context)
    if _is_month_of_row(table, parts, cells["text"], months, dates, context):
        return None
    is_expiry = table.header_keys[parts.delivery_column] in header_aliases.EXPIRY
    records, unresolved_names, has_contract = [], [], False
    for root, text in pairs:
        name = f"{root} {text}" if text and not parser.parse_symbol(root) else root
        if known_root := parser.parse_root(root):
            if not text:
                continue  # The row is reported as having no name.
            month = months.get(text)
            if day := dates.get(text):
                month = _match_delivery_month(parser, known_root, day, is_expiry=is_expiry)
            if month and parser.parse_symbol(symbol := month.format_symbol(known_root)):
                name, has_contract = name if parser.parse_symbol(name) else symbol, True
            else:
                unresolved_names.append(name)
        records.append((root, text, name))
    if not has_contract:
        return None
    context.warn_if_any(
        "unknown_delivery_month",
        "Months and expiry dates that match no listed contract were ingested as plain series",
        unresolved_names,
    )
    names = pl.DataFrame(records, dict.fromkeys(["root", "text", "name"], pl.String), orient="row")
    rows = cells.join(names, ["root", "text"], "left", nulls_equal=True, maintain_order="left")
    return rows["name"].cast(pl.Categorical)


def _parse_day_dates(texts: list[str], context: ReadContext) -> dict[str, date]:
    """Map each of `texts` that is a complete date within the calendars' years to that date."""
    cells = pl.Series(texts, dtype=pl.String)
    cells = cells.filter(cells.str.count_matches(r"\d") >= MIN_DATE_DIGIT_COUNT)
    dates = parse_dates(cells, context.options.date_order)
    return {
        cell: day
        for cell, day in zip(cells, dates, strict=True)
        if day and day.year in CALENDAR_YEARS[1:-1]
    }


def _is_month_of_row(
    table: Table,
    parts: ContractParts,
    texts: pl.Series,
    months: dict[str, DeliveryMonth],
    dates: dict[str, date],
    context: ReadContext,
) -> bool:
    """Return True if a `month` column only repeats the month of each row's date.

    The exception is one month that is written as a contract's, which has its last days. A month
    name beside a year column counts as such only in a table of settlements.
    """
    if table.header_keys[parts.delivery_column] != "month":
        return False
    numbers = {text: MONTH_CODES.index(month.month_code) + 1 for text, month in months.items()}
    numbers |= {text: day.month for text, day in dates.items()}
    has_settle = find_best_column(table.header_keys, header_aliases.SETTLE) is not None
    pattern = r"[A-Za-z]" if has_settle or parts.year_column is None else r"[A-Za-z] "
    if not numbers or (len(numbers) == 1 and re.match(pattern, next(iter(numbers)))):
        return False
    row_dates = parse_dates(table.get_column(table.date_column), context.options.date_order)
    return (texts.replace_strict(numbers, default=None) == row_dates.dt.month()).all()


def _match_delivery_month(
    parser: ContractSymbolParser, root: str, day: date, *, is_expiry: bool
) -> DeliveryMonth | None:
    """Return the listed month that expires on `day` or starts on it, or None.

    The month of an expiry date is not always the delivery month: crude oil expires a month earlier.
    """
    last_trade_dates = {}
    for offset in DELIVERY_MONTH_OFFSETS:
        year, month_index = divmod(12 * day.year + day.month - 1 + offset, 12)
        month = DeliveryMonth(MONTH_CODES[month_index], str(year))
        if contract := parser.parse_symbol(month.format_symbol(root)):
            last_trade_dates[month] = parser.compute_last_trade_date(contract)
    if day.day == 1 and day not in last_trade_dates.values():
        own_month = DeliveryMonth(MONTH_CODES[day.month - 1], str(day.year))
        if own_month in last_trade_dates:
            return own_month
    for month, last_trade_date in sorted(
        last_trade_dates.items(), key=lambda item: abs(item[1] - day)
    ):
        is_same_month = last_trade_date.replace(day=1) == day.replace(day=1)
        # A spreadsheet converts `Dec 24` to 24 December of the current year, which is no expiry.
        if abs(last_trade_date - day) <= EXPIRY_TOLERANCE or (is_expiry and is_same_month):
            return month
    return None
