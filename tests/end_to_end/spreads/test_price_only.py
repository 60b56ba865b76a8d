"""A market with no WASDE table: synthetic oats, whose prices are those of the demo's corn."""

import pytest
from polars.testing import assert_frame_equal

from carryout_app.report.queries import NoDataError
from carryout_app.what_if import what_if
from carryout_workspace.errors import UserError
from tests.helpers.commands import query_published
from tests.helpers.report_pages import build_page_blocks, build_page_figures, get_metrics


def test_price_only_record_equals_that_of_same_prices_with_wasde(altered_home, demo_home):
    sql = """select * exclude (study) from model_scorecard
        where study = ? and spread = 'NZ' and model in ('seasonal', 'price_only')"""
    expected = query_published(demo_home, sql, ["corn"])
    assert len(expected) > 10
    actual = query_published(altered_home, sql, ["oats"])
    assert_frame_equal(actual, expected, check_row_order=False)


def test_spread_board_has_price_only_band_and_record(altered_home):
    rows = query_published(
        altered_home,
        """select board.band_model, board.p50 = outlook.p50, board.record_skill is not null
        from spread_board as board
        inner join spread_outlook as outlook using (study, spread, contract_year, date)
        where study = 'oats' and model = 'price_only' and contract_year = 2025 group by all""",
    )
    assert rows.rows() == [("price_only", True, True)]


def test_no_band_reason_and_data_issues_do_not_request_wasde(altered_home):
    sql = "select distinct no_band_reason from spread_board where study = 'oats'"
    assert not query_published(altered_home, sql)["no_band_reason"].str.contains("WASDE").any()
    sql = "from data_issues where study = 'oats' and issue_code != 'no_model_skill'"
    assert query_published(altered_home, sql)["issue_code"].to_list() == ["price_only_outlook"]


def test_report_labels_band_as_price_only(altered_home):
    board = build_page_figures(altered_home, "board", market="oats")["Board"]
    assert board.title == "Spreads with a price-only band"
    blocks = build_page_blocks(altered_home, "spread", market="oats", spread="NZ")
    assert "Median, price only" in get_metrics(blocks)


def test_what_if_rejects_price_only_market(altered_home):
    with pytest.raises(UserError, match="no WASDE table for oats"):
        what_if("NZ", study="oats", home=altered_home)
    with pytest.raises(NoDataError, match="oats has no WASDE table"):
        build_page_blocks(altered_home, "what-if", market="oats")
