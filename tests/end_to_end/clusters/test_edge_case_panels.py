import pandas as pd
import pytest
from numpy.testing import assert_allclose

from tests.helpers.cluster_references import index_weekday_prices, scale_min_max
from tests.helpers.commands import ROOT


@pytest.mark.parametrize(
    ("study", "series", "exclusion_code", "values"),
    [
        ("bad series", "bad/constant", "constant", []),
        ("bad series", "bad/late", "starts_late", ["2020-01-08"]),
        ("bad series", "bad/early", "ends_early", ["2020-07-29"]),
        ("bad series", "bad/long_gap", "missing_prices", ["11.7%"]),  # 30 of 257 trading days
        ("bad series", "bad/sparse", "missing_prices", ["98.1%"]),
        ("bad series", "bad/zero", "non_positive_base", ["0.0"]),
        ("bad series", "bad/negative", "non_positive_base", []),
        ("returns", "bad/negative_day", "invalid_returns", []),
        ("no dates", "stock/fast0", "no_prices", []),
    ],
)
def test_panel_excludes_invalid_series(workspace, study, series, exclusion_code, values):
    issue_code = f"series_excluded_{exclusion_code}"

    workspace.assert_issue(study, "warning", issue_code, series, study, *values, subject=series)
    assert series not in set(workspace.read_rows("clusters", study)["series"])


def test_exclusion_message_includes_negative_base_price(workspace):
    base_price = workspace.prices["bad/negative"]["2020-01-06"]
    issue_code = "series_excluded_non_positive_base"

    workspace.assert_issue("bad series", "warning", issue_code, base_price, subject="bad/negative")


def test_panel_interpolates_weekday_gaps_including_base_date(workspace):
    prices = workspace.get_input_prices("bad series")
    expected = index_weekday_prices(prices, "2020-01-06", "2020-12-31")

    paths = workspace.read_paths("bad series")

    assert {"bad/short_gaps", "bad/weekends", "bad/negative_day", "bad/duplicate"} < set(paths)
    assert list(paths.index) == list(expected.index)
    assert_allclose(paths, expected, rtol=1e-12)


def test_panel_reports_interpolated_period_counts(workspace):
    workspace.assert_issue(
        "bad series", "info", "series_interpolated", 6, "259 weekdays", subject="bad/short_gaps"
    )
    workspace.assert_issue("bad series", "info", "panel_periods_interpolated", 2, "259 weekdays")


def test_window_shrinks_to_trading_days_when_bounds_are_holidays(workspace):
    start, end = "2020-04-13", "2020-12-24"
    expected = index_weekday_prices(workspace.get_input_prices("holiday"), start, end)

    assert_allclose(workspace.read_paths("holiday"), expected)
    workspace.assert_issue("holiday", "warning", "panel_window_shortened", start, end)


def test_window_of_small_panel_shrinks_to_include_late_series(workspace):
    study = "custom features"
    expected = scale_min_max(workspace.get_input_prices(study).loc["2006":])

    assert_allclose(workspace.read_paths(study), expected)
    workspace.assert_issue(study, "warning", "panel_window_shortened", "2006-01-01", "metal/recent")


def test_panel_averages_mixed_frequencies_to_coarsest(workspace):
    monthly_prices = workspace.get_input_prices("mixed").loc["2020":].resample("MS").mean()
    expected = monthly_prices / monthly_prices.iloc[0]

    assert_allclose(workspace.read_paths("mixed"), expected, rtol=1e-12)
    workspace.assert_issue("mixed", "warning", "panel_mixed_frequencies", "month", "metal/m0")


def test_panel_of_yearly_series_has_yearly_periods(workspace):
    prices = workspace.get_input_prices("yearly").interpolate()

    assert prices.shape == (20, 4)
    assert_allclose(workspace.read_paths("yearly"), prices / prices.iloc[0], rtol=1e-12)


def test_duplicate_series_are_reported_and_never_split(workspace):
    study = "duplicates"

    labels = workspace.read_rows("clusters", study, "amplitude").set_index("series")["cluster"]

    assert labels.to_dict() == {"bad/duplicate": 1, "stock/fast0": 1, "stock/flat0": 2}
    workspace.assert_issue(
        study, "warning", "series_duplicated", "bad/duplicate", subject="stock/fast0"
    )
    workspace.assert_issue(study, "warning", "cluster_count_below_k", "amplitude", 3, 2)


