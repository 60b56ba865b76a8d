"""The generic reader, on synthetic tables in the formats of vendors and spreadsheets."""

import io

import polars as pl
import pytest

from carryout_ingest.errors import InputError
from tests.helpers.input_files import make_workbook, read_content, read_prices

DAY_1, DAY_2 = "2024-01-16", "2024-01-17"
GOLD, TIN = {DAY_1: 2030.5, DAY_2: 2006.25}, {DAY_1: 25.5, DAY_2: 26}
WIDE_CSV = f"Date,Gold,Étain\n{DAY_1},2030.5,25.5\n{DAY_2},2006.25,26\n"
LONG_CSV = (
    f"series,date,value\nGold,{DAY_1},2030.5\nGold,{DAY_2},2006.25\n"
    f"Étain,{DAY_1},25.5\nÉtain,{DAY_2},26\n"
)
SINGLE_INSTRUMENT_CSV = f"Date,Open,Close\n{DAY_1},1,2030.5\n{DAY_2},2,2006.25\n"
EXPECTED_PRICES = {
    WIDE_CSV: {"Gold": GOLD, "Étain": TIN},
    LONG_CSV: {"Gold": GOLD, "Étain": TIN},
    SINGLE_INSTRUMENT_CSV: {"file": GOLD},
}


def make_line_transform(transform):
    return lambda text: "".join(transform(line) + "\n" for line in text.splitlines())


def convert_to_parquet(text):
    stream = io.BytesIO()
    pl.read_csv(text.encode(), try_parse_dates=True).write_parquet(stream)
    return stream.getvalue()


def convert_to_workbook(text):
    table = pl.read_csv(text.encode(), try_parse_dates=True)
    return make_workbook(Notes=[["Synthetic"]], Sheet1=[table.columns, *table.rows()])


FORMAT_TRANSFORMS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "Windows-1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16 TSV": lambda text: text.replace(",", "\t").encode("utf-16"),
    "CR line endings": lambda text: text.replace("\n", "\r"),
    "decimal commas": lambda text: text.replace(",", ";").replace(".", ",").replace("203", "2.03"),
    "thousands and currency": lambda text: text.replace("2030.5", '"$2,030.50"'),
    "padded quotes": make_line_transform(lambda line: '"' + line.replace(",", '", "') + '"'),
    "US dates": lambda text: text.replace(DAY_1, "1/16/2024").replace(DAY_2, "1/17/24"),
    "delimiter declaration": lambda text: "sep=;\n" + text.replace(",", ";"),
    "title rows": lambda text: "Metals report\nDate:,2024-02-01\nSource,desk\n\n" + text,
    "group header": lambda text: ",Values,\n" + text,
    "unit row": lambda text: text.replace("\n", "\n-,USD,USD\n", 1),
    "blank rows": lambda text: text.replace("\n", "\n\n") + ",,\n",
    "footer": lambda text: text + '"Downloaded on 02-01-2024, at 4pm"\n',
    "descending dates": lambda text: "\n".join(text.split("\n")[:1] + text.split("\n")[:0:-1]),
    "reversed columns": make_line_transform(lambda line: ",".join(line.split(",")[::-1])),
    "text column": make_line_transform(
        lambda line: line + (",Remarks" if "ate" in line else ",checked")
    ),
    "row numbers": lambda text: "".join(
        f"{index or ''},{line}\n" for index, line in enumerate(text.split())
    ),
    "duplicated table": lambda text: text + text,
    "Parquet": convert_to_parquet,
    "workbook": convert_to_workbook,
}


@pytest.mark.parametrize("format_name", FORMAT_TRANSFORMS)
@pytest.mark.parametrize("table", EXPECTED_PRICES, ids=["wide", "long", "one instrument"])
def test_reader_returns_same_prices_in_every_format(table, format_name):
    assert read_prices(FORMAT_TRANSFORMS[format_name](table)) == EXPECTED_PRICES[table]


@pytest.mark.parametrize(
    ("stem", "header", "expected_column"),
    [
        ("ACME", "Close,Adj Close,Volume", "Adj Close"),
        ("ACME", "PREV. CLOSE ,ltp ,close ", "close"),
        ("ACME", "1. open,4. close,5. adjusted close", "5. adjusted close"),
        ("ACME", "Open,Price,Vol.", "Price"),
        ("ACME", "Eröffn.,Zuletzt,Hoch", "Zuletzt"),
        ("ZCZ24", "Last,Settle,Adj Close", "Settle"),
        ("ZCZ24", "Prior Settle,PX_LAST,OPEN_INT", "PX_LAST"),
        ("ZCZ24", "Open,Latest,%Change", "Latest"),
        ("ZCZ24.CBT", "Adj Close,Close,Volume", "Close"),
    ],
)
def test_reader_selects_price_column_by_alias_priority(stem, header, expected_column):
    result, _ = read_content(f"Date,{header}\n{DAY_1},400,401,402\n", stem)
    index = [name.strip() for name in header.split(",")].index(expected_column)
    assert (result.price_column, result.rows["value"].item()) == (expected_column, 400 + index)


