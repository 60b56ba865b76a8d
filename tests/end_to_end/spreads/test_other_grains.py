"""Studies of other commodities, with their own features, on synthetic files."""

from datetime import date

import numpy as np
import pytest
from scipy import stats

from tests.helpers.commands import query_published

MODEL_COUNT = 5
# A cap for the models whose null distribution is wide.
MAX_RANDOM_WALK_SKILL = 0.1
# A family-wise error rate of 5% over the models, by the Bonferroni correction.
SIGNIFICANCE_LEVEL = 0.05 / MODEL_COUNT
TRACK_RECORD_SQL = "from track_record where study = ? and spread = 'all' and span = 'all_years'"


def query_issues(home, study, issue_code):
    sql = "from data_issues where study = ? and issue_code = ?"
    return query_published(home, sql, [study, issue_code])


def compute_null_skill_quantile(home, study, model):
    """Return the upper `SIGNIFICANCE_LEVEL` quantile of the null distribution of a model's skill.

    Under the null hypothesis the model's loss and the seasonal loss are exchangeable, so the null
    distribution swaps them at random within each spread and contract year. The synthetic random
    walks are independent across those units, and days within a unit are not.
    """
    losses = query_published(
        home,
        """select spread, days * loss as loss, days * seasonal_loss as seasonal_loss
        from model_scorecard where study = ? and model = ? and period = 'all' and is_expired
        order by spread, contract_year""",
        [study, model],
    )
    spread_indicators = losses["spread"].to_dummies().to_numpy()

    def compute_mean_skill(loss, seasonal_loss, axis):
        ratios = (loss @ spread_indicators) / (seasonal_loss @ spread_indicators)
        return 1 - ratios.mean(axis)

    result = stats.permutation_test(
        (losses["loss"], losses["seasonal_loss"]),
        compute_mean_skill,
        permutation_type="samples",
        rng=0,
    )
    return np.quantile(result.null_distribution, 1 - SIGNIFICANCE_LEVEL)


def test_track_record_detects_skill_with_planted_driver(demo_home):
    sql = f"{TRACK_RECORD_SQL} and model in ('forest', 'fundamentals')"
    records = query_published(demo_home, sql, ["corn"])
    assert records["verdict"].to_list() == ["better than seasonal"] * 2


def test_fundamentals_skill_exceeds_null_quantile_with_planted_driver(demo_home):
    """The positive control for the bound that the random-walk test uses."""
    record = query_published(demo_home, f"{TRACK_RECORD_SQL} and model = 'fundamentals'", ["corn"])
    assert record["skill"].item() > compute_null_skill_quantile(demo_home, "corn", "fundamentals")


def test_track_record_detects_no_skill_on_random_walk(altered_home):
    records = query_published(altered_home, TRACK_RECORD_SQL, ["noise"])
    assert len(records) == MODEL_COUNT
    assert "better than seasonal" not in records["verdict"]
    for model, skill in records.select("model", "skill").rows():
        null_quantile = compute_null_skill_quantile(altered_home, "noise", model)
        assert skill < min(null_quantile, MAX_RANDOM_WALK_SKILL), model


def test_data_issues_reports_model_without_skill(altered_home):
    assert "noise FH" in query_issues(altered_home, "noise", "no_model_skill")["subject"]


def test_spread_features_use_commodity_crop_year_and_study_regions(altered_home):
    features = query_published(
        altered_home,
        "from spread_features where spread = 'XF' and contract_year = 2024 and date = ?",
        [date(2024, 6, 3)],
    )
    assert features.select("market_year", "is_proxy_year").unique().rows() == [(2024, False)]
    assert set(features["feature"]) == {
        "days_to_expiry",
        "series:fred/FEDFUNDS",
        *(
            f"{commodity}_{region}"
            for commodity in ("corn", "soybeans")
            for region in ("brazil", "united_states")
        ),
    }


@pytest.mark.parametrize(
    ("trade_date", "expected_month"), [(date(2023, 6, 14), 4), (date(2023, 6, 20), 5)]
)
def test_monthly_series_is_available_from_middle_of_next_month(
    altered_home, trade_date, expected_month
):
    expected_rate = expected_month / 4
    sql = "from spread_features where feature = 'series:fred/FEDFUNDS' and date = ?"
    features = query_published(altered_home, sql, [trade_date])
    assert features["value"].unique().item() == expected_rate
    sql = "select distinct interest_rate_pct, interest_source from calendar_spreads where date = ?"
    rates = query_published(altered_home, sql, [trade_date])
    assert rates.rows() == [(expected_rate + 2.2125, "fred/FEDFUNDS + 2.2125")]


@pytest.mark.parametrize(
    ("issue_code", "expected_subject"),
    [("series_not_available", "noise series:crude"), ("unknown_main_feature", "noise oats")],
)
def test_data_issues_reports_unmatched_feature(altered_home, issue_code, expected_subject):
    assert query_issues(altered_home, "noise", issue_code)["subject"].item() == expected_subject


def test_data_issues_reports_available_and_missing_year_counts(altered_home):
    issue = query_issues(altered_home, "wheat", "insufficient_outlook_years")
    assert issue["subject"].item() == "wheat NZ"
    # The required years, the training years, the available years and the missing years.
    assert issue["message"].str.extract_all(r"\d+").to_list() == [["6", "5", "3", "3"]]


def test_spread_board_has_values_without_enough_years_for_outlook(altered_home):
    board = query_published(
        altered_home,
        "from spread_board where study = 'wheat' and spread = 'NZ' and days_to_expiry <= 365",
    )
    assert set(board["no_band_reason"]) == {"fewer than 5 earlier contract years"}
    assert board["value"].null_count() == 0
    assert board["pct_full_carry"].null_count() == 0


@pytest.mark.parametrize("issue_code", ["no_spread_prices", "no_wasde_reports"])
def test_data_issues_reports_error_for_study_without_data(altered_home, issue_code):
    issues = query_issues(altered_home, "meal", issue_code)
    assert issues.select("severity", "subject").rows() == [("error", "meal")]
