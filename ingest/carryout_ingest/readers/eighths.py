"""Detection of grain prices in eighths of a cent that are written as 445.2 or 4452 for 445'2."""

import polars as pl

from carryout_ingest.errors import InputError
from carryout_ingest.readers.base import ReadContext

PRICE_UNIT_WITH_EIGHTHS = "cents/bushel"
# The minimum counts of distinct prices: of those that only eighths explain, and of those in
# which the absence of the digits 8 and 9 is significant (0.8 ** 40 is about 1e-4).
MIN_EVIDENCE_COUNT, MIN_SAMPLE_SIZE = 3, 40
MAX_EXCEPTION_FRACTION = 0.05
DOLLAR_SCALE = 1000
# Multiples of a commodity's `dollars_below`. Its lowest price since 1959, written without a
# separator, is above the first; its highest price in cents is far below the second.
MIN_UNSEPARATED_FACTOR, IMPLAUSIBLE_PRICE_FACTOR = 30, 45


def convert_eighths(rows: pl.DataFrame, context: ReadContext) -> pl.DataFrame:
    """Convert the prices of the grain contracts whose last digit counts eighths of a cent.

    Grains trade in quarter cents. As eighths, their last digit is 0, 2, 4 or 6. As decimals, they
    end in .25, .5 or .75, and no rounding of those gives .4 or .6.

    Parameters
    ----------
    rows : DataFrame
        Futures quotes, with `instrument`, `commodity`, `dollars_below`, `row` and `value`.
    context : ReadContext

    Returns
    -------
    DataFrame
        `rows` with decimal values, in the same unit: dollars or cents.

    Raises
    ------
    InputError
        If the prices appear to be in eighths, but are too few to tell, and --decimal is not set.
    """
    grains = [
        name
        for name, commodity in context.symbol_parser.markets.commodities.items()
        if commodity.price_unit == PRICE_UNIT_WITH_EIGHTHS
    ]
    prices = rows.filter(pl.col("commodity").is_in(grains), pl.col("value") > 0)
    prices = _find_prices_in_eighths(prices.unique(["instrument", "value"], maintain_order=True))
    if prices.is_empty():
        return rows
    example = prices.sort("is_evidence", descending=True, maintain_order=True).row(0, named=True)
    written, decimal = example["value"], example["decimal"]
    if prices["is_evidence"].sum() < MIN_EVIDENCE_COUNT:
        if context.options.decimal:
            return rows
        in_cents = example["decimal"] * (100 if example["scale"] == DOLLAR_SCALE else 1)
        cents, eighths = divmod(round(8 * in_cents), 8)
        raise InputError(
            f"The price {written} of {example['instrument']} appears to end in eighths of a cent, "
            "but the file has too few prices to confirm that.",
            row=example["row"],
            hint=f"Write it as {decimal} or {cents}'{eighths}, or pass --decimal point or comma "
            "to keep it as written.",
        )
    context.add_info(
        "eighths_converted",
        f"The last digit of the prices was read as eighths of a cent: {written} is {decimal}.",
    )
    decimals = prices.select("instrument", "value", "decimal")
    rows = rows.join(decimals, on=["instrument", "value"], how="left", maintain_order="left")
    return rows.with_columns(value=pl.coalesce("decimal", "value")).drop("decimal")


def _find_prices_in_eighths(prices: pl.DataFrame) -> pl.DataFrame:
    """Return the distinct `prices` that appear to be in eighths, with `decimal` and `is_evidence`.

    Each contract is judged separately, since a file may combine several exports.
    """
    value, digit, scale = pl.col("value"), pl.col("digit"), pl.col("scale")
    threshold = pl.col("dollars_below")
    has_no_separator = ((value % 1 == 0) & (value > MIN_UNSEPARATED_FACTOR * threshold)).all()
    prices = prices.with_columns(
        is_implausible=value > IMPLAUSIBLE_PRICE_FACTOR * threshold,
        # Multiplying by `scale` moves the eighths digit to the units position.
        scale=pl.when(has_no_separator.over("instrument"))
        .then(1)
        .when(value < threshold)
        .then(DOLLAR_SCALE)
        .otherwise(10),
    ).with_columns(digit=(value * scale).round(3) % 10)
    is_eighth, is_quarter = digit.is_in([0.0, *map(float, range(1, 8))]), (digit % 2.5 == 0)
    is_even_eighth = is_eighth & (digit % 2 == 0)
    has_even_eighths = (~is_even_eighth & ~is_quarter).sum() <= MAX_EXCEPTION_FRACTION * pl.len()
    has_even_eighths &= (is_even_eighth & (digit > 0)).sum() >= (is_quarter & (digit > 0)).sum()
    # The tick was one eighth until the 1970s.
    has_all_eighths = is_eighth.all() & ((digit > 0).sum() >= MIN_SAMPLE_SIZE)
    # Whole cents can be even by chance, so a plausible price level needs a larger sample.
    is_significant = (scale > 1) | ((digit > 0).sum() >= MIN_SAMPLE_SIZE / 2)
    is_implausible = (scale == 1) & pl.col("is_implausible").all()
    is_evidence = is_eighth & (is_implausible | (digit.is_in([4.0, 6.0]) & is_significant))
    is_converted = (has_all_eighths & is_evidence.any()) | (has_even_eighths & is_even_eighth)
    decimal = value + (digit / 8 * 10 - digit) / scale
    prices = prices.with_columns(
        is_evidence=is_evidence.over("instrument"),
        is_converted=is_converted.over("instrument"),
        decimal=pl.when(scale == 1).then(decimal / 10).otherwise(decimal).round(8),
    )
    if not prices["is_converted"].all():
        # Beside decimal prices, a contract needs enough evidence of its own.
        evidence_count = (pl.col("is_evidence") & pl.col("is_converted")).sum().over("instrument")
        prices = prices.filter(evidence_count >= MIN_EVIDENCE_COUNT)
    prices = prices.filter("is_converted")
    return prices if prices["is_evidence"].any() else prices.clear()
