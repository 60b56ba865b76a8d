"""The content of a page, independent of the output format (Streamlit, HTML or xlsx)."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal, NamedTuple

import polars as pl

from carryout_app.formatting import escape_csv_formula, format_date

BAND_NOTICE = (
    "The bands explain levels and are no trading signal. "
    "A calendar spread is the near settle minus the far settle, so carry is negative."
)
OUTSIDE_TRAINING_NOTICE = "Beyond anything the model was fitted on, where it stops moving"
SYNTHETIC_NOTICE = (
    "Synthetic data: these prices and reports are made up, and describe no real market."
)

type Spec = dict[str, Any]


class Column(NamedTuple):
    """Display metadata of a column. `format` must be valid in both Python and d3-format."""

    title: str
    format: str = ""
    unit: str = ""

    @property
    def heading(self) -> str:
        return f"{self.title} ({self.unit})" if self.unit else self.title

    def format_value(self, value: Any) -> str:
        """Format `value` for display. A number that rounds to zero has no sign."""
        if value is None:
            return "\N{EN DASH}"
        if isinstance(value, date):
            return format_date(value)
        if isinstance(value, bool):
            return "yes" if value else "no"
        text = format(value, self.format)
        is_zero = self.format and not text.strip("+-0.%")
        return text.lstrip("+-") if is_zero else text


class Metric(NamedTuple):
    label: str
    value: str
    detail: str = ""


@dataclass(frozen=True)
class MetricRow:
    metrics: Sequence[Metric]


@dataclass(frozen=True)
class Message:
    """Plain text, with code between backticks. A warning qualifies the figures that follow it."""

    text: str
    level: Literal["info", "warning"] = "info"


@dataclass(frozen=True)
class Figure:
    """A table, rendered as a Vega-Lite chart if `chart` is set.

    `name` is the name of its worksheet. Columns of `rows` that are not in `columns` are used only
    for rendering: in a table, `_link` is the URL of the row's first cell, and `_is_marked`
    highlights the row. `download_only` columns and `caveat` are written to CSV and xlsx files only.
    """

    name: str
    subject: str
    title: str
    caption: str
    as_of: date
    rows: pl.DataFrame
    columns: Mapping[str, Column]
    chart: Spec | None = None
    download_only: Sequence[str] = ()
    caveat: str = ""

    def to_columns(self) -> dict[Column, list[Any]]:
        """Return the cells of a download. Each row has the subject, the date and any caveat."""
        return {
            Column("Subject"): [self.subject] * len(self.rows),
            Column("As of"): [self.as_of] * len(self.rows),
            **{column: self.rows[key].to_list() for key, column in self.columns.items()},
            **({Column("Caveat"): [self.caveat] * len(self.rows)} if self.caveat else {}),
        }

    def to_csv(self) -> bytes:
        """Serialize for a spreadsheet: UTF-8 with a byte order mark, and formulas escaped."""
        columns = [[column.heading, *cells] for column, cells in self.to_columns().items()]
        buffer = io.StringIO()
        csv.writer(buffer).writerows(
            [escape_csv_formula(cell) if isinstance(cell, str) else cell for cell in row]
            for row in zip(*columns, strict=True)
        )
        return buffer.getvalue().encode("utf-8-sig")


type Block = MetricRow | Message | list[Figure]
type Blocks = Iterator[Block]


def iter_figures(blocks: Iterable[Block]) -> Iterator[Figure]:
    return (figure for block in blocks if isinstance(block, list) for figure in block)
