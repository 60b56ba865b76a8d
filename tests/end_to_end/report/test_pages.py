import csv
import io
import json
from datetime import date

import duckdb
import numpy as np
import polars as pl
import pytest
import yaml
from polars.testing import assert_frame_equal

from carryout import Forest
from carryout_app.report.pages import PAGES
from carryout_app.report.queries import NoDataError
from carryout_workspace.errors import UserError
from tests.helpers.commands import ROOT, query_published
from tests.helpers.report_pages import (
    build_page_blocks,
    build_page_figures,
    find_columns,
    get_figures,
    get_metrics,
    join_messages,
    modify_results,
)

AS_OF = date(2023, 3, 15)
NZ_CHOICES = {"spread": "NZ", "as_of": AS_OF}
NZ_YEAR_FILTER = "where spread = 'NZ' and contract_year = 2023"
NZ_DATE_FILTER = f"{NZ_YEAR_FILTER} and date = '{AS_OF}'"
QUANTILES = ["p10", "p25", "p50", "p75", "p90"]


@pytest.fixture
def publish_modified(demo_home, tmp_path):
    """A function that runs SQL on a copy of the demo's results, and returns the workspace."""

    def publish_results(statements):
        with modify_results(demo_home, tmp_path) as connection:
            connection.execute(statements)
        return tmp_path

    return publish_results


@pytest.fixture(scope="module")
def truncated_home(demo_home, tmp_path_factory):
    """The demo, with everything unknown on `AS_OF` deleted or overwritten."""
    home = tmp_path_factory.mktemp("truncated")
    with modify_results(demo_home, home) as connection:
        # A table with both columns is truncated by `date`.
        date_columns = dict(find_columns(connection, ["report_date"]))
        date_columns |= dict(find_columns(connection, ["date"]))
        for table, column in date_columns.items():
            connection.execute(f"delete from {table} where {column} > '{AS_OF}'")
        connection.execute(f"""
            update model_scorecard set skill = -9 where last_date >= '{AS_OF}';
            update track_record_history set skill = -9, caveat = 'future', verdict = 'future'
            where valid_from > '{AS_OF}';
            delete from outlook_forests where contract_year > 2024;
        """)
    return home


@pytest.fixture(scope="module")
def published_band(demo_home):
    query = f"from spread_outlook {NZ_DATE_FILTER} and model = 'fundamentals'"
    return query_published(demo_home, query).select(QUANTILES).row(0, named=True)


@pytest.fixture(scope="module")
def waterfall(demo_home):
    figures = build_page_figures(demo_home, "spread", tab="Why this number", **NZ_CHOICES)
    return figures["Why this number"].rows


def build_scenario_figures(home, **choices):
    return build_page_figures(home, "what-if", tab="Scenario", **NZ_CHOICES, **choices)


def read_download(figure):
    return list(csv.DictReader(io.StringIO(figure.to_csv().decode("utf-8-sig"))))


def parse_table_names(sql):
    """Return the names of the tables and CTEs that `sql` reads, from DuckDB's syntax tree."""
    [[tree]] = duckdb.sql("select json_serialize_sql($1::varchar)", params=[sql]).fetchall()
    nodes = []
    json.loads(tree, object_hook=nodes.append)
    return {node["table_name"] for node in nodes if node.get("type") == "BASE_TABLE"}


def test_board_lists_each_quoted_pair_once(demo_home):
    figures = build_page_figures(demo_home, "board", as_of=AS_OF)
    tables = [figures[name].rows["pair", "value"] for name in ("Board", "Other spreads")]
    query = f"select label, value from spread_board where date = '{AS_OF}'"
    assert sorted(pl.concat(tables).rows()) == sorted(query_published(demo_home, query).rows())


def test_board_on_sunday_shows_friday_prices_and_their_age(demo_home):
    prices = get_metrics(build_page_blocks(demo_home, "board", as_of="2023-03-19"))["Prices"]
    assert (prices.value, prices.detail) == ("17 Mar 2023", "2 days old")


def test_board_with_newer_report_compares_prices_with_their_own_band(demo_home, publish_modified):
    home = publish_modified("""
        insert into spread_board
        select * replace (
            date '2025-12-09' as date, date '2025-12-09' as report_date, null as band_position,
            p10 + 100 as p10, p50 + 100 as p50, p90 + 100 as p90
        )
        from spread_board where date = '2025-11-21' and first_notice_date > '2025-12-09'
    """)
    figures = build_page_figures(home, "board")
    expected = build_page_figures(demo_home, "board")["Board"].rows["p50", "band_position"]
    assert figures["Board"].rows["p50", "band_position"].equals(expected)
    row = read_download(figures["Board"])[0]
    dates = [row[name] for name in ["As of", "Settled on", "WASDE of the band", "Last WASDE"]]
    assert dates == ["2025-11-21", "2025-11-21", "2025-11-12", "2025-12-09"]
    revised = figures["Bands after the report"]
    assert revised.as_of == date(2025, 12, 9)
    assert revised.rows["shift"].to_list() == pytest.approx([100])


