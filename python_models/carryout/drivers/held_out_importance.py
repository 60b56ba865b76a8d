"""Feature importance on held-out years, in log loss of the decile classifier.

MDA (mean decrease in accuracy) permutes one feature, CFI (clustered feature importance) permutes a
cluster of correlated features, and SFI (single feature importance) fits on one feature.
"""

import numpy as np
import polars as pl

from carryout.drivers.cross_validation import Estimate, Fold, estimate_mean, make_purged_folds
from carryout.spreads.dataset import DAYS_TO_EXPIRY
from carryout.spreads.deciles import DECILE_COUNT, DECILES, smooth_probabilities
from carryout.spreads.estimators import RANDOM_SEED, make_decile_classifier
from carryout.spreads.seasonal import compute_seasonal_decile_frequencies, compute_seasonal_mask
from carryout.trees.fitting import fit_trees
from carryout.trees.forest import Forest
from carryout.trees.permuted_prediction import predict_permuted
from carryout.typing import FeatureMatrix, FloatArray, IntArray

FOLD_TREE_COUNT = 50
PERMUTATION_COUNT = 10
SINGLE_FEATURE_TREE_COUNT = 25
# With smaller leaves, a forest on one ratio memorises individual reports, and its held-out loss
# exceeds that of the class prior.
SINGLE_FEATURE_MIN_LEAF_FRACTION = 0.1


def compute_held_out_importance(
    samples: pl.DataFrame, feature_names: list[str], cluster_ids: IntArray
) -> tuple[dict[str, Estimate], Estimate]:
    """Compute MDA, SFI and CFI, and the classifier's gain over a baseline, on purged folds.

    Parameters
    ----------
    samples : DataFrame
        Has `contract_year`, `date`, `target_date`, `value` and one column per feature.
    feature_names : list of str
        Includes `DAYS_TO_EXPIRY`.
    cluster_ids : ndarray of shape (n_features,)
        The zero-based cluster of each feature, for CFI.

    Returns
    -------
    importances : dict of method name to Estimate of shape (n_features,)
    gain : scalar Estimate
        The baseline's log loss minus the classifier's. The baseline is the seasonal or the uniform
        distribution, whichever has the lower mean loss.
    """
    folds = make_purged_folds(samples)
    fold_scores = [_score_fold(samples, feature_names, cluster_ids, fold) for fold in folds]
    row_scores = {
        name: np.concatenate([scores[name] for scores in fold_scores]) for name in fold_scores[0]
    }
    test_indices = np.concatenate([fold.test_indices for fold in folds])
    years = samples["contract_year"].to_numpy()[test_indices]
    uniform_loss = np.full(len(years), np.log(DECILE_COUNT))
    baseline_loss = min(row_scores["seasonal_loss"], uniform_loss, key=np.mean)
    return (
        {method: estimate_mean(row_scores[method], years) for method in ("mda", "sfi", "cfi")},
        estimate_mean(baseline_loss - row_scores["loss"], years),
    )


def permute_rows(
    X: FeatureMatrix, years: IntArray, days_to_expiry_index: int
) -> list[FeatureMatrix]:
    """Permute the rows across all years, except for one column that is permuted within each year.

    Parameters
    ----------
    X : ndarray of shape (n_samples, n_features)
    years : ndarray of shape (n_samples,)
    days_to_expiry_index : int
        The index of the column that is permuted within each year.

    Returns
    -------
    list of ndarray of shape (n_samples, n_features)
        `PERMUTATION_COUNT` permuted copies of `X`.
    """
    rng = np.random.default_rng(RANDOM_SEED)
    year_order = np.argsort(years, kind="stable")
    copies = []
    for _ in range(PERMUTATION_COUNT):
        permuted_X = rng.permutation(X)
        within_year_order = np.lexsort([rng.random(len(X)), years])
        permuted_X[year_order, days_to_expiry_index] = X[within_year_order, days_to_expiry_index]
        copies.append(permuted_X)
    return copies


