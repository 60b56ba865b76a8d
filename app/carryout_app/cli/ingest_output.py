"""Printing the results of `carryout ingest` and `carryout fetch`."""

from collections import Counter

import typer

from carryout_app.formatting import escape_control_characters, format_count
from carryout_ingest.pipeline import IngestResult
from carryout_ingest.storage.parse_cache import FileSummary


def print_ingest_result(result: IngestResult) -> None:
    """Print a file's result and diagnostics, to stderr if the file was rejected."""
    diagnostics = result.summary.diagnostics if result.summary else []
    lines = [f"{result.label}: {_format_result(result)}"]
    lines += [f"  {diagnostic.severity}: {diagnostic.message}" for diagnostic in diagnostics]
    lines += [f"  info: {note}" for note in result.notes]
    for line in lines:
        typer.echo(escape_control_characters(line), err=result.status == "rejected")


def print_ingest_summary(results: list[IngestResult]) -> None:
    """Print the file count per status, and exit with status 1 if any file was rejected."""
    counts = Counter(result.status for result in results)
    totals = ", ".join(f"{count} {status}" for status, count in counts.items()) or "Nothing new"
    has_changes = counts["ingested"] or counts["replaced"] or counts["repaired"]
    typer.echo(f"{totals}. Run `carryout build` to publish." if has_changes else f"{totals}.")
    if counts["rejected"]:
        raise typer.Exit(1)


def _format_result(result: IngestResult) -> str:
    if result.summary:
        suffix = "; replaces the earlier copy" if result.status == "replaced" else ""
        return _format_summary(result.summary) + suffix
    if result.status == "unchanged":
        return "already ingested"
    if result.status == "repaired":
        return "already ingested; repairs the missing or corrupt original"
    return f"skipped. {result.reason}" if result.status == "skipped" else result.reason


def _format_summary(summary: FileSummary) -> str:
    counts = [f"{summary.series_count:,} series"] if summary.series_count else []
    counts += [
        format_count(count, noun)
        for count, noun in [
            (summary.contract_count, "contract"),
            (summary.report_count, "report"),
            (summary.row_count, "row"),
        ]
        if count
    ]
    if summary.series_count + summary.contract_count == 1:
        counts[0] += f" ({summary.first_instrument})"
    column = f", column {summary.price_column}" if summary.price_column else ""
    date_range = f"{summary.first_date} to {summary.last_date}"
    return f"{summary.layout}{column}; {', '.join(counts)}, {date_range}"
