"""The driver marts, on the demo and on studies with pinned features, few years or no signal."""

import pytest

from tests.helpers.commands import query_published


def test_feature_importance_ranks_planted_driver_first_in_supervised_methods(demo_home):
    sql = "select feature from feature_importance where rank = 1 and method != 'pca'"
    assert query_published(demo_home, sql)["feature"].to_list() == ["corn_united_states"] * 10


def test_fingerprint_ranks_planted_interaction_first(demo_home):
    sql = """select arg_max([feature, other_feature], value) from fingerprint
        where effect = 'pairwise' group by spread"""
    pairs = query_published(demo_home, sql).to_series().to_list()
    assert pairs == [["corn_united_states", "days_to_expiry"]] * 2


def test_shap_values_decrease_with_stocks_to_use(demo_home):
    sql = """select min(feature_quantile), corr(feature_quantile, shap_value), max(contract_year)
        from shap_values where feature = 'corn_united_states' and spread = 'NZ'"""
    min_quantile, correlation, last_year = query_published(demo_home, sql).row(0)
    assert (min_quantile, last_year) == (0, 2025)
    assert correlation < -0.7


def test_fingerprint_includes_pinned_and_mandatory_features(altered_home):
    sql = "select distinct feature from fingerprint where study = 'noise' and effect = 'linear'"
    features = sorted(query_published(altered_home, sql)["feature"])
    assert features == ["days_to_expiry", "soybeans_brazil", "soybeans_united_states"]


@pytest.mark.parametrize(
    ("issue_code", "expected_subjects"),
    [
        ("insufficient_driver_years", ["wheat NZ"]),
        ("weak_drivers", ["noise FH", "noise HK", "noise KN", "noise XF"]),
    ],
)
def test_data_issues_reports_unreliable_drivers(altered_home, issue_code, expected_subjects):
    issues = query_published(altered_home, "from data_issues where issue_code = ?", [issue_code])
    assert issues["subject"].to_list() == expected_subjects


def test_driver_tests_has_row_per_spread_and_listed_series(altered_home):
    sql = "select study, count(*) from driver_tests group by study order by study"
    assert query_published(altered_home, sql).rows() == [("ended", 6), ("noise", 4 * 2)]


def test_driver_tests_skill_with_series_equals_track_record(altered_home):
    sql = """select skill_with, skill, driver_tests.years = track_record.years
        from driver_tests inner join track_record using (study, spread)
        where feature = 'series:fred/FEDFUNDS' and model = 'carryout' and span = 'all_years'"""
    skills, expected, has_same_years = query_published(altered_home, sql)
    assert skills.to_list() == pytest.approx(expected.to_list())
    assert has_same_years.to_list() == [True] * 4


def test_driver_tests_scores_no_year_of_series_without_values(altered_home):
    sql = """select distinct skill_with, years, verdict from driver_tests
        where feature = 'series:crude'"""
    assert query_published(altered_home, sql).rows() == [(None, 0, "too few years")]
