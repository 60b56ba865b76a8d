"""Each query in dbt_project/analyses finds what is planted in the synthetic demo."""

import json

import pytest
from typer.testing import CliRunner

from carryout_app.cli import app
from carryout_app.cli.query_text import load_query
from carryout_ingest.synthetic.sample import PLANTED_CLUSTERS
from tests.helpers.commands import ROOT, query_published

ANALYSES = {path.stem: path for path in (ROOT / "dbt_project/analyses").glob("*.sql")}
MINERAL_CLUSTERS = [sorted(cluster) for cluster in PLANTED_CLUSTERS["minerals"]]

# Per analysis: an aggregate of its result, and the value that the generator's design implies.
EXPECTED = {
    # Of the ten contract years to 2025, the first five only train.
    "carry_at_first_notice": (
        "list(year(settle_date) order by settle_date) filter (spread = 'NZ')",
        [2021, 2022, 2023, 2024, 2025],
    ),
    # 13 minerals have one method, and 12 stocks have two.
    "cluster_membership_duration": ("count(*)", 13 + 2 * 12),
    "cluster_confidence": (
        "list_sort(list(series_count) filter (method = 'amplitude'))",
        [3, 4, 5],
    ),
    "growth_gaps_within_hrp_clusters": (
        "list_contains(['stocks/ROWAN', 'stocks/SPRUCE', 'stocks/WILLOW'], first(faster_series))",
        True,
    ),
    "significant_held_out_features": (
        "list_sort(list(distinct label))",
        ["Days to expiry", "US corn stocks/use"],
    ),
    # The ratio that drives a spread jumps when the May report adds a market year.
    "largest_report_day_moves": ("month(first(report_date))", 5),
    "latest_board": (
        "list(label || ' ' || settle_date)",
        ["Dec25/Jul26 2025-11-21", "Jul26/Dec26 2025-11-21"],
    ),
    "nearest_neighbour_correlations": (
        f"bool_and([len(list_intersect(c, [series, other_series])) != 1 "
        f"for c in {MINERAL_CLUSTERS}] = [true, true, true])",
        True,
    ),
    "us_carryout_by_report": ("list(month(report_date))", [5, 6, 7, 8, 9, 10, 11]),
    "us_stocks_effect_by_days_to_expiry": (
        "bool_and(prediction_at_min_ratio > prediction_at_max_ratio)",
        True,
    ),
    # November adds no market year.
    "latest_report_effects": (
        "list(report_date || ' ' || abs(switch_effect))",
        ["2025-11-12 0.0"] * 2,
    ),
    "wasde_incremental_skill": ("bool_and(incremental_skill > 0)", True),
    "latest_median_contributions": (
        "first(feature) filter (feature != 'baseline')",
        "corn_united_states",
    ),
    "latest_closest_years": ("count(*) filter (past_year < contract_year)", 2 * 3),
}


@pytest.mark.parametrize("name", sorted(ANALYSES))
def test_analysis_finds_planted_result(name, demo_home):
    sql = load_query(name)
    aggregate, expected = EXPECTED[name]
    assert query_published(demo_home, f"select {aggregate} from ({sql})").rows() == [(expected,)]


@pytest.mark.parametrize("input_form", ["text", "stdin", "path", "name"])
@pytest.mark.parametrize("name", sorted(ANALYSES))
def test_sql_command_runs_analysis(name, input_form, demo_home):
    text = ANALYSES[name].read_text("utf-8")
    arguments = {"text": [text], "stdin": [], "path": [str(ANALYSES[name])], "name": [name]}
    result = CliRunner().invoke(
        app,
        ["sql", *arguments[input_form], "--format", "json", "--home", str(demo_home)],
        input=text if input_form == "stdin" else None,
        catch_exceptions=False,
    )
    assert len(json.loads(result.stdout)) == query_published(demo_home, load_query(name)).height > 0
