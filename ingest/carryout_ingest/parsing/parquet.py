"""Conversion of a Parquet file to a grid."""

import io
import json

import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from carryout_ingest.limits import check_cell_count, check_limit
from carryout_ingest.parsing.grid import Grid

PANDAS_PERIOD_TYPE = "pandas.period"


def load_parquet(data: bytes) -> Grid:
    """Return the column names and values as text, without the types that hold no date or price.

    pyarrow raises an exception on corrupt metadata, where polars may abort the process.
    """
    file = pq.ParquetFile(io.BytesIO(data))
    row_groups = list(map(file.metadata.row_group, range(file.num_row_groups)))
    column_count = file.metadata.num_columns
    check_limit("columns", column_count)
    check_cell_count(sum(group.num_rows for group in row_groups) * column_count, len(data))
    check_limit("unpacked bytes", sum(group.total_byte_size for group in row_groups))
    # A repeated text is stored once, so it is read as a dictionary and measured before expansion.
    table = pq.ParquetFile(
        io.BytesIO(data), read_dictionary=range(column_count), page_checksum_verification=True
    ).read()
    if table.num_rows != file.metadata.num_rows:
        raise ValueError(f"{table.num_rows:,} of {file.metadata.num_rows:,} rows are readable")
    table.validate(full=True)
    check_limit("bytes of text in cells", sum(map(_count_text_bytes, table.columns)))
    columns = [
        pl.Series(str(index), [field.name]).append(_convert_to_text(field, table.column(index)))
        for index, field in enumerate(table.schema)
        if not (pa.types.is_nested(field.type) or pa.types.is_duration(field.type))
    ]
    return Grid(pl.DataFrame(columns))


def _count_text_bytes(values: pa.ChunkedArray) -> int:
    """Return the expanded size of a dictionary-encoded text column, or 0 for any other column."""
    if not pa.types.is_dictionary(values.type):
        return 0
    return sum(
        pc.sum(pc.binary_length(chunk.dictionary).take(chunk.indices), min_count=0).as_py()
        for chunk in values.chunks
    )


def _convert_to_text(field: pa.Field, values: pa.ChunkedArray) -> pl.Series:
    frequency = _get_period_frequency(field)
    if isinstance(field.type, pa.BaseExtensionType):
        values = values.cast(field.type.storage_type)
    if frequency:
        values = _convert_periods_to_dates(pl.Series(values), frequency).to_arrow()
    if pa.types.is_timestamp(values.type) and values.type.tz:
        return pl.Series(values).cast(pl.String)  # pyarrow depends on the system's zone database.
    try:
        # polars panics on a date beyond its range, which databases write for infinity.
        return pl.Series(values.cast(pa.large_string()))
    except pa.ArrowInvalid, pa.ArrowNotImplementedError:  # binary data, such as a UUID
        return pl.repeat(None, len(values), dtype=pl.String, eager=True)


def _get_period_frequency(field: pa.Field) -> str | None:
    """Return the frequency of a pandas period column, or None for any other column.

    pyarrow leaves the type in the field's metadata unless pandas has registered it.
    """
    if getattr(field.type, "extension_name", None) == PANDAS_PERIOD_TYPE:
        return field.type.freq
    metadata = field.metadata or {}
    if metadata.get(b"ARROW:extension:name") == PANDAS_PERIOD_TYPE.encode():
        return json.loads(metadata[b"ARROW:extension:metadata"])["freq"]
    return None


def _convert_periods_to_dates(ordinals: pl.Series, frequency: str) -> pl.Series:
    """Date a week on its last day, as weekly prices are, and any other period on its first."""
    import pandas as pd  # Deferred, because it is slow to import and few files need it.

    unique_ordinals = ordinals.drop_nulls().unique().to_list()
    periods = pd.PeriodIndex.from_ordinals(unique_ordinals, freq=frequency)
    days = periods.asfreq("D", how="end" if frequency.startswith("W") else "start")
    dates = pl.Series(days.asi8).cast(pl.Date)
    return ordinals.replace_strict(unique_ordinals, dates, default=None, return_dtype=pl.Date)
