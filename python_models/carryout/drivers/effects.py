"""The effects of the main features in a regression forest: fingerprint, dependence and SHAP."""

from math import ceil
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from carryout.drivers.cross_validation import make_purged_folds
from carryout.spreads.estimators import make_spread_regressor
from carryout.trees.effects import Fingerprint
from carryout.trees.fitting import fit_forest
from carryout.trees.forest import Forest
from carryout.trees.shap import expected_value, shap_values
from carryout.typing import FloatArray

# A small max_features reduces variance, but attributes part of a dominant feature's effect to the
# features that are correlated with it.
MAX_FEATURES_CANDIDATES: tuple[str | float, ...] = ("sqrt", 1.0)
TUNING_TREE_COUNT = 10
TOP_SURFACE_COUNT = 3
SURFACE_BIN_COUNT = 20
MAX_SHAP_SAMPLES = 500
CURVE_COLUMNS = ["feature_value", "share_of_days", "prediction", "linear_fit"]


class FeatureEffects(NamedTuple):
    """The result of `compute_feature_effects`."""

    effects: pl.DataFrame  # Linear, non-linear and pairwise effects.
    curves: pl.DataFrame  # Partial dependence on each feature.
    surfaces: pl.DataFrame | None  # Partial dependence on selected pairs; None for one feature.
    shap_values: pl.DataFrame  # For up to MAX_SHAP_SAMPLES evenly spaced samples.


def compute_feature_effects(
    samples: pl.DataFrame, feature_names: list[str], required_pair: tuple[str, ...]
) -> FeatureEffects:
    """Fit a regression forest on `feature_names`, and compute their effects on its prediction.

    Parameters
    ----------
    samples : DataFrame
        Has `contract_year`, `date`, `target_date`, `value` and one column per feature.
    feature_names : list of str
    required_pair : tuple of str
        A pair that gets a surface in addition to the `TOP_SURFACE_COUNT` strongest interactions.

    Returns
    -------
    FeatureEffects
    """
    regressor = make_tuned_regressor(samples, feature_names)
    forest = fit_forest(regressor, samples[feature_names], samples["value"].to_numpy())
    fingerprint = Fingerprint(forest, samples[feature_names], n_jobs=1)
    effects = fingerprint.compute_effects()
    pairs = effects.filter(effect="pairwise").sort("value", descending=True, maintain_order=True)
    surfaces = [
        _compute_surface(fingerprint, pair)
        for index, pair in enumerate(pairs.select("feature", "other_feature").iter_rows())
        if index < TOP_SURFACE_COUNT or set(pair) == set(required_pair)
    ]
    shap_samples = samples.gather_every(ceil(len(samples) / MAX_SHAP_SAMPLES))
    return FeatureEffects(
        effects=effects,
        curves=_make_curve_table(fingerprint),
        surfaces=pl.concat(surfaces) if surfaces else None,
        shap_values=_make_shap_table(forest, shap_samples),
    )


def make_tuned_regressor(samples: pl.DataFrame, feature_names: list[str]) -> Any:
    """Create the unfitted regressor whose `max_features` minimises the held-out absolute error."""
    X, y = samples[feature_names], samples["value"].to_numpy()
    folds = make_purged_folds(samples)

    def compute_held_out_error(max_features: str | float) -> float:
        regressor = make_spread_regressor(TUNING_TREE_COUNT, max_features)
        return sum(
            np.abs(fit_forest(regressor, X[training], y[training]).predict(X[test]) - y[test]).sum()
            for training, test, _ in folds
        )

    best_max_features = min(MAX_FEATURES_CANDIDATES, key=compute_held_out_error)
    return make_spread_regressor(max_features=best_max_features)


def _make_curve_table(fingerprint: Fingerprint) -> pl.DataFrame:
    return pl.concat(
        pl.DataFrame(list(curve), CURVE_COLUMNS, orient="col").with_columns(feature=pl.lit(name))
        for name, curve in zip(fingerprint.feature_names, fingerprint.curves, strict=True)
    )


def _compute_surface(fingerprint: Fingerprint, pair: tuple[str, str]) -> pl.DataFrame:
    feature_indices = [fingerprint.feature_names.index(name) for name in pair]
    bins, other_bins = (_make_bins(fingerprint.curves[index].values) for index in feature_indices)
    grids = [bins["feature_value"].to_numpy(), other_bins["feature_value"].to_numpy()]
    prediction, interaction = fingerprint.compute_surface(feature_indices, grids)
    cells = bins.join(
        other_bins.select(pl.all().name.prefix("other_")), how="cross", maintain_order="left_right"
    )
    return cells.with_columns(
        feature=pl.lit(pair[0]),
        other_feature=pl.lit(pair[1]),
        prediction=prediction.ravel(),
        interaction=interaction.ravel(),
    )


def _make_bins(sorted_values: FloatArray) -> pl.DataFrame:
    """Divide a feature's range into equal-width bins, whose `feature_value` is the midpoint."""
    bin_count = SURFACE_BIN_COUNT if len(sorted_values) > 1 else 1
    edges = np.linspace(sorted_values[0], sorted_values[-1], bin_count + 1)
    lower, upper = edges[:-1], edges[1:]
    return pl.DataFrame({"feature_value": (lower + upper) / 2, "lower": lower, "upper": upper})


def _make_shap_table(forest: Forest, samples: pl.DataFrame) -> pl.DataFrame:
    values = shap_values(forest, samples.select(forest.features), n_jobs=1)
    return pl.concat(
        samples.select(
            "contract_year", "date", feature=pl.lit(name), feature_value=name, shap_value=column
        ).with_columns(base_value=float(expected_value(forest)))
        for name, column in zip(forest.features, values.T, strict=True)
    )
