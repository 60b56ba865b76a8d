"""The task builder and output schema of the int_cluster_fits model."""

from collections.abc import Iterator

from polars import Boolean, DataFrame, Float64, Int32, String

from carryout.clustering.amplitude import PathClusteringMethod, cluster_paths
from carryout.clustering.features import cluster_features
from carryout_dbt.tasks.base import Task, TaskSchema

# A table that a method does not produce is empty.
CLUSTER_FIT_SCHEMA = TaskSchema(
    key={"study": String, "method": String},
    outputs={
        "members": {
            "series": String,
            "cluster": Int32,
            "silhouette": Float64,
            "confidence": Float64,
            "is_typical": Boolean,
            "leaf_position": Int32,
        },
        "pairs": {
            "series": String,
            "other_series": String,
            "neighbour_rank": Int32,
            "distance": Float64,
            "distance_of_distances": Float64,
            "together_share": Float64,
        },
        "history": {"window_id": Int32, "series": String, "cluster": Int32},
        "dendrogram": {
            "step": Int32,
            "left_id": Int32,
            "right_id": Int32,
            "height": Float64,
            "series_count": Int32,
            "left_position": Float64,
            "right_position": Float64,
            "left_height": Float64,
            "right_height": Float64,
        },
        "elbow": {"k": Int32, "distortion": Float64, "silhouette": Float64, "is_chosen": Boolean},
        "variance": {"component": Int32, "variance_ratio": Float64, "is_kept": Boolean},
        "scores": {"series": String, "component": Int32, "score": Float64},
        "loadings": {"feature": String, "component": Int32, "loading": Float64},
    },
)


def build_cluster_tasks(
    studies: DataFrame, windows: DataFrame, features: DataFrame, paths: DataFrame
) -> Iterator[Task]:
    """Yield one task per study and clustering method."""
    for settings in studies.sort("study").iter_rows(named=True):
        study = settings["study"]
        study_windows = _select_study_rows(windows, study, "window_id")
        common_arguments = (study_windows, settings["k"], settings["has_all_pairs"])
        if settings["kind"] == "features":
            study_features = _select_study_rows(features, study, "window_id", "series", "feature")
            key = {"study": study, "method": "kmeans"}
            yield Task(key, cluster_features, (study_features, *common_arguments))
        else:
            panel = _select_study_rows(paths, study, "series")
            for method_name in ("amplitude", "hrp"):
                method = PathClusteringMethod(
                    method_name, settings["linkage"], settings["distance"], settings["hrp_on"]
                )
                key = {"study": study, "method": method_name}
                yield Task(key, cluster_paths, (panel, *common_arguments, method))


def _select_study_rows(frame: DataFrame, study: str, *sort_columns: str) -> DataFrame:
    return frame.filter(study=study).sort(sort_columns)