def test_board_shows_storage_window_and_positions_known_by_as_of(publish_modified):
    home = publish_modified("""
        insert into positions by name
        select 'corn' as commodity, unnest([date '2023-03-07', date '2023-03-14']) as date,
            unnest([date '2023-03-13', date '2023-03-20']) as available_date,
            10 as managed_money_long, 3 as managed_money_short;
        insert into storage_rate_windows by name
        select 'corn' as commodity, 'KN' as spread, 2023 as contract_year,
            0.265 as implied_rate_per_day,
            unnest([date '2023-03-15', date '2023-03-16']) as date, 85 as mean_pct_full_carry,
            date '2023-04-21' as window_end_date, date '2023-05-19' as effective_date;
    """)
    figures = build_page_figures(home, "board", as_of=AS_OF)
    assert figures["Positions"].rows["net_position"].to_list() == [7]
    assert figures["Storage window"].rows["date", "mean_pct_full_carry"].rows() == [(AS_OF, 85)]
    assert "from 19 May 2023. The mean so far implies 0.265" in figures["Storage window"].caption


def test_prices_have_as_many_decimals_as_settles(publish_modified):
    home = publish_modified("update futures_prices set settle = 3.127 where date > '2025-10-01'")
    assert build_page_figures(home, "board")["Board"].columns["value"].format == ".3f"


def test_band_without_scored_year_is_labelled_untested(demo_home):
    query = "select min(date) from spread_board where spread = 'NZ' and p50 is not null"
    choices = {"as_of": query_published(demo_home, query).item(), "spread": "NZ"}
    assert (
        "untested: Jul21/Dec21" in build_page_figures(demo_home, "board", **choices)["Board"].caveat
    )
    bands = build_page_figures(demo_home, "spread", tab="Market", **choices)["Bands"]
    assert "untested" in read_download(bands)[0]["Caveat"]


@pytest.mark.parametrize(
    ("as_of", "expected_days"), [("2023-07-12", "2"), ("2023-08-01", "Expired")]
)
def test_spread_after_first_notice_shows_latest_settle(demo_home, as_of, expected_days):
    choices = {"spread": "NZ", "year": 2023, "as_of": as_of, "tab": "Market"}
    metrics = get_metrics(build_page_blocks(demo_home, "spread", **choices))
    query = (
        f"select arg_max(value, date) from calendar_spreads {NZ_YEAR_FILTER} and date <= '{as_of}'"
    )
    assert (
        float(metrics["Jul23/Dec23, cents/bushel"].value)
        == query_published(demo_home, query).item()
    )
    assert metrics["Days to expiry"].value == expected_days


def test_median_tile_follows_band(demo_home, published_band):
    blocks = build_page_blocks(
        demo_home, "spread", model="fundamentals", tab="Market", **NZ_CHOICES
    )
    assert get_metrics(blocks)["Median, fundamentals"].value == f"{published_band['p50']:.2f}"


def test_roll_page_shows_fan_from_settle_and_published_losses(demo_home):
    blocks = build_page_blocks(demo_home, "roll", **NZ_CHOICES)
    figures = get_figures(blocks)
    risk = query_published(demo_home, f"from spread_risk {NZ_DATE_FILTER} order by target_date")
    value, last = risk["value"][0], risk.row(-1, named=True)
    fan = figures["Risk fan"].rows.drop_nulls("p05")["date", "p05", "p95"].rows()
    assert fan == [(AS_OF, value, value), *risk["target_date", "p05", "p95"].rows()]
    # A corn contract is 5,000 bushels, so a cent is 50 dollars.
    assert (
        get_metrics(blocks)["At risk, short the spread"].value
        == f"{50 * (last['p95'] - value):,.0f}"
    )
    rolls = figures["Roll"].rows
    assert rolls["pair"].str.starts_with("Jul23/").all()
    assert rolls.filter(pair="Jul23/Dec23")["carry_per_month"].item() == pytest.approx(-value / 5)
    assert "Risk record" not in figures


