from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from scipy import stats
from sklearn.metrics import mean_pinball_loss

from carryout.outlook.model import OutlookModel, find_low_coverage_features
from carryout.outlook.quantiles import QUANTILE_LEVELS
from carryout.outlook.specs import (
    BROAD_FOREST,
    CARRYOUT_MODEL,
    CLASSIFIER_FOREST,
    FUNDAMENTALS_MODEL,
    SEASONAL_MODEL,
)


@pytest.fixture(scope="module", params=[-1, 1])
def humped_model(request, model):
    """Fit a spread that follows the constraint, except that it reverses at the tightest stocks."""
    direction = request.param
    value = pl.col("value") - 30 * (pl.col("us") < 0.06)
    training = model.training.with_columns(value=-direction * value)
    return OutlookModel.fit(training, replace(model.features, monotonic_direction=direction))


def test_predict_quantiles_returns_sorted_quantiles(model, samples):
    for quantiles in model.predict_quantiles(samples).values():
        assert (np.diff(quantiles) >= 0).all()


def test_predict_quantiles_does_not_read_test_values(model, samples):
    expected = model.predict_quantiles(samples)
    for spec, quantiles in model.predict_quantiles(samples.drop("value")).items():
        np.testing.assert_array_equal(quantiles, expected[spec])


def test_fundamentals_median_recovers_generating_function(model, samples):
    errors = model.predict_median(samples, FUNDAMENTALS_MODEL) - 2 / samples["us"].to_numpy()
    assert np.abs(errors).mean() < 2


@pytest.mark.parametrize("seed", range(3))
def test_quantiles_and_deciles_are_monotone_in_us_stocks(humped_model, samples, seed):
    rng = np.random.default_rng(seed)
    reduction = rng.exponential(0.03, len(samples))
    is_missing = pl.Series(rng.random(len(samples)) < 0.1)
    samples = samples.with_columns(samples["world"].set(is_missing, None))
    reduced_samples = samples.with_columns(
        us=pl.col("us") - reduction, world=pl.col("world") - reduction / 3
    )
    sign = -humped_model.features.monotonic_direction
    for spec in FUNDAMENTALS_MODEL, CARRYOUT_MODEL:
        before, after = (
            humped_model.predict_quantiles(rows, [spec])[spec]
            for rows in (samples, reduced_samples)
        )
        assert (sign * (after - before) >= 0).all()
        assert (sign * (after - before)).mean() > 1
        assert (np.diff(after) > 0).all()
    before, after = map(humped_model.predict_deciles, (samples, reduced_samples))
    assert (sign * (after - before).cumsum(axis=1) <= 1e-12).all()
    assert after.min() > 0
    np.testing.assert_allclose(after.sum(axis=1), 1)


def test_broad_forest_excludes_price_and_sparse_features(model):
    assert model.forests[BROAD_FOREST].features == ("days_to_expiry", "noise", "us", "world")


def test_fit_uses_pinned_features_as_main_features(model):
    pinned_model = OutlookModel.fit(model.training, replace(model.features, pinned=("world",)))
    assert pinned_model.forests[CLASSIFIER_FOREST].features == ("days_to_expiry", "us", "world")


def test_get_input_names_includes_inputs_of_submodels(model):
    ratios = ["noise", "us", "world"]
    assert model.get_input_names(CARRYOUT_MODEL) == ["days_to_expiry", "front_price", *ratios]
    assert model.get_input_names(SEASONAL_MODEL) == ["days_to_expiry"]


def test_is_out_of_range_flags_values_beyond_training_extremes(model, samples):
    us_values = [0.01, model.training["us"].min(), model.training["us"].max(), 0.9, None]
    flags = model.is_out_of_range(
        samples.head(5).with_columns(us=pl.Series(us_values), noise=9.0, days_to_expiry=999.0)
    )
    assert flags["us"].to_list() == [True, False, False, True, False]
    assert flags["noise"].all() and flags["days_to_expiry"].all()
    assert not flags["world"].any()


def test_low_coverage_features_are_those_that_the_fit_excludes(model):
    # `sparse` has values in one of the seven training years.
    excluded = find_low_coverage_features(model.training, model.features)
    assert excluded.rows() == [("sparse", 1 / 7)]
    assert "sparse" not in model.forests[BROAD_FOREST].features


def test_no_model_beats_true_distribution_of_random_walks(model, all_samples):
    """Only a leak could. A single walk's loss has a large variance, so those of 30 are pooled."""
    specs, rng = [FUNDAMENTALS_MODEL, CARRYOUT_MODEL, SEASONAL_MODEL], np.random.default_rng(0)
    rows, losses = all_samples.gather_every(2), np.zeros(len(specs) + 1)
    true_quantiles = np.outer(np.arange(1, 121) ** 0.5, stats.norm.ppf(QUANTILE_LEVELS))
    for _ in range(30):
        walk = rows.with_columns(value=rng.normal(size=(8, len(rows) // 8)).cumsum(axis=1).ravel())
        training, test = (
            walk.filter(pl.col("contract_year") < 2017),
            walk.filter(contract_year=2017),
        )
        predictions = OutlookModel.fit(training, model.features).predict_quantiles(test, specs)
        losses += [
            sum(
                mean_pinball_loss(test["value"], column, alpha=level)
                for column, level in zip(quantiles.T, QUANTILE_LEVELS, strict=True)
            )
            for quantiles in [*predictions.values(), true_quantiles]
        ]
    assert (losses[:-1] > losses[-1]).all()
