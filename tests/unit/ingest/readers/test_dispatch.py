"""Handling of sheets, empty files and unsupported files in `read_file`."""

from datetime import date

import pytest

from carryout_ingest.errors import InputError
from carryout_ingest.readers.base import EmptyInputError
from tests.helpers.input_files import make_workbook, read_content, read_prices

DAY = "2024-01-16"
GOLD_ROWS = [["Date", "Close"], [date(2024, 1, 16), 2]]
WORKBOOK = make_workbook(Gold=GOLD_ROWS, Tin=[["Date", "Last"], [DAY, 3]])


def test_read_file_names_instruments_after_sheets():
    assert read_prices(WORKBOOK) == {"Gold": {DAY: 2}, "Tin": {DAY: 3}}


@pytest.mark.parametrize(
    ("sheet_names", "instrument"),
    [
        (["2023", "2024"], "Tin"),
        (["Dec 23", "Jan 24"], "Tin"),
        (["FY23", "FY24"], "Tin"),
        (["2010-2023", "2024"], "Tin"),
        (["Zinc 2023", "Zinc 2024"], "Zinc"),
    ],
)
def test_read_file_joins_sheets_of_consecutive_periods(sheet_names, instrument):
    sheets = [[["Date", "Close"], ["2023-12-18", 1]], GOLD_ROWS]
    workbook = make_workbook(**dict(zip(sheet_names, sheets, strict=True)))
    assert read_prices(workbook, "Tin") == {instrument: {"2023-12-18": 1, DAY: 2}}


def test_read_file_keeps_concurrent_sheets_separate():
    workbook = make_workbook(**{"2002": GOLD_ROWS, "2023": [["Date", "Close"], [DAY, 3]]})
    assert read_prices(workbook) == {"2002": {DAY: 2}, "2023": {DAY: 3}}


@pytest.mark.parametrize("years", [["2009/10", "2010/11"], ["2019-20"], ["2019/2020 Proj."]])
def test_read_file_rejects_crop_years_as_dates(years):
    with pytest.raises(InputError, match=f"{years[0]} are crop years"):
        read_content("Year,Price\n" + "".join(f"{year},4\n" for year in years))


def test_read_file_prefers_date_column_to_crop_years():
    content = "Year,Week ending,Close\n2009/10,2010-08-27,4\n2010/11,2010-09-03,5\n"
    assert read_prices(content) == {"file": {"2010-08-27": 4, "2010-09-03": 5}}


def test_read_file_drops_and_reports_truncated_last_cell():
    result, [diagnostic] = read_content(f"date,close,volume\n{DAY},447.5,9\n2024-01-17,44")
    assert result.rows["value"].to_list() == [447.5]
    assert diagnostic.issue_code == "incomplete_row"


def test_read_file_reads_only_requested_sheet():
    assert read_prices(WORKBOOK, sheet="Tin") == {"Tin": {DAY: 3}}


def test_read_file_reports_skipped_sheet_without_hint():
    _, [diagnostic] = read_content(
        make_workbook(Gold=GOLD_ROWS, Quotes=[["date", "bid", "ask"], [DAY, 1, 2]])
    )
    assert (diagnostic.severity, diagnostic.issue_code) == ("info", "sheet_skipped")
    assert "'Quotes'" in diagnostic.message
    assert "--column" not in diagnostic.message


def test_read_file_locates_error_by_sheet_and_row():
    two_tables = [["date", "Tin"], [DAY, 1], ["date", "Zinc"], [DAY, 2]]
    with pytest.raises(InputError) as raised:
        read_content(make_workbook(Gold=GOLD_ROWS, Metals=two_tables))
    assert (raised.value.sheet, raised.value.row) == ("Metals", 3)


@pytest.mark.parametrize(
    ("content", "message_pattern"),
    [
        ("<!DOCTYPE html><html>Sign in</html>", "web page"),
        (WORKBOOK[:300], "corrupt or truncated"),
        (b"%PDF-1.7 WASDE - 660", "XML.*oce-wasde-report-data"),
    ],
    ids=["HTML", "truncated workbook", "WASDE PDF"],
)
def test_read_file_rejects_unsupported_file(content, message_pattern):
    with pytest.raises(InputError, match=message_pattern):
        read_content(content)


@pytest.mark.parametrize("content", ["", "\ufeff\r\n", '""\n', "symbol,date,close\n"])
def test_read_file_raises_empty_input_error_without_data_rows(content):
    with pytest.raises(EmptyInputError):
        read_content(content)
