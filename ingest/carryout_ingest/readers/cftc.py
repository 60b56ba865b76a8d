"""CFTC's disaggregated Commitments of Traders: its yearly files, its API's CSV, and extracts.

A series is named `cftc/<commodity>/<measure>` in the futures-only report, and
`cftc/<commodity>/combined/<measure>` in the futures-and-options report.
"""

import re

import polars as pl

from carryout_ingest.errors import InputError
from carryout_ingest.parsing.date_columns import parse_dates
from carryout_ingest.parsing.grid import Grid
from carryout_ingest.parsing.header_aliases import find_best_column, normalize_header
from carryout_ingest.parsing.numbers import parse_numbers
from carryout_ingest.readers.base import ReadContext, ReadResult, resolve_decimal_mark

PUBLISHER = "cftc"
COMBINED_SUFFIX = "/combined"
# The prefix of each trader class in CFTC's headers, and its abbreviation in extracts.
HEADER_PREFIXES_BY_CLASS = {
    "managed_money": ("mmoney", "mm"),
    "producer": ("prodmerc", "pm"),
    "swap_dealer": ("swap", "sd"),
    "other_reportable": ("otherrept", "other"),
    "nonreportable": ("nonrept", "nr"),
}
# The API omits `_all` from some headers.
COUNT_ALIASES = {"open_interest": ["openinterestall", "openinterest", "oi"]} | {
    f"{trader_class}_{side}": [
        f"{prefix}positions{side}all",
        f"{prefix}positions{side}",
        f"{abbreviation}{side}",
        f"{trader_class.replace('_', '')}{side}",
    ]
    for trader_class, (prefix, abbreviation) in HEADER_PREFIXES_BY_CLASS.items()
    for side in ("long", "short")
}
COLUMN_ALIASES = COUNT_ALIASES | {
    "date": ["reportdateasyyyymmdd", "reportdateasmmddyyyy", "reportdate", "date"],
    "code": ["cftccontractmarketcode"],
    "report": ["futonlyorcombined"],
}
REQUIRED_COLUMNS = {"date", "open_interest", "managed_money_long", "managed_money_short"}
SUFFIXES_BY_REPORT = {"futonly": "", "combined": COMBINED_SUFFIX}
# CFTC's file names and the API's dataset IDs. The first match applies.
FILE_NAME_PATTERNS = {
    "combined": re.compile(r"(?<![a-z])(?:c_year|c_disagg|com_disagg|kh3c-gbw2|combined)"),
    "futonly": re.compile(r"(?<![a-z])(?:f_year|f_disagg|fut_disagg|72hh-3qpy|futonly)"),
}
MARKET_GROUP_PATTERN = re.compile(rf"{PUBLISHER}/([^/]+)(?:{COMBINED_SUFFIX})?")
CODE_LENGTH = 6
HEADER_SEARCH_ROW_COUNT = 10
GROUP_HINT = "Pass --group cftc/corn for futures only, or cftc/corn/combined with options."


class UnsupportedPositionsError(InputError):
    """A table has traders' positions, but not in a form that gives `cftc/` series."""


def read_cftc(grid: Grid, context: ReadContext) -> ReadResult | None:
    """Read each market's positions, or return None if `grid` has none that are supported.

    An unsupported table is left to the generic reader, with a warning, if it has one market or if
    --column is set. The generic reader cannot read any other, so the cause is raised.
    """
    if (cells := _load_cells(grid)) is None:
        return None
    try:
        cells = _assign_markets(cells, context)
    except UnsupportedPositionsError as error:
        has_multiple_markets = "code" in cells and cells["code"].drop_nulls().n_unique() > 1
        if has_multiple_markets and not context.options.column:
            raise
        context.warn_if_any(
            "positions_read_as_series",
            "Positions were ingested as plain series, without CFTC's release dates",
            [str(error).removesuffix(".")],
        )
        return None
    positions = _parse_cells(cells, grid, context)
    return ReadResult("CFTC", _convert_to_series(positions), publisher=PUBLISHER)


def _load_cells(grid: Grid) -> pl.DataFrame | None:
    """Return `row` and the text of the columns in COLUMN_ALIASES, or None for another layout."""
    for start_row, header in enumerate(grid.head_rows[:HEADER_SEARCH_ROW_COUNT], 1):
        keys = [normalize_header(cell) for cell in header]
        columns = {
            name: grid.get_column(column, start_row).str.strip_chars().replace("", None)
            for name, aliases in COLUMN_ALIASES.items()
            if (column := find_best_column(keys, aliases)) is not None
        }
        if "code" in columns or columns.keys() >= REQUIRED_COLUMNS:
            cells = pl.DataFrame(columns).with_columns(row=pl.row_index() + start_row + 1)
            return cells.filter(pl.any_horizontal(pl.col(*columns).is_not_null()))
    return None


