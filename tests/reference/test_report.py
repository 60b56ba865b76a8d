"""The report shows the publishers' own figures."""

from datetime import date

from tests.helpers.report_pages import build_page_blocks, build_page_figures, get_metrics


def test_spread_shows_settle_in_delivery_period(reference_home):
    choices = {"market": "corn", "spread": "KN", "year": 2021, "as_of": "2021-05-12"}
    metrics = get_metrics(build_page_blocks(reference_home, "spread", tab="Market", **choices))
    assert metrics["May21/Jul21, cents/bushel"].value == "42.75"
    assert metrics["Days to expiry"].value == "2"


def test_crop_year_shows_usda_ending_stocks_by_report(reference_home):
    choices = {"tab": "Crop year", "commodity": "corn", "crop_year": 2023}
    rows = build_page_figures(reference_home, "data", **choices)["Crop year"].rows
    stocks = dict(rows["report_date", "Ending stocks"].rows())
    assert (stocks[date(2023, 5, 12)], stocks[date(2024, 10, 11)]) == (2222, 1760)


def test_data_page_shows_us_table_of_rice(reference_home):
    figures = build_page_figures(reference_home, "data", tab="Balance sheets", commodity="rice")
    assert "Ending stocks" in figures["US balance sheet"].rows["line"]


def test_search_finds_country_by_label(reference_home):
    figures = build_page_figures(
        reference_home, "data", tab="Coverage", study="gdp", search="India"
    )
    assert figures["Coverage"].rows["name"].to_list() == ["wdi/IND"]
