"""Renaming of prices that have a contract's symbol but are not its daily settlements."""

from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from carryout_ingest.parsing import header_aliases
from carryout_ingest.parsing.header_aliases import (
    SETTLE_PATTERN,
    find_matching_columns,
)
from carryout_ingest.parsing.price_kinds import PriceKind, find_price_kinds
from carryout_ingest.readers.base import ReadContext
from carryout_ingest.readers.generic.table import InstrumentColumns, Table, TableLayout
from carryout_ingest.readers.quantity_names import find_quantity_labels

OPTION_CELL_PATTERN = r"(?i)^(?:[cp]|calls?|puts?|options?|opt|oof|fop)$"
CASH_CELL_PATTERN = r"(?i)\b(?:cash|bids?|spot|basis)\b"
# The fraction of dates that must fit a weekly or monthly calendar. Holidays move the others.
MIN_REGULAR_FRACTION = 0.7
# Fewer dates can be regular by chance: in a file of corrections, or in a rarely traded contract.
MIN_TABLE_DATE_COUNT, MIN_CONTRACT_DATE_COUNT = 4, 8
# A weekend and a holiday put the first or last trading day this far from the end of a month.
MAX_MONTH_EDGE_DAYS = 3


class Evidence(NamedTuple):
    """A kind of price, and the reason for it as a clause of a message."""

    kind: PriceKind
    reason: str


def rename_non_futures(
    rows: pl.DataFrame, layout: TableLayout, context: ReadContext
) -> pl.DataFrame:
    """Append the kind of price to each contract symbol that does not denote daily futures prices.

    `ZCZ24 (cash)` is not a valid symbol, so it becomes a plain series. --contract and --name
    disable the detection.
    """
    if context.options.contract or context.options.name:
        return rows
    symbols = layout.table.select_contract_symbols(rows["instrument"])
    names = {symbol: symbol for symbol in symbols}
    if not (
        symbols := list(names.keys() - find_quantity_labels(rows, names, context.symbol_parser))
    ):
        return rows
    is_contract = pl.col("instrument").is_in(symbols)
    contract_rows = rows.filter(is_contract).with_columns(pl.col("instrument").cast(pl.String))
    evidence = _find_symbol_evidence(contract_rows, layout, context)
    contract_rows = contract_rows.join(evidence, on="instrument", how="left", maintain_order="left")
    for row_evidence, qualifiers in _iter_row_evidence(layout):
        qualifier = qualifiers.gather(contract_rows["row"] - layout.table.start_row - 1)
        reason = pl.when(qualifier.is_not_null()).then(pl.lit(row_evidence.reason))
        contract_rows = contract_rows.with_columns(
            qualifier=pl.coalesce(f"{row_evidence.kind}: " + qualifier, "qualifier"),
            reason=pl.coalesce(reason, "reason"),
        )
    if contract_rows["qualifier"].is_null().all():
        return rows
    name = pl.coalesce(pl.format("{} ({})", "instrument", "qualifier"), "instrument")
    contract_rows = contract_rows.with_columns(instrument=name)
    examples = contract_rows.drop_nulls("reason").select(
        pl.format("'{}', because {}", "instrument", "reason").unique(maintain_order=True)
    )
    context.warn_if_any(
        "not_futures_prices",
        "Prices that are not daily futures prices were ingested as plain series; "
        "--contract overrides this for a file of one instrument",
        examples.to_series(),
    )
    contract_rows = contract_rows.select(rows.columns).cast({"instrument": pl.Categorical})
    return pl.concat([rows.filter(~is_contract), contract_rows])


def _find_symbol_evidence(
    rows: pl.DataFrame, layout: TableLayout, context: ReadContext
) -> pl.DataFrame:
    """Return `instrument`, `qualifier` and `reason` for each symbol that is not a contract."""
    dates = pl.col("date").unique().sort()
    is_table_periodic = rows.select(_is_periodic(dates, MIN_TABLE_DATE_COUNT)).item()
    spacings = rows.group_by("instrument").agg(
        is_periodic=_is_periodic(dates, MIN_CONTRACT_DATE_COUNT) | is_table_periodic,
        is_daily=(dates.diff().dt.total_days().median() <= MAX_MONTH_EDGE_DAYS).fill_null(False),
    )
    evidence_by_name = {
        instrument.name: list(_iter_text_evidence(layout, instrument, context))
        for instrument in layout.instruments
    }
    records = []
    for symbol, is_periodic, is_daily in spacings.rows():
        # The symbols of a long table share the evidence of its one set of columns.
        candidates = evidence_by_name.get(symbol, evidence_by_name[layout.instruments[0].name])
        if is_daily:  # `weekly_update.csv` is named after how often it is exported.
            candidates = [item for item in candidates if item.kind != PriceKind.PERIODIC]
        if is_periodic:
            reason = "its dates are a week or a month apart"
            candidates = [*candidates, Evidence(PriceKind.PERIODIC, reason)]
        if candidates:
            records.append((symbol, candidates[0].kind.value, candidates[0].reason))
    schema = dict.fromkeys(["instrument", "qualifier", "reason"], pl.String)
    return pl.DataFrame(records, schema, orient="row")


