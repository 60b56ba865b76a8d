"""Synthetic futures prices, one file per contract in Barchart's layout."""

from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from carryout_ingest.synthetic.time_series import (
    END_DATE,
    generate_autoregressive_noise,
    list_trading_days,
)
from carryout_workspace.calendars import compute_contract_dates
from carryout_workspace.settings.markets import load_built_in_markets

TYPICAL_PRICES = {"corn": 440, "soybeans": 1080, "wheat": 580}
STORAGE_CENTS_PER_DAY = 0.165
LISTED_DAYS = 700
# The current crop's contracts fall by this amount on END_DATE, so that the demo has alerts.
LAST_DAY_DECLINE_CENTS = 7


class Contract(NamedTuple):
    symbol: str
    market_year: int
    expiry: date


def list_contracts(commodity: str, first_year: int) -> list[Contract]:
    """Return the contracts from `first_year` that are listed by `END_DATE`, by expiry."""
    specification = load_built_in_markets().commodities[commodity]
    exchange = load_built_in_markets().get_exchange(commodity)
    contracts = [
        Contract(
            f"{specification.symbols[0]}{code}{year % 100:02}",
            # The month codes are in both alphabetical and calendar order.
            year if code >= specification.crop_year_first_month_code else year - 1,
            compute_contract_dates(specification, exchange, code, year).last_trade_date,
        )
        for year in range(first_year, END_DATE.year + 3)
        for code in specification.month_codes
    ]
    return [
        contract for contract in contracts if contract.expiry - timedelta(LISTED_DAYS) <= END_DATE
    ]


def write_futures(
    output_directory: Path,
    rng: np.random.Generator,
    commodity: str,
    first_year: int,
    ratios: pl.DataFrame | None,
) -> None:
    """Write one CSV per contract. Spreads depend on `ratios`, or are random walks if it is None."""
    contracts = list_contracts(commodity, first_year)
    dates = pl.Series("date", list_trading_days(contracts[0].expiry - timedelta(LISTED_DAYS)))
    spreads = [
        _simulate_random_walk(rng, dates, near)
        if ratios is None
        else _simulate_spread(rng, dates, near, far, ratios)
        for near, far in pairwise(contracts)
    ]
    spot = TYPICAL_PRICES[commodity] * np.exp(
        0.15 * generate_autoregressive_noise(rng, len(dates), 120)
    )
    output_directory.mkdir(exist_ok=True)
    for contract, settle in zip(
        contracts, _build_forward_curve(dates, spot, contracts, spreads), strict=True
    ):
        if ratios is not None and contract.market_year <= END_DATE.year:
            settle[-1] -= LAST_DAY_DECLINE_CENTS
        _simulate_daily_bars(rng, dates, contract, settle).write_csv(
            output_directory / f"{contract.symbol}.csv"
        )


def _simulate_spread(
    rng: np.random.Generator, dates: pl.Series, near: Contract, far: Contract, ratios: pl.DataFrame
) -> np.ndarray:
    """Return minus the storage cost, plus a premium that rises as stocks/use and time fall."""
    eligible_ratios = ratios.filter(pl.col("market_year") <= near.market_year).sort("market_year")
    ratio_by_report = eligible_ratios.unique("report_date", keep="last").sort("report_date")
    ratio = dates.to_frame().join_asof(ratio_by_report, left_on="date", right_on="report_date")[
        "ratio"
    ]
    tightness = 1.2 / (0.15 + (ratio / ratios["ratio"].median()).to_numpy() ** 3)
    expiry_weight = 1 - np.clip(_count_days_to_expiry(dates, near) / 650, 0, 0.72)
    premium = (
        tightness
        * expiry_weight
        * np.exp(0.12 * generate_autoregressive_noise(rng, len(dates), 15))
    )
    return STORAGE_CENTS_PER_DAY * (far.expiry - near.expiry).days * (premium - 1)


def _simulate_random_walk(rng: np.random.Generator, dates: pl.Series, near: Contract) -> np.ndarray:
    days_to_expiry = _count_days_to_expiry(dates, near)
    is_listed = (days_to_expiry >= 0) & (days_to_expiry <= LISTED_DAYS)
    return (rng.normal(0, 0.3, len(dates)) * is_listed).cumsum()


def _build_forward_curve(
    dates: pl.Series, spot: np.ndarray, contracts: list[Contract], spreads: list[np.ndarray]
) -> np.ndarray:
    """Return settles of shape (n_contracts, n_dates) that converge to `spot` at expiry."""
    curve = -np.cumsum([np.zeros(len(dates)), *spreads], axis=0)
    days_to_expiry = np.array([_count_days_to_expiry(dates, contract) for contract in contracts])
    spot_offset = [np.interp(0, x, y) for x, y in zip(days_to_expiry.T, curve.T, strict=True)]
    return np.round(4 * (spot + curve - spot_offset)) / 4


def _simulate_daily_bars(
    rng: np.random.Generator, dates: pl.Series, contract: Contract, settle: np.ndarray
) -> pl.DataFrame:
    days_to_expiry = _count_days_to_expiry(dates, contract)
    open_interest = 200 + 9_000 * days_to_expiry.clip(0) * np.exp(-days_to_expiry.clip(0) / 90)
    half_range = rng.integers(1, 20, len(dates)) / 4
    bars = {
        "symbol": contract.symbol,
        "timestamp": dates.dt.strftime("%Y-%m-%dT00:00:00-06:00"),
        "tradingDay": dates,
        "open": settle + rng.integers(-1, 2, len(dates)) / 4,
        "high": settle + half_range,
        "low": settle - half_range,
        "close": settle,
        "volume": (open_interest * rng.uniform(0.1, 0.4, len(dates))).astype(int),
        "openInterest": open_interest.astype(int),
    }
    return pl.DataFrame(bars).filter((days_to_expiry >= 0) & (days_to_expiry <= LISTED_DAYS))


def _count_days_to_expiry(dates: pl.Series, contract: Contract) -> np.ndarray:
    return (np.datetime64(contract.expiry) - dates.to_numpy()).astype(int)
