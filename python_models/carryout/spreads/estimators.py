"""Factories of the seeded scikit-learn forests.

scikit-learn is imported on use, so that scoring stored forests does not pay its import time.
"""

from typing import Any

RANDOM_SEED = 0
DEFAULT_TREE_COUNT = 100
QUANTILE_TREE_COUNT = 50
# About one month of trading days, the period for which a WASDE report's features are constant.
REPORT_PERIOD_ROW_COUNT = 20


def make_spread_regressor(
    tree_count: int = DEFAULT_TREE_COUNT, max_features: str | float = "sqrt", min_leaf_size: int = 5
) -> Any:
    """Create an unfitted random forest that regresses the spread's value."""
    from sklearn.ensemble import RandomForestRegressor

    return RandomForestRegressor(
        tree_count,
        max_features=max_features,
        min_samples_leaf=min_leaf_size,
        random_state=RANDOM_SEED,
    )


def make_decile_classifier(
    tree_count: int = DEFAULT_TREE_COUNT,
    max_features: str | float = "sqrt",
    min_leaf_size: int = REPORT_PERIOD_ROW_COUNT,
) -> Any:
    """Create an unfitted random forest that classifies the spread's decile."""
    from sklearn.ensemble import RandomForestClassifier

    return RandomForestClassifier(
        tree_count,
        max_features=max_features,
        min_samples_leaf=min_leaf_size,
        random_state=RANDOM_SEED,
    )


def make_quantile_regressor(max_features: str | float, min_leaf_size: int) -> Any:
    """Create the unfitted extra-trees model of a quantile regression forest."""
    from sklearn.ensemble import ExtraTreesRegressor

    return ExtraTreesRegressor(
        QUANTILE_TREE_COUNT,
        max_features=max_features,
        min_samples_leaf=min_leaf_size,
        random_state=RANDOM_SEED,
    )
