"""Maximum input sizes. Each is far above the size of any real file."""

from carryout_ingest.errors import InputError

# Each key is the unit that the error message prints after the limit.
LIMITS = {
    "bytes": 1_000_000_000,
    "unpacked bytes": 2_000_000_000,
    "zip members": 50_000,
    "cells": 200_000_000,
    "columns": 50_000,
    "bytes of text in cells": 1_000_000_000,
    "bytes of XML": 50_000_000,
    "values in XML": 100_000,
    "levels of XML nesting": 64,
    "attributes on an XML element and its ancestors": 200,
}
# A workbook or Parquet file is compressed, but each price still takes at least a byte. These allow
# a table that is 98% blank, and bound the memory that a small file can request.
MAX_CELLS_PER_BYTE, MIN_CELL_LIMIT = 50, 10_000_000
# Text has a delimiter per cell, except where a row omits its last cells.
MAX_TEXT_CELLS_PER_BYTE = 5


def compute_cell_limit(byte_count: int, cells_per_byte: int = MAX_CELLS_PER_BYTE) -> int:
    """Return the number of cells that a file of `byte_count` bytes may span."""
    return min(LIMITS["cells"], max(MIN_CELL_LIMIT, cells_per_byte * byte_count))


def check_cell_count(
    cell_count: int, byte_count: int, cells_per_byte: int = MAX_CELLS_PER_BYTE
) -> None:
    """Raise InputError if a table spans more cells than a file of `byte_count` bytes may."""
    check_limit("cells", cell_count)
    if cell_count > (limit := compute_cell_limit(byte_count, cells_per_byte)):
        raise InputError(
            f"The table has {cell_count:,} cells, more than its limit of {limit:,}.",
            hint="Export it in smaller parts, or as CSV with a cell in every column of each row.",
        )


def check_limit(unit: str, size: int) -> None:
    """Raise InputError if `size` exceeds `LIMITS[unit]`."""
    if size > LIMITS[unit]:
        raise InputError(
            f"The input has more than the limit of {LIMITS[unit]:,} {unit}.",
            hint="Export it in smaller parts.",
        )
