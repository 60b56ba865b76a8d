"""A synthetic spread with a known dependence on one ratio, and a model fitted on it."""

from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest

from carryout.outlook.model import OutlookModel
from carryout.spreads.dataset import FeatureSet, select_training_rows

RATIO_NAMES = ("noise", "us", "world")
FEATURES = FeatureSet(
    names=("days_to_expiry", *RATIO_NAMES, "sparse"),
    always_included=("days_to_expiry", "us"),
    fundamental=("days_to_expiry", *RATIO_NAMES, "sparse"),
    core=("days_to_expiry", "us"),
    monotonic=("us", "world"),
    own_monotonic=("us", "world"),
)


@pytest.fixture(scope="session")
def all_samples():
    """Generate eight years of a spread equal to 2 / `us` plus noise, with a report every 20 days.

    `sparse` is null before 2016.
    """
    rng = np.random.default_rng(0)
    frames = []
    for year in range(2010, 2018):
        start_date = date(year, 1, 1)
        ratios = {name: rng.uniform(0.05, 0.2, 12).repeat(20) for name in RATIO_NAMES}
        columns = {
            "contract_year": year,
            "window_opens_on": start_date,
            "date": [start_date + timedelta(offset) for offset in range(240)],
            "days_to_expiry": np.arange(240.0)[::-1],
            "front_price": rng.uniform(300, 400, 240),
            "sparse": pl.Series([0.1 if year > 2015 else None] * 240, dtype=pl.Float64),
            "value": 2 / ratios["us"] + rng.normal(0, 2, 240),
        }
        frames.append(pl.DataFrame(columns | ratios))
    return pl.concat(frames).with_columns(target_date="date")


@pytest.fixture(scope="session")
def model(all_samples):
    """Fit the model of contract year 2017."""
    return OutlookModel.fit(select_training_rows(all_samples, 2017), FEATURES)


@pytest.fixture(scope="session")
def samples(all_samples):
    """Return the test rows of `model`."""
    return all_samples.filter(contract_year=2017)
