"""What the pages render in Chromium."""

import pytest

from carryout_app.report.pages import PAGES
from tests.helpers.browser import (
    download_file,
    enter_number,
    load_url,
    needs_chromium,
    open_tab,
    select_option,
    wait_for_text,
)
from tests.helpers.commands import query_published
from tests.helpers.report_pages import SPECIAL_CHARACTER_NAMES, read_sheet

pytestmark = needs_chromium

# The text of each tab's last figure.
TABS = {
    "board": {"": "Spreads without a band"},
    "spread": {
        "Market": "Report-day moves",
        "Why this number": "The years that looked",
        "Scorecard": "Skill, year by year",
    },
    "roll": {"": "The record of these ranges"},
    "drivers": {
        "Importance": "Importance by variance",
        "Fingerprint": "Pairwise effects",
        "Curves": "as this feature changes",
        "Interactions": "What the pair adds",
    },
    "what-if": {
        "Scenario": "The inputs",
        "All spreads": "Every spread in the scenario",
        "US stocks ladder": "with other US ending stocks",
        "Decile curves": "Decile probabilities against",
    },
    "behaviour": {
        "Clusters": "Scaled prices of cluster 3",
        "Members": "K-means: members",
        "Prices": "Correlations of the scaled prices",
        "Components": "How each series behaves",
        "Through time": "K-means: moves",
        "Find a series": "K-means: nearest series",
    },
    "growth": {
        "Clusters": "HRP: clusters",
        "Members": "HRP: members",
        "Dendrograms": "HRP: dendrogram",
        "Distance maps": "HRP: distances serialised",
        "Through time": "HRP: moves",
        "Find a series": "HRP: nearest series",
    },
    "data": {
        "Balance sheets": "table in the last report",
        "Crop year": "Every line of USDA",
        "Coverage": "The files it came from",
        "Issues": "Rejected prices",
    },
}
CLIPPED_ELEMENTS_SCRIPT = """() => [...document.querySelectorAll('.table, .vega-embed, .stMain')]
    .filter(element => element.scrollWidth > element.clientWidth + 1)
    .map(element => element.textContent.slice(0, 80))"""


def get_tooltip(page, element):
    element.hover(force=True)
    return page.locator("#vg-tooltip-element.visible").inner_text()


@pytest.mark.parametrize("path", PAGES)
def test_page_renders_every_tab_unclipped_and_escaped(page, path):
    page.goto("/" if path == "board" else f"/{path}")
    for index, (tab, expected_text) in enumerate(TABS[path].items()):
        if index > 0:
            open_tab(page, tab)
        wait_for_text(page, expected_text)
        assert page.evaluate(CLIPPED_ELEMENTS_SCRIPT) == []
        assert page.locator(".stMain :is(b, i, .katex)").count() == 0
    tabs = page.get_by_test_id("stButtonGroup").locator("button").all_inner_texts()
    assert (tabs or [""]) == list(TABS[path])
    assert page.get_by_text("Synthetic data:").is_visible()


def test_board_opens_with_alerts_and_marks_their_spreads(page, demo_home):
    load_url(page, "/", "Spreads without a band")
    assert page.locator(".caption h3").first.inner_text() == "Alerts"
    query = """select label, message from alerts
        inner join spread_board using (study, date, spread, contract_year)"""
    alerts = query_published(demo_home, query)
    assert sorted(page.locator("td.message").all_inner_texts()) == sorted(alerts["message"])
    assert set(page.locator("tr.marked td.pair").all_inner_texts()) == set(alerts["label"])
    curve = page.get_by_test_id("stVegaLiteChart").last
    tooltip = get_tooltip(page, curve.locator(".mark-symbol.role-mark path").first)
    assert "21 Nov 2025" in tooltip
    assert "Settle (cents/bushel)" in tooltip


def test_waterfall_axis_increases_to_right_on_phone(page):
    page.set_viewport_size({"width": 390, "height": 900})
    load_url(page, "/spread?tab=Why+this+number", "The years that looked")
    labels = page.get_by_test_id("stVegaLiteChart").first.locator(".role-axis-label").first
    ticks = labels.locator("text").evaluate_all(
        """labels => labels.map(label => [
            Number(label.textContent.replace('\N{MINUS SIGN}', '-')), label.getCTM().e])"""
    )
    positions = [position for _, position in sorted(ticks)]
    assert positions == sorted(positions)
    assert positions[-1] - positions[0] > 80


def test_scatter_has_distinct_mark_per_cluster_and_whole_names(page):
    load_url(page, "/behaviour?study=pairs", "K-means: clusters")
    chart = page.get_by_test_id("stVegaLiteChart").first
    marks = chart.locator(".mark-symbol.role-mark path")
    assert len(set(marks.evaluate_all("marks => marks.map(m => m.getAttribute('fill'))"))) == 14
    legend = chart.locator(".role-legend-label text").all_text_contents()
    assert sorted(map(int, legend)) == list(range(1, 15))
    assert {"EUR/USD", "GBP/USD"} <= set(chart.locator("text").all_text_contents())


def test_names_stay_text_in_tooltip_table_and_csv(page):
    load_url(page, "/growth?tab=Dendrograms", "HRP: dendrogram")
    assert "<b>x</b>" in get_tooltip(page, page.locator("svg text", has_text="<b>x</b>").first)
    open_tab(page, "Members")
    wait_for_text(page, "HRP: members")
    assert set(SPECIAL_CHARACTER_NAMES) <= set(page.locator("td.series").all_inner_texts())
    name, path = download_file(page, page.get_by_role("button", name="CSV").last)
    assert name == "synthetic-a-b-i-hrp-members-2025-11-21.csv"
    assert ",'=1+1," in path.read_text("utf-8")


def test_search_finds_series_by_label(page):
    load_url(page, "/data?tab=Coverage", "What is loaded")
    search = page.get_by_label("Search", exact=True)
    search.fill("uranium")
    search.press("Enter")
    wait_for_text(page, "Nothing to show")
    assert page.locator("td.name").all_inner_texts() == ["fred/PURANUSDM"]


def test_workbook_download_has_scenario_of_several_regions(page):
    load_url(page, "/what-if?spread=NZ&as_of=2022-10-14&ratio=900", "from 0% to 300%")
    page.get_by_role("button", name="Reset").click()
    wait_for_text(page, "The inputs")
    enter_number(page, "Change in exports", -100)
    wait_for_text(page, "exports -100")
    select_option(page, "Another region", "Brazil")
    enter_number(page, "Change in stocks", -50, index=1)
    wait_for_text(page, "Brazil corn 2022/23: stocks -50")
    name, path = download_file(page, page.get_by_role("button", name="Workbook"))
    assert name == "carryout-synthetic-corn-2022-10-14.xlsx"
    lines = read_sheet(path.read_bytes(), "Scenario sheets").filter(Line="Ending stocks")
    changes = dict(zip(lines["Sheet"], lines["Scenario"] - lines["USDA"], strict=True))
    assert changes["US corn 2022/23"] == pytest.approx(100)
    assert changes["Brazil corn 2022/23"] == pytest.approx(-50 / 39.368)
