"""Selection among the rows that one ticker has on a date, such as NSE's EQ and BL series."""

import polars as pl

from carryout_ingest.errors import InputError
from carryout_ingest.parsing import header_aliases
from carryout_ingest.parsing.header_aliases import find_matching_columns
from carryout_ingest.readers.base import ReadContext
from carryout_ingest.readers.generic.date_column import SEARCH_COLUMN_COUNT
from carryout_ingest.readers.generic.table import Table

# NSE's series of ordinary shares, by priority. A stock moves between them. The other series are
# block deals, buybacks, bonds and warrants.
ORDINARY_SHARE_CLASSES = ["EQ", "BE", "BZ", "SM", "ST"]
MONTH_ALIASES = header_aliases.DELIVERY_MONTH + header_aliases.EXPIRY + header_aliases.CONTRACT_YEAR


def find_class_column(table: Table) -> int | None:
    """Return the column that has a class such as EQ, rather than the name of a series."""
    keys = table.header_keys
    for column in find_matching_columns(keys, header_aliases.SECURITY_CLASS):
        cells = set(table.grid.sample_column(column, table.start_row))
        has_ticker = find_matching_columns(keys, header_aliases.SYMBOL)[:1] not in ([], [column])
        has_share_class = has_ticker and not cells.isdisjoint(ORDINARY_SHARE_CLASSES)
        if "EQ" in cells or has_share_class or (keys[column] == "series" and "ltp" in keys):
            return column
    return None


def select_ordinary_shares(rows: pl.DataFrame, table: Table, context: ReadContext) -> pl.DataFrame:
    """Keep one class per date of each ticker with ordinary shares, and name the other tickers'."""
    if (column := find_class_column(table)) is None:
        return rows
    classes = table.get_column(column).str.strip_chars().gather(rows["row"] - table.start_row - 1)
    priorities = {name: index for index, name in enumerate(ORDINARY_SHARE_CLASSES)}
    priority = classes.replace_strict(priorities, default=None, return_dtype=pl.Int8)
    classified = rows.with_columns(security_class=classes, priority=priority)
    has_shares = pl.col("priority").count().over("instrument") > 0
    is_best = pl.col("priority") == pl.col("priority").min().over("instrument", "date")
    is_retained = ~has_shares | is_best.fill_null(False)
    if len(skipped_classes := classified.filter(~is_retained)["security_class"]):
        context.add_info(
            "security_classes_skipped",
            f"Rows whose '{table.header[column]}' is not that of the ticker's ordinary shares were "
            f"skipped ({len(skipped_classes):,}): "
            f"{', '.join(skipped_classes.fill_null('blank').unique().sort())}.",
        )
    has_several_classes = ~has_shares & (pl.col("security_class").n_unique().over("instrument") > 1)
    qualified_name = pl.when(has_several_classes).then(
        pl.format("{} ({})", "instrument", "security_class")
    )
    name = pl.coalesce(qualified_name, pl.col("instrument").cast(pl.String)).cast(pl.Categorical)
    return classified.with_columns(instrument=name).filter(is_retained).select(rows.columns)


def reject_unnamed_classes(rows: pl.DataFrame, table: Table) -> None:
    """Raise InputError if only a label or a month tells two prices of a ticker and date apart."""
    column_count = min(len(table.header), SEARCH_COLUMN_COUNT)
    text_columns = list(filter(table.is_text_column, range(column_count)))
    month_columns = [
        column
        for column in find_matching_columns(table.header_keys, MONTH_ALIASES)
        if column != table.date_column
    ]
    if len(text_columns) < 2 and not month_columns:  # One text column is the ticker.
        return
    has_conflict = (pl.col("value").min() != pl.col("value").max()).over("instrument", "date")
    conflicts = rows.filter(has_conflict)
    if conflicts.is_empty():
        return
    first = conflicts.row(0, named=True)
    group = conflicts.filter(instrument=first["instrument"], date=first["date"])
    for column in text_columns + month_columns:
        cells = table.get_column(column).gather(group["row"] - table.start_row - 1)
        if len(classes := cells.drop_nulls().unique(maintain_order=True)) > 1:
            raise InputError(
                f"Instrument '{first['instrument']}' has several prices for {first['date']}, whose "
                f"'{table.header[column]}' differs: {', '.join(classes.head(5))}.",
                row=first["row"],
                hint="Keep the rows with one of those values, or give each instrument its own "
                "symbol, such as ZCZ24, in a `symbol` column.",
            )
