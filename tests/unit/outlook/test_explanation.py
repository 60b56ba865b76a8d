from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from carryout.outlook.explanation import (
    compute_contributions,
    compute_report_effects,
    find_nearest_years,
)
from carryout.outlook.model import OutlookModel
from carryout.outlook.specs import BROAD_AND_PRICE_FOREST, BROAD_FOREST, CORE_FOREST, PRICE_FOREST


def compute_effects_by_feature(model, sample, revised_values, current_values, previous_values=None):
    """Explain a report on the day of `sample`, whose ratios are those before the report."""
    overrides = {"prior": {}, "revised": revised_values, "current": revised_values | current_values}
    steps = pl.concat(
        sample.with_columns(step=pl.lit(step), **values) for step, values in overrides.items()
    )
    days = [sample.with_columns(**overrides["current"])]
    if previous_values:
        days.insert(0, sample.with_columns(pl.col("date").dt.offset_by("-1d"), **previous_values))
    effects = compute_report_effects(model, pl.concat(days), steps)
    return effects.rows_by_key("feature", named=True, unique=True)


def test_contributions_except_skew_sum_to_weighted_mean_of_leaf_medians(model, samples):
    specs = [CORE_FOREST, BROAD_FOREST, PRICE_FOREST, BROAD_AND_PRICE_FOREST]
    forests = [model.forests[spec] for spec in specs]
    medians = [forest.predict(samples.select(forest.features))[:, 2] for forest in forests]
    actual = compute_contributions(model, samples).drop("skew").sum_horizontal()
    expected = np.average(medians, axis=0, weights=[1, 1, 2, 2])
    np.testing.assert_allclose(actual, expected, rtol=0, atol=1e-9)


@pytest.mark.parametrize("driver", ["front_price", "basis"])
def test_contributions_attribute_spread_to_front_price_or_series(model, driver):
    basis = np.random.default_rng(0).uniform(300, 400, len(model.training))
    training = model.training.with_columns(basis=basis).with_columns(value=pl.col(driver))
    features = replace(model.features, names=(*model.features.names, "basis"), series=("basis",))
    contributions = compute_contributions(OutlookModel.fit(training, features), training[::20])
    magnitudes = contributions.drop("baseline").select(pl.all().abs().mean())
    assert magnitudes.columns[np.argmax(magnitudes.row(0))] == driver


def test_contributions_are_largest_for_true_driver(model, samples):
    contributions = compute_contributions(model, samples).drop("baseline")
    magnitudes = contributions.select(pl.all().abs().mean())
    assert magnitudes["us"][0] > 3 * max(magnitudes.drop("us").row(0))


def test_find_nearest_years_matches_training_row_at_distance_zero(model, all_samples):
    sample = all_samples.filter(contract_year=2012, days_to_expiry=100)
    nearest = find_nearest_years(model, sample).row(0, named=True)
    assert (nearest["past_year"], nearest["distance"]) == (2012, 0)
    assert nearest["past_value"] == sample["value"][0]


@pytest.mark.parametrize("row_index", [0, 77, 239])
def test_report_effects_equal_shapley_values_of_revised_ratios(model, samples, row_index):
    sample = samples[row_index].with_columns(us=0.15, world=0.18)
    neither, us, world, both = (
        model.predict_median(sample.with_columns(**overrides))[0]
        for overrides in [{}, {"us": 0.07}, {"world": 0.06}, {"us": 0.07, "world": 0.06}]
    )
    effects = compute_effects_by_feature(model, sample, {"us": 0.07, "world": 0.06}, {})
    assert effects["us"]["revision_effect"] == pytest.approx((us - neither + both - world) / 2)
    assert effects["world"]["revision_effect"] == pytest.approx((world - neither + both - us) / 2)
    assert effects["us"]["revision_effect"] > 5
    assert effects["noise"]["revision_effect"] == 0
    assert [row["switch_effect"] for row in effects.values()] == [0, 0, 0]


def test_report_effects_separate_crop_year_switch_from_revision(model, samples):
    sample = samples[0].with_columns(us=0.1)
    row = compute_effects_by_feature(model, sample, {"us": 0.08}, {"us": 0.19})["us"]
    assert (row["prior_value"], row["revised_value"], row["value"]) == (0.1, 0.08, 0.19)
    assert row["revision_effect"] > 0 > row["switch_effect"]
    [old_median] = model.predict_median(sample)
    [new_median] = model.predict_median(sample.with_columns(us=0.19))
    assert row["revision_effect"] + row["switch_effect"] == pytest.approx(new_median - old_median)
    assert (row["prior_p50"], row["market_effect"], row["p50"]) == (None, None, new_median)


def test_report_effects_lead_from_previous_median_to_published_median(model, samples):
    sample = samples[9].with_columns(us=0.15, front_price=390.0)
    row = compute_effects_by_feature(model, sample, {"us": 0.07}, {}, {"front_price": 310.0})["us"]
    previous, unrevised, current = (
        model.predict_median(sample.with_columns(**overrides))[0]
        for overrides in [{"front_price": 310.0}, {}, {"us": 0.07}]
    )
    assert (row["prior_p50"], row["p50"]) == (previous, current)
    assert row["market_effect"] == unrevised - previous != 0
    assert previous + row["market_effect"] + row["revision_effect"] == pytest.approx(current)
