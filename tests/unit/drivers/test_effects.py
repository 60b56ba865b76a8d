import numpy as np
import polars as pl
import pytest

from carryout.drivers.effects import make_tuned_regressor


@pytest.fixture(scope="module")
def predict_spread(samples, outputs):
    """Return the scikit-learn prediction function of the regressor that `outputs` describes."""
    main_features = outputs["consensus"].filter("is_main")["feature"].to_list()
    regressor = make_tuned_regressor(samples, main_features)
    regressor.fit(samples[main_features].to_numpy(), samples["value"])
    return lambda rows: regressor.predict(rows[main_features].to_numpy())


@pytest.fixture(scope="module")
def surface(outputs):
    return outputs["surfaces"].filter(feature="days_to_expiry", other_feature="stocks")


def test_effects_are_largest_for_true_driver_and_interaction(outputs):
    effects = outputs["effects"].sort("value", descending=True)
    assert effects.row(0)[:2] == ("linear", "stocks")
    assert effects.filter(effect="pairwise").row(0)[1:3] == ("days_to_expiry", "stocks")


def test_tuned_regressor_uses_all_features_per_split_for_dominant_driver(samples):
    assert make_tuned_regressor(samples, ["days_to_expiry", "noise", "stocks"]).max_features == 1.0


def test_curve_equals_mean_prediction(outputs, samples, predict_spread):
    point = outputs["curves"].filter(feature="stocks").row(20, named=True)
    expected = predict_spread(samples.with_columns(stocks=point["feature_value"])).mean()
    assert point["prediction"] == pytest.approx(expected)


def test_curve_linear_fit_equals_least_squares_line(outputs, samples):
    curve = outputs["curves"].filter(feature="stocks")
    rows = samples.join(curve, left_on="stocks", right_on="feature_value")
    coefficients = np.polyfit(rows["stocks"], rows["prediction"], 1)
    point = curve.row(20, named=True)
    assert point["linear_fit"] == pytest.approx(np.polyval(coefficients, point["feature_value"]))


def test_surface_equals_mean_prediction(surface, samples, predict_spread):
    cell = surface.row(47, named=True)
    rows = samples.with_columns(
        days_to_expiry=cell["feature_value"], stocks=cell["other_feature_value"]
    )
    assert cell["prediction"] == pytest.approx(predict_spread(rows).mean())


def test_surface_interaction_has_signs_of_true_interaction(surface):
    # The negative slope in stocks is steeper at low days to expiry.
    corners = surface["interaction"].to_numpy().reshape(20, 20)[::19, ::19]
    assert np.sign(corners).tolist() == [[1, -1], [-1, 1]]


def test_surfaces_contain_always_included_pair(outputs):
    assert len(outputs["surfaces"].filter(feature="days_to_expiry", other_feature="noise")) == 400


def test_shap_values_sum_to_prediction_minus_constant(outputs, samples, predict_spread):
    sums = outputs["swarm"].group_by("contract_year", "date").agg(pl.sum("shap_value"))
    rows = samples.join(sums, on=["contract_year", "date"])
    baselines = predict_spread(rows) - rows["shap_value"].to_numpy()
    assert 300 < len(rows) <= 500
    assert np.ptp(baselines) < 1e-9
