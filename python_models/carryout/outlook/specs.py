"""The specifications of the outlook's forests and of the models that average them.

A forest's `name` is published in `outlook_forests.forest`, and a model's in the `model` columns.
"""

from dataclasses import dataclass
from enum import Enum, auto

# Adjacent days have the same ratios and almost the same value, so one a week determines the splits.
FIT_ROW_STRIDE = 5


class FeatureRole(Enum):
    """A group of input columns, which is resolved to feature names on the training rows."""

    MAIN = auto()  # Pinned by the study, or else selected by impurity importance.
    FUNDAMENTAL = auto()
    CORE = auto()
    SERIES = auto()
    FRONT_PRICE = auto()
    DAYS_TO_EXPIRY = auto()


class ForestKind(Enum):
    """The estimator and target of a forest."""

    REGRESSOR = auto()  # Its quantiles are taken across the trees' predictions.
    DECILE_CLASSIFIER = auto()
    QUANTILE_REGRESSOR = auto()  # Its quantiles are taken from the training values in the leaves.


@dataclass(frozen=True)
class ForestSpec:
    """A forest. Its input columns are those of `feature_roles`, concatenated in that order.

    `min_leaf_size` counts every `FIT_ROW_STRIDE`th day. The default is about the interval between
    two WASDE reports.
    """

    name: str
    kind: ForestKind
    feature_roles: tuple[FeatureRole, ...]
    max_features: str | float
    min_leaf_size: int = 4


@dataclass(frozen=True)
class ModelSpec:
    """A model, whose quantiles are the unweighted mean of those of `forests` and `submodels`.

    A model with neither is the seasonal baseline.
    """

    name: str
    submodels: tuple[ModelSpec, ...] = ()
    forests: tuple[ForestSpec, ...] = ()

    @property
    def forest_weights(self) -> dict[ForestSpec, float]:
        """The weight in the model's quantiles of each forest, including those of `submodels`."""
        components = [
            *(submodel.forest_weights for submodel in self.submodels),
            *({forest: 1.0} for forest in self.forests),
        ]
        return {
            forest: weight / len(components)
            for component in components
            for forest, weight in component.items()
        }


REGRESSOR_FOREST = ForestSpec(
    "regressor", ForestKind.REGRESSOR, (FeatureRole.MAIN,), "sqrt", min_leaf_size=2
)
CLASSIFIER_FOREST = ForestSpec(
    "classifier", ForestKind.DECILE_CLASSIFIER, (FeatureRole.MAIN,), "sqrt"
)
CORE_FOREST = ForestSpec("core", ForestKind.QUANTILE_REGRESSOR, (FeatureRole.CORE,), 1.0)
BROAD_FOREST = ForestSpec("broad", ForestKind.QUANTILE_REGRESSOR, (FeatureRole.FUNDAMENTAL,), 1 / 3)
PRICE_FOREST = ForestSpec(
    "price",
    ForestKind.QUANTILE_REGRESSOR,
    (FeatureRole.FRONT_PRICE, FeatureRole.DAYS_TO_EXPIRY),
    1.0,
    min_leaf_size=8,
)
BROAD_AND_PRICE_FOREST = ForestSpec(
    "broad_and_price",
    ForestKind.QUANTILE_REGRESSOR,
    (FeatureRole.FUNDAMENTAL, FeatureRole.SERIES, FeatureRole.FRONT_PRICE),
    1 / 3,
)
FOREST_SPECS = (
    REGRESSOR_FOREST,
    CLASSIFIER_FOREST,
    CORE_FOREST,
    BROAD_FOREST,
    PRICE_FOREST,
    BROAD_AND_PRICE_FOREST,
)

FUNDAMENTALS_MODEL = ModelSpec("fundamentals", forests=(CORE_FOREST, BROAD_FOREST))
PRICE_ONLY_MODEL = ModelSpec("price_only", forests=(PRICE_FOREST,))
CARRYOUT_MODEL = ModelSpec(
    "carryout", submodels=(FUNDAMENTALS_MODEL, PRICE_ONLY_MODEL), forests=(BROAD_AND_PRICE_FOREST,)
)
SEASONAL_MODEL = ModelSpec("seasonal")
# The models of a commodity that has no WASDE table.
PRICE_ONLY_SPECS = (SEASONAL_MODEL, PRICE_ONLY_MODEL)
MODEL_SPECS = (
    SEASONAL_MODEL,
    ModelSpec("forest", forests=(REGRESSOR_FOREST,)),
    FUNDAMENTALS_MODEL,
    PRICE_ONLY_MODEL,
    CARRYOUT_MODEL,
)

# The forests that scoring a scenario requires, and that `outlook_forests` therefore publishes.
SCENARIO_FORESTS = (
    CLASSIFIER_FOREST,
    CORE_FOREST,
    BROAD_FOREST,
    PRICE_FOREST,
    BROAD_AND_PRICE_FOREST,
)
