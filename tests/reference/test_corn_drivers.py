"""The drivers of the real corn spreads, compared with established grain-market relationships."""

from tests.helpers.commands import query_published


def test_importance_ranks_fifteen_features_by_six_methods_per_spread(reference_home):
    sql = "select count(*) from feature_importance group by spread, method"
    assert query_published(reference_home, sql).to_series().to_list() == [15] * 9 * 6


def test_old_crop_new_crop_spread_decreases_with_us_stocks(reference_home):
    sql = """select arg_min(prediction, feature_value) - arg_max(prediction, feature_value)
        from dependence_curves where spread = 'NZ' and feature = 'corn_united_states'"""
    assert query_published(reference_home, sql).item() > 20


def test_old_crop_new_crop_spread_has_us_ratio_as_largest_effect(reference_home):
    sql = "select arg_max(feature, value) from fingerprint where spread = 'NZ'"
    assert query_published(reference_home, sql).item() == "corn_united_states"


def test_weak_drivers_issue_flags_spreads_within_one_crop_year(reference_home):
    sql = "select subject from data_issues where issue_code = 'weak_drivers'"
    weak_subjects = set(query_published(reference_home, sql)["subject"])
    assert weak_subjects & {"corn HK", "corn ZN", "corn NZ"} == {"corn HK", "corn ZN"}
