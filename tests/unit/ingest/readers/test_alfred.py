"""The ALFRED reader, on synthetic vintages."""

from datetime import date

import pytest

from carryout_ingest.errors import InputError
from tests.helpers.input_files import read_content

API_HEADER = "realtime_start,realtime_end,date,value\n"


@pytest.mark.parametrize(
    ("content", "stem"),
    [
        (
            API_HEADER + "2024-03-12,9999-12-31,2024-01-01,101\n"
            "2024-02-13,2024-03-11,2024-01-01,100\n2024-03-12,9999-12-31,2024-02-01,102\n"
            "2024-03-12,9999-12-31,2024-03-01,.\n",
            "CPI_vintages",
        ),
        (
            "period_start_date,CPI,realtime_start_date,realtime_end_date\n"
            "2024-01-01,100,2024-02-13,2024-03-11\n2024-01-01,101,2024-03-12,\n"
            "2024-02-01,102,2024-03-12,\n",
            "obs._by_real-time_period",
        ),
        (
            "observation_date,CPI_20240312,CPI_20240213,CPI_20240410\n"
            "2024-01-01,101,100,101\n2024-02-01,102,,102\n",
            "alfredgraph",
        ),
        (
            "Observation Date,cpi_20240312,Cpi 20240213,Remarks\n"
            "2024-01-01,101,100,checked\n2024-02-01,102,,\n",
            "alfredgraph",
        ),
    ],
    ids=["API", "real-time periods", "vintage columns", "edited vintage columns"],
)
def test_alfred_reader_returns_latest_value_and_all_vintages(content, stem):
    result, diagnostics = read_content(content, stem)
    quotes = [
        (name, day, value, [tuple(vintage.values()) for vintage in vintages])
        for name, day, value, vintages in result.rows.select(
            "instrument", "date", "value", "vintages"
        ).rows()
    ]
    assert quotes == [
        ("fred/CPI", date(2024, 1, 1), 101, [(date(2024, 2, 13), 100), (date(2024, 3, 12), 101)]),
        ("fred/CPI", date(2024, 2, 1), 102, [(date(2024, 3, 12), 102)]),
    ]
    assert diagnostics == []


def test_alfred_reader_omits_vintages_of_default_api_reply():
    result, _ = read_content(API_HEADER + "2024-06-03,2024-06-03,2024-01-01,100\n", "CPI")
    assert result.rows.select("value", "vintages").rows() == [(100, None)]


@pytest.mark.parametrize(
    ("line", "message_pattern"),
    [("2024-02-13,,2024-01-01,101", "two values"), (",,2024-02-01,101", "Row 3.*realtime_start")],
)
def test_alfred_reader_rejects_invalid_vintage(line, message_pattern):
    with pytest.raises(InputError, match=message_pattern):
        read_content(f"{API_HEADER}2024-02-13,,2024-01-01,100\n{line}\n")
