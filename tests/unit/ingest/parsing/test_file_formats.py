"""Loading of padded text, sparse workbooks and Parquet's column types."""

import io
import struct
import zipfile
from datetime import date, timedelta

import pandas as pd
import pyarrow as pa
import pytest

from carryout_ingest.errors import InputError
from carryout_ingest.parsing.file_formats import load_grids
from tests.helpers.input_files import make_parquet, make_workbook, make_zip_archive, read_prices

DAY = "2024-01-16"


def make_workbook_with_row(row_xml):
    archive = zipfile.ZipFile(io.BytesIO(make_workbook(Sheet=[["date", "Tin"], [DAY, 2]])))
    members = {name: archive.read(name).decode() for name in archive.namelist()}
    name = "xl/worksheets/sheet1.xml"
    members[name] = members[name].replace("</sheetData>", row_xml + "</sheetData>")
    return make_zip_archive(members)


def test_load_grids_strips_space_after_delimiter():
    [grid] = load_grids(b"region, attribute\nWorld, Ending Stocks\n")
    assert grid.cells.rows() == [("region", "attribute"), ("World", "Ending Stocks")]


@pytest.mark.parametrize("cell", ['<c r="CV500000" s="0"/>', '<c r="CV500000" s="0"></c>'])
def test_load_grids_ignores_remote_blank_cell(cell):
    [grid] = load_grids(make_workbook_with_row(f'<row r="500000">{cell}</row>'))
    assert grid.cells.shape == (2, 2)


REMOTE_VALUE_WORKBOOKS = {
    "xlsx": make_workbook_with_row('<row r="500000"><c s="0" r="CV500000"><v>1</v></c></row>'),
    "xlsx without addresses": make_workbook_with_row(
        '<row r="500000">' + "<c/>" * 99 + "<c><v>1</v></c></row>"
    ),
    "ods": make_zip_archive(
        {
            "content.xml": '<table:table><table:table-row table:number-rows-repeated="499999"/>'
            '<table:table-row><table:table-cell table:number-columns-repeated="99"/>'
            '<table:table-cell office:value-type="float"/></table:table-row></table:table>'
        }
    ),
    # A row record (type 0) and a number record (type 2), each with its size and 0-based index.
    "xlsb": make_zip_archive(
        {"xl/worksheets/sheet1.bin": struct.pack("<BBIBBI8x", 0, 4, 499_999, 2, 12, 99)}
    ),
}


@pytest.mark.parametrize("file_format", REMOTE_VALUE_WORKBOOKS)
def test_load_grids_rejects_remote_value(file_format):
    with pytest.raises(InputError, match="row 500,000 and column 100,"):
        load_grids(REMOTE_VALUE_WORKBOOKS[file_format])


def test_load_grids_rejects_impossible_shared_string_count():
    workbook = make_zip_archive({"xl/sharedStrings.xml": '<sst uniqueCount="9999999999"/>'})
    with pytest.raises(InputError, match="more strings than it has bytes"):
        load_grids(workbook)


def test_load_grids_rejects_xls_that_declares_billions_of_sectors():
    header = bytearray(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(1016))
    struct.pack_into("<HH", header, 30, 9, 6)  # log2 of the two sector sizes
    struct.pack_into("<I", header, 44, 2**32 - 1)  # the number of allocation table sectors
    struct.pack_into("<I", header, 68, 2**32 - 2)  # no further index of those sectors
    with pytest.raises(InputError, match="xls workbook has an invalid record"):
        load_grids(bytes(header))


def test_load_grids_rejects_small_parquet_with_many_cells():
    with pytest.raises(InputError, match="10,000,001 cells"):
        load_grids(make_parquet(blank=pa.nulls(10_000_001)))


@pytest.mark.parametrize("value", [["a"], {"a": 1}, b"\xff", timedelta(1), True, None])
def test_read_file_reads_parquet_with_other_column_types(value):
    content = make_parquet(date=[date(2024, 1, 16)], close=[2.5], other=[value])
    assert read_prices(content) == {"file": {DAY: 2.5}}


def test_read_file_reads_parquet_with_infinite_secondary_date():
    valid_to = pa.array([2**31 - 1], pa.date32())
    content = make_parquet(date=[date(2024, 1, 16)], close=[2.5], valid_to=valid_to)
    assert read_prices(content) == {"file": {DAY: 2.5}}


def test_read_file_reads_parquet_with_local_times_and_float32():
    times = pd.to_datetime([f"{DAY} 23:00"]).tz_localize("America/Chicago")
    content = make_parquet(date=times, close=pa.array([2.1], pa.float32()))
    assert read_prices(content) == {"file": {DAY: 2.1}}


@pytest.mark.parametrize(
    ("frequency", "expected"),
    [
        ("D", "2024-05-15"),
        ("W-FRI", "2024-05-17"),
        ("M", "2024-05-01"),
        ("Q-NOV", "2024-03-01"),
        ("Y", "2024-01-01"),
    ],
)
def test_read_file_reads_pandas_periods(frequency, expected):
    frame = pd.DataFrame({"Tin": [2.5]}, pd.PeriodIndex(["2024-05-15"], freq=frequency))
    assert read_prices(frame.to_parquet()) == {"Tin": {expected: 2.5}}
