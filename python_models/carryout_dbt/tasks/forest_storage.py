"""Serialisation of an outlook's forests as table rows.

Scenario scoring reads these rows, so this module must not import dbt.
"""

from collections.abc import Iterable, Mapping
from io import BytesIO
from typing import Any

import polars as pl

from carryout.outlook.specs import FOREST_SPECS, ForestSpec
from carryout.trees.forest import Forest

FOREST_SCHEMA: dict[str, Any] = {
    "forest": pl.String,
    "features": pl.List(pl.String),
    "classes": pl.List(pl.Int32),
    # The node table, as Parquet. Publishing copies it, which is ten times slower for list columns.
    "nodes": pl.Binary,
}


def serialize_forests(
    forests: Mapping[ForestSpec, Forest], specs: Iterable[ForestSpec]
) -> pl.DataFrame:
    """Return one row in `FOREST_SCHEMA` for each of `specs`."""
    rows = []
    for spec in specs:
        forest, buffer = forests[spec], BytesIO()
        forest.to_frame().write_parquet(buffer, compression_level=1, statistics=False)
        classes = [] if forest.classes is None else forest.classes.tolist()
        rows.append((spec.name, list(forest.features), classes, buffer.getvalue()))
    return pl.DataFrame(rows, FOREST_SCHEMA, orient="row")


def deserialize_forests(rows: pl.DataFrame) -> dict[ForestSpec, Forest]:
    """Read the forests from rows that have the columns of `FOREST_SCHEMA`."""
    specs_by_name = {spec.name: spec for spec in FOREST_SPECS}
    return {
        specs_by_name[name]: Forest.from_frame(
            pl.read_parquet(nodes, parallel="none"), features, classes or None
        )
        for name, features, classes, nodes in rows.select(list(FOREST_SCHEMA)).iter_rows()
    }
