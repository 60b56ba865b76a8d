"""The WASDE CSV and XML readers, on synthetic reports."""

from datetime import date

import pytest

from carryout_ingest.errors import InputError
from carryout_ingest.readers.wasde_xml import MissingReleaseDateError
from tests.helpers.input_files import make_wasde_csv, make_wasde_xml, read_content

RELEASE_DATE = date(2021, 3, 9)


@pytest.mark.parametrize(
    "release_text", ["2021-03-09", "03/09/2021", "09/03/2021", "3/9/21", "44264"]
)
@pytest.mark.parametrize("month_text", ["March 2021", "Mar-21"])
def test_csv_reader_infers_date_order_from_report_month(release_text, month_text):
    result, _ = read_content(make_wasde_csv(release_text, month_text, stocks=".44"))
    assert result.rows.select("date", "value").row(0) == (RELEASE_DATE, 0.44)


def test_csv_reader_restores_market_year_converted_by_excel():
    result, _ = read_content(make_wasde_csv("2011-03-10", year="Nov-10"))
    assert result.rows["market_year"][0] == "2010/11"


def test_csv_reader_warns_about_non_numeric_value():
    result, [diagnostic] = read_content(make_wasde_csv("2021-03-09", stocks="#REF!"))
    assert result.rows["value"].to_list() == [300, 100]
    assert diagnostic.issue_code == "non_numeric_wasde_value"
    assert diagnostic.message.endswith("(1): row 2: '#REF!'.")


@pytest.mark.parametrize(
    ("stem", "options"),
    [
        ("wasde-03-09-2021", {}),
        ("2021-03-09_latest", {}),
        ("latest", {"release_date": RELEASE_DATE}),
    ],
)
def test_xml_reader_returns_only_current_forecast(stem, options):
    result, _ = read_content(make_wasde_xml(), stem, **options)
    assert result.rows.select("date", "region", "market_year", "attribute", "value").rows() == [
        (RELEASE_DATE, "United States", "2020/21", attribute, value)
        for attribute, value in [("Ending Stocks", 40), ("Domestic Total", 300), ("Exports", 100)]
    ]


@pytest.mark.parametrize("stem", ["wasde0321", "wasde-2021-03-01", "2021-04-09_saved"])
def test_xml_reader_requires_release_date(stem):
    with pytest.raises(MissingReleaseDateError, match="--release-date 2021-03-DD") as raised:
        read_content(make_wasde_xml(), stem)
    assert raised.value.month == date(2021, 3, 1)


@pytest.mark.parametrize(
    ("content", "row", "message_pattern"),
    [
        (make_wasde_csv("2021-04-09", "March 2021"), 2, "'2021-04-09'.*'March 2021'"),
        (make_wasde_csv("2021-03-09").replace("Region", "Area"), None, "missing.*: Region"),
        (make_wasde_xml()[:-20], None, "corrupt or truncated"),
        ('<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', None, "DOCTYPE"),
        ('<?xml version="1.0"?><prices/>', None, "not a WASDE report"),
    ],
    ids=["release outside month", "missing column", "truncated", "DOCTYPE", "other XML"],
)
def test_wasde_readers_reject_invalid_report(content, row, message_pattern):
    with pytest.raises(InputError, match=message_pattern) as raised:
        read_content(content)
    assert raised.value.row == row