def test_drivers_names_significant_features_and_clusters(publish_modified):
    home = publish_modified("""update main_features set is_significant = feature = 'corn_brazil',
        cluster = if(feature in ('corn_china', 'corn_russia'), 99, rank)""")
    blocks = build_page_blocks(home, "drivers", spread="NZ", tab="Importance")
    assert "Jul/Dec that hold out of sample: Brazil corn stocks/use." in join_messages(blocks)
    _, members = get_figures(blocks)["Importance CFI"].caption.split(
        "Cluster 99 is shuffled as one: "
    )
    assert set(members[:-1].split(", ")) == {"China corn stocks/use", "Russia corn stocks/use"}


@pytest.mark.parametrize("path", [path for path, page in PAGES.items() if page.supports_as_of])
def test_page_with_as_of_uses_no_later_data(demo_home, truncated_home, path):
    actual = build_page_blocks(demo_home, path, **NZ_CHOICES)
    expected = build_page_blocks(truncated_home, path, **NZ_CHOICES)
    assert get_metrics(actual) == get_metrics(expected)
    assert join_messages(actual) == join_messages(expected)
    assert {name: figure.rows.rows() for name, figure in get_figures(actual).items()} == {
        name: figure.rows.rows() for name, figure in get_figures(expected).items()
    }
    assert max(figure.as_of for figure in get_figures(actual).values()) == AS_OF


def test_waterfall_baseline_plus_shap_equals_mean_of_forests(demo_home, waterfall):
    query = f"select feature, value from spread_features {NZ_DATE_FILTER}"
    values = dict(query_published(demo_home, query).rows())
    sample = query_published(demo_home, f"from spread_samples {NZ_DATE_FILTER}")
    values["front_price"] = sample["front_price"].item()
    query = f"from outlook_forests {NZ_YEAR_FILTER} and forest != 'classifier' order by forest"
    predictions = [
        Forest.from_frame(pl.read_parquet(nodes), features).predict(
            np.array([[values[name] for name in features]], dtype=float)
        )[0, 2]
        for features, nodes in query_published(demo_home, query)["features", "nodes"].rows()
    ]
    steps = waterfall.filter(~pl.col("feature").is_in(["Mean to median", "Median"]))
    # The forests are broad, broad_and_price, core and price.
    expected = np.average(predictions, weights=[1, 2, 1, 2])
    assert steps["effect"].sum() == pytest.approx(expected)
    assert steps["level"][-1] == pytest.approx(expected)


def test_waterfall_runs_from_baseline_to_published_median(demo_home, waterfall):
    board = query_published(demo_home, f"from spread_board {NZ_DATE_FILTER}")
    assert waterfall["feature"][0] == "Average of training days"
    assert waterfall["feature"][-1] == "Median"
    assert waterfall["level"][-1] == pytest.approx(board["p50"].item())


def test_spread_warns_of_model_without_skill(publish_modified):
    home = publish_modified("update track_record_history set caveat = 'no better than seasonal'")
    messages = join_messages(build_page_blocks(home, "spread", tab="Market", spread="NZ"))
    assert "Fundamentals and price: no better than seasonal" in messages


def test_spread_history_is_limited_to_studys_max_days_to_expiry(publish_modified):
    home = publish_modified("""
        update studies set settings = json_merge_patch(settings, '{"max_days_to_expiry": 250}')
    """)
    figures = build_page_figures(home, "spread", tab="Market", **NZ_CHOICES)
    assert figures["Past years"].rows["days_to_expiry"].max() == 250
    query = """
        select report_date from report_day_moves
        where spread = 'NZ' and contract_year = 2022 and days_to_expiry > 250
    """
    excluded_dates = set(query_published(home, query)["report_date"])
    plotted_dates = set(figures["Report days"].rows.filter(pair="Jul22/Dec22")["report_date"])
    assert excluded_dates and plotted_dates
    assert plotted_dates.isdisjoint(excluded_dates)


def test_what_if_without_changes_equals_published_outlook(demo_home, published_band):
    figures = build_scenario_figures(demo_home)
    band = figures["Scenario band"].rows.filter(category="Scenario, fundamentals").select(QUANTILES)
    deciles = figures["Scenario deciles"].rows.filter(category="Scenario")
    query = f"from decile_probabilities {NZ_DATE_FILTER} order by decile"
    expected_probabilities = query_published(demo_home, query)["probability"].to_list()
    assert band.row(0, named=True) == pytest.approx(published_band)
    assert deciles["probability"].to_list() == pytest.approx(expected_probabilities)


