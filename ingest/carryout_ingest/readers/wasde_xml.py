"""One WASDE report as XML: its world tables, and the US tables of grains and soybeans."""

import re
from collections.abc import Iterator
from datetime import date
from xml.parsers import expat

import polars as pl

from carryout_ingest.errors import InputError
from carryout_ingest.limits import check_limit
from carryout_ingest.parsing.dates import MONTH_NUMBERS, parse_date
from carryout_ingest.parsing.grid import normalize_whitespace
from carryout_ingest.readers.base import ReadContext, ReadResult, cast_to_schema
from carryout_ingest.readers.wasde_csv import parse_wasde_values

MILLION_BUSHELS = "Million Bushels"
# The XML does not name the matrices of a US page, and has incorrect units for some of them.
# By title prefix: the (commodity, quantity unit) of matrix1, matrix2, ...
US_MATRICES = {
    "U.S. Wheat": [("Wheat", MILLION_BUSHELS), ("Wheat by class", MILLION_BUSHELS)],
    "U.S. Feed Grain": [("Feed Grains", "Million Metric Tons"), ("Corn", MILLION_BUSHELS)],
    "U.S. Sorghum": [
        ("Sorghum", MILLION_BUSHELS),
        ("Barley", MILLION_BUSHELS),
        ("Oats", MILLION_BUSHELS),
    ],
    "U.S. Soybeans": [
        ("Oilseed, Soybean", MILLION_BUSHELS),
        ("Oil, Soybean", "Million Pounds"),
        ("Meal, Soybean", "Thousand Short Tons"),
    ],
}
RECORD_COLUMNS = ["report_title", "commodity", "region", "market_year", "attribute", "unit", "text"]
FOOTNOTE_PATTERN = re.compile(r"\b\d+/|/\d+\b|\*|\(Cont'd\.?\)")
FILE_NAME_DATE_PATTERN = re.compile(r"(?<!\d)(?:\d{8}|\d{2,4}[-_.]\d\d[-_.]\d{2,4})(?!\d)")
# No report has been released before the 8th, so an earlier date in a file name means the month.
MIN_RELEASE_DAY = 8

type XmlAttributes = dict[str, str]


class MissingReleaseDateError(InputError):
    """Neither the options nor the file name give the release date of the report of `month`."""

    def __init__(self, month: date) -> None:
        super().__init__(
            f"The WASDE report of {month:%B %Y} does not state its release date.",
            hint=f"Pass --release-date {month:%Y-%m}-DD, or ingest that month's CSV.",
        )
        self.month = month


def read_wasde_xml(data: bytes, context: ReadContext) -> ReadResult:
    """Read the current month's values from one report."""
    cells = _parse_xml_cells(data)
    report_month = parse_date(cells[0].get("Report_Month", "")) if cells else None
    if report_month is None:
        raise InputError("The XML file is not a WASDE report.", hint="Export prices as CSV.")
    current_cells = (cell for cell in cells if _is_current_forecast(cell, report_month))
    records = pl.DataFrame(
        [record for cell in current_cells for record in _iter_cell_records(cell)],
        dict.fromkeys(RECORD_COLUMNS, pl.String),
        orient="row",
    )
    release_date = _resolve_release_date(report_month, context)
    records = records.with_columns(report_month=report_month, date=release_date)
    location = pl.format("{}, {}, {}", "commodity", "region", "attribute")
    rows = parse_wasde_values(records, ".", location, context)
    return ReadResult("WASDE XML", cast_to_schema(rows, "wasde"), table="wasde")


def _parse_xml_cells(data: bytes) -> list[XmlAttributes]:
    """Return each cell's attributes merged with its ancestors'. `region2` is renamed `region`."""
    check_limit("bytes of XML", len(data))
    attribute_stack: list[XmlAttributes] = [{}]
    cells = []

    def handle_start_element(tag: str, attributes: XmlAttributes) -> None:
        check_limit("levels of XML nesting", len(attribute_stack))
        check_limit("attributes on an XML element and its ancestors", len(attribute_stack[-1]))
        attributes = {name.rstrip("0123456789"): value for name, value in attributes.items()}
        if tag.startswith("matrix"):
            attributes["matrix"] = tag.removeprefix("matrix")
        attribute_stack.append(attribute_stack[-1] | attributes)
        if "cell_value" in attributes:
            cells.append(attribute_stack[-1])
            check_limit("values in XML", len(cells))

    def reject_doctype(*_: object) -> None:
        raise InputError(
            "The XML file has a DOCTYPE declaration, which no WASDE report has.",
            hint="Download it again.",
        )

    parser = expat.ParserCreate()
    parser.StartElementHandler = handle_start_element
    parser.EndElementHandler = lambda _: attribute_stack.pop()
    parser.StartDoctypeDeclHandler = reject_doctype
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise InputError(
            f"The XML file is corrupt or truncated ({error}).", hint="Download it again."
        ) from None
    return cells


