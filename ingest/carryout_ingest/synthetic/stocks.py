"""Synthetic daily stock prices, one file per stock in Yahoo's layout."""

from datetime import timedelta
from pathlib import Path

import numpy as np
import polars as pl

from carryout_ingest.synthetic.time_series import (
    END_DATE,
    generate_autoregressive_noise,
    list_trading_days,
)

GROUP = "stocks"
# Symbols by growth factor. All share one market path, so correlation cannot separate them.
SYMBOLS_BY_GROWTH = {
    1.3: ["ALDER", "ASPEN", "BIRCH", "CEDAR", "ELM"],
    2.2: ["HAZEL", "LARCH", "MAPLE", "OAK"],
    3.4: ["ROWAN", "SPRUCE", "WILLOW"],
}
CLUSTERS = [{f"{GROUP}/{symbol}" for symbol in symbols} for symbols in SYMBOLS_BY_GROWTH.values()]


def write_stocks(output_directory: Path, rng: np.random.Generator) -> None:
    dates = list_trading_days(END_DATE - timedelta(730))
    market = np.linspace(0, 1, len(dates)) + 0.08 * generate_autoregressive_noise(
        rng, len(dates), 40
    )
    output_directory.mkdir(exist_ok=True)
    for growth, symbols in SYMBOLS_BY_GROWTH.items():
        for symbol in symbols:
            noise = np.exp(0.025 * generate_autoregressive_noise(rng, len(dates), 20))
            close = rng.uniform(20, 200) * growth**market * noise
            bars = {
                "Date": dates,
                "Open": close * rng.uniform(0.99, 1.01, len(dates)),
                "High": close * 1.01,
                "Low": close * 0.99,
                "Close": close,
                "Adj Close": close,
                "Volume": rng.integers(10**5, 10**6, len(dates)),
            }
            pl.DataFrame(bars).write_csv(output_directory / f"{symbol}.csv", float_precision=2)
