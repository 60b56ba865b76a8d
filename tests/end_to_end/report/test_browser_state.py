"""The URL, the widgets and the page always agree."""

import pytest

from tests.helpers.browser import (
    enter_date,
    enter_number,
    load_url,
    needs_chromium,
    open_page,
    select_option,
    wait_for_query,
    wait_for_text,
)
from tests.helpers.report_pages import modify_results

pytestmark = needs_chromium

NZ_QUERY = {"market": "corn", "as_of": "2023-03-15", "spread": "NZ"}
NO_US_CHANGE_TEXT = "change US stocks to see"
FAST_POLL_SCRIPT = """const original = window.setInterval;
    window.setInterval = (callback, delay) => original(callback, delay === 3000 ? 40 : delay);"""


def test_choice_during_poll_reaches_url_and_persists(page):
    polling_page = page.context.new_page()
    polling_page.add_init_script(FAST_POLL_SCRIPT)
    polling_page.goto("/drivers?spread=ZN&tab=Interactions")
    for code in ["NZ", "ZN", "NZ"]:
        select_option(polling_page, "Spread", code)
        wait_for_query(polling_page, market="corn", spread=code, tab="Interactions")
    polling_page.get_by_test_id("stButtonGroup").get_by_text("Curves").click()
    wait_for_query(polling_page, market="corn", spread="NZ", tab="Curves")
    polling_page.get_by_text("for Jul/Dec as this feature changes").first.wait_for()
    polling_page.close()


def test_back_and_forward_restore_each_earlier_view(page):
    load_url(page, "/what-if?spread=NZ", NO_US_CHANGE_TEXT)
    enter_date(page, "20230315")
    wait_for_text(page, "band of Jul23/Dec23")
    wait_for_query(page, **NZ_QUERY)
    enter_number(page, "Change in stocks", -200)
    wait_for_text(page, "stocks -200 million bushels")
    wait_for_query(page, **NZ_QUERY, stocks="-200.0")
    page.go_back()
    wait_for_text(page, NO_US_CHANGE_TEXT)
    assert page.get_by_role("spinbutton", name="Change in stocks").input_value() == ""
    page.go_back()
    wait_for_text(page, "band of Jul26/Dec26")
    wait_for_query(page, market="corn", spread="NZ")
    page.go_forward()
    wait_for_text(page, "band of Jul23/Dec23")
    wait_for_query(page, **NZ_QUERY)


def test_default_spread_persists_when_date_changes(page):
    # On the latest day the default is ZN, and on 15 March 2023 it is NZ.
    load_url(page, "/what-if?tab=Decile+curves", "Decile probabilities against")
    enter_date(page, "20230315")
    wait_for_text(page, "As of 15 Mar 2023")
    assert page.get_by_role("combobox", name="Contracts").input_value() == "Dec23/Jul24"
    page.get_by_role("button", name="Back to latest").click()
    wait_for_query(page, market="corn", spread="ZN", tab="Decile curves")


def test_choices_persist_across_pages_with_one_history_entry_each(page):
    load_url(page, "/?as_of=2023-03-15", "Forward curve")
    page.get_by_role("link", name="Jul23/Dec23").click()
    wait_for_text(page, "Jul23/Dec23 against")
    select_option(page, "Contracts", "Jul22/Dec22")
    wait_for_text(page, "Expired")
    select_option(page, "Band", "Seasonal")
    wait_for_text(page, "Median, seasonal")
    open_page(page, "Roll and risk")
    wait_for_text(page, "Jul22/Dec22 has no risk forecast")
    wait_for_query(page, **NZ_QUERY, year="2022", model="seasonal")
    page.go_back()
    wait_for_text(page, "Median, seasonal")


def test_each_cluster_page_retains_its_study(page):
    load_url(page, "/behaviour?study=pairs&tab=Members", "K-means: members")
    open_page(page, "Growth clusters")
    wait_for_query(page, study="=a'b<i>")
    open_page(page, "Behaviour clusters")
    wait_for_text(page, "EUR/USD")
    wait_for_query(page, study="pairs", tab="Members")


@pytest.mark.parametrize(
    ("url", "expected_reason"),
    [
        ("/behaviour?study=broken", "broken: Not run: too few series."),
        ("/behaviour?tab=Find+a+series&series=fred/FLAT", "fred/FLAT: Its price is constant."),
        ("/?as_of=2023-15-03", "Invalid as_of=2023-15-03"),
    ],
)
def test_invalid_url_shows_reason_and_no_results(page, url, expected_reason):
    load_url(page, url, expected_reason)
    assert page.locator(".caption").count() == 0


def test_page_refreshes_after_publish_and_retains_market(page, edge_case_home, tmp_path):
    database = edge_case_home / "carryout.duckdb"
    load_url(page, "/", "Forward curve")
    with modify_results(edge_case_home, tmp_path) as connection:
        connection.execute("""
            insert into spread_board select * replace ('added' as study) from spread_board
            where date > '2025-11-01';
            update spread_board set value = 777 where study = 'corn' and date > '2025-11-01';
        """)
    backup = database.replace(tmp_path / "backup.duckdb")
    try:
        (tmp_path / "carryout.duckdb").replace(database)
        wait_for_text(page, "777.00")
        database.unlink()
        load_url(page, "/", "has no results yet")
        commands = page.locator(".message code").all_inner_texts()
        assert {"carryout ingest", "carryout fetch", "carryout demo"} <= set(commands)
    finally:
        backup.replace(database)
