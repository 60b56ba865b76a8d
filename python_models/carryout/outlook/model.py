"""The forests of one contract year, with their training rows."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from carryout.outlook.quantiles import (
    MEDIAN_INDEX,
    QUANTILE_LEVELS,
    fit_quantile_forest,
    predict_leaf_quantiles,
    predict_tree_quantiles,
    widen_quantile_levels,
)
from carryout.outlook.specs import (
    CARRYOUT_MODEL,
    CLASSIFIER_FOREST,
    FIT_ROW_STRIDE,
    FOREST_SPECS,
    MODEL_SPECS,
    PRICE_ONLY_MODEL,
    FeatureRole,
    ForestKind,
    ForestSpec,
    ModelSpec,
)
from carryout.spreads.dataset import (
    DAYS_TO_EXPIRY,
    FRONT_PRICE,
    FeatureSet,
    compute_feature_ranges,
    select_features_by_coverage,
    stack_columns,
)
from carryout.spreads.deciles import assign_deciles, compute_decile_edges, smooth_probabilities
from carryout.spreads.estimators import (
    DEFAULT_TREE_COUNT,
    make_decile_classifier,
    make_spread_regressor,
)
from carryout.spreads.seasonal import (
    compute_seasonal_decile_frequencies,
    compute_seasonal_mask,
    compute_seasonal_quantiles,
)
from carryout.trees.fitting import FittedTrees, fit_trees
from carryout.trees.forest import LEAF, Forest
from carryout.trees.monotone import compute_envelopes
from carryout.typing import FloatArray

SELECTION_TREE_COUNT = 30
# Aggressive selection reduces skill, so only the features in the last 5% of importance are dropped.
CUMULATIVE_IMPORTANCE_THRESHOLD = 0.95
# Exclude features that are non-null in at most 80% of training rows: their missingness is a proxy
# for the date.
MIN_FEATURE_COVERAGE = 0.8


@dataclass(frozen=True)
class OutlookModel:
    """The fitted forests of one contract year.

    `training` and every `samples` argument have one column per feature, as `pivot_features`
    returns them. No prediction reads the `value` column of `samples`.
    """

    training: pl.DataFrame
    features: FeatureSet
    forests: dict[ForestSpec, Forest]

    @classmethod
    def fit(cls, training: pl.DataFrame, features: FeatureSet) -> Self:
        """Fit the forests that `features` supports on the `value` column of `training`."""
        names_by_role = _resolve_feature_roles(training, features)
        forests = {}
        for spec in PRICE_ONLY_MODEL.forests if features.is_price_only else FOREST_SPECS:
            feature_names = [name for role in spec.feature_roles for name in names_by_role[role]]
            forests[spec] = _fit_forest(spec, training[feature_names], training["value"], features)
        return cls(training, features, forests)

    def predict_quantiles(
        self, samples: pl.DataFrame, specs: Iterable[ModelSpec] = MODEL_SPECS
    ) -> dict[ModelSpec, FloatArray]:
        """Predict the spread's quantiles at `QUANTILE_LEVELS`.

        Parameters
        ----------
        samples : DataFrame with n_samples rows
        specs : iterable of ModelSpec
            The models to evaluate. A submodel that several of them use is evaluated once.

        Returns
        -------
        dict of ModelSpec to ndarray of shape (n_samples, 5)
        """

        @cache
        def predict_model(spec: ModelSpec) -> FloatArray:
            components = [
                *map(predict_model, spec.submodels),
                *(self._predict_forest_quantiles(forest, samples) for forest in spec.forests),
            ]
            if not components:
                mask = self._compute_seasonal_mask(samples)
                return compute_seasonal_quantiles(self._training_values, mask, QUANTILE_LEVELS)
            return np.mean(components, axis=0)

        return {spec: predict_model(spec) for spec in specs}

    def predict_median(self, samples: pl.DataFrame, spec: ModelSpec = CARRYOUT_MODEL) -> FloatArray:
        """Predict the median of one model, with shape (n_samples,)."""
        return self.predict_quantiles(samples, [spec])[spec][:, MEDIAN_INDEX]

    def predict_deciles(self, samples: pl.DataFrame) -> FloatArray:
        """Predict smoothed decile probabilities, with shape (n_samples, 10)."""
        classifier = self.forests[CLASSIFIER_FOREST]
        probabilities = classifier.predict(self._select_inputs(CLASSIFIER_FOREST, samples))
        return smooth_probabilities(probabilities, np.asarray(classifier.classes))

    def predict_seasonal_deciles(self, samples: pl.DataFrame) -> FloatArray:
        """Predict the seasonal baseline's decile frequencies, with shape (n_samples, 10)."""
        return compute_seasonal_decile_frequencies(
            assign_deciles(self._training_values), self._compute_seasonal_mask(samples)
        )

    def compute_decile_bounds(self) -> tuple[FloatArray, FloatArray]:
        """Compute the ten lower and ten upper edges. The outermost are the training extremes."""
        values = self._training_values
        edges = [values.min(), *compute_decile_edges(values), values.max()]
        return np.array(edges[:-1]), np.array(edges[1:])

    def get_input_names(self, spec: ModelSpec) -> list[str]:
        """Return the sorted names of the columns that the predictions of `spec` depend on."""
        names = {name for forest in spec.forest_weights for name in self.forests[forest].features}
        return sorted(names or [DAYS_TO_EXPIRY])

    @cached_property
    def training_ranges(self) -> pl.DataFrame:
        """The `training_min` and `training_max` of each `feature`, and of the front price."""
        return compute_feature_ranges(self.training, [*self.features.names, FRONT_PRICE])

    def is_out_of_range(self, samples: pl.DataFrame) -> pl.DataFrame:
        """Flag the values that are outside their range in the training rows.

        Returns
        -------
        DataFrame with n_samples rows
            One Boolean column per row of `training_ranges`. A missing value is not flagged.
        """
        names, minimum, maximum = self.training_ranges.get_columns()
        values = stack_columns(samples, names)
        is_outside = (values < minimum.to_numpy()) | (values > maximum.to_numpy())
        return pl.DataFrame(is_outside, names.to_list(), orient="row")

    @cached_property
    def _training_values(self) -> FloatArray:
        return self.training["value"].to_numpy()

    @cached_property
    def _quantile_levels(self) -> FloatArray:
        return widen_quantile_levels(self.training["contract_year"].n_unique())

    def _select_inputs(self, spec: ForestSpec, samples: pl.DataFrame) -> FloatArray:
        return stack_columns(samples, self.forests[spec].features)

    def _compute_seasonal_mask(self, samples: pl.DataFrame) -> NDArray[np.bool_]:
        return compute_seasonal_mask(
            self.training[DAYS_TO_EXPIRY].to_numpy(), samples[DAYS_TO_EXPIRY].to_numpy()
        )

    def _predict_forest_quantiles(self, spec: ForestSpec, samples: pl.DataFrame) -> FloatArray:
        forest, X = self.forests[spec], self._select_inputs(spec, samples)
        if spec.kind is ForestKind.REGRESSOR:
            return predict_tree_quantiles(forest, X)
        return predict_leaf_quantiles(forest, X, self._quantile_levels)


