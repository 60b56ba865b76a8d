"""Normalization and validation of quotes: instrument names, contracts, units and duplicates."""

import re
import unicodedata
from collections import Counter

import polars as pl

from carryout_ingest.errors import InputError
from carryout_ingest.parsing.grid import normalize_whitespace
from carryout_ingest.parsing.symbols import ROOTLESS_SYMBOL_PATTERN, ContractSymbol
from carryout_ingest.readers.base import ReadContext, cast_to_schema
from carryout_ingest.readers.eighths import convert_eighths
from carryout_ingest.readers.final_settlements import drop_final_settlements
from carryout_ingest.readers.price_units import mark_dollar_prices
from carryout_ingest.readers.quantity_names import find_quantity_labels
from carryout_ingest.readers.trade_dates import assign_trade_dates
from carryout_ingest.readers.unknown_roots import report_unknown_roots
from carryout_workspace.settings.markets import MONTH_CODES

# A contract's median above this multiple of `max_price` is in another unit.
MAX_PRICE_FACTOR = 5
YEARS_PER_DECADE = 10
LIMIT_SCHEMA = pl.Schema(
    {
        "listing_years": pl.Int32,
        "price_floor": pl.Float64,
        "max_price": pl.Float64,
        "price_unit": pl.String,
    }
)


def normalize_quotes(
    rows: pl.DataFrame, publisher: str | None, context: ReadContext
) -> pl.DataFrame:
    """Convert a reader's rows to rows of `raw.quotes`.

    Parameters
    ----------
    rows : DataFrame
        Columns `row`, `instrument`, `date` and `value`; optionally `volume`, `open_interest`
        and `vintages`.
    publisher : str or None
        The default group of the series. A publisher's series are never parsed as contracts.
    context : ReadContext

    Returns
    -------
    DataFrame
        One row per instrument and date, contiguous by instrument and sorted by date. A series is
        named `[group/]name`. A contract has no group, and a name such as `corn Z2024`.
    """
    names_by_label = _resolve_instrument_names(rows["instrument"], context)
    contracts_by_label = {
        label: contract
        for label, name in names_by_label.items()
        if not publisher and (contract := context.symbol_parser.parse_symbol(name))
    }
    if context.options.contract and not contracts_by_label:
        raise InputError(
            f"The --contract value {context.options.contract!r} is not a known contract.",
            hint="Write it as a root, a month code and a year, such as ZCZ24. For another "
            "market, add its root under `commodities:` in studies.yml.",
        )
    if not publisher:
        series_names = {
            label: name for label, name in names_by_label.items() if label not in contracts_by_label
        }
        report_unknown_roots(rows, series_names, context)
        if not context.options.contract:
            for label in find_quantity_labels(rows, names_by_label, context.symbol_parser):
                del contracts_by_label[label]
                context.add_info(
                    "unconfirmed_contract_symbol",
                    f"{names_by_label[label]} was ingested as a plain series, because its dates "
                    "and columns do not confirm a contract. --contract overrides this.",
                )
    if group := context.options.group or publisher:
        names_by_label = {label: f"{group}/{name}" for label, name in names_by_label.items()}
    # A series that was removed stays removed when its root is added to the commodities.
    for label in list(contracts_by_label):
        if names_by_label[label] in context.removed_instruments:
            del contracts_by_label[label]
    is_contract = pl.col("instrument").is_in(list(contracts_by_label))
    frames = [_rename_instruments(rows.filter(~is_contract), names_by_label)]
    if contracts_by_label:
        frames.append(_normalize_futures(rows.filter(is_contract), contracts_by_label, context))
    quotes = _deduplicate_quotes(pl.concat(frames, how="diagonal"))
    if context.removed_instruments:
        quotes = quotes.filter(
            ~pl.col("instrument").cast(pl.String).is_in(context.removed_instruments)
        )
    return cast_to_schema(quotes.rename({"row": "source_row"}), "quotes")


