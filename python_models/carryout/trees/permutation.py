"""Permutation importance, with the scorers and the permutations of scikit-learn."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.metrics import check_scoring
from sklearn.utils import Bunch, check_random_state

from carryout.trees.forest import Forest, convert_to_forest
from carryout.trees.permuted_prediction import predict_permuted
from carryout.typing import FloatArray, IntArray


def permutation_importance(
    estimator: Any,
    X: Any,
    y: Any,
    *,
    scoring: Any = None,
    n_repeats: int = 5,
    random_state: Any = None,
    sample_weight: Any = None,
    n_jobs: int | None = -1,
) -> Any:
    """Compute the result of `sklearn.inspection.permutation_importance`.

    Parameters
    ----------
    estimator : Forest or estimator
        A fitted decision tree, random forest or extra-trees model.
    X : array-like or DataFrame of shape (n_samples, n_features)
    y : array-like of shape (n_samples,) or (n_samples, n_targets)
    scoring : str, callable, list or dict, optional
        As in scikit-learn; the default is R^2 or accuracy. A callable must predict on the `X` that
        it receives, because the predictions are precomputed.
    n_repeats : int, default=5
        The number of permutations per feature.
    random_state : int or RandomState, optional
        Gives the same permutations as the same value does in scikit-learn.
    sample_weight : array-like of shape (n_samples,), optional
        Passed to the scorer.
    n_jobs : int or None, default=-1
        The number of threads; -1 means one per core.

    Returns
    -------
    sklearn.utils.Bunch or dict
        `importances` has shape (n_features, n_repeats); `importances_mean` and `importances_std`
        have shape (n_features,). With several scorers, a dict with one such result per scorer.
    """
    forest = convert_to_forest(estimator)
    samples = forest.validate_samples(X)
    sample_count, feature_count = samples.shape
    if not sample_count:
        raise ValueError("X has no rows. Permutation importance requires at least one sample.")
    if len(y) != sample_count:
        raise ValueError(f"X has {sample_count} rows, but y has {len(y)}. They must be equal.")
    if n_repeats < 1:
        raise ValueError(f"n_repeats must be at least 1, not {n_repeats}.")
    compute_score = _make_prediction_scorer(forest, scoring, X, y, sample_weight)
    permuted_X = (
        samples[order] for order in _iter_permutations(sample_count, n_repeats, random_state)
    )
    permuted_scores = []
    for predictions in predict_permuted(forest, samples, permuted_X, range(feature_count), n_jobs):
        permuted_scores.append([compute_score(prediction) for prediction in predictions[:-1]])
    return _compute_importances(compute_score(predictions[-1]), permuted_scores)


class _PrecomputedRegressor(RegressorMixin, BaseEstimator):
    """An estimator that returns precomputed predictions to a scorer."""

    def __init__(self, predictions: FloatArray) -> None:
        self.predictions = predictions

    def predict(self, X: Any) -> FloatArray:
        return self.predictions


class _PrecomputedClassifier(ClassifierMixin, BaseEstimator):
    """An estimator that returns precomputed class probabilities to a scorer."""

    def __init__(self, probabilities: FloatArray, classes_: Any) -> None:
        self.probabilities, self.classes_ = probabilities, classes_

    def predict(self, X: Any) -> Any:
        return self.classes_[self.probabilities.argmax(axis=1)]

    def predict_proba(self, X: Any) -> FloatArray:
        return self.probabilities


def _make_prediction_scorer(
    forest: Forest, scoring: Any, X: Any, y: Any, sample_weight: Any
) -> Callable[[FloatArray], Any]:
    """Return a function that scores an array of predictions against `y`."""
    default_scoring = "r2" if forest.classes is None else "accuracy"
    scorer = check_scoring(scoring=default_scoring if scoring is None else scoring)
    scorer_options = {} if sample_weight is None else {"sample_weight": sample_weight}

    def compute_score(predictions: FloatArray) -> Any:
        estimator = (
            _PrecomputedRegressor(predictions)
            if forest.classes is None
            else _PrecomputedClassifier(predictions, forest.classes)
        )
        return scorer(estimator, X, y, **scorer_options)

    return compute_score


def _iter_permutations(sample_count: int, n_repeats: int, random_state: Any) -> Iterator[IntArray]:
    """Yield scikit-learn's row orders, which compose across repeats and apply to every feature."""
    generator = np.random.RandomState(check_random_state(random_state).randint(2**31))
    permutation, order = np.arange(sample_count), np.arange(sample_count)
    for _ in range(n_repeats):
        generator.shuffle(permutation)
        order = order[permutation]
        yield order


def _compute_importances(baseline_score: Any, permuted_scores: list[list[Any]]) -> Any:
    """Subtract `permuted_scores[repeat][feature]` from `baseline_score`, per scorer if a dict."""
    if isinstance(baseline_score, dict):
        return {
            name: _compute_importances(
                score, [[scores[name] for scores in repeat] for repeat in permuted_scores]
            )
            for name, score in baseline_score.items()
        }
    importances = baseline_score - np.array(permuted_scores).T
    return Bunch(
        importances_mean=importances.mean(1),
        importances_std=importances.std(1),
        importances=importances,
    )
