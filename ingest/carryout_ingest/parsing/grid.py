"""The grid of text cells that readers take as input."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import polars as pl

from carryout_ingest.errors import InputError

HEAD_ROW_COUNT = 100
LABEL_SEARCH_COLUMN_COUNT = 10
MAX_HEADER_LENGTH = 500

type Row = list[str]


class NoTableError(InputError):
    """There is no table of dated prices. A file is rejected; one of several sheets is skipped."""


class CellPosition(NamedTuple):
    """The 0-based indices of a cell in a grid."""

    row: int
    column: int


@dataclass(frozen=True)
class Grid:
    """All cells of a file or sheet, headers included. Messages call index i row i + 1."""

    cells: pl.DataFrame
    sheet: str | None = None
    delimiter: str | None = None
    ends_inside_cell: bool = False  # No quote, delimiter or line break follows the last cell.

    @cached_property
    def head_rows(self) -> list[Row]:
        """The normalized first rows, which are searched for titles and headers."""
        return [_normalize_row(row) for row in self.cells.head(HEAD_ROW_COUNT).rows()]

    def get_row(self, row: int) -> Row:
        """Return the normalized cells at index `row`."""
        return _normalize_row(self.cells.row(row))

    def get_column(self, column: int, start_row: int) -> pl.Series:
        """Return the unmodified cells of `column` from `start_row` on."""
        return self.cells.to_series(column).slice(start_row)

    def sample_column(self, column: int, start_row: int) -> list[str]:
        """Return the non-blank cells of `column` in `head_rows`, from `start_row` on."""
        return [row[column] for row in self.head_rows[start_row:] if row[column]]

    def find_label(self, prefix: str) -> CellPosition | None:
        """Return the first cell in the top left region that starts with the lower-case `prefix`."""
        labels = self._labels_by_position.items()
        return next((position for position, label in labels if label.startswith(prefix)), None)

    @cached_property
    def _labels_by_position(self) -> dict[CellPosition, str]:
        return {
            CellPosition(row, column): cell.lower()
            for row, cells in enumerate(self.head_rows)
            for column, cell in enumerate(cells[:LABEL_SEARCH_COLUMN_COUNT])
            if cell[:1].isalpha()
        }


def normalize_whitespace(text: str) -> str:
    """Strip `text` and replace each run of whitespace with one space."""
    return " ".join(text.split())


def _normalize_row(cells: tuple[str | None, ...]) -> Row:
    """Normalize whitespace, truncate to `MAX_HEADER_LENGTH`, and replace null with ''."""
    return [normalize_whitespace(cell)[:MAX_HEADER_LENGTH] if cell else "" for cell in cells]
