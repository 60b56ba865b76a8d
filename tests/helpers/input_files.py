"""Builders of synthetic input files, and functions that read them without a workspace."""

import io
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import xlsxwriter

from carryout_ingest.options import ReadOptions
from carryout_ingest.readers.base import ReadContext
from carryout_ingest.readers.dispatch import read_file

WASDE_HEADER = (
    "WasdeNumber,ReportDate,ReportTitle,Attribute,ReliabilityProjection,Commodity,Region,"
    "MarketYear,ProjEstFlag,AnnualQuarterFlag,Value,Unit,ReleaseDate"
)
FORMULA_ERRORS = ["#DIV/0!", "#N/A"]


def read_content(content, stem="file", **options):
    """Read text or bytes, and return the ReadResult and the list of diagnostics."""
    context = ReadContext(stem, ReadOptions(**options))
    result = read_file(content.encode() if isinstance(content, str) else content, context)
    return result, context.diagnostics


def read_prices(content, stem="file", **options):
    """Read text or bytes as {instrument: {ISO date: value}}."""
    result, _ = read_content(content, stem, **options)
    return group_by_instrument(result.rows)


def group_by_instrument(rows):
    """Convert quotes to {instrument: {ISO date: value}}."""
    prices = {}
    for instrument, quote_date, value in rows.select("instrument", "date", "value").rows():
        prices.setdefault(instrument, {})[str(quote_date)] = value
    return prices


def make_workbook(**rows_by_sheet):
    """Return xlsx bytes. A cell in FORMULA_ERRORS is written as a formula with that result."""
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"default_date_format": "m/d/yy"}) as workbook:
        for name, rows in rows_by_sheet.items():
            sheet = workbook.add_worksheet(name)
            for row_index, row in enumerate(rows):
                sheet.write_row(row_index, 0, row)
                for column_index, cell in enumerate(row):
                    if cell in FORMULA_ERRORS:
                        sheet.write_formula(row_index, column_index, "=1/0", None, cell)
    return stream.getvalue()


def make_parquet(**values_by_column):
    """Return the bytes of a Parquet file."""
    stream = io.BytesIO()
    pq.write_table(pa.table(values_by_column), stream)
    return stream.getvalue()


def make_zip_archive(members):
    """Return the bytes of a zip archive of {name: content}."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def make_wasde_csv(release_date, month=None, stocks=40, year="2020/21"):
    """Return a synthetic report with US corn ending `stocks`, domestic use 300 and exports 100."""
    values = {"Ending Stocks": stocks, "Domestic Total": 300, "Exports": 100}
    rows = [
        f"1,{month or release_date[:7]},World Corn Supply and Use,{attribute},,Corn,United States,"
        f"{year},Proj.,Annual,{value},Million Metric Tons,{release_date}"
        for attribute, value in values.items()
    ]
    return "\n".join([WASDE_HEADER, *rows, ""])


def make_wasde_xml(month="March 2021", stocks=40):
    """Return the values of `make_wasde_csv` as XML, preceded by an earlier month's forecast."""

    def format_forecast(forecast_month, *values):
        attributes = ["Ending&#xD;&#xA;Stocks", "Domestic&#xD;&#xA;Total 2/", "Exports"]
        cells = "".join(
            f'<s3 attribute1="{attribute}"><Cell cell_value1="{value}"/></s3>'
            for attribute, value in zip(attributes, values, strict=True)
        )
        return f'<m1_month_group forecast_month1="{forecast_month}">{cells}</m1_month_group>'

    forecasts = format_forecast("Dec", 1, 2, "NA") + format_forecast(month[:3], stocks, 300, 100)
    return (
        f'<?xml version="1.0"?><Report Name="wasde" xmlns="wasde"><Report Report_Month="{month}" '
        'sub_report_title="World Corn Supply and Use  1/ (Cont\'d.)" '
        'sub_report_subtitle="(Million Metric Tons)"><matrix1 region_header1="2020/21 Proj.">'
        f'<m1_region_group region1="    United States 3/">{forecasts}</m1_region_group>'
        "</matrix1></Report></Report>"
    )