@pytest.mark.parametrize(
    "content",
    [
        f"Price,Close,Close,Open,Open\nTicker,Gold,Tin,Gold,Tin\nDate,,,,\n{DAY_1},2,3,8,9\n",
        f"Price,Close,,Open,\nTicker,Gold,Tin,Gold,Tin\nDate,,,,\n{DAY_1},2,3,8,9\n",
        f"Ticker,Gold,Gold,Tin,Tin\nPrice,Open,Close,Open,Close\nDate,,,,\n{DAY_1},8,2,9,3\n",
        f",Gold,,Tin,\n,LAST_PRICE,VOLUME,LAST_PRICE,VOLUME\ndate,,,,\n{DAY_1},2,8,3,9\n",
        "DAILY,Gold,Tin\nDescription,Metal,Metal\nDate,Close,Close\n45307,2,3\n45306,---,---\n",
        f"when,what,how much\n{DAY_1},Gold,2\n{DAY_1},Tin,3\n",
        f"Index,Gold.Close,Gold.Volume,Tin.Close,Tin.Volume\n{DAY_1},2,8,3,9\n",
        f"Date,Adj Close_Gold,Adj Close_Tin,Close_Gold,Close_Tin\n{DAY_1},2,3,8,9\n",
        f"Date;('Close', 'Gold');('Close', 'Tin')\n{DAY_1};2;3\n",
        "Year,Month,Day,Gold,Tin\n2024,1,16,2,3\n",
    ],
)
def test_reader_handles_multi_row_compound_and_unknown_headers(content):
    assert read_prices(content) == {"Gold": {DAY_1: 2}, "Tin": {DAY_1: 3}}


@pytest.mark.parametrize(
    "header",
    [
        "Gold,,,Tin,\nDate,PX_LAST,,Date,PX_LAST",
        "Date,Gold,,Date.1,Tin",
        "Au date,Gold,,Sn date,Tin",
    ],
)
def test_reader_uses_date_column_of_each_side_by_side_table(header):
    content = f"{header}\n{DAY_1},1,,{DAY_2},3\n{DAY_2},2,,,\n"
    assert read_prices(content) == {"Gold": {DAY_1: 1, DAY_2: 2}, "Tin": {DAY_2: 3}}


@pytest.mark.parametrize(
    ("content", "stem", "expected_name"),
    [
        (f"Price,Close,High\nTicker,ACME,ACME\nDate,,\n{DAY_1},450,451\n", "file", "ACME"),
        (f"Security,CL1 Comdty\n\nDate,PX_LAST\n{DAY_1},450\n", "file", "CL1 Comdty"),
        (f"id,date,close\n1,{DAY_1},450\n", "ACME", "ACME"),
        (f"code,date,close\n505729,{DAY_1},450\n", "file", "505729"),
        (f"Date,series,ltp,close\n{DAY_1},EQ,1,450\n", "Quote-Equity-M-M-EQ-04-07-2025", "M-M"),
        (f"Date,Close\n{DAY_1},450\n", "zcz24_daily-nearby", "zcz24_daily-nearby"),
        (f"Corn ZCZ24 history\nDate,Close\n{DAY_1},450\n", "file", "corn Z2024"),
        (f"Date,Settle,Last\n{DAY_1},,450\n", "ZCZ4", "corn Z2024"),
        (
            f"commodity,month_code,contract_year,date,settle\ncorn,Z,2024,{DAY_1},450\n",
            "",
            "corn Z2024",
        ),
        (f"Date,Commodity,Contract,Settle\n{DAY_1},Corn,Dec 24,450\n", "file", "corn Z2024"),
        (make_workbook(Sheet1=[["Date", "Close"], [DAY_1, 450]]), "ZCZ24", "corn Z2024"),
        (make_workbook(ZCZ24=[["Date", "Close"], [DAY_1, 450]]), "Book1", "corn Z2024"),
    ],
    ids=range(12),
)
def test_reader_infers_name_of_single_instrument(content, stem, expected_name):
    assert read_prices(content, stem) == {expected_name: {DAY_1: 450}}


