"""Principal component analysis of standardised features."""

from dataclasses import dataclass
from itertools import compress

import numpy as np
import polars as pl

from carryout.typing import FloatArray

CUMULATIVE_VARIANCE_THRESHOLD = 0.8
# Variance ratios and feature ranges below these tolerances are rounding error.
VARIANCE_RATIO_TOLERANCE = 1e-12
FEATURE_RANGE_TOLERANCE = 1e-9


@dataclass(frozen=True)
class PrincipalComponents:
    """The components with non-zero variance, in descending order of variance.

    Attributes
    ----------
    feature_names : list of str, of length n_features
    variance_ratios : ndarray of shape (n_components,)
        Fraction of the total variance that each component explains.
    scores : ndarray of shape (n_samples, n_components)
        Sample coordinates, not whitened.
    loadings : ndarray of shape (n_features, n_components)
        Correlation of each feature with each component.
    """

    feature_names: list[str]
    variance_ratios: FloatArray
    scores: FloatArray
    loadings: FloatArray

    @property
    def retained_count(self) -> int:
        """The smallest number of components that reaches `CUMULATIVE_VARIANCE_THRESHOLD`."""
        threshold = CUMULATIVE_VARIANCE_THRESHOLD - VARIANCE_RATIO_TOLERANCE
        return int(np.searchsorted(self.variance_ratios.cumsum(), threshold)) + 1

    @property
    def retained_scores(self) -> FloatArray:
        """The scores on the retained components."""
        return self.scores[:, : self.retained_count]


def select_informative_features(features: pl.DataFrame) -> list[str]:
    """Return the columns that have no missing value and vary by more than rounding error."""
    if features.is_empty():
        return []
    values = features.to_numpy()
    tolerances = FEATURE_RANGE_TOLERANCE * np.maximum(np.abs(values).max(axis=0), 1)
    # A missing value makes the range NaN, so the comparison is false.
    is_informative = np.ptp(values, axis=0) > tolerances
    return list(compress(features.columns, is_informative))


def compute_principal_components(features: pl.DataFrame) -> PrincipalComponents:
    """Standardise the features with the population standard deviation, and fit a PCA.

    Parameters
    ----------
    features : DataFrame of shape (n_samples, n_features)
        Only columns that `select_informative_features` returns.

    Returns
    -------
    PrincipalComponents
    """
    from sklearn.decomposition import PCA

    values = features.to_numpy()
    pca = PCA(svd_solver="full")
    scores = pca.fit_transform((values - values.mean(axis=0)) / values.std(axis=0))
    has_variance = pca.explained_variance_ratio_ > VARIANCE_RATIO_TOLERANCE
    loadings = pca.components_.T * scores.std(axis=0)
    return PrincipalComponents(
        feature_names=features.columns,
        variance_ratios=pca.explained_variance_ratio_[has_variance],
        scores=scores[:, has_variance],
        loadings=loadings[:, has_variance],
    )
