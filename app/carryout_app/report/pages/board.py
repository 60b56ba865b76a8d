"""Board: the day's alerts, every quoted spread, the forward curve, and the age of the inputs."""

from collections.abc import Iterator
from datetime import date
from urllib.parse import urlencode

import polars as pl

from carryout_app.formatting import format_count, format_crop_year, format_date
from carryout_app.report.blocks import BAND_NOTICE, Blocks, Figure, Message, Metric, MetricRow
from carryout_app.report.components.markets import select_market
from carryout_app.report.context import PageContext
from carryout_app.report.figures import build_figure
from carryout_app.report.queries import run_query
from carryout_app.report.selections import MarketSelection

BAND_COLUMNS = ["p10", "p25", "p50", "p75", "p90"]
RECORD_COLUMNS = ["band_position", "skill", "coverage_80", "years", "verdict", "report_date"]
CAVEATS = [
    (pl.col("years") == 0, "No contract year has been scored, so these bands are untested"),
    (pl.col("_is_outside"), "These bands have an input beyond anything that they were fitted on"),
]


def build_page(context: PageContext) -> Blocks:
    market = select_market(context)
    if len(alerts := run_query("alerts", market)):
        yield [build_figure("alerts", market, alerts)]
    elif market.study:
        yield Message(
            "Alerts cover only the latest day." if market.requested_as_of else "No new alerts."
        )
    yield MetricRow(list(_build_metrics(market, market.requested_as_of or context.today)))
    yield Message(BAND_NOTICE)
    quotes = _add_links(market, run_query("board_quotes", market))
    with_band, without_band = quotes.drop_nulls("p50"), quotes.filter(pl.col("p50").is_null())
    charts = [build_figure("forward_curves", market)]
    if len(with_band):
        for predicate, text in CAVEATS:
            if len(pairs := with_band.filter(predicate)["pair"]):
                yield Message(f"{text}: {', '.join(pairs)}.", "warning")
        yield [_build_table("board", market, with_band.drop("p25", "p75", "no_band_reason"))]
        charts.insert(0, _build_band_chart(market, with_band))
    for key in ("bands_after_report", "storage_window", "positions"):
        if len(rows := run_query(key, market)):
            charts.append(build_figure(key, market, rows))
    yield from (charts[index : index + 2] for index in range(0, len(charts), 2))
    if len(without_band):
        yield [
            _build_table("other_spreads", market, without_band.drop(*BAND_COLUMNS, *RECORD_COLUMNS))
        ]


def _add_links(market: MarketSelection, quotes: pl.DataFrame) -> pl.DataFrame:
    parameters = {"market": market.name, "as_of": market.requested_as_of}
    query = urlencode({key: value for key, value in parameters.items() if value})
    link = pl.format("spread?{}&spread={}&year={}", pl.lit(query), "spread", "_contract_year")
    return quotes.with_columns(_link=link)


def _build_metrics(market: MarketSelection, today: date | None) -> Iterator[Metric]:
    def describe_age(day: date) -> list[str]:
        return [f"{format_count((today - day).days, 'day')} old"] if today and today > day else []

    yield Metric("Prices", format_date(market.as_of), "".join(describe_age(market.as_of)))
    if day := market.report_date:
        details = describe_age(day) + ["newer than the prices"] * (day > market.as_of)
        yield Metric("Last WASDE", format_date(day), ", ".join(details))
    elif not market.is_price_only:
        yield Metric("Last WASDE", "None", "no ingested report covers it by this day")
    for market_year, ratio, revision in run_query("us_ratios", market).reverse().iter_rows():
        detail = "first estimate" if revision is None else f"{revision:+.2f} points in that report"
        yield Metric(f"US stocks/use, {format_crop_year(market_year)}", f"{ratio:.1%}", detail)


def _build_table(key: str, market: MarketSelection, quotes: pl.DataFrame) -> Figure:
    structures = quotes.select("spread", "_expression").drop_nulls().unique().sort("spread")
    band_kind, band_inputs = (
        ("price-only", "days to expiry and the front price, as this market has no WASDE table")
        if market.is_price_only
        else ("model", "balance sheets, days to expiry and the front price")
    )
    text = "".join(f" {name} = {expression}." for name, expression in structures.iter_rows())
    return build_figure(
        key, market, quotes, band_kind=band_kind, band_inputs=band_inputs, structures=text
    )


def _build_band_chart(market: MarketSelection, quotes: pl.DataFrame) -> Figure:
    rows, step = quotes.select("pair", "value", *BAND_COLUMNS), max(24, 260 // len(quotes))
    return build_figure("board_bands", market, rows, row_field="pair", bar_step=step)