def _is_periodic(dates: pl.Expr, min_date_count: int) -> pl.Expr:
    """Test whether sorted, unique `dates` are those of weekly, monthly or quarterly bars."""
    median_gap = dates.diff().dt.total_days().median()
    weekday_fraction = dates.dt.weekday().unique_counts().max() / dates.len()
    is_weekly = median_gap.is_between(6, 8) & (weekday_fraction >= MIN_REGULAR_FRACTION)
    edge_fraction = pl.max_horizontal(
        ((edge - dates).dt.total_days().abs() <= MAX_MONTH_EDGE_DAYS).mean()
        for edge in (dates.dt.month_start(), dates.dt.month_end())
    )
    has_monthly_gap = median_gap.is_between(27, 34) | median_gap.is_between(88, 95)
    is_monthly = has_monthly_gap & (edge_fraction >= MIN_REGULAR_FRACTION)
    return ((is_weekly | is_monthly) & (dates.len() >= min_date_count)).fill_null(False)


def _iter_text_evidence(
    layout: TableLayout, instrument: InstrumentColumns, context: ReadContext
) -> Iterator[Evidence]:
    """Yield the evidence in the file name, the sheet name, the titles and the headers."""
    table = layout.table
    price_header = table.header[instrument.contract_price_column]
    texts = [
        ("the file name", context.original_file_stem),
        ("the sheet name", table.grid.sheet or ""),
        ("the price header", price_header),
        *(("the title", title) for title in layout.get_titles(instrument)),
    ]
    can_be_cash = not _has_exchange_fields(table, instrument) and not layout.has_cash_series
    for source, text in texts:
        for kind in find_price_kinds(text):
            if kind != PriceKind.CASH or can_be_cash:
                yield Evidence(kind, f"{source} is '{text}'")
    if len(layout.instruments) > 1:
        return
    kinds_by_column = dict.fromkeys(
        find_matching_columns(table.header_keys, header_aliases.ROLL_ADJUSTMENT),
        PriceKind.CONTINUOUS,
    )
    if can_be_cash and table.header_keys[instrument.price_column] in header_aliases.VALUE:
        cash_columns = find_matching_columns(table.header_keys, header_aliases.CASH_TERMS)
        kinds_by_column |= dict.fromkeys(cash_columns, PriceKind.CASH)
    for column, kind in kinds_by_column.items():
        reason = f"the table has the columns '{table.header[column]}' and '{price_header}'"
        yield Evidence(kind, reason)


def _has_exchange_fields(table: Table, instrument: InstrumentColumns) -> bool:
    """Return True for a settlement or an open interest, which a cash market does not have."""
    is_settle = SETTLE_PATTERN.search(table.header[instrument.contract_price_column])
    return bool(is_settle) or instrument.open_interest_column is not None


def _iter_row_evidence(layout: TableLayout) -> Iterator[tuple[Evidence, pl.Series]]:
    """Yield a kind of price with each data row's qualifier, which is null for other kinds.

    The qualifier, such as a location or a strike, distinguishes the series of one symbol.
    """
    table = layout.table

    def get_cells(aliases: list[str], pattern: str) -> dict[str, pl.Series]:
        """Return the cells that match `pattern`, by header, with null for the others."""
        columns = {
            table.header[column]: table.get_column(column).str.strip_chars()
            for column in find_matching_columns(table.header_keys, aliases)
        }
        return {
            header: pl.select(pl.when(cells.str.contains(pattern)).then(cells)).to_series()
            for header, cells in columns.items()
        }

    cash_cells = get_cells(header_aliases.PRICE_TYPE, CASH_CELL_PATTERN)
    if not _has_exchange_fields(table, layout.instruments[0]):
        cash_cells |= get_cells(header_aliases.LOCATION, r"\w")
    option_cells = get_cells(header_aliases.STRIKE, "[1-9]")
    option_cells |= get_cells(header_aliases.PUT_CALL, r"(?i)^[cp]")
    option_cells |= get_cells(header_aliases.PRICE_TYPE, OPTION_CELL_PATTERN)
    for kind, cells in [(PriceKind.CASH, cash_cells), (PriceKind.OPTION, option_cells)]:
        if cells := {header: column for header, column in cells.items() if column.count()}:
            joined = pl.concat_str(list(cells.values()), separator=" ", ignore_nulls=True)
            evidence = Evidence(kind, f"it has a value in the column '{next(iter(cells))}'")
            yield evidence, pl.select(joined.replace("", None)).to_series()
