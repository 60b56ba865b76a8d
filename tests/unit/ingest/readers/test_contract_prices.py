"""The column, contract and unit of each synthetic futures price."""

from itertools import permutations

import pytest

from tests.helpers.input_files import group_by_instrument, make_workbook, read_content, read_prices

DAY_1, DAY_2 = "2024-01-16", "2024-01-17"


@pytest.mark.parametrize(
    ("header", "names"),
    [("symbol", ["ACME", "ZCK24"]), ("commodity,contract", ["Acme,Dec 24", "Corn,May 24"])],
)
def test_reader_selects_settle_for_contracts_in_any_row_order(header, names):
    for lines in permutations([f"{names[0]},{DAY_1},12,", f"{names[1]},{DAY_1},440,442"]):
        result, diagnostics = read_content("\n".join([f"{header},date,close,settle", *lines]))
        assert sorted(result.rows.select("value", "commodity").rows()) == [
            (12, None),
            (442, "corn"),
        ]
        assert (result.price_column, diagnostics) == ("settle", [])


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (f"symbol,date,close,settle\nGCK24,{DAY_1},70,71\nZCK24,{DAY_1},440,\n", "close"),
        (f"oi,date,close,settle\n9,{DAY_1},70,71\n", "settle"),
        (f"date,ZCK24 Settle,Gold\n{DAY_1},440,2000\n", "settlement"),
        (f"date,ZCK24\n{DAY_1},440\n", None),
        (f"date,symbol,type,price\n{DAY_1},ZCK24,Settlement,440\n", "settlement"),
        (
            make_workbook(
                Crude=[["Date", "Settle"], [DAY_1, 70]], ZCK24=[["Date", "Last"], [DAY_1, 440]]
            ),
            "Last",
        ),
    ],
    ids=range(6),
)
def test_reader_names_price_column_of_contracts(content, expected):
    assert read_content(content)[0].price_column == expected


def test_reader_reports_rows_without_settle():
    result, [diagnostic] = read_content(
        f"Date,Close,Settle\n{DAY_1},450,451\n{DAY_2},452,\n", "ZCZ24"
    )
    assert group_by_instrument(result.rows) == {"corn Z2024": {DAY_1: 451}}
    assert diagnostic.issue_code == "missing_settle"
    assert diagnostic.message.endswith("(1): row 3: Close is 452.")


@pytest.mark.parametrize(
    ("first_title", "separator", "expected_names"),
    [
        ("ZCZ24", "\nZCH25\nDate,Close", ["corn Z2024", "corn H2025"]),
        ("ZCZ24", "ZCH25", ["corn Z2024", "corn H2025"]),
        ("Symbol,ZCZ24", "\nSymbol,ZCH25\nDate,Close", ["corn Z2024", "corn H2025"]),
        ("ZCZ24", "GCH25", ["corn Z2024", "GCH25"]),
        ("Gold", "\nTin\nDate,Close", ["Gold", "Tin"]),
    ],
)
def test_reader_names_each_stacked_table_after_its_title(first_title, separator, expected_names):
    content = f"{first_title}\nDate,Close\n{DAY_1},450\n{separator}\n{DAY_2},460\n"
    assert read_prices(content) == {
        expected_names[0]: {DAY_1: 450},
        expected_names[1]: {DAY_2: 460},
    }


@pytest.mark.parametrize("separator", ["Page 2\nDate,Close", "ZCZ24\nDate,Close", "holiday"])
def test_reader_continues_table_after_page_heading_or_remark(separator):
    content = f"ZCZ24\nDate,Close\n{DAY_1},450\n{separator}\n{DAY_2},460\n"
    assert read_prices(content) == {"corn Z2024": {DAY_1: 450, DAY_2: 460}}


@pytest.mark.parametrize(
    ("prices", "expected"),
    [
        ([450, 25, 452], [450, 25, 452]),
        ([25, 450, 452], [25, 450, 452]),
        ([450, 451, 452, 25, 26], [450, 451, 452, 25, 26]),
        ([4.5, 4.51, 452, 453, 454], [450, 451, 452, 453, 454]),
        ([4.5, 45.1, 4.52], [450, 45.1, 452]),
        ([4.5], [450]),
    ],
)
def test_reader_converts_dollars_per_run(prices, expected):
    lines = [f"2024-01-{day},{price}\n" for day, price in enumerate(prices, 22)]
    result, _ = read_content("Date,Settle\n" + "".join(lines), "ZCZ24")
    assert result.rows["value"].to_list() == expected


def test_reader_judges_unit_of_single_price_by_other_contracts():
    prices = read_prices(f"date,ZCH24,ZCK24,ZCN24,ZCU24,ZCZ24\n{DAY_1},450,25,4.6,465,470\n")
    assert (prices["corn K2024"], prices["corn N2024"]) == ({DAY_1: 25}, {DAY_1: 460})
