"""The parts of an outlook that the Spread and What if pages share."""

import polars as pl

from carryout_app.report.blocks import Blocks, Figure, Message
from carryout_app.report.figures import build_figure
from carryout_app.report.queries import query_row
from carryout_app.report.selections import ContractSelection

CALENDAR_CAPTION = "Decile 1 is the widest carry, and 10 the steepest inversion."
STRUCTURE_CAPTION = "Decile 1 has the lowest values, and 10 the highest."


def build_skill_warning(selection: ContractSelection, model: str) -> Blocks:
    """Yield a warning unless `model` had clearly beaten the seasonal range."""
    record = query_row("model_record", selection, model=model)
    caveat = record["caveat"] if record else "untested, as no contract year has been scored"
    if caveat and model != "seasonal":
        yield Message(f"{selection.labels[model]}: {caveat} on this spread.", "warning")


def scale_features(selection: ContractSelection, rows: pl.DataFrame, *columns: str) -> pl.DataFrame:
    """Convert `columns` to percent in the rows whose `feature` is a ratio, and add their `unit`."""
    ratios = [name for name, column in selection.features.items() if "%" in column.format]
    is_ratio = pl.col("feature").is_in(ratios)
    factor, unit = pl.when(is_ratio).then(100).otherwise(1), pl.when(is_ratio).then(pl.lit("%"))
    scaled = rows.with_columns(pl.col(columns) * factor)
    return scaled.insert_column(rows.columns.index("feature") + 1, unit.alias("unit"))


def build_decile_bars(
    selection: ContractSelection, name: str, deciles: pl.DataFrame, remark: str = "", **columns: str
) -> Figure:
    """Chart two probabilities of each decile. `columns` maps their labels to their columns."""
    lower, upper = (pl.col(edge).round(selection.price_decimals) for edge in ("lower", "upper"))
    label = pl.format("{}: {} to {}", "decile", lower, upper)
    rows = deciles.select("_as_of", decile_range=label, **columns).unpivot(
        index=["_as_of", "decile_range"], variable_name="category", value_name="probability"
    )
    caption = (STRUCTURE_CAPTION if selection.expression else CALENDAR_CAPTION) + remark
    text = {"figure_name": name, "caption": caption, "categories": list(columns)}
    return build_figure("decile_bars", selection, rows, **text)
