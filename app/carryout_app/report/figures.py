"""Construction of figures from the files in `definitions/`, which docs/report.md describes."""

from datetime import date
from pathlib import Path
from string import Template
from typing import Any

import polars as pl
import yaml

from carryout_app.formatting import format_date
from carryout_app.report.blocks import Column, Figure, Spec
from carryout_app.report.queries import run_query
from carryout_app.report.selections import Selection

DEFINITIONS: dict[str, Spec] = {
    key: definition
    for path in (Path(__file__).parent / "definitions").glob("*.yml")
    for key, definition in yaml.safe_load(path.read_text("utf-8")).items()
}
LABELLED_COLUMNS = {"feature", "other_feature", "series", "other_series", "nearest_series", "model"}


def build_figure(
    key: str, selection: Selection, rows: pl.DataFrame | None = None, /, **parameters: Any
) -> Figure:
    """Build the figure that `DEFINITIONS[key]` defines.

    Parameters
    ----------
    key : str
    selection : Selection
    rows : DataFrame, optional
        Defaults to the result of `sql/<key>.sql`. A column whose name starts with an underscore is
        not shown or exported. Its first value is `$_name`, and `_as_of` is the figure's date.
    **parameters
        With the fields of `selection`, the value of each `$name` in the definition and the query.
    """
    rows = run_query(key, selection, **parameters) if rows is None else rows
    first_row = next(rows.select("^_.*$").iter_rows(named=True), {})
    values = vars(selection) | first_row | parameters
    values = _substitute_values(DEFINITIONS["constants"], values) | values
    definition = _substitute_values(DEFINITIONS[key], values)
    columns = DEFINITIONS["columns"] | (definition.get("columns") or {})
    labelled = pl.col(LABELLED_COLUMNS.intersection(rows.columns))
    chart = definition.get("chart")
    return Figure(
        name=definition["name"],
        subject=selection.subject,
        title=definition.get("title", definition["name"]),
        caption=definition["caption"].strip(),
        as_of=first_row.get("_as_of", values["as_of"]),
        rows=rows.with_columns(labelled.cast(pl.String).replace(selection.labels)),
        columns={
            name: Column(*_substitute_values(columns[name], values))
            for name in rows.columns
            if not name.startswith("_")
        },
        chart=chart and chart | {"config": DEFINITIONS["chart_config"]},
        download_only=definition.get("download_only", ()),
    )


def _substitute_values(node: Any, values: dict[str, Any]) -> Any:
    """Replace each `$name` in the strings of `node`. A lone `$name` keeps its type."""
    match node:
        case dict():
            return {key: _substitute_values(item, values) for key, item in node.items()}
        case list():
            return [_substitute_values(item, values) for item in node]
        case str() if node.startswith("$") and node[1:] in values:
            return values[node[1:]]
        case str() if "$" in node:
            dates = {key: format_date(day) for key, day in values.items() if isinstance(day, date)}
            return Template(node).substitute(values | dates)
    return node