@pytest.mark.parametrize(
    ("study", "issue_code", "values"),
    [
        ("too few", "panel_too_few_series", [3, 4]),
        ("too short", "panel_too_few_periods", [3]),
        ("all excluded", "panel_all_series_excluded", []),
        ("no dates", "panel_too_few_series", [0, 9]),
        (
            "no match",
            "panel_no_matching_series",
            ['"worldbank/Gold"', "Pink Sheet", "carryout ingest"],
        ),
        ("too many", "panel_too_large", ["5,001", "25,005", "5,000"]),
        ("identical", "panel_no_informative_features", []),
    ],
)
def test_invalid_study_reports_error_and_has_no_clusters(workspace, study, issue_code, values):
    workspace.assert_issue(study, "error", issue_code, *values)
    assert workspace.read_rows("clusters", study).empty


@pytest.mark.parametrize("study", ["minimal amplitude", "minimal features", "identical paths"])
def test_degenerate_panel_has_one_cluster_and_null_silhouettes(workspace, study):
    clusters = workspace.read_rows("clusters", study)

    assert set(clusters["cluster"]) == {1}
    assert clusters["silhouette"].isna().all()


@pytest.mark.parametrize(
    ("study", "issue_code", "pattern", "closest_series"),
    [
        ("bad series", "series_pattern_unmatched", "stock/fsat0", "stock/fast0"),
        ("exclusions", "exclude_pattern_unmatched", "stock/slow9", "stock/slow0"),
    ],
)
def test_unmatched_pattern_reports_closest_series(
    workspace, study, issue_code, pattern, closest_series
):
    workspace.assert_issue(study, "warning", issue_code, pattern, closest_series)


def test_series_names_with_special_characters_match_literally(workspace, studies):
    assert set(workspace.read_paths("special names")) == set(studies["special names"]["series"])


@pytest.mark.parametrize("mart", ["clusters", "cluster_pairs", "cluster_history", "series_paths"])
@pytest.mark.parametrize(
    ("study", "equivalent_study"),
    [("stocks reordered", "stocks"), ("exclusions", "stocks"), ("metals reordered", "metals")],
)
def test_marts_are_equal_for_equivalent_series_lists(workspace, mart, study, equivalent_study):
    expected = workspace.read_rows(mart, equivalent_study)

    pd.testing.assert_frame_equal(workspace.read_rows(mart, study), expected, check_exact=True)


def test_cut_that_isolates_only_outlier_reports_unbalanced_sizes(workspace):
    workspace.assert_issue("outlier", "warning", "cluster_sizes_unbalanced", "amplitude", 10, 11)
    assert "cluster_sizes_unbalanced" not in set(workspace.read_issues("stocks")["issue_code"])


def test_pairs_of_large_panel_include_only_nearest_neighbours(workspace):
    pairs = workspace.read_rows("cluster_pairs", "large", "hrp")

    assert pairs.groupby("series").size().tolist() == [11] * 600


def test_build_refits_only_changed_study(workspace, studies, tmp_path):
    rebuilt = workspace.copy_to(tmp_path / "home")
    changed_studies = {**studies, "yearly": {**studies["yearly"], "k": 4}}

    rebuilt.build_studies(changed_studies, "tag:amplitude")

    old_tasks, tasks = (
        w.run_query("from intermediate.int_cluster_fits") for w in [workspace, rebuilt]
    )
    assert list(tasks["study"][~tasks["task_hash"].isin(old_tasks["task_hash"])]) == ["yearly"] * 2
    assert list(rebuilt.read_rows("cluster_profiles", "yearly", "hrp")["cluster"]) == [1, 2, 3, 4]
    for path in (ROOT / "dbt_project/models/marts/clusters").glob("*.sql"):
        sql = f"from {path.stem} where study != 'yearly'"
        expected = workspace.run_query(sql)
        pd.testing.assert_frame_equal(rebuilt.run_query(sql), expected, check_exact=True)
