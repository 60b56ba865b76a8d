"""In-sample importance (MDI, SHAP and PCA), and the consensus ranking of all six methods."""

from typing import NamedTuple

import numpy as np
import polars as pl

from carryout.decomposition import (
    PrincipalComponents,
    compute_principal_components,
    select_informative_features,
)
from carryout.drivers.cross_validation import Estimate, estimate_mean
from carryout.drivers.held_out_importance import FOLD_TREE_COUNT, compute_held_out_importance
from carryout.spreads.dataset import FeatureSet
from carryout.spreads.deciles import assign_deciles
from carryout.spreads.estimators import make_decile_classifier
from carryout.trees.fitting import FittedTrees, fit_trees
from carryout.trees.shap import shap_values
from carryout.typing import FloatArray, IntArray

# One-sided. A study has about 15 candidates, so at 5% most spreads would have a false positive.
MAIN_FEATURE_SIGNIFICANCE_LEVEL = 0.01
MIN_CLUSTER_CORRELATION = 0.7


class FeatureImportance(NamedTuple):
    """The result of `compute_feature_importance`."""

    importance: pl.DataFrame  # method, feature, importance, std_error, rank
    taus: pl.DataFrame  # method, tau
    consensus: pl.DataFrame  # feature, mean_rank, rank, is_main, is_significant, cluster
    gain: Estimate  # The baseline's held-out log loss minus the classifier's.

    @property
    def main_features(self) -> list[str]:
        return self.consensus.filter("is_main")["feature"].to_list()


def compute_feature_importance(samples: pl.DataFrame, features: FeatureSet) -> FeatureImportance:
    """Rank the features by MDI, MDA, SFI, CFI, SHAP and PCA, and select the main features.

    Parameters
    ----------
    samples : DataFrame
        Has `contract_year`, `date`, `target_date`, `value` and one column per feature.
    features : FeatureSet
        Every feature must have at least one non-null value in `samples`.

    Returns
    -------
    FeatureImportance
    """
    names = list(features.names)
    X, deciles = samples[names].to_numpy(), assign_deciles(samples["value"].to_numpy())
    imputed = _impute_column_means(samples[names])
    cluster_ids = _cluster_correlated_features(imputed)
    components = compute_principal_components(imputed[select_informative_features(imputed)])
    trees = fit_trees(make_decile_classifier(), X, deciles)
    absolute_shap_values = np.abs(shap_values(trees.to_forest(names), X, n_jobs=1)).mean(axis=2)
    held_out_estimates, gain = compute_held_out_importance(samples, names, cluster_ids)
    estimates = {
        "mdi": _compute_mdi(trees),
        **held_out_estimates,
        "shap": estimate_mean(absolute_shap_values, samples["contract_year"].to_numpy()),
        "pca": _compute_pca_importance(components, names),
    }
    importance = pl.concat(
        _make_importance_table(method, names, estimate) for method, estimate in estimates.items()
    )
    consensus = compute_consensus(importance, features, samples["contract_year"].n_unique())
    return FeatureImportance(
        importance=importance,
        taus=_make_tau_table(estimates, components, deciles),
        consensus=consensus.with_columns(cluster=cluster_ids + 1),
        gain=gain,
    )


def compute_consensus(
    importance: pl.DataFrame, features: FeatureSet, year_count: int
) -> pl.DataFrame:
    """Rank the features by their mean rank over the methods, and flag the main features.

    The main features are `features.always_included`, and either `features.pinned` or, if none is
    pinned, those whose MDA is significantly positive. The rank has no part in this, because MDI,
    SHAP and PCA are in-sample and favour any persistent series, such as a random walk.

    Parameters
    ----------
    importance : DataFrame with one row per method and feature
        Has `method`, `feature`, `importance` and `std_error`.
    features : FeatureSet
    year_count : int
        The number of contract years across which the standard error of MDA is estimated.

    Returns
    -------
    DataFrame with one row per feature
        The columns are `feature`, `mean_rank`, `rank`, `is_main` and `is_significant`.
    """
    significant = _select_significant_features(importance, year_count)
    selected = features.pinned or significant
    ranks = importance.with_columns(pl.col("importance").rank(descending=True).over("method"))
    return (
        ranks.group_by("feature", maintain_order=True)
        .agg(mean_rank=pl.col("importance").mean())
        .with_columns(rank=pl.col("mean_rank").rank("min"))
        .with_columns(is_main=pl.col("feature").is_in([*selected, *features.always_included]))
        .with_columns(is_significant=pl.col("feature").is_in(significant))
    )


