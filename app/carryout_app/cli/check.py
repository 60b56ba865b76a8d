"""The check command, which reports alerts and stale data to a scheduler."""

import json
from datetime import date, datetime
from typing import Annotated, Any, Literal

import typer

from carryout_app.cli.options import DATE_FORMATS, HomeOption
from carryout_app.formatting import escape_control_characters
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace

ALERT_EXIT_CODE, STALE_EXIT_CODE = 3, 4
# WASDE reports are at most 35 days apart, unless one is cancelled.
MAX_REPORT_AGE_DAYS = 40
STUDIES_QUERY = """
    select study, json_extract_string(settings, 'end') is not null as has_end
    from studies where kind = 'spreads' order by study"""


def check_workspace(
    output_format: Annotated[
        Literal["text", "json"], typer.Option("--format", help="The output format.")
    ] = "text",
    study: Annotated[
        list[str] | None, typer.Option(help="Repeatable. Default: each spreads study with no end.")
    ] = None,
    max_age: Annotated[
        int, typer.Option(min=0, max=99_999, help="Prices are stale after this many weekdays.")
    ] = 2,
    today: Annotated[
        datetime | None, typer.Option(formats=DATE_FORMATS, help="Measure ages on this date.")
    ] = None,
    home: HomeOption = None,
) -> None:
    """Print the latest day's alerts and any stale data. Exit 3 on alerts, and 4 on stale data."""
    workspace = Workspace.locate(home)
    alerts, stale = _query_findings(
        workspace, study or [], today.date() if today else date.today(), max_age
    )
    if output_format == "json":
        findings = {"is_synthetic": workspace.is_synthetic, "stale": stale, "alerts": alerts}
        print(json.dumps(findings, indent=1, default=str))
    else:
        lines = [f"{row['study'] or 'workspace'} stale: {row['message']}" for row in stale]
        lines += ["{study} {date} {alert_code}: {message}".format_map(row) for row in alerts]
        for line in lines or ["No alerts, and no stale data."]:
            print(escape_control_characters(line))
        if workspace.is_synthetic:
            print("(synthetic data)")
    raise typer.Exit(STALE_EXIT_CODE if stale else ALERT_EXIT_CODE if alerts else 0)


def _query_findings(
    workspace: Workspace, studies: list[str], today: date, max_age: int
) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """Return the rows of `alerts`, and the stale inputs. A study with an `end` is never stale."""

    from carryout_app.cli.status import list_unpublished_changes
    from carryout_app.sql_files import read_sql_file
    from carryout_workspace.database import open_marts

    def fetch_rows(query: str, *parameters: object) -> list[dict[str, Any]]:
        relation = connection.sql(query, params=list(parameters))
        return [dict(zip(relation.columns, row, strict=True)) for row in relation.fetchall()]

    with open_marts(workspace) as connection:
        has_end = {row["study"]: row["has_end"] for row in fetch_rows(STUDIES_QUERY)}
        if unknown_names := [name for name in studies if name not in has_end]:
            raise UserError(
                f"No published spreads study is named {unknown_names[0]!r}. "
                f"They are: {', '.join(has_end) or 'none'}."
            )
        live_studies = [name for name in dict.fromkeys(studies or has_end) if not has_end[name]]
        alerts = fetch_rows("from alerts where list_contains(?, study)", studies or live_studies)
        stale = fetch_rows(
            read_sql_file("stale_inputs"), live_studies, today, max_age, MAX_REPORT_AGE_DAYS
        )
    if changes := "; ".join(list_unpublished_changes(workspace)):
        message = f"Not yet published: {changes}. Run `carryout build`."
        stale.append({"study": None, "input": "build", "last_date": None, "message": message})
    return alerts, stale
