"""Roll and risk: how far a spread can move, and what it pays to roll a short hedge."""

from collections.abc import Iterator

import polars as pl

from carryout_app.formatting import format_date
from carryout_app.report.blocks import Blocks, Message, Metric, MetricRow
from carryout_app.report.components.markets import select_contract, select_market, select_spread
from carryout_app.report.context import PageContext
from carryout_app.report.figures import build_figure
from carryout_app.report.queries import run_query
from carryout_app.report.selections import ContractSelection

HORIZON_LABELS = {"1w": "1 week", "1m": "1 month", "3m": "3 months", "first_notice": "First notice"}
LABEL_HORIZONS = pl.col("horizon").replace(HORIZON_LABELS)


def build_page(context: PageContext) -> Blocks:
    selection = select_contract(context, select_spread(context, select_market(context), "risk"))
    risks, record = (
        run_query(key, selection, horizons=tuple(HORIZON_LABELS)).with_columns(LABEL_HORIZONS)
        for key in ("spread_risk", "risk_track_record")
    )
    record = record.clear() if selection.requested_as_of else record
    if len(risks):
        yield MetricRow(list(_build_metrics(selection, risks, record)))
        if len(horizons := risks.filter(pl.col("_method") != "model")["horizon"]):
            text = "The history is too short for the model, so recent volatility alone gives"
            yield Message(f"{text}: {', '.join(horizons).lower()}.", "warning")
        yield [build_figure("risk_fan", selection), build_figure("spread_risk", selection, risks)]
    else:
        yield Message(
            f"{selection.pair} has no risk forecast on {format_date(selection.as_of)}. It needs "
            "a settle on that day, recent prices, and a date before first notice."
        )
    if len(rolls := run_query("roll_board", selection)):
        own_month = selection.pair.split("/")[0]
        months = sorted(rolls["_hedge"].unique(maintain_order=True), key=own_month.__ne__)
        hedge = context.select_option("hedge", "Short hedge in", months)
        yield [build_figure("roll_board", selection, rolls.filter(_hedge=hedge))]
    if selection.requested_as_of:
        yield Message("The record covers later years too, so a replay omits it.")
    elif record.is_empty():
        yield Message("No forecast has been scored yet, so these ranges are untested.", "warning")
    else:
        yield [build_figure("risk_track_record", selection, record)]


def _build_metrics(
    selection: ContractSelection, risks: pl.DataFrame, record: pl.DataFrame
) -> Iterator[Metric]:
    risk, format_price = risks.row(-1, named=True), selection.format_price
    value = format_price(selection.quote["value"])
    yield Metric(f"{selection.pair}, {selection.price_unit}", value, selection.expression or "")
    limits = f"{format_price(risk['p05'])} to {format_price(risk['p95'])}"
    coverages = record.filter(horizon=risk["horizon"], baseline="ewma")["coverage_90"]
    detail = "".join(f"; {coverage:.0%} of past outcomes were inside" for coverage in coverages)
    yield Metric("90% range at first notice", limits, format_date(risk["target_date"]) + detail)
    for side in ("long", "short"):
        if (loss := risk[f"{side}_loss"]) is not None:
            detail = f"{risk['_currency']} a contract by then, at the range's edge"
            yield Metric(f"At risk, {side} the spread", f"{loss:,.0f}", detail)
