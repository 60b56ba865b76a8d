import numpy as np
import polars as pl
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import pdist, squareform
from sklearn.neighbors import NearestNeighbors

from carryout.clustering.summary import build_pairs_table


def test_pairs_table_of_large_panel_has_ten_nearest_neighbours():
    points = np.random.default_rng(0).normal(size=(40, 3))
    trial_labels = {1: np.ones(40, dtype=int)}

    pairs = build_pairs_table(
        pl.Series(range(40)), squareform(pdist(points)), None, trial_labels, include_all_pairs=False
    )

    distances, neighbours = NearestNeighbors(n_neighbors=11).fit(points).kneighbors(points)
    assert_array_equal(pairs["other_series"], neighbours.ravel())
    assert_allclose(pairs["distance"], distances.ravel())
