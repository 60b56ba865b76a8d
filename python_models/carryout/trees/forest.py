"""A fitted forest as flat arrays, for storage in a table and prediction without scikit-learn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from carryout.trees.kernels import compile_kernel
from carryout.trees.validation import (
    convert_to_array,
    get_feature_names,
    reject_categorical_splits,
    validate_columns,
)
from carryout.typing import FeatureMatrix, FloatArray

LEAF = -1
# Compared by name, so that scoring a stored forest does not import scikit-learn.
SUPPORTED_BASE_CLASSES = {"BaseDecisionTree", "ForestClassifier", "ForestRegressor"}
NODE_SCHEMA = pl.Schema(
    {
        "node": pl.Int32(),
        "tree": pl.Int32(),
        "feature": pl.String(),
        "threshold": pl.Float64(),
        "missing_left": pl.Boolean(),
        "left_child": pl.Int32(),
        "right_child": pl.Int32(),
        "cover": pl.Float64(),
        "value": pl.List(pl.Float64),
    }
)


class Nodes(NamedTuple):
    """The nodes of all trees, concatenated. A child's index is greater than its parent's.

    Attributes
    ----------
    starts : ndarray of shape (n_trees + 1,)
        The index of each tree's root, followed by `n_nodes`.
    feature : ndarray of shape (n_nodes,)
        The index of the split feature, or `LEAF`.
    threshold : ndarray of shape (n_nodes,)
        A sample goes to the left child if its value is <= `threshold`.
    missing_left : ndarray of shape (n_nodes,)
        True if NaN goes to the left child.
    left, right : ndarray of shape (n_nodes,)
        The indices of the children, or `LEAF`.
    cover : ndarray of shape (n_nodes,)
        The total weight of the training samples that reached the node.
    value : ndarray of shape (n_nodes, n_outputs)
        The mean of each target, or the fraction of each class.
    """

    starts: NDArray[np.int32]
    feature: NDArray[np.int32]
    threshold: FloatArray
    missing_left: NDArray[np.bool_]
    left: NDArray[np.int32]
    right: NDArray[np.int32]
    cover: FloatArray
    value: FloatArray


@dataclass(frozen=True, eq=False)
class Forest:
    """An ensemble of decision trees whose prediction is the mean over the trees.

    Attributes
    ----------
    nodes : Nodes
    features : tuple of str
        The feature names, in the column order of `X`.
    classes : ndarray of shape (n_classes,) or None
        The class labels, or None for a regressor.
    """

    nodes: Nodes
    features: tuple[str, ...]
    classes: NDArray[Any] | None = None

    @classmethod
    def from_sklearn(cls, model: Any, features: Sequence[str] | None = None) -> Self:
        """Copy the trees of a scikit-learn estimator.

        Parameters
        ----------
        model : estimator
            A fitted decision tree, random forest or extra-trees model.
        features : sequence of str, optional
            The feature names. The default is `model.feature_names_in_`, else x0, x1, ...

        Returns
        -------
        Forest
        """
        trees = _get_fitted_trees(model)
        feature_names = get_feature_names(model) if features is None else features
        return cls.from_trees(trees, feature_names, getattr(model, "classes_", None))

    @classmethod
    def from_trees(
        cls, trees: Sequence[Any], features: Sequence[str], classes: NDArray[Any] | None
    ) -> Self:
        """Copy the `tree_` objects of scikit-learn's trees. `classes` is None for a regressor."""
        starts = np.cumsum([0, *(tree.node_count for tree in trees)], dtype=np.int32)
        offsets = np.repeat(starts[:-1], np.diff(starts))

        def concatenate_attribute(attribute: str) -> NDArray[Any]:
            return np.concatenate([getattr(tree, attribute) for tree in trees])

        def mask_leaves(indices: NDArray[Any]) -> NDArray[np.int32]:
            return np.where(is_split, indices, LEAF).astype(np.int32)

        is_split = concatenate_attribute("children_left") != LEAF
        nodes = Nodes(
            starts,
            mask_leaves(concatenate_attribute("feature")),
            concatenate_attribute("threshold"),
            concatenate_attribute("missing_go_to_left").astype(bool),
            mask_leaves(concatenate_attribute("children_left") + offsets),
            mask_leaves(concatenate_attribute("children_right") + offsets),
            concatenate_attribute("weighted_n_node_samples"),
            concatenate_attribute("value").reshape(starts[-1], -1),
        )
        return cls(nodes, tuple(features), classes)

    @classmethod
    def from_frame(
        cls, frame: pl.DataFrame, features: Sequence[str], classes: Sequence[Any] | None = None
    ) -> Self:
        """Restore a forest from the result of `to_frame`.

        Parameters
        ----------
        frame : DataFrame
            One row per node, in any order, with the columns of `NODE_SCHEMA`.
        features : sequence of str
            The feature names, in the column order of `X`.
        classes : sequence, optional
            The class labels of a classifier.

        Returns
        -------
        Forest
        """
        if frame.schema != NODE_SCHEMA or not frame["node"].is_sorted():
            frame = frame.select(list(NODE_SCHEMA)).cast(NODE_SCHEMA).sort("node")
        feature_indices = frame["feature"].cast(pl.Enum(features)).to_physical().cast(pl.Int32)
        nodes = Nodes(
            np.cumsum([0, *frame["tree"].unique_counts()], dtype=np.int32),
            np.array(feature_indices.fill_null(LEAF)),
            np.array(frame["threshold"]),
            np.array(frame["missing_left"]),
            np.array(frame["left_child"]),
            np.array(frame["right_child"]),
            np.array(frame["cover"]),
            np.array(frame["value"].to_arrow().flatten()).reshape(len(frame), -1),
        )
        return cls(nodes, tuple(features), None if classes is None else np.array(classes))

    def to_frame(self) -> pl.DataFrame:
        """Return one row per node, in `NODE_SCHEMA`, with a null `feature` for a leaf."""
        nodes = self.nodes
        columns = (
            np.arange(len(nodes.feature)),
            np.repeat(np.arange(self.n_trees), np.diff(nodes.starts)),
            pl.Series([*self.features, None]).gather(nodes.feature),
            *nodes[2:],
        )
        return pl.DataFrame(dict(zip(NODE_SCHEMA, columns, strict=True))).cast(NODE_SCHEMA)

    @property
    def n_trees(self) -> int:
        return len(self.nodes.starts) - 1

    def apply(self, X: Any) -> NDArray[np.int32]:
        """Find the leaf that each sample reaches in each tree.

        Parameters
        ----------
        X : array-like or DataFrame of shape (n_samples, n_features)

        Returns
        -------
        ndarray of shape (n_samples, n_trees)
            Indices into `nodes`.
        """
        samples = self.validate_samples(X)
        leaves = np.empty((self.n_trees, len(samples)), np.int32)
        _find_leaves(self.nodes, samples, leaves)
        return leaves.T

    def predict_trees(self, X: Any) -> FloatArray:
        """Compute the prediction of each tree.

        Parameters
        ----------
        X : array-like or DataFrame of shape (n_samples, n_features)

        Returns
        -------
        ndarray of shape (n_samples, n_trees) or (n_samples, n_trees, n_outputs)
        """
        return self.squeeze_outputs(self.nodes.value.take(self.apply(X), axis=0))

    def predict(self, X: Any) -> FloatArray:
        """Compute a regressor's predictions or a classifier's probabilities.

        Parameters
        ----------
        X : array-like or DataFrame of shape (n_samples, n_features)

        Returns
        -------
        ndarray of shape (n_samples,) or (n_samples, n_outputs)
        """
        total: Any = sum(self.nodes.value.take(leaves, axis=0) for leaves in self.apply(X).T)
        return self.squeeze_outputs(total / self.n_trees)

    def replace_values(self, values: FloatArray) -> Self:
        """Return the same trees with other node `values`, of shape (n_nodes, n_outputs)."""
        return replace(self, nodes=self.nodes._replace(value=np.ascontiguousarray(values)))

    def select_output(self, target: Any) -> Forest:
        """Return a regressor of the probability of class `target`, or of target index `target`."""
        output_indices = range(self.nodes.value.shape[1])
        targets = list(output_indices) if self.classes is None else self.classes.tolist()
        if target is None and self.classes is None and len(targets) == 1:
            return self
        if target not in targets:
            raise ValueError(
                f"target={target!r} is not an output of the model. Pass one of {targets}."
            )
        value = self.nodes.value[:, [targets.index(target)]]
        return Forest(self.nodes._replace(value=np.ascontiguousarray(value)), self.features)

    def squeeze_outputs(self, outputs: FloatArray) -> FloatArray:
        """Drop the last axis for a single-target regressor, as scikit-learn and shap do."""
        return outputs[..., 0] if self.classes is None and outputs.shape[-1] == 1 else outputs

    def validate_samples(self, X: Any, dtype: type[np.floating] = np.float32) -> NDArray[Any]:
        """Validate `X` against the forest's features, and convert it to an array.

        Parameters
        ----------
        X : array-like, sparse matrix or DataFrame of shape (n_samples, n_features)
        dtype : type, default=np.float32
            The trees compare values as float32, whichever type is requested here.

        Returns
        -------
        ndarray of shape (n_samples, n_features)
            Missing values are NaN.
        """
        samples = convert_to_array(X, dtype)
        validate_columns(X, samples.shape, self.features)
        if (np.abs(samples) > np.finfo(np.float32).max).any():
            raise ValueError("X contains a value that is infinite or too large for float32.")
        return samples


