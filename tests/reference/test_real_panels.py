"""Compare with scipy on two further real panels: 500 Indian stocks, and yearly GDP by country."""

import zipfile

import numpy as np
import pandas as pd
from numpy.testing import assert_allclose
from scipy.cluster.hierarchy import fcluster

from tests.helpers.cluster_references import (
    build_partition,
    compute_scipy_linkage,
    index_weekday_prices,
)
from tests.helpers.commands import REFERENCE_DATA, needs_reference_data, query_published

pytestmark = needs_reference_data


def assert_clusters_match_scipy(home, study, paths):
    where_clause = "where study = ? and method = 'amplitude'"
    clusters = query_published(home, f"from clusters {where_clause}", [study])
    linkage_matrix = compute_scipy_linkage(paths, "amplitude", "ward")

    expected = build_partition(paths, fcluster(linkage_matrix, 4, "maxclust"))
    assert build_partition(clusters["series"], clusters["cluster"]) == expected
    heights = query_published(home, f"from dendrograms {where_clause} order by step", [study])[
        "height"
    ]
    assert_allclose(heights, linkage_matrix[:, 2], rtol=1e-9, atol=1e-9)


def test_nse_study_excludes_invalid_stocks_and_matches_scipy(reference_home):
    file = REFERENCE_DATA / "panels" / "nse500_close.csv"
    closes = pd.read_csv(file, index_col=0, parse_dates=True).add_prefix("nse/")
    closes = closes[closes.index.day_of_week < 5].drop(columns="nse/ORCHPHARMA")
    is_complete = closes.iloc[[0, -1]].notna().all() & (closes.isna().mean() <= 0.1)
    # The jump of docs/validation.md.
    changes = np.log(closes.ffill()).diff().abs()
    limits = 7 * changes.shift().rolling(250, min_periods=10).quantile(0.9)
    has_jump = (changes > limits.clip(np.log(1.45), np.log(5))).any()
    is_valid = is_complete & (closes.nunique() > 1) & ~has_jump

    exclusions = query_published(
        reference_home,
        "from data_issues where study = 'nse' and starts_with(issue_code, 'series_excluded_')",
    )

    assert set(exclusions["subject"]) == set(closes.columns[~is_valid])
    # LCCINFOTEC's last price is rejected, so the window with the most prices ends a day earlier.
    paths = index_weekday_prices(closes.loc[:"2021-03-30", is_valid], "2019-04-01", "2021-03-30")
    assert_clusters_match_scipy(reference_home, "nse", paths)


def test_yearly_gdp_study_matches_scipy(reference_home):
    [archive] = (REFERENCE_DATA / "layouts" / "wdi").iterdir()
    with zipfile.ZipFile(archive) as files, files.open(f"{archive.stem}.csv") as file:
        table = pd.read_csv(file, skiprows=4, index_col="Country Code")
    gdp = table.loc[:, "2000":"2019"].dropna().T.add_prefix("wdi/")

    assert_clusters_match_scipy(reference_home, "gdp", gdp / gdp.iloc[0])
