from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from carryout.drivers.ablation import predict_ablations
from carryout.outlook.model import OutlookModel
from carryout.outlook.specs import PRICE_FOREST
from carryout.spreads.dataset import FeatureSet

FEATURES = FeatureSet(
    names=("days_to_expiry", "noise", "sparse", "stocks"),
    pinned=("days_to_expiry",),
    fundamental=("days_to_expiry",),
    core=("days_to_expiry",),
    series=("noise", "sparse", "stocks"),
)


@pytest.fixture(scope="module")
def split(samples):
    """Return the training rows and the test rows of the last contract year."""
    rows = samples.with_columns(front_price=pl.lit(400.0))
    return rows.filter(pl.col("contract_year") < 2018), rows.filter(contract_year=2018)


@pytest.fixture(scope="module")
def model(split):
    return OutlookModel.fit(split[0], FEATURES)


@pytest.fixture(scope="module")
def ablations(split, model):
    return predict_ablations(model, split[1])


def test_ablation_equals_model_of_study_without_series(split, ablations):
    training, test = split
    model = OutlookModel.fit(training, replace(FEATURES, series=("noise", "sparse")))
    expected = {spec.name: values for spec, values in model.predict_quantiles(test).items()}
    assert ablations[1][:3] == ("stocks", "carryout", False)
    np.testing.assert_array_equal(ablations[1].quantiles, expected["carryout"])


def test_ablation_omits_series_with_low_coverage(ablations):
    assert [ablation.feature for ablation in ablations] == ["noise", "stocks"]


def test_ablation_adds_series_to_price_only_model(split, model):
    _, test = split
    price_only_model = replace(model, forests={PRICE_FOREST: model.forests[PRICE_FOREST]})
    noise, stocks = predict_ablations(price_only_model, test)
    noise_error, stocks_error = (
        np.abs(ablation.quantiles[:, 2] - test["value"].to_numpy()).mean()
        for ablation in (noise, stocks)
    )
    assert stocks[:3] == ("stocks", "price_only", True)
    assert stocks_error < noise_error / 2
