from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest

from carryout.drivers.cross_validation import estimate_mean, make_purged_folds


@pytest.mark.parametrize("max_days_to_expiry", [100, 365, 730])
@pytest.mark.parametrize("year_count", [4, 5, 7, 16])
def test_purged_folds_partition_years_and_exclude_test_dates_from_training(
    generate_samples, year_count, max_days_to_expiry
):
    samples = generate_samples(year_count, max_days_to_expiry)
    folds = make_purged_folds(samples)
    test_indices = np.concatenate([fold.test_indices for fold in folds])
    assert sorted(test_indices) == list(range(len(samples)))
    for fold in folds:
        training, test = samples[fold.training_indices], samples[fold.test_indices]
        assert test["contract_year"].n_unique() >= 2
        assert set(training["contract_year"]).isdisjoint(test["contract_year"])
        assert not training["date"].is_between(test["date"].min(), test["date"].max()).any()


def test_purged_folds_exclude_rows_that_overlap_forward_targets(samples):
    # Four years make two folds. Each year has a row every 4 days, up to 14 July.
    samples = samples.filter(pl.col("contract_year") <= 2014).with_columns(
        target_date=pl.col("date") + timedelta(30)
    )
    early, late = (samples[fold.training_indices] for fold in make_purged_folds(samples))
    # The targets of 2012 are known by 2012-08-13, and the rows of 2013 start on 2012-07-15.
    assert early["date"].min() == date(2012, 8, 16)
    assert late["date"].max() == date(2012, 6, 12)


def test_fold_decile_edges_do_not_depend_on_test_values(samples):
    shifted = samples.with_columns(pl.col("value") + 1000 * (pl.col("contract_year") <= 2012))
    fold, shifted_fold = make_purged_folds(samples)[0], make_purged_folds(shifted)[0]
    np.testing.assert_array_equal(
        fold.deciles[fold.training_indices], shifted_fold.deciles[shifted_fold.training_indices]
    )
    assert set(shifted_fold.deciles[shifted_fold.test_indices]) == {10}


def test_estimate_mean_counts_each_group_as_one_observation():
    # Group means of 1, 2 and 6 have a mean of 3 and a variance of 7.
    values, years = np.repeat([[1.0], [2.0], [6.0]], 250, axis=0), np.repeat([1, 2, 3], 250)
    assert np.ravel(estimate_mean(values, years)) == pytest.approx([3, np.sqrt(7 / 3)])