def _is_current_forecast(cell: XmlAttributes, report_month: date) -> bool:
    """Return False for the previous month's forecast, which the newest marketing year repeats."""
    forecast_month = MONTH_NUMBERS.get(cell.get("forecast_month", "").strip().lower()[:3])
    return forecast_month in (None, report_month.month)


def _iter_cell_records(cell: XmlAttributes) -> Iterator[tuple[str, ...]]:
    """Yield tuples of `RECORD_COLUMNS`: two for a range, and none for an unsupported table."""
    title, attribute, text = (
        _get_attribute_text(cell, name) for name in ("sub_report_title", "attribute", "cell_value")
    )
    market_year = (cell.get("market_year") or cell.get("region_header", ""))[:7]
    if world_match := re.match("World (?!and)(.+?) Supply", title):
        region = _get_attribute_text(cell, "region")
        unit = cell.get("sub_report_subtitle", "").strip("() ")
        # A cell that contains only a footnote marker means less than 5,000 bales.
        text = text or ("0" if cell["cell_value"].strip().endswith("/") else "")
        yield title, world_match[1], region, market_year, attribute, unit, text
    elif matrix := _identify_us_matrix(title, cell):
        commodity, quantity_unit = matrix
        attribute, unit = _split_attribute_and_unit(attribute, quantity_unit)
        low, range_separator, high = text.partition(" - ")
        texts_by_suffix = {" - Low": low, " - High": high} if range_separator else {"": text}
        for suffix, value in texts_by_suffix.items():
            yield title, commodity, "United States", market_year, attribute + suffix, unit, value


def _identify_us_matrix(title: str, cell: XmlAttributes) -> tuple[str, str] | None:
    """Return the (commodity, quantity unit) of a cell in a supported US table, or None."""
    matrices = next((US_MATRICES[prefix] for prefix in US_MATRICES if title.startswith(prefix)), [])
    for number, (commodity, quantity_unit) in enumerate(matrices, 1):
        if cell.get("matrix") == str(number):
            if commodity == "Wheat by class":
                commodity = _get_attribute_text(cell, "attribute_group")
            return commodity, quantity_unit
    return None


def _split_attribute_and_unit(attribute: str, quantity_unit: str) -> tuple[str, str]:
    """Return the attribute and the unit in its parentheses, or else the unit that it implies."""
    if unit_match := re.fullmatch(r"(.+) \((.+)\)", attribute):
        return unit_match[1], unit_match[2]
    if attribute.startswith("Area"):
        return attribute, "Million Acres"
    if "Yield" in attribute:
        return attribute, quantity_unit.removeprefix("Million ")
    return attribute, quantity_unit


def _get_attribute_text(cell: XmlAttributes, name: str) -> str:
    """Return the XML attribute `name` without footnote markers, or '' if it is absent."""
    return normalize_whitespace(FOOTNOTE_PATTERN.sub("", cell.get(name, "")))


def _resolve_release_date(report_month: date, context: ReadContext) -> date:
    """Return --release-date, or else a date in the file name that is valid for `report_month`."""
    if requested_date := context.options.release_date:
        if requested_date.replace(day=1) != report_month:
            raise InputError(
                f"The --release-date value {requested_date} is not in the report's month, "
                f"{report_month:%B %Y}.",
                hint=f"Pass --release-date {report_month:%Y-%m}-DD.",
            )
        return requested_date
    candidate_dates = (
        parse_date(text.replace("_", "-"), order)
        for text in FILE_NAME_DATE_PATTERN.findall(context.file_stem)
        for order in ("mdy", "dmy")
    )
    for candidate in filter(None, candidate_dates):
        if candidate.replace(day=1) == report_month and candidate.day >= MIN_RELEASE_DAY:
            return candidate
    raise MissingReleaseDateError(report_month)
