"""Measurement of a zipped workbook's sheets before they are loaded.

fastexcel allocates every cell up to a sheet's last value, and aborts the process if it cannot.
A sheet's declared dimension is no guide: it is optional, and includes formatted blank cells.
"""

import re
import struct
import zipfile
from collections.abc import Iterator
from typing import IO, NamedTuple
from xml.parsers import expat

from carryout_ingest.errors import InputError
from carryout_ingest.limits import LIMITS, check_limit, compute_cell_limit

CHUNK_BYTE_COUNT, OVERLAP_BYTE_COUNT = 2**22, 2**10
# The start tag of an xlsx cell that has content.
ADDRESSED_CELL_PATTERN = re.compile(
    rb"""[<:]c\s(?:[^<>]*?\s)??r=["']([A-Za-z]{1,9})(\d{1,12})[^<>]*+(?<!/)>(?=\s*<[^/])"""
)
UNADDRESSED_CELL_PATTERN = re.compile(rb"<(?:\w+:)?c(?=[\s>])(?![^<>]*?\sr=)[^<>]*+(?<!/)>")
# fastexcel also allocates the declared number of shared strings.
STRING_COUNT_PATTERN = re.compile(rb"""uniqueCount\s*=\s*["'](\d+)""")
SHARED_STRING_END_PATTERN = re.compile(rb"</(?:\w+:)?si>|<(?:\w+:)?si\s*/>")
SHARED_STRING_CELL_PATTERN = re.compile(rb"""\st=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,12})""")
XLSB_ROW_RECORD, XLSB_VALUE_RECORDS = 0, range(2, 12)


class Extent(NamedTuple):
    """The 1-based numbers of a sheet's last row and last column that have a value."""

    row_count: int = 0
    column_count: int = 0

    def include_cell(self, row: int, column: int) -> Extent:
        """Return the smallest extent that also contains the cell at `row` and `column`."""
        return Extent(max(self.row_count, row), max(self.column_count, column))


def check_workbook_extents(workbook: zipfile.ZipFile, byte_count: int) -> None:
    """Raise InputError if the sheets span more cells than a file of `byte_count` bytes can fill."""
    check_limit("unpacked bytes", sum(member.file_size for member in workbook.infolist()))
    extents = [extent for name in workbook.namelist() for extent in _measure_member(workbook, name)]
    cell_count = sum(rows * columns for rows, columns in extents)
    if cell_count > compute_cell_limit(byte_count):
        rows, columns = max(extents, key=lambda extent: extent.row_count * extent.column_count)
        raise InputError(
            f"A sheet has values as far as row {rows:,} and column {columns:,}, so the workbook "
            f"spans more than its limit of {compute_cell_limit(byte_count):,} cells.",
            hint="Delete the cells outside the table (Ctrl+End selects the last), "
            "or save the table as CSV.",
        )
    _check_shared_strings(workbook, cell_count)


def _check_shared_strings(workbook: zipfile.ZipFile, cell_count: int) -> None:
    """Limit the text of an xlsx file: fastexcel copies a shared string into each of its cells."""
    unit = "bytes of text in cells"
    for name in workbook.namelist():
        if not name.lower().endswith("sharedstrings.xml"):
            continue
        lengths = dict(enumerate(map(len, SHARED_STRING_END_PATTERN.split(workbook.read(name)))))
        if max(lengths.values()) * cell_count > LIMITS[unit]:
            sheets = (workbook.read(sheet) for sheet in workbook.namelist() if "sheets/" in sheet)
            cells = (
                cell for sheet in sheets for cell in SHARED_STRING_CELL_PATTERN.finditer(sheet)
            )
            check_limit(unit, sum(lengths.get(int(cell[1]), 0) for cell in cells))


def _measure_member(workbook: zipfile.ZipFile, name: str) -> list[Extent]:
    """Return the extents of the sheets in one member of an xlsx, xlsb or ods archive."""
    with workbook.open(name) as stream:
        if name == "content.xml":
            return _measure_xml_sheets(stream)
        if re.search(r"sheets/[^/]+\.bin$", name):
            return [_measure_xlsb_sheet(stream.read())]
        # Reading each member to its end also verifies its CRC, which fastexcel does not.
        extent, chunk, size = Extent(), b"", workbook.getinfo(name).file_size
        while block := stream.read(CHUNK_BYTE_COUNT):
            chunk = chunk[-OVERLAP_BYTE_COUNT:] + block
            if (match := STRING_COUNT_PATTERN.search(chunk)) and int(match[1]) > size:
                raise ValueError(f"{name} declares more strings than it has bytes")
            if "sheets/" in name and UNADDRESSED_CELL_PATTERN.search(chunk):
                stream.seek(0)
                return _measure_xml_sheets(stream)
            if addresses := ADDRESSED_CELL_PATTERN.findall(chunk):
                letters, rows = map(set, zip(*addresses, strict=True))
                last_column = max(_parse_column_letters(text.decode()) for text in letters)
                extent = extent.include_cell(max(map(int, rows)), last_column)
        return [extent]


def _parse_column_letters(letters: str) -> int:
    return sum(26**index * (ord(letter) - 64) for index, letter in enumerate(letters.upper()[::-1]))


def _measure_xml_sheets(stream: IO[bytes]) -> list[Extent]:
    """Measure ods or xlsx sheets in which a cell's position follows from the preceding cells."""
    extents, row, column = [Extent()], 0, 0

    def handle_start_element(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column
        match tag.rpartition(":")[2]:
            case "table":
                extents.append(Extent())
                row = 0
            case "row":
                row, column = int(attributes.get("r", row + 1)), 0
            case "table-row":
                row, column = row + int(attributes.get("table:number-rows-repeated", 1)), 0
            case "c":
                column += 1
                if address := re.fullmatch(r"([A-Za-z]+)(\d+)", attributes.get("r", "")):
                    row, column = int(address[2]), _parse_column_letters(address[1])
            case "table-cell" | "covered-table-cell":
                column += int(attributes.get("table:number-columns-repeated", 1))
                if "office:value-type" in attributes:
                    extents[-1] = extents[-1].include_cell(row, column)
            case "v" | "is":
                extents[-1] = extents[-1].include_cell(row, column)

    parser = expat.ParserCreate()
    parser.StartElementHandler = handle_start_element
    parser.ParseFile(stream)
    return extents


def _measure_xlsb_sheet(data: bytes) -> Extent:
    """Measure an xlsb sheet. A row or cell record starts with its 0-based row or column."""
    extent, row = Extent(), 0
    for record_type, offset in _iter_xlsb_records(data):
        if record_type == XLSB_ROW_RECORD:
            [row] = struct.unpack_from("<I", data, offset)
        elif record_type in XLSB_VALUE_RECORDS:
            extent = extent.include_cell(row + 1, struct.unpack_from("<I", data, offset)[0] + 1)
    return extent


def _iter_xlsb_records(data: bytes) -> Iterator[tuple[int, int]]:
    """Yield the type of each record and the offset of its payload."""
    offset = 0
    while offset < len(data):
        record_type, offset = _read_varint(data, offset)
        size, offset = _read_varint(data, offset)
        yield record_type, offset
        offset += size


def _read_varint(data: bytes, offset: int) -> tuple[int, int]:
    """Return the base-128 integer of up to 4 bytes at `offset`, and the offset after it."""
    value = 0
    for index, byte in enumerate(data[offset : offset + 4]):
        value |= (byte & 0x7F) << 7 * index
        if byte < 0x80:
            return value, offset + index + 1
    raise ValueError("invalid record header")
