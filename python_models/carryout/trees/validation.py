"""Conversion and validation of the models and feature matrices that users pass."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray


def make_default_feature_names(feature_count: int) -> tuple[str, ...]:
    """Return scikit-learn's names for unnamed features: x0, x1, ..."""
    return tuple(f"x{index}" for index in range(feature_count))


def get_column_names(X: Any, default: Sequence[str]) -> tuple[str, ...]:
    """Return the column names of `X` if it is a frame, else `default`."""
    return tuple(map(str, getattr(X, "columns", default)))


def get_feature_names(model: Any) -> tuple[str, ...]:
    """Return the feature names of a fitted scikit-learn estimator, or the default names."""
    default = make_default_feature_names(model.n_features_in_)
    return tuple(getattr(model, "feature_names_in_", default))


def convert_to_array(X: Any, dtype: type[np.floating]) -> NDArray[Any]:
    """Convert an array-like, sparse matrix or frame to a C-contiguous array, with NaN for null."""
    try:
        if hasattr(X, "iloc"):
            X = X.to_numpy(dtype=dtype, na_value=np.nan)  # numpy cannot cast pandas.NA.
        return np.require(X.toarray() if hasattr(X, "toarray") else X, dtype, ["C", "W", "E"])
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"X is not a numeric matrix ({error}). Pass an array, or a pandas or polars "
            "DataFrame, with strings and dates encoded as they were for the fit."
        ) from error


def validate_columns(X: Any, shape: tuple[int, ...], feature_names: tuple[str, ...]) -> None:
    """Raise ValueError unless `X`, of shape `shape`, has the columns that a model was fitted on."""
    feature_count = len(feature_names)
    if len(shape) != 2 or shape[1] != feature_count:
        raise ValueError(
            f"X has shape {shape}, but the model requires (n_samples, {feature_count})."
        )
    column_names = get_column_names(X, feature_names)
    if feature_names not in (column_names, make_default_feature_names(feature_count)):
        raise ValueError(
            f"X has the columns {list(column_names)}, but the model was fitted on "
            f"{list(feature_names)}. Pass those columns, in that order."
        )


def reject_categorical_splits(model: Any) -> None:
    """Raise ValueError if a scikit-learn estimator uses native categorical features."""
    if getattr(model, "is_categorical_", None) is not None:
        raise ValueError(
            f"This {type(model).__name__} has categorical features, which are not supported. "
            "Encode them as numbers and refit."
        )
