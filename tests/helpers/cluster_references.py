"""Reference implementations of the clustering methods, with pandas, tsfresh and scipy."""

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist, squareform

# The 21 features of the default set, as tsfresh's `default_fc_parameters`.
DEFAULT_TSFRESH_PARAMETERS = {
    **dict.fromkeys(["sum_values", "mean", "median", "standard_deviation", "skewness", "kurtosis"]),
    **dict.fromkeys(["first_location_of_maximum", "first_location_of_minimum"]),
    **dict.fromkeys(["longest_strike_above_mean", "longest_strike_below_mean"]),
    **dict.fromkeys(["count_above_mean", "count_below_mean"]),
    "linear_trend": [{"attr": "slope"}, {"attr": "intercept"}],
    "ratio_beyond_r_sigma": [{"r": r} for r in [0.5, 1, 1.5, 2, 2.5, 3, 5]],
}


def scale_min_max(prices):
    return (prices - prices.min()) / (prices.max() - prices.min())


def index_weekday_prices(prices, start, end):
    """Interpolate `prices` on the weekdays from `start` to `end`, and divide by the first row."""
    weekday_prices = prices.reindex(pd.bdate_range(prices.index.min(), end))
    interpolated = weekday_prices.interpolate(limit_area="inside").loc[start:]
    return interpolated / interpolated.iloc[0]


def extract_tsfresh_features(paths, parameters=DEFAULT_TSFRESH_PARAMETERS):
    """Return one row per column of `paths`, and one column per feature."""
    from tsfresh import extract_features

    rows = paths.melt(var_name="series", value_name="x")
    features = extract_features(
        rows, parameters, column_id="series", n_jobs=0, disable_progressbar=True
    )
    return features.rename(columns=lambda name: name.removeprefix("x__"))


def compute_scipy_distances(paths, method):
    """Return the square distance matrix between the columns of `paths`."""
    if method == "amplitude":
        return squareform(pdist(paths.T))
    return np.sqrt(squareform(pdist(paths.T, "correlation")) / 2)


def compute_scipy_linkage(paths, method, linkage_method="single"):
    """Return the linkage matrix of the distance of distances between the columns of `paths`."""
    return linkage(pdist(compute_scipy_distances(paths, method)), linkage_method)


def build_partition(series, labels):
    """Return the clusters as a set of frozensets, which is independent of the label values."""
    pairs = list(zip(series, labels, strict=True))
    return {frozenset(name for name, label in pairs if label == cluster) for _, cluster in pairs}
