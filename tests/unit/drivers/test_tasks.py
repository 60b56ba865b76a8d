from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from carryout.spreads.dataset import FeatureSet
from carryout_dbt.tasks.drivers import DRIVER_SCHEMA, compute_driver_outputs, iter_driver_tasks


def build_tasks(samples, feature_names, first_live_year):
    """Convert `samples` to the layout of the marts, and build their driver tasks."""
    feature_structs = [pl.struct(feature=pl.lit(name), value=name) for name in feature_names]
    spread_samples = samples.select(
        "contract_year",
        "date",
        "value",
        study=pl.lit("corn"),
        spread=pl.lit("NZ"),
        monotonic_direction=-1,
        is_expired=pl.col("contract_year") < first_live_year,
        features=pl.concat_list(feature_structs),
    )
    roles = dict.fromkeys(["is_always_kept", "is_pinned", "is_fundamental", "is_core"], False)
    study_features = pl.DataFrame(
        {
            "study": "corn",
            "feature": feature_names,
            "region": "",
            "kind": "",
            "commodity": "",
            **roles,
        }
    )
    return list(iter_driver_tasks(spread_samples, study_features))


def test_driver_task_excludes_live_years_and_features_present_only_in_them(samples, features):
    [task] = build_tasks(samples, features.names, first_live_year=2015)
    task_samples, task_features = task.arguments
    assert "sparse" not in task_features.names
    expected = samples.filter(pl.col("contract_year") < 2015).drop("sparse")
    assert_frame_equal(task_samples, expected, check_column_order=False)


def test_driver_tasks_skip_spread_with_three_expired_years(samples, features):
    assert build_tasks(samples, features.names, first_live_year=2014) == []


def test_driver_outputs_show_no_significant_gain_on_random_walk(samples):
    steps = np.random.default_rng(0).normal(size=(8, len(samples) // 8))
    outputs = compute_driver_outputs(
        samples.with_columns(value=steps.cumsum(axis=1).ravel()),
        FeatureSet(("days_to_expiry", "stocks"), always_included=("days_to_expiry",)),
    )
    assert outputs["gain"]["gain"].item() < outputs["gain"]["std_error"].item()
    row = outputs["importance"].filter(method="mda", feature="stocks").row(named=True)
    assert row["importance"] < 2 * row["std_error"]


def test_driver_outputs_are_zero_for_constant_spread(generate_samples):
    features = FeatureSet(("days_to_expiry", "stocks"), always_included=("days_to_expiry",))
    outputs = compute_driver_outputs(generate_samples(4).with_columns(value=-5.0), features)
    supervised_rows = outputs["importance"].filter(pl.col("method") != "pca")
    assert supervised_rows["importance"].to_list() == pytest.approx([0] * 10)
    assert outputs["effects"]["value"].max() == pytest.approx(0)
    assert outputs["taus"]["tau"].count() == 0


@pytest.mark.parametrize(
    ("names", "stride"),
    [(("days_to_expiry",), 1), (("days_to_expiry", "constant", "sparse"), 1), (None, 45)],
    ids=["one feature", "constant feature and feature null in a whole fold", "two rows a year"],
)
def test_driver_outputs_are_finite_for_degenerate_inputs(generate_samples, features, names, stride):
    names = names or features.names
    outputs = compute_driver_outputs(
        generate_samples(5)[::stride], replace(features, names=names, pinned=names)
    )
    assert len(outputs["importance"]) == 6 * len(names)
    for name, columns in DRIVER_SCHEMA.outputs.items():
        if outputs[name] is not None:
            float_columns = outputs[name].select(list(columns)).select(pl.col(pl.Float64))
            assert all(column.is_finite().all() for column in float_columns), name
