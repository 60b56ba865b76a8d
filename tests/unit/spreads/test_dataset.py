import polars as pl
import pytest

from carryout.spreads.dataset import FeatureSet, pivot_features


@pytest.mark.parametrize("direction", [-1, 0, 1])
def test_feature_set_constrains_ratios_that_include_us_stocks(direction):
    study_features = pl.DataFrame(
        [
            ("corn_brazil", "corn", "Brazil", False),
            ("corn_us", "corn", "United States", True),
            ("corn_world", "corn", "World", False),
            ("days_to_expiry", None, None, True),
            ("soybeans_us", "soybeans", "United States", False),
        ],
        ["feature", "commodity", "region", "is_always_kept"],
        orient="row",
    ).with_columns(kind=pl.lit("ratio"), is_pinned=False, is_fundamental=True, is_core=False)
    features = FeatureSet.from_frame(study_features, direction)
    expected = ("corn_us", "corn_world", "soybeans_us") if direction else ()
    assert (features.monotonic, features.own_monotonic) == (expected, expected[:2])


def test_pivot_features_of_slice_leaves_absent_features_null_and_drops_unknown_ones():
    values_by_row = [{"a": 9.0}, {"b": 1.0, "a": 2.0}, {}, {"unknown": 3.0, "b": 4.0}]
    entries = [
        [{"feature": name, "value": value} for name, value in values.items()]
        for values in values_by_row
    ]
    rows = pl.DataFrame({"row": range(4), "features": entries}).slice(1)
    pivoted = pivot_features(rows, FeatureSet(("a", "b")))
    assert pivoted.rows() == [(1, 2, 1), (2, None, None), (3, None, 4)]