def _resolve_instrument_names(labels: pl.Series, context: ReadContext) -> dict[str, str]:
    """Map each label in the file to its normalized name, or to --contract or --name."""
    unique_labels = labels.unique().to_list()
    name_override = context.options.contract or context.options.name
    if name_override and len(unique_labels) > 1:
        raise InputError(
            f"The file has {len(unique_labels)} instruments, but --name and --contract "
            "require exactly one.",
            hint="Omit those options, or select one instrument with --column.",
        )
    names_by_label = {
        label: normalize_whitespace(unicodedata.normalize("NFC", name_override or label))
        for label in unique_labels
    }
    series_names = {
        name for name in names_by_label.values() if not context.symbol_parser.parse_symbol(name)
    }
    _report_suspicious_names(sorted(series_names), context)
    return names_by_label


def _report_suspicious_names(series_names: list[str], context: ReadContext) -> None:
    keys_by_name = {
        name: re.sub(r"\W", "", unicodedata.normalize("NFKC", name).casefold())
        for name in series_names
    }
    key_counts = Counter(keys_by_name.values())
    context.warn_if_any(
        "similar_series_names",
        "Names that differ only in case or punctuation were ingested as separate series",
        [name for name, key in keys_by_name.items() if key_counts[key] > 1],
    )
    context.warn_if_any(
        "missing_contract_root",
        "Delivery months without a root, such as ZC in ZCZ24, were ingested as plain series",
        [name for name in series_names if ROOTLESS_SYMBOL_PATTERN.fullmatch(name.upper())],
    )


def _rename_instruments(rows: pl.DataFrame, names_by_label: dict[str, str]) -> pl.DataFrame:
    if all(label == name for label, name in names_by_label.items()):
        return rows
    names = pl.col("instrument").cast(pl.String).replace(names_by_label)
    return rows.with_columns(names.cast(pl.Categorical))


def _normalize_futures(
    rows: pl.DataFrame, contracts_by_label: dict[str, ContractSymbol], context: ReadContext
) -> pl.DataFrame:
    """Add the contract columns, validate the quotes, and convert them to the exchange's unit."""
    value, trade_date = pl.col("value"), pl.col("date")
    labels = pl.Series("instrument", list(contracts_by_label), pl.Categorical)
    contracts = pl.DataFrame(list(contracts_by_label.values())).with_columns(labels)
    commodities = map(context.symbol_parser.get_commodity, contracts_by_label.values())
    limits = pl.DataFrame(
        [entry.model_dump(include=set(LIMIT_SCHEMA)) for entry in commodities], LIMIT_SCHEMA
    )
    rows = rows.join(contracts.hstack(limits), on="instrument", maintain_order="left")
    contract_year = _resolve_contract_year(trade_date, pl.col("year_digits"))
    rows = rows.with_columns(contract_year=contract_year)
    name = pl.format("{} {}{}", "commodity", "month_code", "contract_year")
    rows = rows.with_columns(instrument=name.cast(pl.Categorical))
    _reject_continuous_series(rows)
    rows = convert_eighths(rows, context)
    rows = assign_trade_dates(rows, context)
    rows = drop_final_settlements(rows, context)
    # Vendors write 0 for a missing settle. Validation rejects an isolated one below the floor.
    is_retained = (value != 0) & ((value > pl.col("price_floor")) & (value != 0)).any().over(
        "instrument"
    )
    context.warn_if_any(
        "non_positive_settle",
        "Zero settles, and contracts with none above their `price_floor`, were dropped",
        _format_quote_examples(rows.filter(~is_retained)),
    )
    return _convert_to_exchange_unit(rows.filter(is_retained), context)


