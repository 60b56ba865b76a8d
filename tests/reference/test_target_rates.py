"""The built-in Federal Reserve target rates against FRED's market rates.

The rows of 2008 are not covered: bills traded up to two points from the target in that year.
"""

from datetime import date

import polars as pl
import pytest

from tests.helpers.commands import REFERENCE_DATA, ROOT, needs_reference_data

pytestmark = needs_reference_data


@pytest.fixture(scope="module")
def targets():
    """The midpoint of the target range from each `date`."""
    rows = pl.read_csv(ROOT / "dbt_project/seeds/fed_target_rates.csv", try_parse_dates=True)
    return rows.select(
        date="effective_date", target=(pl.col("lower_pct") + pl.col("upper_pct")) / 2
    )


def read_rates(name, targets):
    """Return a row per date of the FRED series `name`, with its `rate` and the `target`."""
    rows = pl.read_csv(REFERENCE_DATA / "rates" / f"{name}.csv", try_parse_dates=True)
    rates = rows.select(date="observation_date", rate=name).drop_nulls()
    return rates.join_asof(targets, on="date").drop_nulls()


def test_target_is_within_a_step_of_sofr(targets):
    """A missing change leaves a gap of a full step. The median removes quarter-end spikes."""
    gaps = read_rates("SOFR", targets).select(
        (pl.col("rate") - pl.col("target")).rolling_median(11)
    )
    assert gaps["rate"].abs().max() < 0.18


def test_sofr_moves_with_target_on_effective_date(targets):
    changes = (
        read_rates("SOFR", targets)
        .with_columns(pl.col("rate", "target").diff())
        .filter(pl.col("target") != 0)
    )
    assert len(changes) == 25
    fractions = changes.select("date", fraction=pl.col("rate") / pl.col("target"))
    # Month-end funding pressure offset most of the cut of 2019-10-31.
    assert fractions.filter(pl.col("fraction") < 0.4)["date"].to_list() == [date(2019, 10, 31)]


def test_target_is_within_a_step_of_bill_rate_before_sofr(targets):
    rates = read_rates("DTB3", targets).filter(
        pl.col("date").is_between(date(2009, 1, 1), date(2017, 12, 31))
    )
    gaps = rates.select((pl.col("rate") - pl.col("target")).rolling_median(11))
    assert gaps["rate"].abs().max() < 0.2


def test_bill_rate_crosses_midpoint_of_each_increase_shortly_before_it(targets):
    """Three-month bills anticipate an increase by up to their maturity, and never lag it."""
    rates = read_rates("DTB3", targets)
    increases = targets.with_columns(previous=pl.col("target").shift()).filter(
        pl.col("target") > pl.col("previous"), pl.col("date") <= rates["date"].max()
    )
    assert len(increases) == 20
    for effective_date, target, previous_target in increases.rows():
        days_before = (effective_date - pl.col("date")).dt.total_days()
        midpoint = (target + previous_target) / 2
        recent_rates = rates.filter(days_before.is_between(0, 14))["rate"]
        early_rates = rates.filter(days_before.is_between(77, 91))["rate"]
        assert early_rates.median() < midpoint <= recent_rates.max() + 1e-9, effective_date


def test_scheduled_changes_take_effect_on_thursday(targets):
    """Meetings end on a Wednesday. The exceptions are two emergency cuts and an election week."""
    changes = targets.filter(pl.col("target").diff() != 0, pl.col("date").dt.year() > 2008)
    other_dates = changes.filter(pl.col("date").dt.weekday() != 4)["date"]
    assert other_dates.to_list() == [date(2020, 3, 4), date(2020, 3, 16), date(2024, 11, 8)]
