"""Reproduce the published results that docs/methods/clustering.md cites, from the real data."""

import pandas as pd
import pytest
from numpy.testing import assert_allclose

from tests.helpers.cluster_references import (
    build_partition,
    compute_scipy_linkage,
    extract_tsfresh_features,
    index_weekday_prices,
    scale_min_max,
)
from tests.helpers.commands import REFERENCE_DATA, needs_reference_data, query_published

pytestmark = needs_reference_data


def read_rows(home, mart, study):
    return query_published(home, f"from {mart} where study = ?", [study]).to_pandas()


def build_name_partition(clusters):
    """Return the clusters as sets of series names without their group prefix."""
    return build_partition(clusters["series"].str.split("/").str[1], clusters["cluster"])


def test_minerals_reproduce_published_variance_elbow_and_clusters(reference_home):
    variance = read_rows(reference_home, "pca_variance", "minerals").query("is_kept")
    chosen_row = read_rows(reference_home, "cluster_elbow", "minerals").query("is_chosen").squeeze()

    assert variance["variance_ratio"].round(3).tolist() == [0.478, 0.234, 0.114]
    assert (chosen_row["k"], round(chosen_row["distortion"], 2)) == (4, 51.51)
    assert build_name_partition(read_rows(reference_home, "clusters", "minerals")) == {
        frozenset(["Copper", "Lead", "Tin", "Gold"]),
        frozenset(["Zinc", "Iron ore, cfr spot", "Coal, Australian", "Silver"]),
        frozenset(["Platinum", "Crude oil, average", "Aluminum"]),
        frozenset(["Nickel", "PURANUSDM"]),
    }


def test_mineral_features_match_tsfresh(reference_home):
    actual = read_rows(reference_home, "series_features", "minerals").pivot(
        index="series", columns="feature", values="value"
    )
    prices = query_published(
        reference_home, "from prices where date between '1990-01-01' and '2021-03-31'"
    )
    pivoted_prices = prices.to_pandas().pivot(index="date", columns="series", values="value")

    expected = extract_tsfresh_features(scale_min_max(pivoted_prices[actual.index].dropna()))

    assert actual.shape == (13, 21)
    assert_allclose(actual[expected.columns], expected, rtol=0, atol=1e-9)


def test_minerals_have_stable_nickel_cluster_and_unstable_zinc(reference_home):
    clusters = read_rows(reference_home, "clusters", "minerals").set_index("series")
    profiles = read_rows(reference_home, "cluster_profiles", "minerals").set_index("cluster")
    nickel = clusters.loc["worldbank/Nickel"]

    assert nickel["confidence"] > 0.9 and nickel["nearest_series"] == "fred/PURANUSDM"
    assert "high skew" in profiles["description"][nickel["cluster"]]
    assert not clusters["is_firm"]["worldbank/Zinc"]
    assert clusters["silhouette"].idxmin() == "worldbank/Zinc"


def test_pink_sheet_study_clusters_all_71_commodities(reference_home):
    assert len(read_rows(reference_home, "clusters", "pink_sheet")) == 71


def test_automakers_reproduce_published_clusters(reference_home):
    clusters = read_rows(reference_home, "clusters", "automakers")
    amplitude = clusters.query("method == 'amplitude'")

    assert build_name_partition(amplitude) > {
        frozenset(["M&M", "ASHOKLEY"]),
        frozenset(["FMGOETZE"]),
    }
    assert amplitude.groupby("cluster").size().tolist() == [2, 6, 1]
    assert sorted(clusters.query("method == 'hrp'").groupby("cluster").size()) == [1, 1, 7]


@pytest.mark.parametrize("method", ["amplitude", "hrp"])
def test_automaker_dendrogram_matches_scipy(reference_home, method):
    names = read_rows(reference_home, "clusters", "automakers")["series"].unique()
    files = {name: REFERENCE_DATA / "india" / f"{name}.csv" for name in names}
    tables = {
        name: pd.read_csv(file, index_col=0, parse_dates=True) for name, file in files.items()
    }
    closes = {name: table["Adj Close"] for name, table in tables.items()}
    expected = compute_scipy_linkage(
        index_weekday_prices(pd.DataFrame(closes), "2020-03-24", "2021-03-22"), method
    )

    actual = read_rows(reference_home, "dendrograms", "automakers").query("method == @method")

    assert_allclose(actual[["left_id", "right_id", "height"]], expected[:, :3], rtol=1e-9)