def is_supported_model(model: Any) -> bool:
    """Return True if `model` is a `Forest`, or of a class that `Forest.from_sklearn` accepts."""
    base_classes = {base.__name__ for base in type(model).__mro__}
    return isinstance(model, Forest) or bool(SUPPORTED_BASE_CLASSES & base_classes)


def convert_to_forest(model: Any) -> Forest:
    """Return `model` if it is a `Forest`, else convert it from scikit-learn."""
    return model if isinstance(model, Forest) else Forest.from_sklearn(model)


def _get_fitted_trees(model: Any) -> list[Any]:
    class_name = type(model).__name__
    if not is_supported_model(model):
        raise TypeError(
            f"{class_name} is not supported. Pass a scikit-learn decision tree, random forest or "
            "extra-trees model. For a pipeline, pass its last step; for a parameter search, its "
            "best_estimator_."
        )
    if not (hasattr(model, "estimators_") or hasattr(model, "tree_")):
        raise ValueError(f"This {class_name} is not fitted. Call its fit method first.")
    if hasattr(model, "classes_") and model.n_outputs_ > 1:
        raise ValueError(
            f"This {class_name} has {model.n_outputs_} targets, but a classifier must have one. "
            "Fit one classifier per target."
        )
    reject_categorical_splits(model)
    return [estimator.tree_ for estimator in getattr(model, "estimators_", [model])]


@compile_kernel
def _find_leaves(nodes: Nodes, samples: FeatureMatrix, leaves: NDArray[np.int32]) -> None:
    """Write each sample's leaf index to `leaves`, of shape (n_trees, n_samples)."""
    starts, feature, threshold, missing_left, left, right, _, _ = nodes
    for tree in range(len(leaves)):
        for sample in range(len(samples)):
            node = starts[tree]
            while feature[node] != LEAF:
                value = samples[sample, feature[node]]
                goes_left = value <= threshold[node] or (value != value and missing_left[node])
                node = left[node] if goes_left else right[node]
            leaves[tree, sample] = node
