"""Spread: one spread or structure against its bands, its past years and its balance sheets."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

import polars as pl

from carryout_app.formatting import format_date
from carryout_app.report.blocks import (
    OUTSIDE_TRAINING_NOTICE,
    Blocks,
    Figure,
    Message,
    Metric,
    MetricRow,
)
from carryout_app.report.charts import compute_label_positions
from carryout_app.report.components import markets, outlook
from carryout_app.report.components.markets import MODEL_LABELS
from carryout_app.report.context import PageContext
from carryout_app.report.figures import build_figure
from carryout_app.report.queries import run_query
from carryout_app.report.selections import ContractSelection

BAND_MODELS = ("carryout", "fundamentals", "forest", "seasonal")
PRICE_ONLY_BAND_MODELS = ("price_only", "seasonal")


def build_page(context: PageContext) -> Blocks:
    spread = markets.select_spread(context, markets.select_market(context))
    selection = markets.select_contract(context, spread)
    if not selection.quote["has_band"]:
        yield MetricRow(list(_build_metrics(selection, {})))
        yield Message(f"{selection.pair} has no model band: {selection.quote['no_band_reason']}.")
        keys = ["past_years", "report_day_moves"] if selection.report_date else ["past_years"]
        yield [build_figure(key, selection) for key in keys]
        return
    models = PRICE_ONLY_BAND_MODELS if selection.is_price_only else BAND_MODELS
    model = context.select_option("model", "Band", {key: MODEL_LABELS[key] for key in models})
    bands = _build_bands(selection, model, all_years=False)
    last_band = next(bands.rows.filter(date=selection.settle_date).iter_rows(named=True), None)
    yield MetricRow(list(_build_metrics(selection, {model: last_band} if last_band else {})))
    tabs = {"Market": _build_market_tab(selection, bands)}
    if selection.is_price_only:
        yield Message(
            f"{selection.commodity} has no WASDE table, so the band uses only the front price and "
            "days to expiry."
        )
    else:
        tabs["Why this number"] = _build_explanation_tab(selection)
    yield from outlook.build_skill_warning(selection, model)
    if last_band and last_band["_is_outside"]:
        yield Message("This band has an input beyond anything that it was fitted on.", "warning")
    yield from context.select_tab(tabs | {"Scorecard": _build_scorecard_tab(selection, model)})


def _build_metrics(selection: ContractSelection, bands: dict[str, Any]) -> Iterator[Metric]:
    """`bands` maps a model to its quantiles on the day of the settle."""
    quote, format_price = selection.quote, selection.format_price
    change = (
        f"change of {format_price(quote['change'], '+')} on {format_date(selection.settle_date)}"
    )
    detail = "; ".join(filter(None, [selection.expression, change]))
    yield Metric(f"{selection.pair}, {selection.price_unit}", format_price(quote["value"]), detail)
    if quote["pct_full_carry"] is not None:
        detail = "100% pays storage and interest"
        if quote["percentile_of_carry"] is not None:
            detail += f"; {quote['percentile_of_carry']:.0%} of earlier years paid less"
        yield Metric("Of full carry", f"{round(quote['pct_full_carry'])}%", detail)
    if (percentile := quote["percentile"]) is not None:
        yield Metric("Seasonal percentile", f"{percentile:.0%}", "of earlier years were lower")
    for model, band in bands.items():
        detail = f"10-90 band {format_price(band['p10'])} to {format_price(band['p90'])}"
        yield Metric(f"Median, {MODEL_LABELS[model].lower()}", format_price(band["p50"]), detail)
    expiry, notice = (
        selection.settle_date + timedelta(selection.days_to_expiry),
        quote["first_notice_date"],
    )
    if expiry < selection.as_of:
        yield Metric("Days to expiry", "Expired", f"on {format_date(expiry)}")
    else:
        detail = f"first notice {format_date(notice)}" if notice else "no notice day"
        yield Metric("Days to expiry", str((expiry - selection.as_of).days), detail)


def _build_bands(selection: ContractSelection, model: str, *, all_years: bool) -> Figure:
    rows = run_query("band_history", selection, model=model, all_years=all_years)
    key = "all_band_history" if all_years else "band_history"
    return build_figure(key, selection, rows, model_label=MODEL_LABELS[model].lower())


def _build_market_tab(selection: ContractSelection, bands: Figure) -> Blocks:
    yield [bands, build_figure("past_years", selection)]
    if not selection.is_price_only:
        rows = run_query("spread_against_stocks", selection)
        rows = rows.with_columns(compute_label_positions(rows["us_ratio"], rows["value"], (14, 18)))
        yield [
            build_figure("spread_against_stocks", selection, rows, as_of=selection.settle_date),
            build_figure("report_day_moves", selection),
        ]


def _build_explanation_tab(selection: ContractSelection) -> Blocks:
    steps = run_query("waterfall", selection)
    if labels := [selection.labels[name] for name in steps.filter("_is_outside")["feature"]]:
        yield Message(f"{OUTSIDE_TRAINING_NOTICE}: {', '.join(labels)}.", "warning")
    if len(steps) and (day := steps["_as_of"][0]) > selection.as_of:
        yield Message(
            f"The WASDE of {format_date(day)} is newer than the prices. The median that is "
            "explained here includes it, and the one above does not."
        )
    yield from outlook.build_skill_warning(selection, "deciles")
    total = steps.tail(1).with_columns(
        feature=pl.lit("Median"), _kind=pl.lit("Level"), effect="level", _right="level"
    )
    rows = outlook.scale_features(selection, pl.concat([steps, total]), "feature_value")
    deciles = run_query("deciles", selection)
    remark = "".join(f" It settled in decile {n}." for n in deciles.filter("is_actual")["decile"])
    columns = {"Seasonal": "seasonal_probability", "Classifier": "probability"}
    yield [
        build_figure("waterfall", selection, rows),
        outlook.build_decile_bars(selection, "Deciles", deciles, remark, **columns),
    ]
    yield [build_figure(key, selection) for key in ("last_report_effects", "closest_years")]


def _build_scorecard_tab(selection: ContractSelection, model: str) -> Blocks:
    yield [_build_bands(selection, model, all_years=True)]
    for key in ("track_record", "yearly_skill"):
        if len(rows := run_query(key, selection, models=tuple(MODEL_LABELS))):
            yield [build_figure(key, selection, rows)]
