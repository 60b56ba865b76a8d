"""Array type aliases."""

import numpy as np
from numpy.typing import NDArray

FloatArray = NDArray[np.float64]
IntArray = NDArray[np.intp]
# Feature values of shape (n_samples, n_features). scikit-learn's trees compare them as float32.
FeatureMatrix = NDArray[np.float32]
# Cluster labels, numbered from 1.
LabelArray = NDArray[np.int64]