@pytest.mark.parametrize(
    "header", ["LOW,OPEN,ACME", "LOW,PX,DAY,DT,ID,NA,HD,KO", "Corn price,Wheat price"]
)
def test_reader_accepts_series_names_that_match_field_aliases(header):
    names = header.split(",")
    assert set(read_prices(f"Date,{header}\n{DAY_1}{',1' * len(names)}\n")) == set(names)


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        (
            SINGLE_INSTRUMENT_CSV,
            {"column": "open", "name": "Au", "group": "spot"},
            {"spot/Au": {DAY_1: 1, DAY_2: 2}},
        ),
        (WIDE_CSV, {"column": "Gold", "contract": "ZSX24"}, {"soybeans X2024": GOLD}),
        (f"date;x\n{DAY_1};1,234\n", {"decimal": "comma"}, {"x": {DAY_1: 1.234}}),
    ],
    ids=["name and group", "contract", "decimal"],
)
def test_reader_options_override_detection(content, options, expected):
    assert read_prices(content, **options) == expected


def test_reader_reports_formula_errors_except_not_available():
    rows = [[], [None, "date", "x", "y"], [None, DAY_1, 1, "#N/A"], [None, DAY_2, "#DIV/0!", 2]]
    _, [diagnostic] = read_content(make_workbook(Data=rows))
    assert diagnostic.issue_code == "non_numeric_price"
    assert diagnostic.message.endswith("(1): sheet Data row 4: x has '#ERROR!'.")


@pytest.mark.parametrize(
    ("content", "issue_code", "example"),
    [
        (WIDE_CSV.replace("26", "#REF!"), "non_numeric_price", "row 3: Étain has '#REF!'"),
        (WIDE_CSV + "Total,4036.75,51.5\n", "missing_row_date", "row 4: 'Total'"),
        (WIDE_CSV + "2024,4036.75,51.5\n", "missing_row_date", "row 4: '2024'"),
        (WIDE_CSV.replace(DAY_1, "2024-01-61"), "missing_row_date", "row 2: '2024-01-61'"),
        (LONG_CSV.replace("Gold", "", 1), "missing_instrument_name", "row 2: 2030.5"),
        (WIDE_CSV.replace("Gold", ""), "missing_column_header", "column 2"),
        (f"date,close,volume\n{DAY_1},1,x\n", "non_numeric_volume", "row 2: x"),
        (f"date,close,oi\n{DAY_1},1,x\n", "non_numeric_open_interest", "row 2: x"),
        (f",A,B,C\ndate,close,close,open\n{DAY_1},1,2,3\n", "missing_price_column", "C"),
    ],
    ids=range(9),
)
def test_reader_warns_about_dropped_cell(content, issue_code, example):
    _, [diagnostic] = read_content(content)
    assert (diagnostic.severity, diagnostic.issue_code) == ("warning", issue_code)
    assert diagnostic.message.endswith(f"(1): {example}.")


def test_reader_warning_lists_five_examples_and_counts_the_rest():
    rows = "".join(f"2024-01-{day},x\n" for day in range(17, 24))
    _, [diagnostic] = read_content(f"date,close\n{DAY_1},1\n{rows}")
    assert "(7): row 3: " in diagnostic.message
    assert diagnostic.message.endswith("row 7: file has 'x'; and 2 more.")


def test_reader_reports_skipped_text_column():
    _, [diagnostic] = read_content(FORMAT_TRANSFORMS["text column"](WIDE_CSV))
    assert (diagnostic.severity, diagnostic.issue_code) == ("info", "text_columns_skipped")
    assert "Remarks" in diagnostic.message


UNKNOWN_MONTH_CSV = "date,x\n" + "".join(
    f"{day} {month} 2024,1\n" for day in "12345" for month in ["Xyz", "Nov"]
)


@pytest.mark.parametrize(
    ("content", "row", "message_pattern"),
    [
        (f"date,close\n{DAY_1},999\n{DAY_2},1,001\n", 3, "more cells than the header"),
        (f"date,bid,ask\n{DAY_1},1,2\n", None, "--column.*date, bid, ask"),
        (f"{DAY_1},1\n{DAY_2},2\n", 1, "no header"),
        (f"name,{DAY_1},{DAY_2}\nGold,1,2\n", None, "No column contains dates"),
        (f"date,Gold\n{DAY_1},1\n\ndate,Tin\n{DAY_2},2\n", 4, "second table"),
        ("Year,Jan,Feb,Mar,Apr,May,Jun,Jul\n2024,1,2,3,4,5,6,7\n", None, "column per month"),
        (UNKNOWN_MONTH_CSV, 2, "'1 Xyz 2024'"),
    ],
    ids=range(7),
)
def test_reader_rejects_malformed_table(content, row, message_pattern):
    with pytest.raises(InputError, match=message_pattern) as raised:
        read_content(content)
    assert raised.value.row == row
