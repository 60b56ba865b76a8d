"""Ablation of external series: an outlook's quantiles, refitted with one series toggled."""

from dataclasses import replace
from typing import NamedTuple

import polars as pl

from carryout.outlook.model import MIN_FEATURE_COVERAGE, OutlookModel
from carryout.outlook.quantiles import fit_quantile_forest
from carryout.outlook.specs import BROAD_AND_PRICE_FOREST, MODEL_SPECS, PRICE_FOREST
from carryout.spreads.dataset import select_features_by_coverage
from carryout.typing import FloatArray


class Ablation(NamedTuple):
    """The prediction of a model that differs from a published one in a single series."""

    feature: str
    model: str  # The name of the published model.
    has_series: bool  # True if the series was added to that model, and False if it was removed.
    quantiles: FloatArray  # Shape (n_samples, 5).


def predict_ablations(model: OutlookModel, samples: pl.DataFrame) -> list[Ablation]:
    """Refit one forest for each series, and predict `samples` with the model that contains it.

    A series is removed from `BROAD_AND_PRICE_FOREST`. A price-only outlook has no such forest and
    takes no series, so there a series is added to `PRICE_FOREST`.

    Parameters
    ----------
    model : OutlookModel
    samples : DataFrame with n_samples rows

    Returns
    -------
    list of Ablation
        One for each series whose coverage of the training rows exceeds `MIN_FEATURE_COVERAGE`.
    """
    adds_series = BROAD_AND_PRICE_FOREST not in model.forests
    forest_spec = PRICE_FOREST if adds_series else BROAD_AND_PRICE_FOREST
    [model_spec] = [spec for spec in MODEL_SPECS if spec.forests == (forest_spec,)]
    training, input_names = model.training, model.forests[forest_spec].features
    forests, ablated_specs = dict(model.forests), []
    for name in select_features_by_coverage(training, model.features.series, MIN_FEATURE_COVERAGE):
        X = training.select(input_names)
        X = X.with_columns(training[name]) if adds_series else X.drop(name)
        ablated_forest = replace(forest_spec, name=name)
        forests[ablated_forest] = fit_quantile_forest(
            forest_spec, X, training["value"], model.features
        )
        ablated_specs.append(replace(model_spec, name=name, forests=(ablated_forest,)))
    # A single call evaluates the shared submodels once.
    predictions = replace(model, forests=forests).predict_quantiles(samples, ablated_specs)
    return [
        Ablation(spec.name, model_spec.name, adds_series, quantiles)
        for spec, quantiles in predictions.items()
    ]
