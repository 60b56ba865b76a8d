"""Conversion of contract prices from dollars to the exchange's cents."""

import polars as pl

# A run is in dollars if 100 times its median is within this factor of the nearest price in cents.
MAX_LEVEL_FACTOR = 1.5
# A contract with fewer prices is too short to establish its own unit.
MIN_PRICE_COUNT = 3


def mark_dollar_prices(rows: pl.DataFrame) -> pl.DataFrame:
    """Add the Boolean column `is_in_dollars`, decided per run of prices below `dollars_below`.

    A run is in dollars if most prices of its contract or its commodity are, or if it continues
    the prices in cents. Any other run is a typing error, and stays unchanged for validation.

    Parameters
    ----------
    rows : DataFrame
        Columns `instrument`, `commodity`, `date`, `value` and `dollars_below`.
    """
    value = pl.col("value")
    is_low = value.abs() < pl.col("dollars_below")
    if not rows.select(is_low.any()).item():
        return rows.with_columns(is_in_dollars=False)
    cents = pl.when(~is_low).then(value)
    rows = rows.sort("date", maintain_order=True).with_columns(
        run_index=is_low.rle_id().over("instrument"),
        previous_cents=cents.forward_fill().over("instrument"),
        next_cents=cents.backward_fill().over("instrument"),
        commodity_cents=cents.median().over("commodity"),
    )
    # The end of a long run may be far from its median, so each end is compared separately.
    run_keys = ["instrument", "run_index"]
    is_continuous = pl.any_horizontal(
        _are_similar(100 * value.head(MIN_PRICE_COUNT).median().over(run_keys), "previous_cents"),
        _are_similar(100 * value.tail(MIN_PRICE_COUNT).median().over(run_keys), "next_cents"),
        _are_similar(100 * value.median().over(run_keys), "commodity_cents"),
    )
    is_contract_majority = ((is_low.mean() > 0.5) & (pl.len() >= MIN_PRICE_COUNT)).over(
        "instrument"
    )
    is_commodity_majority = is_low.mean().over("commodity") > 0.5
    return rows.with_columns(
        is_in_dollars=is_low & (is_contract_majority | is_commodity_majority | is_continuous)
    )


def _are_similar(level: pl.Expr, reference_name: str) -> pl.Expr:
    ratio = level / pl.col(reference_name)
    return ratio.is_between(1 / MAX_LEVEL_FACTOR, MAX_LEVEL_FACTOR).fill_null(False)
