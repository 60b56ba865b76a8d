"""Selectors of the market, the as-of date, the spread and the contract year."""

import json

import polars as pl

from carryout_app.formatting import format_date
from carryout_app.report.blocks import Column
from carryout_app.report.context import PageContext
from carryout_app.report.queries import (
    NoDataError,
    describe_issues,
    make_no_data_error,
    query_row,
    run_query,
)
from carryout_app.report.selections import ContractSelection, MarketSelection, SpreadSelection
from carryout_workspace.settings.studies import SpreadsStudy

DEFAULT_MAX_DAYS_TO_EXPIRY = SpreadsStudy.model_fields["max_days_to_expiry"].default
MAX_PRICE_DECIMALS = 6
UNMODELLED_HINT = "Only the `spreads` of a study in studies.yml are modelled."
FEATURE_FORMATS = {"ratio": ".2%", "time": ".0f", "series": ",.2f"}
MODEL_LABELS = {
    "carryout": "Fundamentals and price",
    "fundamentals": "Fundamentals",
    "forest": "Plain forest",
    "price_only": "Price only",
    "seasonal": "Seasonal",
    "deciles": "Decile classifier",
}
TERM_LABELS = {
    "baseline": "Average of training days",
    "front_price": "Front price",
    "skew": "Mean to median",
}


def select_market(context: PageContext, *, with_as_of: bool = True) -> MarketSelection:
    """Select a study, or a commodity without one, and the as-of date."""
    rows = run_query("markets", context)
    if rows.is_empty():
        raise make_no_data_error(context, "spreads", "No spread is quoted yet.")
    name = context.select_option("market", "Market", rows["name"])
    market = rows.row(by_predicate=pl.col("name") == name, named=True)
    first_date, last_date = market.pop("first_date"), market.pop("last_date")
    market["requested_as_of"] = context.read_as_of(first_date, last_date) if with_as_of else None
    as_of = min(market["requested_as_of"] or last_date, last_date)
    if not (details := query_row("market_details", context, as_of=as_of, **market)):
        raise NoDataError(
            f"The prices of {name} start on {format_date(first_date)}. "
            "Choose a later day, or load earlier prices with `carryout ingest`."
        )
    details["price_decimals"] = min(max(details["price_decimals"] or 0, 2), MAX_PRICE_DECIMALS)
    settings = json.loads(market["settings"] or "{}")
    features = run_query("study_features", context, **market).rows()
    return MarketSelection(
        connection=context.connection,
        subject=name,
        max_days_to_expiry=settings.get("max_days_to_expiry", DEFAULT_MAX_DAYS_TO_EXPIRY),
        labels=MODEL_LABELS | TERM_LABELS | {key: label for key, label, _ in features},
        features={key: Column(label, FEATURE_FORMATS[kind]) for key, label, kind in features},
        **market | details,
    )


def select_spread(
    context: PageContext, market: MarketSelection, result: str = ""
) -> SpreadSelection:
    """Select a spread. `result`, `band`, `drivers` or `risk`, omits those without one."""
    rows = run_query("spreads", market).filter(pl.col(f"has_{result}") if result else True)
    is_short = pl.col("issue_code").str.starts_with("insufficient")
    hint = "\n".join(describe_issues(market, is_short, study=market.name)) or UNMODELLED_HINT
    if rows.is_empty():
        raise NoDataError(f"This page has no results for {market.name}.\n{hint}")
    options = {code: f"{code}: {months}" for code, months in rows["spread", "months"].rows()}
    code = context.select_option("spread", "Spread", options, hint if result else "")
    row = rows.drop("^has_.*$").row(by_predicate=pl.col("spread") == code, named=True)
    row["subject"] = f"{market.name} {code}"
    return SpreadSelection(**vars(market) | row)


def select_contract(
    context: PageContext, spread: SpreadSelection, *, requires_band: bool = False
) -> ContractSelection:
    """Select a contract year, by default the nearest that is before its first notice day."""
    rows = run_query("spread_contracts", spread)
    quotes = {
        str(row["contract_year"]): row
        for row in rows.to_dicts()
        if row["has_scenarios"] or not requires_band
    }
    if not quotes:
        reason = next(iter(rows["no_band_reason"]), "it was not quoted yet")
        raise NoDataError(
            f"{spread.spread} has no result by {format_date(spread.as_of)}: {reason}."
        )
    labels = {year: quote["pair"] for year, quote in quotes.items()}
    hint = f"It has no settle or band by {format_date(spread.as_of)}."
    quote = quotes[context.select_option("year", "Contracts", labels, hint)]
    fields = {key: quote[key] for key in ("contract_year", "pair", "settle_date", "days_to_expiry")}
    return ContractSelection(**vars(spread), **fields, quote=quote)
