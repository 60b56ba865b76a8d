"""What if: a published day, rescored with changed balance sheets."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import polars as pl

from carryout.scenarios.scoring import IS_CHANGED
from carryout_app.formatting import format_count, format_crop_year, format_date
from carryout_app.report.blocks import (
    OUTSIDE_TRAINING_NOTICE,
    Blocks,
    Figure,
    Message,
    Metric,
    MetricRow,
)
from carryout_app.report.components import markets, outlook
from carryout_app.report.components.scenarios import read_changes
from carryout_app.report.context import PageContext
from carryout_app.report.figures import build_figure
from carryout_app.report.queries import NoDataError
from carryout_app.report.selections import ContractSelection
from carryout_app.what_if import Change, ScenarioResult, ScoredDay, ScoredStudy

STOCK_CHANGE_FRACTIONS = (-0.3, -0.2, -0.1, 0.0, 0.1, 0.2, 0.3)
UNUSED_RATIO_TEXTS = ("None", "The model doesn't use this ratio")
SCENARIO_NOTICE = (
    "This compares levels, and is no forecast of a report day. World and World Less China move "
    "with the country."
)


def build_page(context: PageContext) -> Blocks:
    market = markets.select_market(context)
    if market.is_price_only:
        raise NoDataError(
            f"{market.commodity} has no WASDE table, so {market.name} has a price-only band and no "
            "balance sheet to change. Choose another market."
        )
    spread = markets.select_spread(context, market, "band")
    selection = markets.select_contract(context, spread, requires_band=True)
    key = (spread.spread, spread.study, selection.contract_year, spread.market_date)
    scored_day = context.load_cached(ScoredDay.load, *key)
    selection = replace(selection, as_of=scored_day.day["date"])
    yield from context.select_tab(
        {
            "Scenario": _build_scenario_tab(context, selection, scored_day),
            "All spreads": _build_all_spreads_tab(context, selection, scored_day),
            "US stocks ladder": _build_stock_changes_tab(selection, scored_day),
            "Decile curves": _build_decile_curves_tab(context, selection, scored_day),
        }
    )


def _build_scenario_tab(
    context: PageContext, selection: ContractSelection, scored_day: ScoredDay
) -> Blocks:
    changes = yield from read_changes(context, selection, scored_day)
    row = scored_day.row.row(0, named=True)
    days = context.read_number("days", "Days to expiry", 1, f"{row['days_to_expiry']:g}")
    price = context.read_number("price", "Front price", 1, f"{row['front_price']:g}")
    days_to_expiry = None if days is None else round(days)
    result = scored_day.score(*changes, days_to_expiry=days_to_expiry, front_price=price)
    reactions = scored_day.get_report_reactions(context.connection, result)
    yield MetricRow(list(_build_metrics(selection, result, reactions)))
    yield Message("\n".join([*result.changes, SCENARIO_NOTICE]))
    if result.note:
        yield Message(result.note, "warning")
    outside = result.inputs.filter("is_outside_training", IS_CHANGED | pl.col("is_used"))
    if len(outside):
        yield Message(f"{OUTSIDE_TRAINING_NOTICE}: {', '.join(outside['label'])}.", "warning")
    for model in ("carryout", "fundamentals", "deciles"):
        yield from outlook.build_skill_warning(selection, model)
    deciles = result.deciles.with_columns(_as_of=selection.as_of)
    columns = {"Published": "published", "Scenario": "scenario"}
    yield [
        _build_band(selection, result),
        outlook.build_decile_bars(selection, "Scenario deciles", deciles, **columns),
    ]
    yield _build_tables(selection, result)
    if len(reactions):
        rows = reactions.rename({"label": "pair", "us_stocks_revision_mmt": "stocks_revision"})
        yield [build_figure("scenario_reactions", selection, rows)]


def _build_metrics(
    selection: ContractSelection, result: ScenarioResult, reactions: pl.DataFrame
) -> Iterator[Metric]:
    format_price = selection.format_price
    _, published, scenario = result.board_band.filter(quantile="p50").row(0)
    detail = f"with the WASDE of {format_date(result.day['report_date'])}"
    yield Metric("Median, published", format_price(published), detail)
    yield Metric("Median, scenario", format_price(scenario), selection.price_unit)
    shift = format_price(scenario - published, "+"), selection.price_unit
    is_unused = result.changes and not result.is_affected
    yield Metric("Shift in level", *(UNUSED_RATIO_TEXTS if is_unused else shift))
    detail = "no report was like it" if result.us_stocks_change_mmt else "change US stocks to see"
    if len(reactions):
        detail = f"median move on {format_count(len(reactions), 'report day')}"
    move = format_price(reactions.median()["move"][0], "+")
    yield Metric("On the day of such a revision", move, detail)


def _build_tables(selection: ContractSelection, result: ScenarioResult) -> list[Figure]:
    numbers = ["published", "scenario", "training_min", "training_max"]
    sheets = result.sheets.select("sheet", "label", "unit", *numbers[:2], _is_marked=IS_CHANGED)
    inputs = result.inputs.select("feature", *numbers, "is_used", _is_marked=IS_CHANGED)
    inputs = outlook.scale_features(selection, inputs, *numbers)
    return [
        build_figure("scenario_sheets", selection, sheets),
        build_figure("scenario_inputs", selection, inputs.sort(~IS_CHANGED, maintain_order=True)),
    ]


def _build_band(selection: ContractSelection, result: ScenarioResult) -> Figure:
    rows = [
        {"category": f"{column.title()}{suffix}", "value": selection.quote["value"]}
        | dict(band["quantile", column].rows())
        for suffix, band in [("", result.board_band), (", fundamentals", result.band)]
        for column in ("published", "scenario")
    ]
    table = pl.DataFrame(rows).with_columns(settle_date=selection.settle_date)
    return build_figure("scenario_band", selection, table, row_field="category", bar_step=64)


def _build_all_spreads_tab(
    context: PageContext, selection: ContractSelection, scored_day: ScoredDay
) -> Blocks:
    changes = yield from read_changes(context, selection, scored_day)
    study = context.load_cached(ScoredStudy.load, selection.study, selection.market_date)
    scores = study.score(*changes)
    descriptions = filter(None, scores["changes"].unique(maintain_order=True))
    yield Message("\n".join([*descriptions, SCENARIO_NOTICE]))
    rows = scores.select(
        pl.col("label").alias("pair"),
        *["spread", "value", "published_p50", "p10", "p50", "p90"],
        shift=pl.when("is_affected").then(pl.col("p50") - pl.col("published_p50")),
        is_outside_training="is_outside_training",
        message=pl.coalesce("error", "note"),
        _as_of="date",
    )
    yield [build_figure("scenario_board", replace(selection, subject=selection.name), rows)]


def _build_stock_changes_tab(selection: ContractSelection, scored_day: ScoredDay) -> Blocks:
    if not (sheet := scored_day.score().us_sheet):
        raise NoDataError("That day's WASDE report has no US sheet for this spread's crop year.")
    rows = pl.DataFrame(
        _score_stock_change(scored_day, sheet.ending_stocks_mmt, fraction)
        for fraction in STOCK_CHANGE_FRACTIONS
    )
    if len(fractions := rows.filter("is_outside_training")["fraction"]):
        steps = ", ".join(f"{fraction:+.0%}" for fraction in fractions)
        yield Message(f"{OUTSIDE_TRAINING_NOTICE}: the rows for {steps}.", "warning")
    yield from outlook.build_skill_warning(selection, "fundamentals")
    yield Message(SCENARIO_NOTICE)
    yield [build_figure("stocks_ladder", selection, rows, year=format_crop_year(sheet.market_year))]


def _score_stock_change(scored_day: ScoredDay, stocks: float, fraction: float) -> dict[str, Any]:
    result = scored_day.score(Change(stocks=fraction * stocks, unit="mmt"))
    summary = result.summarize()
    return {
        "fraction": fraction,
        "stocks": stocks + result.us_stocks_change_mmt,
        "us_ratio": summary["us_ratio"],
        **dict(result.band["quantile", "scenario"].rows()),
        "board_p50": summary["p50"],
        "is_outside_training": summary["is_outside_training"],
    }


def _build_decile_curves_tab(
    context: PageContext, selection: ContractSelection, scored_day: ScoredDay
) -> Blocks:
    curves = scored_day.decile_curves
    features = scored_day.features.filter(pl.col("feature").is_in(curves["feature"].implode()))
    names = features.sort(~pl.col("is_always_kept"), "kind", "label")["feature"]
    labels = {name: selection.labels[name] for name in names}
    name = context.select_option("feature", "Feature", labels)
    column = selection.features[name]
    rows = curves.filter(feature=name).select("feature_value", "decile", "probability")
    yield from outlook.build_skill_warning(selection, "deciles")
    text = {"label": column.title, "value": column.format_value(scored_day.row[name][0])}
    yield [build_figure("decile_curves", selection, rows, column=column, **text)]