def _resolve_contract_year(trade_date: pl.Expr, year_digits: pl.Expr) -> pl.Expr:
    """Expand `year_digits` to the first matching year that is plausible for `trade_date`.

    A contract trades before its delivery, so the search starts 1 year before the trade's year for
    one digit, and 50 years before for two. In a market that is listed for a decade, one digit
    means the first delivery month that is not in the past.
    """
    trade_year = trade_date.dt.year()
    modulus = pl.lit(10, pl.Int32).pow(year_digits.str.len_chars())
    delivery_month = pl.lit(MONTH_CODES).str.find(pl.col("month_code"), literal=True) + 1
    min_year = (
        pl.when(modulus != YEARS_PER_DECADE)
        .then(trade_year - 50)
        .when(pl.col("listing_years") < YEARS_PER_DECADE)
        .then(trade_year - 1)
        # Vendors can repeat a contract's last settle for some days after its expiry.
        .otherwise(trade_year + (trade_date.dt.month() - delivery_month.cast(pl.Int32) + 10) // 12)
    )
    expanded_year = min_year + (year_digits.cast(pl.Int32) - min_year) % modulus
    return pl.when(modulus <= 100).then(expanded_year).otherwise(year_digits.cast(pl.Int32))


def _reject_continuous_series(rows: pl.DataFrame) -> None:
    years_before_delivery = pl.col("contract_year") - pl.col("date").dt.year()
    unlisted_rows = rows.filter(years_before_delivery > pl.col("listing_years"))
    if unlisted_rows.height:
        first_row = unlisted_rows.sort("instrument", "date").head(1)
        raise InputError(
            f"The price of {_format_quote_examples(first_row)[0]}, more than "
            f"{first_row['listing_years'][0]} years before delivery, when the contract was not "
            "listed.",
            hint="Correct the symbol, or pass --name if this is a continuous series.",
        )


def _convert_to_exchange_unit(rows: pl.DataFrame, context: ReadContext) -> pl.DataFrame:
    """Convert prices in dollars to cents, and reject implausibly high contracts."""
    value, threshold = pl.col("value"), pl.col("dollars_below")
    median = value.median().over("instrument")
    implausible_rows = rows.filter((threshold > 0) & (median > 100 * threshold))
    if implausible_rows.height:
        raise InputError(
            f"The price of {_format_quote_examples(implausible_rows)[0]}, which is too high "
            "to be in cents.",
            hint="Write 4526 as 452'6 or 452.75, and check --decimal.",
        )
    implausible_row = rows.filter(median > MAX_PRICE_FACTOR * pl.col("max_price")).head(1)
    if implausible_row.height:
        raise InputError(
            f"The price of {_format_quote_examples(implausible_row)[0]}, which is too high "
            f"to be in {implausible_row['price_unit'][0]}.",
            hint="Convert the prices, or raise the commodity's `max_price` in studies.yml.",
        )
    rows, is_in_dollars = mark_dollar_prices(rows), pl.col("is_in_dollars")
    if converted_count := rows.select(is_in_dollars.sum()).item():
        context.add_info(
            "prices_converted_to_cents",
            f"Prices in dollars were converted to cents ({converted_count:,}).",
        )
    cents = pl.when(is_in_dollars).then((value * 100).round(8)).otherwise(value)
    return rows.with_columns(value=cents)


def _deduplicate_quotes(rows: pl.DataFrame) -> pl.DataFrame:
    """Sort by instrument and date, drop duplicates, and reject two prices for one date."""
    instrument_code = pl.col("instrument").to_physical().cast(pl.Int64)
    rows = rows.with_columns(sort_key=instrument_code * 2**32 + pl.col("date").to_physical())
    if not rows["sort_key"].is_sorted():
        rows = rows.sort("sort_key", maintain_order=True)
    is_duplicate = pl.col("sort_key").eq_missing(pl.col("sort_key").shift())
    is_conflict = is_duplicate & (pl.col("value").diff() != 0)
    conflict_indices = rows.select(is_conflict).to_series().arg_true()
    if len(conflict_indices):
        first, second = rows.slice(conflict_indices[0] - 1, 2).rows(named=True)
        raise InputError(
            f"Instrument '{first['instrument']}' has two prices for {first['date']}: "
            f"{first['value']} in row {first['row']} and {second['value']} in row {second['row']}.",
            hint="Export daily prices, not intraday ones, and give each instrument a unique name.",
        )
    return rows.filter(~is_duplicate)


def _format_quote_examples(quotes: pl.DataFrame) -> pl.Series:
    """Format each quote as `<instrument> is <value> on <date>`, in sorted order."""
    example = pl.format("{} is {} on {}", "instrument", "value", "date")
    return quotes.select(example.sort()).to_series()
