import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.cluster.hierarchy import fcluster, leaves_list, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import adjusted_rand_score, silhouette_samples

from tests.helpers.cluster_references import (
    build_partition,
    compute_scipy_distances,
    compute_scipy_linkage,
    index_weekday_prices,
)

LINKAGE_COLUMNS = ["left_id", "right_id", "height", "series_count"]


@pytest.fixture(scope="module")
def paths(workspace):
    return index_weekday_prices(workspace.get_input_prices("stocks"), "2020-01-01", "2020-12-31")


@pytest.mark.parametrize("method", ["amplitude", "hrp"])
def test_hierarchical_clustering_matches_scipy_and_sklearn(workspace, paths, method):
    distances = compute_scipy_distances(paths, method)
    distance_of_distances = squareform(pdist(distances))
    linkage_matrix = compute_scipy_linkage(paths, method)

    pairs = workspace.read_rows("cluster_pairs", "stocks", method).pivot(
        index="series", columns="other_series"
    )
    clusters = workspace.read_rows("clusters", "stocks", method)

    assert_allclose(pairs["distance"], distances, rtol=1e-9)
    assert_allclose(pairs["distance_of_distances"], distance_of_distances, rtol=1e-9)
    assert_allclose(
        workspace.read_rows("dendrograms", "stocks", method)[LINKAGE_COLUMNS],
        linkage_matrix,
        rtol=1e-9,
    )
    assert list(clusters["leaf_position"].argsort()) == list(leaves_list(linkage_matrix))
    assert list(clusters["nearest_series"]) == list(paths.columns[distances.argsort()[:, 1]])
    assert_allclose(clusters["silhouette"], silhouette_samples(distances, clusters["cluster"]))


def test_ward_linkage_on_plain_distances_and_returns_matches_scipy(workspace, paths):
    returns = np.log(paths).diff().dropna()

    for method, values in [("amplitude", paths), ("hrp", returns)]:
        expected = linkage(squareform(compute_scipy_distances(values, method)), "ward")
        assert_allclose(
            workspace.read_rows("dendrograms", "ward", method)[LINKAGE_COLUMNS], expected, rtol=1e-9
        )


def test_clusters_recover_planted_groups_in_growth_order(workspace):
    clusters = workspace.read_rows("clusters", "stocks", "amplitude")

    assert list(clusters["cluster"]) == [1, 1, 1, 3, 3, 3, 2, 2, 2]
    assert clusters["is_firm"].all()


def test_cluster_profiles_describe_median_growth(workspace, paths):
    profiles = workspace.read_rows("cluster_profiles", "stocks", "amplitude")

    assert [description.split(" (")[0] for description in profiles["description"]] == [
        "fast growth",
        "typical growth",
        "flat",
    ]
    assert f"{paths.filter(like='fast').iloc[-1].median() - 1:+.0%}" in profiles["description"][0]


def test_centroid_equals_mean_member_path(workspace, paths):
    centroids = workspace.read_rows("cluster_centroids", "stocks", "amplitude")

    assert_allclose(
        centroids.query("cluster == 2")["value"], paths.filter(like="slow").mean(axis=1)
    )


@pytest.mark.parametrize(("study", "window_count"), [("rolling", 4), ("stocks", 8)])
def test_history_window_is_clustered_from_its_own_prices(workspace, study, window_count):
    prices = workspace.get_input_prices(study)
    history = workspace.read_rows("cluster_history", study, "amplitude")
    windows = history.groupby(["window_start", "window_end"])

    assert len(windows) == window_count
    for (start, end), assignments in windows:
        window_paths = index_weekday_prices(prices, start, "2020-12-31").loc[:end]
        labels = fcluster(compute_scipy_linkage(window_paths, "amplitude"), 3, "maxclust")
        expected = build_partition(window_paths, labels)
        assert build_partition(assignments["series"], assignments["cluster"]) == expected
        if study == "rolling":
            assert len(window_paths) == 60
        else:
            assert str(start.date()) == "2020-01-01"


def test_cluster_moves_lists_only_series_with_trend_change(workspace):
    moves = workspace.read_rows("cluster_moves", "rolling", "amplitude")

    # The series is flat for 130 trading days, and then has the growth rate of the fast stocks.
    assert moves[["series", "from_cluster", "to_cluster"]].to_numpy().tolist() == [
        ["trend_change", 3, 1]
    ]
    assert moves["window_end"].dt.month.tolist() == [9]


def test_coassignment_rates_match_scipy_on_trial_windows(workspace, paths):
    trials = workspace.read_rows("intermediate.int_panel_windows", "ward").query(
        "purpose == 'trial'"
    )
    coassignments = []
    for dates in trials["dates"]:
        returns = np.log(paths.loc[dates]).diff().dropna()
        linkage_matrix = linkage(squareform(compute_scipy_distances(returns, "hrp")), "ward")
        labels = fcluster(linkage_matrix, 3, "maxclust")
        coassignments.append(labels[:, None] == labels)

    pairs = workspace.read_rows("cluster_pairs", "ward", "hrp").sort_values(
        ["series", "other_series"]
    )

    assert_allclose(pairs["together_share"], np.mean(coassignments, axis=0).ravel())
    assert pairs["together_share"].between(0.1, 0.9).any()


def test_cluster_agreement_matches_sklearn_adjusted_rand_score(workspace):
    clusters = workspace.run_query("from clusters").set_index(["study", "method", "series"])
    agreement = workspace.run_query(
        "from cluster_agreement where study in ('stocks', 'metals', 'duplicates')"
    )

    assert {"dynamics", "ward", "mixed"} < set(agreement["other_study"])
    for row in agreement.itertuples():
        labels, other_labels = clusters["cluster"][row.study, row.method].align(
            clusters["cluster"][row.other_study, row.other_method], join="inner"
        )
        assert row.adjusted_rand_index == pytest.approx(adjusted_rand_score(labels, other_labels))
