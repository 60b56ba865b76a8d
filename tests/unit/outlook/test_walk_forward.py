from datetime import date, timedelta

import polars as pl
import pytest

from carryout.outlook.walk_forward import MIN_OUTLOOK_YEARS, iter_walk_forward_splits
from carryout.spreads.dataset import select_training_rows
from carryout_dbt.hashing import compute_task_hash
from carryout_dbt.tasks.outlook_fits import FIT_SCHEMA, iter_fit_tasks


def test_select_training_rows_stops_before_window_opens(all_samples):
    samples = all_samples.with_columns(window_opens_on=pl.lit(date(2016, 2, 1)))
    assert select_training_rows(samples, 2017)["date"].max() == date(2016, 1, 31)


def test_select_training_rows_excludes_forward_target_known_after_cutoff(all_samples):
    samples = all_samples.with_columns(
        window_opens_on=pl.lit(date(2016, 2, 1)), target_date=pl.col("date") + timedelta(20)
    )
    assert select_training_rows(samples, 2017)["date"].max() == date(2016, 1, 11)


def make_marts(samples, break_date=None, is_expired=True):
    """Convert `samples` to the layout of spread_samples and study_features."""
    spread_samples = samples.with_columns(
        study=pl.lit("corn"),
        spread=pl.lit("NZ"),
        monotonic_direction=-1,
        is_expired=is_expired,
        features=pl.concat_list(pl.struct(feature=pl.lit("us"), value="us")),
    )
    roles = dict.fromkeys(["is_always_kept", "is_pinned", "is_core"], False)
    study_features = pl.DataFrame(
        {
            "study": "corn",
            "feature": "us",
            "region": "",
            "commodity": "corn",
            "kind": "ratio",
            **roles,
        }
    ).with_columns(is_fundamental=True, break_date=pl.lit(break_date, pl.Date))
    return spread_samples, study_features


@pytest.mark.parametrize(
    ("year_count", "expected_years"), [(MIN_OUTLOOK_YEARS - 1, []), (MIN_OUTLOOK_YEARS, [2015])]
)
def test_walk_forward_splits_require_five_training_years(all_samples, year_count, expected_years):
    marts = make_marts(all_samples.filter(pl.col("contract_year") < 2010 + year_count))
    splits = iter_walk_forward_splits(*marts)
    assert [split.key["contract_year"] for split in splits] == expected_years


def test_walk_forward_splits_exclude_feature_only_after_its_break(all_samples):
    # The cutoff of each year is 1 January.
    splits = iter_walk_forward_splits(*make_marts(all_samples, break_date=date(2016, 1, 1)))
    features_by_year = {split.key["contract_year"]: split.features.fundamental for split in splits}
    assert features_by_year == {2015: ("us",), 2016: ("us",), 2017: ()}


def test_expiry_changes_no_fit_task_hash(all_samples):
    def compute_hashes(is_expired):
        tasks = iter_fit_tasks(*make_marts(all_samples, is_expired=is_expired))
        return [compute_task_hash(task, FIT_SCHEMA) for task in tasks]

    hashes = compute_hashes(pl.col("contract_year") < 2016)
    assert len(set(hashes)) == 3
    assert compute_hashes(True) == hashes
