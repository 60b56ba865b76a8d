"""Detection of grain prices whose last digit counts eighths of a cent."""

from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carryout_ingest.errors import InputError
from tests.helpers.fuzzing import DETERMINISTIC_SETTINGS
from tests.helpers.input_files import read_content, read_prices


def make_csv(symbol, prices):
    dates = (date(2023, 1, 2) + timedelta(index // 5 * 7 + index % 5) for index in range(999))
    rows = [f"{day},{price}\n" for day, price in zip(dates, prices, strict=False)]
    return f"date,{symbol}\n" + "".join(rows)


def read_settles(symbol, prices, **options):
    result, _ = read_content(make_csv(symbol, prices), **options)
    return result.rows["value"].to_list()


@pytest.mark.parametrize(
    "texts",
    ["610.4 611.2 612.6 613 614.4", "6104 6112 6126 6130 6144", "6.104 6.112 6.126 6.13 6.144"],
)
def test_read_file_converts_eighths(texts):
    assert read_settles("ZWZ23", texts.split()) == [610.5, 611.25, 612.75, 613, 614.5]


def test_read_file_reports_conversion_of_eighths():
    _, [diagnostic] = read_content(make_csv("ZCZ23", [1984, 1992, 2006]))
    assert diagnostic.issue_code == "eighths_converted"
    assert "1984.0 is 198.5" in diagnostic.message


def test_read_file_converts_odd_eighths_in_long_history():
    texts = [f"{120 + index // 8}.{index % 8}" for index in range(64)]
    assert read_settles("ZCZ23", texts) == [120 + index / 8 for index in range(64)]


def test_read_file_converts_only_contract_in_eighths():
    content = make_csv("ZCZ23,ZCH24", ["610.4,620.25", "611.6,621.4", "612.4,622.75"])
    settles = {name: list(prices.values()) for name, prices in read_prices(content).items()}
    assert settles == {"corn Z2023": [610.5, 611.75, 612.5], "corn H2024": [620.25, 621.4, 622.75]}


@pytest.mark.parametrize(
    ("symbol", "prices"),
    [
        ("ZMZ23", [380.4, 381.6, 382.4, 383.2]),
        ("Gold", [1980.4, 1981.6, 1982.4]),
        ("ZCZ23", [610.2, 611.5, 612.8, 613]),
        ("ZCZ23", [610.2, 611, 612.2, 613.2]),
        ("ZCZ23", [610.4, 611.6, 612.4, 613.9, 614.1]),
        ("ZSX23", [1304, 1316, 1324, 1330]),
        ("ZSX23", [1604, 1616, 1624, 1630]),
    ],
)
def test_read_file_keeps_decimal_prices(symbol, prices):
    assert read_settles(symbol, prices) == prices


def test_read_file_rejects_too_few_prices_in_eighths():
    with pytest.raises(InputError, match=r"Row 3.*611.6.*eighths.*611.75.*--decimal"):
        read_settles("ZCZ23", [610, 611.6])


def test_read_file_keeps_ambiguous_prices_with_decimal_option():
    assert read_settles("ZCZ23", [610, 611.6], decimal="point") == [610, 611.6]


@settings(DETERMINISTIC_SETTINGS, max_examples=40)
@given(st.lists(st.integers(4 * 1200, 4 * 1800), min_size=1, max_size=80), st.integers(0, 2))
def test_read_file_keeps_rounded_quarter_cents(quarter_counts, decimal_count):
    prices = [round(count / 4, decimal_count) for count in quarter_counts]
    assert read_settles("ZSX23", prices) == prices
