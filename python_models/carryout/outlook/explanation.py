"""Explanations of an outlook: contributions, nearest years, decile curves and report effects."""

from collections import defaultdict

import numpy as np
import polars as pl

from carryout.outlook.model import OutlookModel
from carryout.outlook.quantiles import MEDIAN_INDEX
from carryout.outlook.specs import BROAD_FOREST, CARRYOUT_MODEL, CLASSIFIER_FOREST, CORE_FOREST
from carryout.spreads.dataset import DAYS_TO_EXPIRY, stack_columns
from carryout.spreads.deciles import expand_by_decile
from carryout.spreads.seasonal import SEASON_RADIUS_DAYS
from carryout.trees.shap import expected_value, shap_values
from carryout.typing import FloatArray

NEAREST_YEAR_COUNT = 3
CURVE_POINT_COUNT = 15
REPORT_EFFECT_COLUMNS = [
    "prior_value",
    "revised_value",
    "value",
    "revision_effect",
    "switch_effect",
]
# The previous day's median, its change due to the inputs other than ratios, and the day's median.
REPORT_DAY_COLUMNS = ["prior_p50", "market_effect", "p50"]


def compute_contributions(model: OutlookModel, samples: pl.DataFrame) -> pl.DataFrame:
    """Decompose the median of the carryout model into additive terms.

    Returns
    -------
    DataFrame with one row per sample
        The columns are `baseline`, each input's SHAP value, and `skew`. The baseline and the SHAP
        values sum to the weighted mean of the trees' leaf medians; `skew` is the median minus that.
    """
    terms = defaultdict[str, FloatArray](lambda: np.zeros(len(samples)))
    for spec, weight in CARRYOUT_MODEL.forest_weights.items():
        forest = model.forests[spec].select_output(MEDIAN_INDEX)
        terms["baseline"] += weight * expected_value(forest)
        values = shap_values(forest, stack_columns(samples, forest.features), n_jobs=1)
        for feature, column in zip(forest.features, values.T, strict=True):
            terms[feature] += weight * column
    return pl.DataFrame({**terms, "skew": model.predict_median(samples) - sum(terms.values())})


def find_nearest_years(model: OutlookModel, samples: pl.DataFrame) -> pl.DataFrame:
    """Find the training years with the most similar core ratios at the same days to expiry.

    The distance is the root mean square difference of the standardised ratios that both rows have.

    Returns
    -------
    DataFrame with up to `NEAREST_YEAR_COUNT` rows per sample
        Includes `date`, `rank`, `distance`, `past_year`, `past_date` and `past_value`.
    """
    ratio_names = [name for name in model.forests[CORE_FOREST].features if name != DAYS_TO_EXPIRY]
    past_rows = model.training.select(
        *ratio_names,
        DAYS_TO_EXPIRY,
        past_year="contract_year",
        past_date="date",
        past_value="value",
    )
    squared_differences = [
        ((pl.col(name) - pl.col(f"{name}_right")) / (past_rows[name].std() or 1)) ** 2
        for name in ratio_names
    ]
    # The null literal keeps the expression valid when there are no ratios.
    distance = pl.mean_horizontal(pl.lit(None, pl.Float64), *squared_differences).sqrt()
    return (
        samples.select("date", DAYS_TO_EXPIRY, *ratio_names)
        .join(past_rows.select("past_year").unique(), how="cross")
        .sort(DAYS_TO_EXPIRY)
        .join_asof(
            past_rows.sort(DAYS_TO_EXPIRY),
            on=DAYS_TO_EXPIRY,
            by="past_year",
            strategy="nearest",
            tolerance=SEASON_RADIUS_DAYS,
            check_sortedness=False,
        )
        .with_columns(distance=distance)
        .drop_nulls("distance")
        .sort("date", "distance", "past_year")
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over("date"))
        .filter(pl.col("rank") <= NEAREST_YEAR_COUNT)
    )


def compute_decile_curves(model: OutlookModel, sample: pl.DataFrame) -> pl.DataFrame:
    """Predict one sample's deciles while each main feature varies over its training range.

    Returns
    -------
    DataFrame
        The columns are `date`, `feature`, `feature_value`, `decile` and `probability`.
    """
    names = model.forests[CLASSIFIER_FOREST].features
    grids = [_make_feature_grid(model.training[name]) for name in names]
    feature_indices = np.repeat(np.arange(len(names)), [len(grid) for grid in grids])
    feature_values = np.concatenate(grids)
    X = stack_columns(sample, names).repeat(len(feature_values), axis=0)
    X[np.arange(len(X)), feature_indices] = feature_values
    points = pl.DataFrame(
        {
            "date": sample["date"].item(),
            "feature": pl.Series(names)[feature_indices],
            "feature_value": feature_values,
        }
    )
    probabilities = model.predict_deciles(pl.DataFrame(X, names, orient="row"))
    return expand_by_decile(points, probability=probabilities)


