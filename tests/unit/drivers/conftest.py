"""A synthetic spread that depends on `stocks` and on its interaction with days to expiry."""

from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest

from carryout.spreads.dataset import FeatureSet
from carryout_dbt.tasks.drivers import compute_driver_outputs

FEATURE_NAMES = ("days_to_expiry", "constant", "sparse", "noise", "correlated_noise", "stocks")


def _generate_samples(year_count=8, max_days_to_expiry=364):
    """Generate a row every four days. Ratios change monthly; `sparse` is null before 2015."""
    rng = np.random.default_rng(0)
    samples = pl.DataFrame(
        [
            (year, date(year, 7, 14) - timedelta(days_to_expiry), float(days_to_expiry))
            for year in range(2011, 2011 + year_count)
            for days_to_expiry in range(max_days_to_expiry, -1, -4)
        ],
        ["contract_year", "date", "days_to_expiry"],
        orient="row",
    )
    month_indices = samples["date"].dt.truncate("1mo").rank("dense").to_numpy() - 1
    monthly_values = rng.normal(size=(4, month_indices.max() + 1))
    stocks, noise, sparse, perturbation = monthly_values[:, month_indices]
    expiry_weight = 1 - samples["days_to_expiry"].to_numpy() / 500
    return samples.with_columns(
        value=-10 * stocks * expiry_weight + rng.normal(0, 0.3, len(samples)),
        target_date="date",
        constant=pl.lit(0.1),
        sparse=pl.when(pl.col("contract_year") > 2014).then(pl.Series(sparse)),
        noise=noise,
        correlated_noise=-noise + 0.2 * perturbation,
        stocks=stocks,
    )


@pytest.fixture(scope="session")
def generate_samples():
    return _generate_samples


@pytest.fixture(scope="session")
def features():
    return FeatureSet(FEATURE_NAMES, always_included=("days_to_expiry", "noise"))


@pytest.fixture(scope="session")
def samples():
    return _generate_samples()


@pytest.fixture(scope="session")
def outputs(samples, features):
    return compute_driver_outputs(samples, features)
