"""Data: the balance sheets of each report, the ingested data, and what was left out."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import polars as pl
import polars.selectors as cs

from carryout_app.formatting import format_column_name, format_crop_year
from carryout_app.report.blocks import Blocks, Column, Message, Metric, MetricRow
from carryout_app.report.context import PageContext
from carryout_app.report.figures import build_figure
from carryout_app.report.queries import LOAD_ADVICE, NoDataError, run_query
from carryout_app.report.selections import Selection, SheetSelection

type TabBuilder = Callable[[PageContext, SheetSelection, pl.DataFrame], Blocks]

CROP_YEAR_LABEL = pl.col("crop_year").map_elements(format_crop_year, pl.String)
LINE_LABEL = pl.col("line").map_elements(format_column_name, pl.String)
SEVERITIES = [
    ("error", "Errors", "studies that were not run"),
    ("warning", "Warnings", "findings that affect a result"),
    ("info", "Notes", "handled as the methods say"),
]


def build_page(context: PageContext) -> Blocks:
    if (last_dates := run_query("source_files", context)["last_date"].drop_nulls()).is_empty():
        raise NoDataError(f"Nothing is loaded. {LOAD_ADVICE}")
    selection = Selection(connection=context.connection, as_of=last_dates[0])
    yield from context.select_tab(
        {
            "Balance sheets": _build_wasde_tab(context, _build_ratios_tab),
            "Crop year": _build_wasde_tab(context, _build_year_tab),
            "Coverage": _build_search_tab(context, selection, "coverage", "source_files"),
            "Issues": _build_search_tab(context, selection, "data_issues", "rejected_prices"),
        }
    )


def _build_wasde_tab(context: PageContext, build_tab: TabBuilder) -> Blocks:
    """Select a commodity, and pass it to `build_tab` with the lines of its US table."""
    if not (dates := dict(run_query("wasde_commodities", context).rows())):
        yield Message("No WASDE report is loaded. Run `carryout fetch`, then `carryout build`.")
        return
    labels = {name: format_column_name(name) for name in dates}
    name = context.select_option("commodity", "Commodity", labels)
    label = labels[name].lower()
    sheet = SheetSelection(
        connection=context.connection, as_of=dates[name], subject=name, commodity_label=label
    )
    lines = run_query("us_lines", sheet).with_columns(LINE_LABEL, CROP_YEAR_LABEL)
    yield from build_tab(context, sheet, lines)


def _build_ratios_tab(context: PageContext, sheet: SheetSelection, lines: pl.DataFrame) -> Blocks:
    last_lines = lines.filter(report_date=sheet.as_of).drop("report_date")
    last_lines = last_lines.sort(pl.col("revision").fill_null(0) == 0, maintain_order=True)
    figures = []
    if len(ratios := run_query("ratio_vintages", sheet)):
        region = context.select_option("region", "Region", ratios["region"])
        for key, predicate in [
            ("vintages", pl.col("region") == region),
            ("revisions", (pl.col("region") == region) & pl.col("_is_newest")),
            (
                "world_ratios",
                pl.col("region").str.contains("^(China|World)") & pl.col("_is_newest"),
            ),
        ]:
            if len(rows := ratios.filter(predicate).with_columns(CROP_YEAR_LABEL)):
                reasons = rows["_break_reason"].drop_nulls().unique().sort()
                breaks = "".join(f" At the dashed line, {reason}." for reason in reasons)
                figures.append(build_figure(key, sheet, rows, region=region, breaks=breaks))
    yield figures[:2]
    yield [*figures[2:], build_figure("us_balance_sheet", sheet, last_lines)]


def _build_year_tab(context: PageContext, sheet: SheetSelection, lines: pl.DataFrame) -> Blocks:
    if lines.is_empty():
        raise NoDataError(f"No ingested report has the US {sheet.commodity_label} table.")
    years = {year[:4]: year for year in lines["crop_year"]}
    year = years[context.select_option("crop_year", "Crop year", years)]
    lines, sheet = lines.filter(crop_year=year), replace(sheet, subject=f"{sheet.subject} {year}")
    columns = {name: Column(name, ",g", unit or "") for name, unit in lines["line", "unit"].rows()}
    line = context.select_option("line", "Line", sorted(columns, key="Ending stocks".__ne__))
    table = lines.pivot("line", index="report_date", values="current_value").sort("report_date")
    rows, column = table.select("report_date", amount=line), columns[line]
    yield [build_figure("crop_year_line", sheet, rows, year=year, line=line, column=column)]
    yield [build_figure("crop_year_table", sheet, table, year=year, columns=columns)]


def _build_search_tab(context: PageContext, selection: Selection, *keys: str) -> Blocks:
    """Show the tables `keys`, filtered by a study and by words that any text cell may contain."""
    inputs = run_query("study_inputs", context)
    options = {"": "All studies"} | {name: name for name in inputs["study"]}
    selection = replace(selection, subject=context.select_option("study", "Study", options))
    names = inputs.filter(study=selection.subject)["name"].drop_nulls().implode()
    text = pl.concat_str(cs.string() | cs.date(), separator=" ", ignore_nulls=True)
    words = context.read_text("search", "Search").lower().split()
    matches = [text.str.to_lowercase().str.contains(word, literal=True) for word in words]
    for key in keys:
        rows = run_query(key, selection).filter(True, *matches).drop("issue_code", strict=False)
        if selection.subject and "_input" in rows:
            # A row that names no study belongs to each study that reads its input.
            is_own = pl.col("study") == selection.subject if "study" in rows else None
            rows = rows.filter(pl.coalesce(is_own, pl.col("_input").is_in(names)))
        if "severity" in rows:
            counts = Counter(rows["severity"])
            yield MetricRow(
                [Metric(label, f"{counts[level]:,}", detail) for level, label, detail in SEVERITIES]
            )
        yield [build_figure(key, selection, rows)]
