"""Spread samples as a table with one column per feature, and the selection of training data."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Self

import numpy as np
import polars as pl

from carryout.typing import FloatArray

DAYS_TO_EXPIRY = "days_to_expiry"
FRONT_PRICE = "front_price"
# The regions whose balance sheet includes that of the United States.
US_INCLUSIVE_REGIONS = ("United States", "World", "World Less China")


@dataclass(frozen=True)
class FeatureSet:
    """The feature names of a study, and the subset that has each role.

    Attributes
    ----------
    names
        All features.
    always_included
        Features that are main features regardless of their importance.
    pinned
        Features that the study lists under `main_features`.
    fundamental
        Candidate inputs of the broad forest.
    core
        The fundamental features that are also inputs of the core forest.
    monotonic
        Features in which the quantile forests are monotone: the ratios that include US stocks.
    own_monotonic
        Those of the study's own commodity, in which the deciles are monotone too.
    monotonic_direction
        -1 if the spread is non-increasing in those features, and 1 if it is non-decreasing.
    series
        Features that come from ingested series, not from WASDE.
    is_price_only
        The study has no WASDE ratios, so only the seasonal and price-only models apply.
    """

    names: tuple[str, ...]
    always_included: tuple[str, ...] = ()
    pinned: tuple[str, ...] = ()
    fundamental: tuple[str, ...] = ()
    core: tuple[str, ...] = ()
    monotonic: tuple[str, ...] = ()
    own_monotonic: tuple[str, ...] = ()
    monotonic_direction: int = -1
    series: tuple[str, ...] = ()
    is_price_only: bool = False

    @classmethod
    def from_frame(cls, study_features: pl.DataFrame, monotonic_direction: int) -> Self:
        """Create the feature set from one study's rows of the `study_features` mart.

        `monotonic_direction` is the sign of the spread's slope in the ratios that include the US,
        or 0 for no constraint.
        """

        def select_names(condition: pl.Expr) -> tuple[str, ...]:
            return tuple(study_features.filter(condition)["feature"].sort())

        is_monotonic = pl.col("region").is_in(US_INCLUSIVE_REGIONS if monotonic_direction else [])
        is_own = pl.col("is_always_kept").any().over("commodity")
        return cls(
            names=select_names(pl.lit(True)),
            always_included=select_names(pl.col("is_always_kept")),
            pinned=select_names(pl.col("is_pinned")),
            fundamental=select_names(pl.col("is_fundamental")),
            core=select_names(pl.col("is_core")),
            monotonic=select_names(is_monotonic),
            own_monotonic=select_names(is_monotonic & is_own),
            monotonic_direction=monotonic_direction or -1,
            series=select_names(pl.col("kind") == "series"),
            is_price_only="ratio" not in study_features["kind"],
        )


def pivot_features(rows: pl.DataFrame, features: FeatureSet) -> pl.DataFrame:
    """Replace the `features` list of (feature, value) with one nullable column per feature."""
    entries = rows["features"].to_arrow(compat_level=pl.CompatLevel.newest())
    row_indices = entries.value_parent_indices().to_numpy()
    names, values = map(pl.Series, entries.flatten().flatten())
    # An entry that is not in `features.names` goes to an extra row, which is discarded.
    extra_index = len(features.names)
    name_indices = names.cast(pl.Enum(features.names), strict=False).to_physical().cast(pl.Int32)
    columns = np.full((extra_index + 1, len(rows)), np.nan)
    columns[name_indices.fill_null(extra_index).to_numpy(), row_indices] = values.to_numpy()
    return rows.drop("features", *features.names, strict=False).hstack(
        [
            pl.Series(name, column, nan_to_null=True)
            for name, column in zip(features.names, columns[:-1], strict=True)
        ]
    )


def stack_columns(samples: pl.DataFrame, names: Iterable[str]) -> FloatArray:
    """Return `samples[names].to_numpy()`, without the cost of planning a query. Null is NaN."""
    return np.column_stack([samples.get_column(name).to_numpy() for name in names])


def make_samples(spread_samples: pl.DataFrame, features: FeatureSet) -> pl.DataFrame:
    """Pivot rows of the `spread_samples` mart, and add the date on which each `value` is known.

    The target is the same day's settle, so `target_date` equals `date`.
    """
    return pivot_features(spread_samples, features).with_columns(target_date="date")


def exclude_broken_features(
    features: FeatureSet, study_features: pl.DataFrame, cutoff_date: date
) -> FeatureSet:
    """Remove the features whose `break_date` precedes `cutoff_date` from the fundamental role.

    A later break was unknown at the cutoff, so excluding its feature would be look-ahead.
    """
    broken_names = set(study_features.filter(pl.col("break_date") < cutoff_date)["feature"])
    fundamental = tuple(name for name in features.fundamental if name not in broken_names)
    return replace(features, fundamental=fundamental)


def iter_spread_samples(
    spread_samples: pl.DataFrame, study_features: pl.DataFrame
) -> Iterator[tuple[dict[str, str], pl.DataFrame, FeatureSet]]:
    """Yield the key, the sorted and pivoted samples, and the feature set of each study's spread."""
    sorted_rows, start = spread_samples.sort("study", "spread", "contract_year", "date"), 0
    groups = sorted_rows.group_by("study", "spread", maintain_order=True).len()
    for study, spread, row_count in groups.iter_rows():
        # A slice, unlike a group of an iterated `group_by`, copies no features.
        rows, start = sorted_rows.slice(start, row_count), start + row_count
        features = FeatureSet.from_frame(
            study_features.filter(study=study), rows["monotonic_direction"][0]
        )
        samples = make_samples(rows.drop("study", "spread", "monotonic_direction"), features)
        yield {"study": str(study), "spread": str(spread)}, samples, features


def get_cutoff_date(samples: pl.DataFrame, contract_year: int) -> date:
    """Return the first day of `contract_year`'s window. Its models use only earlier information."""
    return samples["window_opens_on"].filter(samples["contract_year"] == contract_year)[0]


def select_training_rows(samples: pl.DataFrame, contract_year: int) -> pl.DataFrame:
    """Select the rows of earlier years whose target is known before `contract_year`'s cutoff."""
    is_training = (
        (samples["contract_year"] < contract_year)
        & (samples["target_date"] < get_cutoff_date(samples, contract_year))
        & samples["value"].is_not_null()
    )
    # A slice shares its memory with the training rows of the other contract years.
    row_count = int(is_training.sum())
    is_prefix = is_training.head(row_count).all()
    return samples.head(row_count) if is_prefix else samples.filter(is_training)


def select_features_by_coverage(
    samples: pl.DataFrame, feature_names: Sequence[str], min_coverage: float = 0
) -> list[str]:
    """Select the features whose fraction of non-null rows exceeds `min_coverage`."""
    return [name for name in feature_names if samples[name].count() > min_coverage * len(samples)]


def compute_feature_ranges(training: pl.DataFrame, feature_names: Sequence[str]) -> pl.DataFrame:
    """Return one row per feature, with its `training_min` and `training_max`."""
    return pl.DataFrame(
        [(name, training[name].min(), training[name].max()) for name in feature_names],
        {"feature": pl.String, "training_min": pl.Float64, "training_max": pl.Float64},
        orient="row",
    )


def get_max_days_to_expiry(samples: pl.DataFrame) -> int:
    """Return the study's `max_days_to_expiry`, which is the days to expiry on `window_opens_on`."""
    row = samples.row(0, named=True)
    return int(row[DAYS_TO_EXPIRY]) + (row["date"] - row["window_opens_on"]).days