def find_low_coverage_features(training: pl.DataFrame, features: FeatureSet) -> pl.DataFrame:
    """List the fundamental and series features that `MIN_FEATURE_COVERAGE` excludes from a fit.

    Returns
    -------
    DataFrame
        The columns are `feature` and `coverage`, its fraction of non-null training rows.
    """
    candidates = [] if features.is_price_only else [*features.fundamental, *features.series]
    selected = select_features_by_coverage(training, candidates, MIN_FEATURE_COVERAGE)
    rows = [
        (name, training[name].count() / len(training))
        for name in candidates
        if name not in selected
    ]
    return pl.DataFrame(rows, {"feature": pl.String, "coverage": pl.Float64}, orient="row")


def _resolve_feature_roles(
    training: pl.DataFrame, features: FeatureSet
) -> dict[FeatureRole, list[str]]:
    fundamental, series = (
        select_features_by_coverage(training, names, MIN_FEATURE_COVERAGE)
        for names in (features.fundamental, features.series)
    )
    return {
        FeatureRole.MAIN: (
            [] if features.is_price_only else _select_main_features(training, features)
        ),
        FeatureRole.FUNDAMENTAL: fundamental,
        FeatureRole.CORE: [name for name in fundamental if name in features.core],
        FeatureRole.SERIES: series,
        FeatureRole.FRONT_PRICE: [FRONT_PRICE],
        FeatureRole.DAYS_TO_EXPIRY: [DAYS_TO_EXPIRY],
    }


def _select_main_features(training: pl.DataFrame, features: FeatureSet) -> list[str]:
    """Select the pinned features, or else the most important ones, and `always_included`."""
    candidates = select_features_by_coverage(training, features.names)
    selected = set(features.pinned)
    if not selected:
        trees = _fit_decile_trees(
            CLASSIFIER_FOREST, training[candidates], training["value"], SELECTION_TREE_COUNT
        )
        importances = trees.compute_impurity_importances().sum(axis=0)
        importances /= importances.sum() or 1
        order = np.argsort(-importances, kind="stable")
        preceding_importance = np.cumsum(importances[order]) - importances[order]
        is_selected = preceding_importance < CUMULATIVE_IMPORTANCE_THRESHOLD
        selected = {candidates[index] for index in order[is_selected]}
    return [name for name in candidates if name in selected or name in features.always_included]


def _fit_forest(spec: ForestSpec, X: pl.DataFrame, y: pl.Series, features: FeatureSet) -> Forest:
    match spec.kind:
        case ForestKind.QUANTILE_REGRESSOR:
            return fit_quantile_forest(spec, X, y, features)
        case ForestKind.REGRESSOR:
            estimator = make_spread_regressor(
                DEFAULT_TREE_COUNT, spec.max_features, spec.min_leaf_size
            )
            rows = slice(None, None, FIT_ROW_STRIDE)
            return fit_trees(estimator, X.to_numpy()[rows], y.to_numpy()[rows]).to_forest(X.columns)
        case ForestKind.DECILE_CLASSIFIER:
            trees = _fit_decile_trees(spec, X, y, DEFAULT_TREE_COUNT)
            return _make_deciles_monotone(trees.to_forest(X.columns), features)


def _fit_decile_trees(
    spec: ForestSpec, X: pl.DataFrame, y: pl.Series, tree_count: int
) -> FittedTrees:
    return fit_trees(
        make_decile_classifier(tree_count, spec.max_features, spec.min_leaf_size),
        X.to_numpy()[::FIT_ROW_STRIDE],
        assign_deciles(y.to_numpy())[::FIT_ROW_STRIDE],
    )


def _make_deciles_monotone(classifier: Forest, features: FeatureSet) -> Forest:
    """Replace each leaf's cumulative probabilities with the midpoint of their envelopes."""
    nodes = classifier.nodes
    cumulative = np.where(nodes.feature[:, None] == LEAF, nodes.value.cumsum(axis=1), 0)
    # The probability of being below an edge falls as the spread rises.
    lower, upper = compute_envelopes(
        classifier.replace_values(cumulative), features.own_monotonic, -features.monotonic_direction
    )
    return classifier.replace_values(np.diff((lower + upper) / 2, prepend=0))