def test_what_if_gives_same_inputs_for_bushels_tonnes_and_ratio(demo_home):
    query = f"""
        select ending_stocks_mmt, total_use_mmt from stock_to_usage
        where commodity = 'corn' and region = 'United States' and market_year = 2022
            and report_date <= '{AS_OF}'
        order by report_date desc
    """
    stocks, use = query_published(demo_home, query).row(0)
    percent = 100 * (stocks - 5) / use
    bushels, tonnes, ratio = (
        build_scenario_figures(demo_home, **choices)["Scenario inputs"].rows
        for choices in ({"stocks": -5 * 39.368}, {"stocks": -5, "unit": "mmt"}, {"ratio": percent})
    )
    assert_frame_equal(bushels, tonnes)
    assert_frame_equal(bushels, ratio)
    changed_rows = bushels.filter(pl.col("published") != pl.col("scenario"))
    changed_inputs = dict(changed_rows["feature", "scenario"].rows())
    assert changed_inputs.pop("US corn stocks/use") == pytest.approx(percent)
    assert set(changed_inputs) == {"World corn stocks/use", "World Less China corn stocks/use"}


def test_what_if_median_decreases_with_us_stocks(demo_home, published_band):
    name = "US stocks ladder"
    rows = build_page_figures(demo_home, "what-if", tab=name, **NZ_CHOICES)[name].rows
    assert rows["p50"].is_sorted(descending=True)
    assert rows["p50"][0] > rows["p50"][-1]
    assert rows.filter(fraction=0)["p50"].item() == pytest.approx(published_band["p50"])


def test_stocks_ladder_marks_rows_outside_training(demo_home, publish_modified):
    # Every training day gets a US ratio below the lowest step of the ladder.
    home = publish_modified("""update spread_samples set features = [
        if(f.feature = 'corn_united_states', {feature: f.feature, value: f.value / 100}, f)
        for f in features] where contract_year < 2023""")
    name = "US stocks ladder"
    ladder = build_page_figures(home, "what-if", tab=name, **NZ_CHOICES)[name]
    assert ladder.rows["is_outside_training"].all()
    assert "Beyond anything the model was fitted on" in ladder.caveat


def test_what_if_says_that_model_does_not_use_ratio(demo_home):
    choices = {"sheet_region": "China", "stocks": -500, "tab": "Scenario", **NZ_CHOICES}
    shift = get_metrics(build_page_blocks(demo_home, "what-if", **choices))["Shift in level"]
    assert (shift.value, shift.detail) == ("None", "The model doesn't use this ratio")


def test_named_scenario_for_all_spreads_equals_scenario_board(demo_home):
    figures = build_page_figures(demo_home, "what-if", tab="All spreads", scenario="drought")
    query = "select spread, p50 from scenario_board where scenario = 'drought'"
    expected = dict(query_published(demo_home, query).rows())
    assert len(expected) == 2
    assert dict(figures["Scenario, all spreads"].rows["spread", "p50"].rows()) == pytest.approx(
        expected
    )


@pytest.mark.parametrize(
    ("choices", "expected_error"),
    [
        ({"stocks": -99999}, "negative stocks"),
        ({"stocks": "nan"}, "Invalid stocks=nan"),
        ({"days": "inf"}, "Invalid days=inf"),
        ({"spread": "'; drop"}, "no results for spread='; drop"),
        ({"spread": "HN"}, "Only the `spreads` of a study"),
        ({"year": "x"}, "no results for year=x"),
        ({"as_of": "2016-03-15", "spread": "NZ"}, "NZ has no result by 15 Mar 2016: "),
    ],
)
def test_what_if_rejects_invalid_choice(demo_home, choices, expected_error):
    with pytest.raises(UserError, match=expected_error):
        build_page_blocks(demo_home, "what-if", tab="Scenario", **choices)


def test_commodity_without_study_has_board_and_history_only(publish_modified):
    home = publish_modified("""
        update spread_board set study = null, report_date = null, p50 = null,
            no_band_reason = 'no study covers corn'
    """)
    assert list(build_page_figures(home, "board")) == ["Forward curve", "Other spreads"]
    blocks = build_page_blocks(home, "spread")
    assert "no study covers corn" in join_messages(blocks)
    assert len(get_figures(blocks)["Past years"].rows) > 250
    with pytest.raises(NoDataError, match="`spreads` of a study"):
        build_page_blocks(home, "what-if")


def test_page_without_data_names_commands_that_load_it(demo_home, publish_modified):
    tables = query_published(demo_home, "show tables")["name"]
    home = publish_modified("".join(f"truncate {table};" for table in tables))
    for path in PAGES:
        with pytest.raises(NoDataError, match=r"`carryout ingest`.*`carryout build`"):
            build_page_blocks(home, path)