def compute_report_effects(
    model: OutlookModel, samples: pl.DataFrame, report_steps: pl.DataFrame
) -> pl.DataFrame | None:
    """Attribute each report day's change in the carryout median to the ratios and other inputs.

    Parameters
    ----------
    model : OutlookModel
    samples : DataFrame
        The days of one contract year in ascending order, including each `date` of `report_steps`.
    report_steps : DataFrame
        Three rows of ratios per report `date`. Their `step` is `prior` (before the report),
        `revised` (after it, for the same crop year) or `current` (after any crop-year switch).

    Returns
    -------
    DataFrame with one row per report and ratio, or None if there are no such rows
        The columns are `date`, `feature`, `REPORT_EFFECT_COLUMNS` and `REPORT_DAY_COLUMNS`.
    """
    ratio_names = [name for name in model.forests[BROAD_FOREST].features if name != DAYS_TO_EXPIRY]
    if not ratio_names or report_steps.is_empty():
        return None
    prior, revised, current = (
        stack_columns(report_steps.filter(step=step).sort("date"), ratio_names)
        for step in ("prior", "revised", "current")
    )
    row_indices = samples["date"].is_in(report_steps["date"].implode()).arg_true().cast(pl.Int64)
    report_samples = samples[row_indices]
    revision_effects = _attribute_median_change(model, report_samples, ratio_names, prior, revised)
    switch_effects = _attribute_median_change(model, report_samples, ratio_names, revised, current)
    arrays = [prior, revised, current, revision_effects, switch_effects]
    prior_medians = pl.Series(model.predict_median(samples.shift()[row_indices])).set(
        row_indices == 0, None
    )
    unrevised_samples = report_samples.with_columns(pl.DataFrame(prior, ratio_names, orient="row"))
    return (
        report_samples.select(
            "date",
            prior_p50=prior_medians,
            market_effect=pl.Series(model.predict_median(unrevised_samples)) - prior_medians,
            p50=model.predict_median(report_samples),
        )
        .join(pl.DataFrame({"feature": ratio_names}), how="cross", maintain_order="left_right")
        .with_columns(
            pl.Series(column, values.ravel(), nan_to_null=True)
            for column, values in zip(REPORT_EFFECT_COLUMNS, arrays, strict=True)
        )
    )


def _make_feature_grid(column: pl.Series) -> FloatArray:
    values = column.to_numpy()
    return np.unique(np.linspace(np.nanmin(values), np.nanmax(values), CURVE_POINT_COUNT))


def _attribute_median_change(
    model: OutlookModel,
    samples: pl.DataFrame,
    ratio_names: list[str],
    old_X: FloatArray,
    new_X: FloatArray,
) -> FloatArray:
    """Compute the change in the median as each ratio in turn takes its new value.

    Averaging the forward and the reverse order splits each pairwise interaction equally.
    Differences of SHAP values would also sum to the total, but are non-zero for unchanged ratios.

    Parameters
    ----------
    samples : DataFrame with n_reports rows
        Supplies the inputs other than `ratio_names`.
    old_X, new_X : ndarray of shape (n_reports, n_ratios)

    Returns
    -------
    ndarray of shape (n_reports, n_ratios)
    """
    effects, ratio_count = np.zeros(old_X.shape), len(ratio_names)
    changed = np.flatnonzero(~np.isclose(old_X, new_X, 0, 0, equal_nan=True).all(axis=1))
    if len(changed):
        masks = np.tri(ratio_count + 1, ratio_count, -1, dtype=bool)[:, None]
        old, new = old_X[changed], new_X[changed]
        paths = np.array([np.where(masks, new, old), np.where(masks, old, new)])
        path_samples = samples[np.tile(changed, 2 * len(masks))].with_columns(
            pl.DataFrame(paths.reshape(-1, ratio_count), ratio_names, orient="row")
        )
        medians = model.predict_median(path_samples).reshape(paths.shape[:3])
        forward, backward = np.diff(medians, axis=1)
        effects[changed] = (forward - backward).T / 2
    return effects
