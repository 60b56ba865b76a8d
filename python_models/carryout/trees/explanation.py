"""SHAP values of any tree model as a `shap.Explanation`, which shap's plots accept."""

from typing import Any

import numpy as np
import polars as pl
import shap
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from carryout.trees.forest import Forest, convert_to_forest, is_supported_model
from carryout.trees.shap import expected_value, shap_values
from carryout.trees.validation import (
    convert_to_array,
    get_column_names,
    get_feature_names,
    make_default_feature_names,
    reject_categorical_splits,
    validate_columns,
)


def explain(model: Any, X: Any, *, n_jobs: int | None = -1) -> shap.Explanation:
    """Compute the path-dependent SHAP values of a tree model.

    Parameters
    ----------
    model : Forest or estimator
        A `Forest`, or a fitted scikit-learn decision tree, random forest or extra-trees model, uses
        `carryout.shap_values`. Any other model, such as gradient boosting, uses
        `shap.TreeExplainer`.
    X : array-like, sparse matrix or DataFrame of shape (n_samples, n_features)
        NaN and null are missing values.
    n_jobs : int or None, default=-1
        The number of threads of `carryout.shap_values`; -1 means one per core.

    Returns
    -------
    shap.Explanation
        `values` has shape (n_samples, n_features) and `base_values` has shape (n_samples,), each
        with a last axis of length n_outputs if the model has several outputs. They sum to the
        prediction: for a classifier, a forest's probabilities or a boosted model's raw scores.
        `data` has the feature values, and `output_names` has a classifier's classes as strings.

    Raises
    ------
    TypeError
        If neither carryout nor `shap.TreeExplainer` supports the model.
    ValueError
        If the model is not fitted, or `X` does not have the columns that it was fitted on.
    """
    if is_supported_model(model):
        return _explain_forest(convert_to_forest(model), X, n_jobs)
    return _explain_with_tree_explainer(model, X)


def _explain_forest(forest: Forest, X: Any, n_jobs: int | None) -> shap.Explanation:
    samples = forest.validate_samples(X, np.float64)
    base_value = expected_value(forest)
    return shap.Explanation(
        shap_values(forest, samples, n_jobs=n_jobs),
        base_values=np.full((len(samples), *np.shape(base_value)), base_value),
        data=samples,
        feature_names=list(get_column_names(X, forest.features)),
        output_names=None if forest.classes is None else list(map(str, forest.classes)),
    )


def _explain_with_tree_explainer(model: Any, X: Any) -> shap.Explanation:
    explainer = _create_tree_explainer(model)
    # A frame stays a frame, because XGBoost and LightGBM read its names and categorical dtypes.
    if isinstance(X, pl.DataFrame):
        X = X.to_pandas()
    elif not hasattr(X, "iloc"):
        X = convert_to_array(X, np.float64)
    if hasattr(model, "n_features_in_"):
        feature_names = get_feature_names(model)
        validate_columns(X, X.shape, feature_names)  # shap checks neither their count nor order.
    else:
        feature_names = make_default_feature_names(X.shape[-1])
    explanation = explainer(X)
    # shap's `data` has dtype object for nullable pandas columns, which only categories require.
    has_categories = hasattr(X, "iloc") and not X.select_dtypes("category").empty
    return shap.Explanation(
        explanation.values,
        base_values=explanation.base_values,
        data=explanation.data if has_categories else convert_to_array(X, np.float64),
        feature_names=list(get_column_names(X, explanation.feature_names or feature_names)),
        output_names=_get_output_names(model, explanation.values.ndim == 3),
    )


def _create_tree_explainer(model: Any) -> shap.TreeExplainer:
    if isinstance(model, BaseEstimator):
        check_is_fitted(model)
    # shap reads scikit-learn's categorical splits as numeric ones, which gives wrong values.
    reject_categorical_splits(model)
    try:
        return shap.TreeExplainer(model)
    except ValueError as error:
        raise TypeError(
            f"Neither carryout nor shap.TreeExplainer supports this {type(model).__name__} "
            f"({error}). For a pipeline, pass its last step; for a parameter search, its "
            "best_estimator_. For any other model, use shap.Explainer(model.predict, X)."
        ) from error


def _get_output_names(model: Any, has_output_axis: bool) -> list[str] | str | None:
    """Return a classifier's classes, or only the positive class if it has a single raw score."""
    if not hasattr(model, "classes_"):
        return None
    class_names = list(map(str, model.classes_))
    return class_names if has_output_axis else class_names[-1]