def test_page_with_missing_mart_requests_build(publish_modified):
    with pytest.raises(UserError, match="Run `carryout build`"):
        build_page_blocks(publish_modified("drop table forward_curve"), "board")


def test_exposure_lists_marts_that_queries_read(demo_home):
    paths = (ROOT / "app" / "carryout_app").rglob("*.sql")
    names = set().union(*(parse_table_names(path.read_text("utf-8")) for path in paths))
    marts = names & set(query_published(demo_home, "show tables")["name"])
    document = yaml.safe_load((ROOT / "dbt_project" / "models" / "exposures.yml").read_bytes())
    [exposure] = [exposure for exposure in document["exposures"] if exposure["name"] == "report"]
    assert set(exposure["depends_on"]) == {f"ref('{mart}')" for mart in marts}


def test_data_page_marks_2018_series_break_on_china_and_world(demo_home):
    breaks = build_page_figures(demo_home, "data", tab="Balance sheets")[
        "World and China"
    ].rows.drop_nulls("_break_reason")
    months = breaks.select("region", pl.col("report_date").dt.strftime("%Y-%m")).rows()
    assert months == [("China", "2018-11"), ("World", "2018-11")]


def test_crop_year_has_row_per_report(demo_home):
    table = build_page_figures(demo_home, "data", tab="Crop year", crop_year=2023)["Crop year"]
    query = """select report_date, value from balance_sheets where commodity = 'corn'
        and market_year = 2023 and attribute = 'ending_stocks' order by report_date"""
    assert (
        table.rows["report_date", "Ending stocks"].rows()
        == query_published(demo_home, query).rows()
    )


def test_issues_and_rejected_prices_are_filtered_by_study(publish_modified):
    home = publish_modified("""
        insert into rejected_prices (series, date, reason_code) values
            ('corn Z2024', '2024-03-05', 'off_curve'), ('fred/PURANUSDM', '2020-01-01', 'spike');
        insert into data_issues (severity, subject, message)
        values ('warning', 'fred/PURANUSDM', 'Rejected.'), ('warning', 'corn Z2024', 'Rejected.');
    """)
    figures = build_page_figures(home, "data", tab="Issues", study="minerals")
    assert set(figures["Issues"].rows["issue_subject"]) == {"fred/PURANUSDM", "minerals"}
    assert figures["Rejected prices"].rows["name", "label"].rows() == [
        ("fred/PURANUSDM", "Uranium")
    ]
    figures = build_page_figures(home, "data", tab="Issues", study="corn", search="z2024 2024-03")
    assert figures["Rejected prices"].rows["name"].to_list() == ["corn Z2024"]


def test_heatmap_of_large_panel_shows_median_per_bin(publish_modified):
    # 80 collinear series, where the distance between series i and j is |i - j|.
    home = publish_modified("""
        update cluster_panels set series_count = 80;
        delete from clusters;
        delete from cluster_pairs;
        insert into clusters by name
        select 'stocks' as study, 'amplitude' as method, 's' || i as series, i + 1 as leaf_position
        from range(80) as t(i);
        insert into cluster_pairs by name
        select 'stocks' as study, 'amplitude' as method, 's' || i as series,
            's' || j as other_series, abs(i - j) as distance
        from range(80) as t(i), range(80) as u(j);
    """)
    figures = build_page_figures(home, "growth", tab="Distance maps")
    cells = figures["Amplitude distances serialised"].rows
    assert len(cells) == 40 * 40
    # The distances within {0, 1} are 0, 0, 1 and 1; those to {2, 3} are 1, 2, 2 and 3.
    assert cells.head(2).rows() == [("s0 +1", "s0 +1", 0.5), ("s0 +1", "s2 +1", 2.0)]


def test_heatmap_is_replaced_by_message_without_all_pairs(publish_modified):
    home = publish_modified("update cluster_panels set has_all_pairs = false")
    for path, tab in [("growth", "Distance maps"), ("behaviour", "Prices")]:
        assert "there is no map" in join_messages(build_page_blocks(home, path, tab=tab))


def test_series_lookup_accepts_name_with_quote(edge_case_home):
    home = edge_case_home
    figures = build_page_figures(home, "growth", tab="Find a series", series="a'b")
    query = "select nearest_series from clusters where method = 'hrp' and series = 'a''b'"
    expected = ["a'b", query_published(home, query).item()]
    assert figures["HRP nearest series"].rows["series"][:2].to_list() == expected


def test_csv_heading_includes_unit(demo_home):
    rows = read_download(build_page_figures(demo_home, "board")["Forward curve"])
    assert float(rows[0]["Settle (cents/bushel)"]) > 0