def _score_fold(
    samples: pl.DataFrame, feature_names: list[str], cluster_ids: IntArray, fold: Fold
) -> dict[str, FloatArray]:
    """Compute the importances and losses of one fold, as arrays with one row per test sample."""
    X = samples[feature_names].to_numpy().astype(np.float32)
    classifier = fit_trees(
        make_decile_classifier(FOLD_TREE_COUNT),
        X[fold.training_indices],
        fold.deciles[fold.training_indices],
    ).to_forest(feature_names)
    test_X, test_y = X[fold.test_indices], fold.deciles[fold.test_indices]
    test_years = samples["contract_year"].to_numpy()[fold.test_indices]
    permuted_X = permute_rows(test_X, test_years, feature_names.index(DAYS_TO_EXPIRY))
    feature_ids = np.arange(len(feature_names))
    return {
        "mda": _compute_permutation_loss(classifier, test_X, test_y, permuted_X, feature_ids),
        "cfi": _compute_permutation_loss(classifier, test_X, test_y, permuted_X, cluster_ids),
        "sfi": np.transpose([_compute_single_feature_gain(column, fold) for column in X.T]),
        "loss": _compute_log_loss(
            classifier.predict(test_X), np.asarray(classifier.classes), test_y
        ),
        "seasonal_loss": _compute_seasonal_loss(samples[DAYS_TO_EXPIRY].to_numpy(), fold),
    }


def _compute_permutation_loss(
    classifier: Forest,
    X: FeatureMatrix,
    y: IntArray,
    permuted_X: list[FeatureMatrix],
    group_ids: IntArray,
) -> FloatArray:
    """Compute the increase in log loss when each feature's group is permuted.

    Parameters
    ----------
    X : ndarray of shape (n_samples, n_features)
    y : ndarray of shape (n_samples,)
    permuted_X : list of ndarray of shape (n_samples, n_features)
        The source of the permuted values, for each repeat.
    group_ids : ndarray of shape (n_features,)
        The zero-based group of each feature. A group's columns are replaced together.

    Returns
    -------
    ndarray of shape (n_samples, n_features)
        The loss with the permutation minus the loss without it, as a mean over the repeats.
    """
    repeats = predict_permuted(classifier, X, permuted_X, group_ids.tolist(), n_jobs=1)
    classes = np.asarray(classifier.classes)
    losses = np.mean([_compute_log_loss(predictions, classes, y) for predictions in repeats], 0)
    # The last prediction of each repeat has no permuted group.
    return (losses[group_ids] - losses[-1]).T


def _compute_single_feature_gain(column: FeatureMatrix, fold: Fold) -> FloatArray:
    """Compute the log loss of the class prior minus that of a forest on one feature.

    Parameters
    ----------
    column : ndarray of shape (n_samples,)
        The feature's values in all rows.

    Returns
    -------
    ndarray of shape (n_test_samples,)
    """
    training_indices, test_indices, deciles = fold
    # A ratio is constant for a month, so duplicate rows are collapsed into sample weights.
    pairs = np.column_stack([np.nan_to_num(column, nan=np.inf), deciles])[training_indices]
    _, first_indices, counts = np.unique(pairs, axis=0, return_index=True, return_counts=True)
    unique_indices = training_indices[first_indices]
    classifier = make_decile_classifier(SINGLE_FEATURE_TREE_COUNT).set_params(
        min_samples_leaf=1, min_weight_fraction_leaf=SINGLE_FEATURE_MIN_LEAF_FRACTION
    )
    trees = fit_trees(classifier, column[unique_indices, None], deciles[unique_indices], counts)
    probabilities = trees.to_forest(["x0"]).predict(column[test_indices, None])
    classes = np.asarray(trees.classes)
    prior = np.bincount(deciles[training_indices])[classes] / len(training_indices)
    prior_loss, feature_loss = _compute_log_loss(
        np.stack(np.broadcast_arrays(prior, probabilities)), classes, deciles[test_indices]
    )
    return prior_loss - feature_loss


def _compute_seasonal_loss(days_to_expiry: FloatArray, fold: Fold) -> FloatArray:
    """Compute the log loss of the seasonal decile frequencies for each test sample."""
    training_indices, test_indices, deciles = fold
    mask = compute_seasonal_mask(days_to_expiry[training_indices], days_to_expiry[test_indices])
    frequencies = compute_seasonal_decile_frequencies(deciles[training_indices], mask)
    return _compute_log_loss(frequencies, DECILES, deciles[test_indices])


def _compute_log_loss(probabilities: FloatArray, classes: IntArray, y: IntArray) -> FloatArray:
    """Reduce probabilities of shape (..., n_samples, n_classes) to losses of (..., n_samples)."""
    return -np.log(smooth_probabilities(probabilities, classes)[..., np.arange(len(y)), y - 1])