def _select_significant_features(importance: pl.DataFrame, year_count: int) -> list[str]:
    """Select the features whose MDA is positive by a one-sided t-test across contract years."""
    from scipy.stats import t

    critical_value = t.isf(MAIN_FEATURE_SIGNIFICANCE_LEVEL, year_count - 1)
    is_significant = pl.col("importance") > critical_value * pl.col("std_error")
    return importance.filter(is_significant, method="mda")["feature"].to_list()


def _impute_column_means(X: pl.DataFrame) -> pl.DataFrame:
    values = X.to_numpy()
    return pl.DataFrame(np.where(np.isnan(values), np.nanmean(values, 0), values), X.schema)


def _cluster_correlated_features(X: pl.DataFrame) -> IntArray:
    """Return each column's zero-based cluster, by average linkage on absolute correlation."""
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import pdist

    if X.width == 1:
        return np.zeros(1, np.intp)
    correlations = np.nan_to_num(1 - pdist(X.to_numpy().T, "correlation"))
    linkage_matrix = linkage(1 - np.abs(correlations).clip(max=1), "average")
    return fcluster(linkage_matrix, 1 - MIN_CLUSTER_CORRELATION, "distance") - 1


def _compute_mdi(trees: FittedTrees) -> Estimate:
    """Compute the mean decrease in impurity, with its standard error across trees."""
    tree_importances = trees.compute_impurity_importances()
    return estimate_mean(tree_importances, np.arange(len(tree_importances)))


def _compute_pca_importance(components: PrincipalComponents, feature_names: list[str]) -> Estimate:
    """Sum variance ratio times |loading| over the retained components. A constant feature has 0."""
    weighted_loadings = components.variance_ratios * np.abs(components.loadings)
    sums = weighted_loadings[:, : components.retained_count].sum(axis=1)
    importances = dict(zip(components.feature_names, sums, strict=True))
    return Estimate(np.array([importances.get(name, 0.0) for name in feature_names]))


def _make_importance_table(
    method: str, feature_names: list[str], estimate: Estimate
) -> pl.DataFrame:
    return pl.DataFrame(
        {
            "method": method,
            "feature": feature_names,
            "importance": estimate.value,
            "std_error": estimate.std_error,
        }
    ).with_columns(
        pl.col("std_error").cast(pl.Float64),
        rank=pl.col("importance").rank("min", descending=True),
    )


def _make_tau_table(
    estimates: dict[str, Estimate], components: PrincipalComponents, deciles: IntArray
) -> pl.DataFrame:
    """Compute the weighted tau between each method's importances and those of PCA.

    The row for `pca` itself compares the components' variance ratios with their MDI.
    """
    taus = {
        method: _compute_weighted_tau(estimates["pca"].value, estimate.value)
        for method, estimate in estimates.items()
    }
    trees = fit_trees(make_decile_classifier(FOLD_TREE_COUNT), components.retained_scores, deciles)
    taus["pca"] = _compute_weighted_tau(
        components.variance_ratios[: components.retained_count], _compute_mdi(trees).value
    )
    return pl.DataFrame({"method": taus.keys(), "tau": taus.values()}).fill_nan(None)


def _compute_weighted_tau(x: FloatArray, y: FloatArray) -> float:
    """Compute the weighted Kendall's tau, or NaN if either array is constant."""
    from scipy.stats import weightedtau

    return weightedtau(x, y).statistic if np.ptp(x) and np.ptp(y) else np.nan
