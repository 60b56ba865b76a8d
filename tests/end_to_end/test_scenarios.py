"""Scenarios on the synthetic demo: the Python interface, the command and `scenario_board`."""

import numpy as np
import pytest
from polars.testing import assert_frame_equal

from carryout.outlook.quantiles import QUANTILE_COLUMNS
from carryout_app.what_if import Change, ScoredDay, what_if_board
from carryout_workspace.database import connect_published
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import invoke_command, query_published

DROUGHT = [Change(yield_=170, exports=-150), Change("Brazil", production=-2, unit="mmt")]


@pytest.fixture(scope="module")
def scored_day(demo_home):
    with connect_published(Workspace(demo_home)) as connection:
        return ScoredDay.load(connection, "NZ")


def run_whatif(home, options):
    return invoke_command(home, "whatif", "NZ", *options.split())


def test_what_if_board_without_changes_equals_spread_board(demo_home):
    sql = """
        from spread_board where p50 is not null
        qualify date = max(date) over () order by days_to_expiry"""
    expected = query_published(demo_home, sql)[QUANTILE_COLUMNS]
    np.testing.assert_allclose(what_if_board(home=demo_home)[QUANTILE_COLUMNS], expected, atol=1e-9)


def test_scenario_board_equals_what_if_board(demo_home):
    sql = "select * exclude (scenario) from scenario_board where scenario = 'drought'"
    published = query_published(demo_home, sql)
    actual = what_if_board(*DROUGHT, home=demo_home).select(published.columns)
    assert sorted(published["spread"]) == ["NZ", "ZN"]
    assert_frame_equal(actual, published, check_row_order=False)


def test_scenario_board_moves_median_against_us_stocks(demo_home):
    sql = """
        select distinct scenario, sign(us_ratio - published_us_ratio), sign(p50 - published_p50)
        from scenario_board where spread = 'ZN' order by scenario"""
    assert query_published(demo_home, sql).rows() == [("drought", -1, 1), ("weak_exports", 1, -1)]


def test_score_reports_ratio_that_model_does_not_use(scored_day):
    result = scored_day.score(Change("China", stocks=-20, unit="mmt"))
    assert not result.is_affected
    assert result.conclusion == "The scenario changes no input of the band."
    assert "does not use the stocks/use of China corn 2025/26" in result.note


def test_score_reports_change_to_later_crop_year(demo_home):
    with connect_published(Workspace(demo_home)) as connection:
        scored_day = ScoredDay.load(connection, "NZ", contract_year=2025)
    result = scored_day.score(Change(yield_=175, market_year=2025))
    assert not result.is_affected
    assert "follows crop year 2024" in result.note


@pytest.mark.parametrize(("ratio_pct", "expected"), [(1, True), (12, False), (90, True)])
def test_score_flags_ratio_outside_training_range(scored_day, ratio_pct, expected):
    result = scored_day.score(Change(ratio_pct=ratio_pct))
    assert result.inputs.filter(label="US corn stocks/use")["is_outside_training"][0] == expected
    assert result.is_outside_training or not expected


def test_score_flags_front_price_outside_training_range(scored_day):
    result = scored_day.score(front_price=2000)
    assert result.is_outside_training
    assert result.inputs.filter(feature="front_price")["is_outside_training"].item()


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"days_to_expiry": -1}, "between 0 and 365"),
        ({"days_to_expiry": 10**30}, "between 0 and 365"),
        ({"front_price": 4.5}, "in the unit of that day's settle"),
    ],
)
def test_score_rejects_invalid_override(scored_day, overrides, message):
    with pytest.raises(UserError, match=message):
        scored_day.score(**overrides)


def test_whatif_command_combines_changes_like_named_scenario(demo_home):
    options = "--yield 170 --exports -150 --region Brazil --production -2 --unit mmt"
    stdout = run_whatif(demo_home, options).stdout
    assert stdout == run_whatif(demo_home, "--scenario drought").stdout
    lines = [" ".join(line.split()) for line in stdout.splitlines()]
    assert "Yield 180.0 170.0 -10.0 bushels per acre" in lines
    assert "Change to Brazil corn 2025/26: production -2 million tonnes." in lines


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--ratio 900%", "stocks/use of 900%"),
        ("--yield high", "yield='high': .* bushels per acre"),
        ("--stocks 1e999 --unit mmt", "stocks=inf: .* million tonnes"),
        ("--scenario flood", "no scenario 'flood'. Use one of: drought, weak_exports"),
    ],
)
def test_whatif_command_rejects_invalid_value_in_its_unit(demo_home, options, message):
    with pytest.raises(UserError, match=message):
        run_whatif(demo_home, options)
