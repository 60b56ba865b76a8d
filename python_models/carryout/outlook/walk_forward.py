"""Walk-forward splits: each contract year is tested on a model of the rows that precede it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import polars as pl

from carryout.spreads.dataset import (
    FeatureSet,
    exclude_broken_features,
    get_cutoff_date,
    iter_spread_samples,
    select_training_rows,
)

MIN_TRAINING_YEARS = 5
# The contract years that a spread needs for one outlook: the training years and the test year.
MIN_OUTLOOK_YEARS = MIN_TRAINING_YEARS + 1


class WalkForwardSplit(NamedTuple):
    """The training and test rows of one contract year."""

    key: dict[str, Any]  # study, spread and contract_year
    training: pl.DataFrame
    test: pl.DataFrame
    features: FeatureSet
    is_live: bool  # The contract year has not expired.


def iter_walk_forward_splits(
    spread_samples: pl.DataFrame, study_features: pl.DataFrame
) -> Iterator[WalkForwardSplit]:
    """Yield a split for each contract year with at least `MIN_TRAINING_YEARS` training years."""
    for spread_key, samples, features in iter_spread_samples(spread_samples, study_features):
        feature_rows = study_features.filter(study=spread_key["study"])
        live_years = set(samples.filter(is_expired=False)["contract_year"])
        # Without is_expired, no row changes when a year expires.
        rows = samples.drop("is_expired")
        for (year,), test in rows.group_by("contract_year", maintain_order=True):
            training = select_training_rows(rows, year)
            if training["contract_year"].n_unique() >= MIN_TRAINING_YEARS:
                yield WalkForwardSplit(
                    key={**spread_key, "contract_year": year},
                    training=training,
                    test=test,
                    features=exclude_broken_features(
                        features, feature_rows, get_cutoff_date(test, year)
                    ),
                    is_live=year in live_years,
                )
