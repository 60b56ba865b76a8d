from datetime import date

from tests.helpers.commands import query_published


def query_entry(home, series):
    return query_published(home, "from series_catalog where series = ?", [series]).row(
        0, named=True
    )


def test_series_catalog_has_date_range_of_each_series(demo_home):
    expected = "select series, min(date), max(date), count(*) from prices group by all order by 1"
    actual = "select series, first_date, last_date, value_count from series_catalog order by 1"
    assert query_published(demo_home, actual).rows() == query_published(demo_home, expected).rows()


def test_series_catalog_labels_fred_id_and_omits_group(demo_home):
    uranium, stock = (query_entry(demo_home, name) for name in ["fred/PURANUSDM", "stocks/OAK"])
    assert (uranium["label"], uranium["frequency"]) == ("Uranium", "month")
    assert (stock["label"], stock["frequency"]) == ("OAK", "weekday")


def test_series_catalog_labels_wdi_code_with_country(reference_home):
    entry = query_entry(reference_home, "wdi/IND")
    assert (entry["label"], entry["frequency"]) == ("India", "year")
    assert entry["first_date"] == date(1960, 1, 1)