def _assign_markets(cells: pl.DataFrame, context: ReadContext) -> pl.DataFrame:
    """Add `prefix`, the text of a row's series names between the group and the measure."""
    if missing_names := sorted(REQUIRED_COLUMNS - set(cells.columns)):
        raise UnsupportedPositionsError(
            f"The table is not CFTC's disaggregated report: it lacks {', '.join(missing_names)}.",
            hint="Download the disaggregated report, or run `carryout fetch cftc`.",
        )
    options = context.options
    group = options.group or PUBLISHER
    group_match = MARKET_GROUP_PATTERN.fullmatch(group)
    if (
        options.column
        or options.name
        or options.contract
        or not (group_match or group == PUBLISHER)
    ):
        raise UnsupportedPositionsError(
            "--column, --name, --contract or --group conflicts with the names of CFTC's series.",
            hint="Omit that option.",
        )
    if group_match:
        if group_match[1] not in context.symbol_parser.markets.commodities:
            raise UnsupportedPositionsError(
                f"The commodity {group_match[1]!r} in --group is unknown.",
                hint=f"Use one of: {', '.join(context.symbol_parser.markets.commodities)}.",
            )
        return _select_market(cells, group.removeprefix(f"{PUBLISHER}/"), context)
    if "code" not in cells:
        raise UnsupportedPositionsError(
            "The table states neither its market nor whether it includes options.", hint=GROUP_HINT
        )
    cells = _match_commodities(cells, context)
    suffixes = _get_report_suffixes(cells, context.original_file_stem)
    return cells.with_columns(prefix=pl.col("commodity") + suffixes + "/")


def _select_market(cells: pl.DataFrame, market: str, context: ReadContext) -> pl.DataFrame:
    """Select the rows of the `market` that --group names, and reject a table that has none."""
    commodity = market.removesuffix(COMBINED_SUFFIX)
    matching_cells = cells
    if "code" in cells:
        matching_cells = _match_commodities(cells, context).filter(commodity=commodity)
    if "report" in cells:
        suffixes = _get_report_suffixes(matching_cells, context.original_file_stem)
        matching_cells = matching_cells.filter(suffixes == market.removeprefix(commodity))
    if cells.height and matching_cells.is_empty():
        raise InputError(
            f"The table has no rows of the market and report that --group cftc/{market} names.",
            hint="Omit --group.",
        )
    return matching_cells.with_columns(prefix=pl.lit(""))


def _match_commodities(cells: pl.DataFrame, context: ReadContext) -> pl.DataFrame:
    """Add `commodity`, and drop the rows of the markets that no commodity has as `cftc_code`."""
    markets = pl.DataFrame(
        [
            (name, item.cftc_code)
            for name, item in context.symbol_parser.markets.commodities.items()
        ],
        {"commodity": pl.String, "code": pl.String},
        orient="row",
    )
    # A spreadsheet stores 002602 as the number 2602.
    cells = cells.with_columns(pl.col("code").str.to_uppercase().str.zfill(CODE_LENGTH))
    matched_cells = cells.join(markets, on="code", maintain_order="left")
    if cells.height and matched_cells.is_empty():
        raise UnsupportedPositionsError(
            f"No commodity has a contract market code of the table, such as {cells['code'][0]}.",
            hint="Set cftc_code under commodities in studies.yml.",
        )
    return matched_cells


def _get_report_suffixes(cells: pl.DataFrame, file_stem: str) -> pl.Expr:
    """Return each row's suffix in SUFFIXES_BY_REPORT, from its cell or else from `file_stem`."""
    if "report" in cells:
        report = pl.col("report").str.to_lowercase()
        invalid_cells = cells.filter(~report.is_in(list(SUFFIXES_BY_REPORT)).fill_null(False))
        if invalid_cells.height:
            raise InputError(
                f"The FutOnly_or_Combined value {invalid_cells['report'][0] or ''!r} is neither "
                "FutOnly nor Combined.",
                row=invalid_cells["row"][0],
                hint="The file may be truncated. Download it again.",
            )
        return report.replace(SUFFIXES_BY_REPORT)
    for name, pattern in FILE_NAME_PATTERNS.items():
        if pattern.search(file_stem.lower()):
            return pl.lit(SUFFIXES_BY_REPORT[name])
    raise UnsupportedPositionsError(
        "The table has no FutOnly_or_Combined column to show whether it includes options.",
        hint="Export that column too, or add `futonly` or `combined` to the file's name.",
    )


def _parse_cells(cells: pl.DataFrame, grid: Grid, context: ReadContext) -> pl.DataFrame:
    """Parse the cells. An invalid count becomes null, and an undated row is dropped."""
    count_names = [name for name in COUNT_ALIASES if name in cells]
    decimal_mark = resolve_decimal_mark(pl.concat(cells[count_names]), grid, context)
    positions = cells.with_columns(
        *(parse_numbers(cells[name], decimal_mark).alias(name) for name in count_names),
        date=parse_dates(cells["date"], context.options.date_order),
    ).with_columns(pl.when(pl.col(name) >= 0).then(name) for name in count_names)
    is_incomplete = pl.any_horizontal(pl.col("date", *count_names).is_null())
    context.warn_if_any(
        "incomplete_row",
        "Positions without a date, or with a blank, negative or non-numeric count, were dropped",
        positions.filter(is_incomplete).select(pl.format("row {}", "row")).to_series(),
    )
    return positions.drop_nulls("date").select("row", "prefix", "date", *count_names)


def _convert_to_series(positions: pl.DataFrame) -> pl.DataFrame:
    """Add each class's net position, and unpivot to a row per series and date."""
    open_interest = pl.when(pl.col("open_interest") > 0).then("open_interest")
    for trader_class in HEADER_PREFIXES_BY_CLASS:
        long_name, short_name = f"{trader_class}_long", f"{trader_class}_short"
        if long_name in positions and short_name in positions:
            net = pl.col(long_name) - pl.col(short_name)
            positions = positions.with_columns(
                net.alias(f"{trader_class}_net"),
                (100 * net / open_interest).alias(f"{trader_class}_net_pct"),
            )
    rows = positions.unpivot(index=["row", "prefix", "date"], variable_name="measure")
    instrument = (pl.col("prefix") + pl.col("measure")).cast(pl.Categorical)
    return rows.drop_nulls("value").select("row", "date", "value", instrument=instrument)
