import numpy as np
import polars as pl
import pytest
import shap
from scipy.stats import weightedtau
from sklearn.decomposition import PCA
from sklearn.metrics import log_loss

from carryout.drivers.cross_validation import make_purged_folds
from carryout.drivers.held_out_importance import FOLD_TREE_COUNT, permute_rows
from carryout.drivers.importance import compute_consensus, compute_feature_importance
from carryout.spreads.dataset import FeatureSet
from carryout.spreads.deciles import assign_deciles, smooth_probabilities
from carryout.spreads.estimators import make_decile_classifier

SUPERVISED_METHODS = ["mdi", "mda", "sfi", "cfi", "shap"]


def get_importances(outputs, method):
    return outputs["importance"].filter(method=method)["importance"].to_numpy()


@pytest.fixture(scope="module")
def standardized_X(samples, features):
    """Impute and standardise the five non-constant features."""
    names = [name for name in features.names if name != "constant"]
    X = samples.select(pl.col(names).fill_null(strategy="mean")).to_numpy()
    return (X - X.mean(axis=0)) / X.std(axis=0)


@pytest.mark.parametrize("method", SUPERVISED_METHODS)
def test_importance_ranks_true_driver_first_above_three_standard_errors(outputs, method):
    top_row = outputs["importance"].filter(method=method, rank=1).row(named=True)
    assert top_row["feature"] == "stocks"
    assert top_row["importance"] > 3 * top_row["std_error"] > 0


def test_gain_over_baseline_exceeds_three_standard_errors(outputs):
    gain, std_error = outputs["gain"].row(0)
    assert gain > 3 * std_error > 0


def test_importance_of_constant_feature_is_zero(outputs):
    rows = outputs["importance"].filter(pl.col("method") != "sfi", feature="constant")
    assert rows["importance"].to_list() == [0] * 5


def test_mdi_and_shap_importance_equal_reference_libraries(outputs, samples, features):
    X = samples.select(features.names).to_numpy()
    classifier = make_decile_classifier().fit(X, assign_deciles(samples["value"].to_numpy()))
    assert get_importances(outputs, "mdi") == pytest.approx(classifier.feature_importances_)
    expected = np.abs(shap.TreeExplainer(classifier).shap_values(X)).mean(axis=(0, 2))
    assert get_importances(outputs, "shap") == pytest.approx(expected)


def test_permute_rows_permutes_days_to_expiry_within_years_and_ratios_across_years():
    X, years = np.arange(200, dtype=np.float32).reshape(100, 2), np.repeat([2011, 2012], 50)
    for permuted_X in permute_rows(X, years, days_to_expiry_index=1):
        np.testing.assert_array_equal(np.sort(permuted_X, axis=0), X)
        assert permuted_X[:50, 0].max() > 100 > permuted_X[:50, 1].max()
        assert (permuted_X[:, 1] != X[:, 1]).any()


def test_mda_and_cfi_equal_increase_in_sklearn_log_loss(outputs, samples, features):
    X, years = samples.select(features.names).to_numpy(), samples["contract_year"].to_numpy()
    loss_increases = []
    for training_indices, test_indices, deciles in make_purged_folds(samples):
        classifier = make_decile_classifier(FOLD_TREE_COUNT)
        classifier.fit(X[training_indices], deciles[training_indices])
        permuted_X = np.vstack(permute_rows(X[test_indices], years[test_indices], 0))
        tiled_indices = np.resize(test_indices, len(permuted_X))
        losses = []
        for permuted_names in [], ["stocks"], ["noise", "correlated_noise"]:
            inputs = np.where(np.isin(features.names, permuted_names), permuted_X, X[tiled_indices])
            probabilities = smooth_probabilities(
                classifier.predict_proba(inputs), classifier.classes_
            )
            losses.append(log_loss(deciles[tiled_indices], probabilities, labels=range(1, 11)))
        loss_increases.append(np.subtract(losses[1:], losses[0]))
    stocks_increase, noise_increase = np.mean(loss_increases, axis=0)
    assert get_importances(outputs, "mda")[5] == pytest.approx(stocks_increase)
    expected = [noise_increase, noise_increase, stocks_increase]
    assert get_importances(outputs, "cfi")[3:] == pytest.approx(expected)


def test_pca_importance_weights_loadings_by_variance_up_to_80_percent(outputs, standardized_X):
    eigenvalues, eigenvectors = np.linalg.eigh(np.corrcoef(standardized_X.T))
    variance_ratios = eigenvalues[::-1] / 5
    loadings = (eigenvectors * np.sqrt(eigenvalues))[:, ::-1]
    component_count = np.argmax(variance_ratios.cumsum() >= 0.8) + 1
    expected = np.abs(loadings[:, :component_count]) @ variance_ratios[:component_count]
    assert np.delete(get_importances(outputs, "pca"), 1) == pytest.approx(expected)


@pytest.mark.parametrize("method", SUPERVISED_METHODS)
def test_tau_equals_scipy_weighted_tau_against_pca_importance(outputs, method):
    expected = weightedtau(get_importances(outputs, "pca"), get_importances(outputs, method))
    assert outputs["taus"].filter(method=method)["tau"].item() == pytest.approx(expected.statistic)


def test_pca_tau_compares_component_variance_with_component_mdi(outputs, samples, standardized_X):
    pca = PCA(0.8, svd_solver="full")
    classifier = make_decile_classifier(FOLD_TREE_COUNT).fit(
        pca.fit_transform(standardized_X), assign_deciles(samples["value"].to_numpy())
    )
    expected = weightedtau(pca.explained_variance_ratio_, classifier.feature_importances_)
    assert outputs["taus"].filter(method="pca")["tau"].item() == pytest.approx(expected.statistic)


@pytest.mark.parametrize(
    ("pinned", "year_count", "expected"),
    [((), 16, ["b", "c", "d"]), ((), 6, ["b", "d"]), (("a",), 16, ["a", "d"])],
)
def test_consensus_selects_significant_or_pinned_plus_always_included(pinned, year_count, expected):
    """The t statistics of MDA are 2.5, 9, 3.33 and 0. The 1% points of t are 2.602 and 3.365."""
    importance = pl.DataFrame(
        {
            "method": ["mdi"] * 4 + ["mda"] * 4,
            "feature": list("abcd") * 2,
            "importance": [4, 3, 2, 1, 5, 9, 5, 0],
            "std_error": [0.1] * 4 + [2, 1, 1.5, 0],
        }
    )
    features = FeatureSet(tuple("abcd"), always_included=("d",), pinned=pinned)
    consensus = compute_consensus(importance, features, year_count)
    assert consensus["mean_rank"].to_list() == [1.75, 1.5, 2.75, 4]
    assert consensus.filter("is_main")["feature"].to_list() == expected
    assert consensus["is_significant"].to_list() == [False, True, year_count == 16, False]


def test_main_features_include_true_driver_and_no_random_walk(samples):
    steps = np.random.default_rng(0).normal(size=(5, len(samples)))
    walks = {f"walk_{index}": walk for index, walk in enumerate(steps.cumsum(axis=1))}
    features = FeatureSet(("days_to_expiry", "stocks", *walks), ("days_to_expiry",))
    importance = compute_feature_importance(samples.with_columns(**walks), features)
    assert importance.main_features == ["days_to_expiry", "stocks"]
