"""`read_file` returns valid rows or raises a well-formed InputError, for any input."""

import io
import re
import zipfile
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carryout_ingest.errors import InputError
from tests.helpers.fuzzing import CELLS, DETERMINISTIC_SETTINGS
from tests.helpers.input_files import (
    make_parquet,
    make_wasde_csv,
    make_wasde_xml,
    make_workbook,
    make_zip_archive,
    read_content,
)

SEED_TABLES = [
    "Date,Open,Close,Volume\n2024-01-16,1,450,7\n2024-01-17,2,451,8",
    "symbol,date,settle\nZCZ24,1/16/24,450\nZCH25,1/16/24,460",
    ",ZCZ24,,ZCH25\nDate,Close,Date,Close\n2024-01-16,450,2024-01-17,460",
    "Price,Close,Close\nTicker,A,B\nDate,,\n2024-01-16,1,2",
    "Country Code,2023,2024\nIND,1,2",
    "Commodity,POIL\nCommodity.Description,Oil\nData Type,USD\n2024M1,2",
    "World Bank Commodity Price Data\nmonthly prices\nUpdated on May 2 2024\n,Gold\n2024M01,2",
    "ts_event,publisher_id,instrument_id,close,volume,symbol\n2024-01-16,1,1,450,7,ZCZ4",
    make_wasde_csv("2021-03-09"),
]
DATES, PRICES = [date(2024, 1, day) for day in (16, 17, 18)], [450.25, 451.5, 449.75]
QUOTES = list(zip(DATES, PRICES, strict=True))
SEED_FILES = {
    "csv": b"date,close,volume\n"
    + "".join(f"{day},{price},17\n" for day, price in QUOTES).encode(),
    "xlsx": make_workbook(Sheet=[["date", "Tin"], *QUOTES]),
    "parquet": make_parquet(date=DATES, Tin=PRICES),
    "xml": make_wasde_xml().encode(),
}
XML_VALUES = st.sampled_from([b"", b"0", b"-1", b"CV9", b"A0", b"1e999", b"9" * 10, b"s", b"e"])
XML_VALUE_PATTERN = re.compile(rb'(?<==")[^"]*|(?<=>)[^<]+')


def assert_read_or_rejected(content):
    try:
        result, _ = read_content(content, "2021-03-09")
    except InputError as error:
        assert re.fullmatch(r"(?s)[A-Z].*\.", error.reason)
    else:
        assert result.rows["date"].is_not_null().all()
        assert result.rows["value"].is_finite().all(ignore_nulls=False)


@DETERMINISTIC_SETTINGS
@given(st.lists(st.lists(CELLS, max_size=5), max_size=6), st.sampled_from(",;\t"))
def test_read_file_handles_random_table(rows, delimiter):
    assert_read_or_rejected("\n".join(map(delimiter.join, rows)))


@settings(DETERMINISTIC_SETTINGS, max_examples=400)
@given(st.sampled_from(SEED_TABLES), st.data())
def test_read_file_handles_mutated_cells(table, data):
    rows = [line.split(",") for line in table.splitlines()]
    for _ in range(data.draw(st.integers(1, 3))):
        row = rows[data.draw(st.integers(0, len(rows) - 1))]
        column = data.draw(st.integers(0, len(row)))
        row[column : column + 1] = data.draw(st.lists(CELLS, max_size=2))
    assert_read_or_rejected("\n".join(map(",".join, rows)))


def read_values(content):
    result, _ = read_content(content, "2021-03-09")
    return set(result.rows.select("date", "value").rows())


def mutate_bytes(content, data):
    """Overwrite up to four bytes, or delete one."""
    offset = data.draw(st.integers(0, len(content) - 1))
    replacement = data.draw(st.binary(max_size=4))
    return content[:offset] + replacement + content[offset + (len(replacement) or 1) :]


def mutate_xml_value(content, data):
    """Replace the value of one attribute, or the text of one element."""
    spans = [match.span() for match in XML_VALUE_PATTERN.finditer(content)]
    start, end = data.draw(st.sampled_from(spans))
    return content[:start] + data.draw(XML_VALUES) + content[end:]


@pytest.mark.parametrize("file_format", ["csv", "parquet", "xml"])
@DETERMINISTIC_SETTINGS
@given(data=st.data())
def test_read_file_handles_mutated_bytes(file_format, data):
    assert_read_or_rejected(mutate_bytes(SEED_FILES[file_format], data))


@pytest.mark.parametrize("file_format", SEED_FILES)
def test_read_file_returns_no_wrong_value_from_truncated_file(file_format):
    content = SEED_FILES[file_format]
    expected = read_values(content)
    for length in range(0, len(content), 1 + len(content) // 150):
        with suppress(InputError):
            assert read_values(content[:length]) <= expected


@DETERMINISTIC_SETTINGS
@given(st.data())
def test_read_file_returns_no_wrong_value_from_mutated_workbook(data):
    with suppress(InputError):
        assert read_values(mutate_bytes(SEED_FILES["xlsx"], data)) == set(QUOTES)


@pytest.mark.parametrize("member", ["xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"])
@DETERMINISTIC_SETTINGS
@given(data=st.data())
def test_read_file_handles_mutated_workbook_xml(member, data):
    archive = zipfile.ZipFile(io.BytesIO(SEED_FILES["xlsx"]))
    members = {name: archive.read(name) for name in archive.namelist()}
    members[member] = mutate_xml_value(members[member], data)
    assert_read_or_rejected(make_zip_archive(members))


@DETERMINISTIC_SETTINGS
@given(st.data())
def test_read_file_handles_mutated_wasde_xml(data):
    assert_read_or_rejected(mutate_xml_value(SEED_FILES["xml"], data))
