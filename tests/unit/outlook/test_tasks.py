from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from carryout.outlook.specs import FOREST_SPECS
from carryout_dbt.tasks.forest_storage import deserialize_forests, serialize_forests
from carryout_dbt.tasks.outlook_fits import compute_fit_outputs
from carryout_dbt.tasks.outlook_predictions import compute_prediction_outputs

NO_REPORT_STEPS = pl.DataFrame(
    schema={
        "date": pl.Date,
        "step": pl.String,
        "features": pl.List(pl.Struct({"feature": pl.String, "value": pl.Float64})),
    }
)


def test_deserialized_forests_predict_as_fitted_forests(model, samples):
    forests = deserialize_forests(serialize_forests(model.forests, FOREST_SPECS))
    restored_model = replace(model, forests=forests)
    expected = model.predict_quantiles(samples)
    for spec, quantiles in restored_model.predict_quantiles(samples).items():
        np.testing.assert_array_equal(quantiles, expected[spec])
    np.testing.assert_array_equal(
        restored_model.predict_deciles(samples), model.predict_deciles(samples)
    )


def test_outlook_quantiles_of_constant_spread_equal_its_value(model, samples):
    training = model.training.with_columns(value=-5.0)
    fit = compute_fit_outputs(training, model.features)
    outputs = compute_prediction_outputs(
        training,
        model.features,
        samples,
        NO_REPORT_STEPS,
        fit["scenario_forests"],
        fit["other_forests"],
    )
    np.testing.assert_allclose(outputs["bands"].select("p10", "p90").to_numpy(), -5)


@pytest.mark.parametrize(
    ("name", "expected_models"),
    [
        ("front_price", {"price_only", "carryout"}),
        ("noise", {"forest", "fundamentals", "carryout"}),
        ("days_to_expiry", {"seasonal", "forest", "fundamentals", "price_only", "carryout"}),
    ],
)
def test_input_outside_training_range_flags_every_model_that_uses_it(model, name, expected_models):
    sample = model.training.tail(1).with_columns(pl.lit(999.0).alias(name))
    forest_rows = serialize_forests(model.forests, FOREST_SPECS)
    outputs = compute_prediction_outputs(
        model.training, model.features, sample, NO_REPORT_STEPS, forest_rows
    )
    assert set(outputs["bands"].filter("is_outside_training")["model"]) == expected_models
    flagged = outputs["contributions"].filter("is_outside_training")
    assert flagged["feature", "feature_value"].rows() == [(name, 999)]
