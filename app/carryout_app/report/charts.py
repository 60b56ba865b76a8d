"""Completion of a figure's Vega-Lite spec."""

import numpy as np
import polars as pl

from carryout_app.report.blocks import Figure, Spec


def build_chart_spec(figure: Figure) -> Spec:
    """Return `figure.chart`, without data, with types, titles and tooltips from its columns.

    A mark may be given as its type, and a channel as the name of its field. The chart's `encoding`
    is merged into that of each layer. A layer with a false `when` is omitted.
    """
    chart = dict(figure.chart or {})
    shared = _expand_channels(chart.pop("encoding", {}))
    tooltip = [_encode_tooltip(figure, name) for name in figure.columns]
    layers = []
    for layer in map(dict, chart["layer"]):
        if not layer.pop("when", True):
            continue
        mark = {"type": layer["mark"]} if isinstance(layer["mark"], str) else layer["mark"]
        own = _expand_channels(layer.get("encoding", {}))
        encoding: Spec = {
            channel: _add_defaults(figure, channel, shared.get(channel, {}) | own.get(channel, {}))
            for channel in shared | own
        }
        encoding |= {} if "tooltip" in mark else {"tooltip": tooltip}
        layers.append(layer | {"mark": mark, "encoding": encoding})
    return (
        {"height": 260, "autosize": {"type": "fit-x", "contains": "padding"}}
        | chart
        | {"layer": layers}
    )


def compute_label_positions(x: pl.Series, y: pl.Series, shape: tuple[int, int]) -> pl.Series:
    """Move the labels of a scatter plot down until none overlaps another.

    Parameters
    ----------
    x, y : Series of shape (n_points,)
    shape : tuple of int
        The number of labels that fit in the plot's width and in its height.

    Returns
    -------
    Series of shape (n_points,)
        The y coordinate of each label, named `_label_y`.
    """
    width, height = np.ptp([x, y], axis=1) / shape if len(x) else (0, 0)
    positions: dict[int, float] = {}
    for index in y.arg_sort(descending=True):
        above = (positions[other] for other in positions if abs(x[other] - x[index]) <= width)
        positions[index] = min([y[index], *(position - height for position in above)])
    return pl.Series("_label_y", [positions[index] for index in range(len(y))], pl.Float64)


def _expand_channels(encoding: Spec) -> dict[str, Spec]:
    return {
        key: {"field": item} if isinstance(item, str) else item for key, item in encoding.items()
    }


def _get_field_type(figure: Figure, name: str) -> str:
    dtype = figure.rows.schema.get(name, pl.String())
    return "temporal" if dtype == pl.Date else "quantitative" if dtype.is_numeric() else "nominal"


def _encode_tooltip(figure: Figure, name: str) -> Spec:
    field_type, column = _get_field_type(figure, name), figure.columns[name]
    formats = {"temporal": "%-d %b %Y", "quantitative": column.format}
    options = {"format": formats[field_type]} if field_type in formats else {}
    return {"field": name, "type": field_type, "title": column.heading, **options}


def _add_defaults(figure: Figure, channel: str, definition: Spec) -> Spec:
    if "field" not in definition or channel.endswith("2"):
        return definition
    field_type = _get_field_type(figure, definition["field"])
    defaults: Spec = {"type": field_type, "title": None}
    if field_type == "nominal" and channel != "detail":
        defaults["sort"] = None
    elif field_type == "quantitative" and (column := figure.columns.get(definition["field"])):
        defaults["title"] = column.heading
        if channel in ("x", "y"):
            defaults["axis"] = {"format": "~%" if column.format.endswith("%") else ",~f"}
        elif channel == "text":
            defaults["format"] = column.format
    return defaults | definition
