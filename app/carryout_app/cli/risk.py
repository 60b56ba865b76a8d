"""The commands that print forward risk: risk and roll."""

import math
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Annotated, Any

import typer

from carryout_app.cli.options import DATE_FORMATS, HomeOption
from carryout_app.cli.output import print_table
from carryout_app.formatting import escape_control_characters, format_count
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace

type Row = dict[str, Any]

YearOption = Annotated[
    int | None,
    typer.Option(min=1900, max=9999, help="The first leg's contract year. Default: the nearest."),
]
AsOfOption = Annotated[
    datetime | None, typer.Option(formats=DATE_FORMATS, help="A past date. Default: the latest.")
]
StudyOption = Annotated[str | None, typer.Option(help="Default: every study that has it.")]

LEVEL_HEADERS = {name: name for name in ["p05", "p10", "p25", "p50", "p75", "p90", "p95"]} | {
    "path_low_p05": "path low",
    "path_high_p95": "path high",
}
LOSS_HEADERS = {
    "long_loss": "long, at the end",
    "long_path_loss": "long, on the way",
    "short_loss": "short, at the end",
    "short_path_loss": "short, on the way",
}
# The table of each SQL file, and the column that its first parameter selects.
TABLE_AND_COLUMN_BY_SQL_NAME = {
    "risk_forecasts": ("spread_risk", "spread"),
    "roll_choices": ("roll_board", "near_month_code"),
}


def show_risk(
    spread: Annotated[str, typer.Argument(help="Month codes, such as NZ, or a structure's name.")],
    contracts: Annotated[
        int, typer.Option(min=1, max=10**9, help="The size of the position, long or short.")
    ] = 1,
    year: YearOption = None,
    as_of: AsOfOption = None,
    study: StudyOption = None,
    home: HomeOption = None,
) -> None:
    """Show how far a spread can move, and what a position can lose."""
    for caption, rows in _load_rows_by_study(home, "risk_forecasts", spread, study, year, as_of):
        first_row, number_format = rows[0], _select_number_format(rows[0]["p95"] - rows[0]["p05"])
        _print_text(
            f"{first_row['label']} ({caption}) settled at {first_row['value']:{number_format}} "
            f"{first_row['price_unit']} on {first_row['date']}."
        )
        print_table(
            ["horizon", "until", *LEVEL_HEADERS.values()],
            (
                [row["horizon"], row["target_date"]]
                + [format(row[name], number_format) for name in LEVEL_HEADERS]
                for row in rows
            ),
        )
        _print_losses(rows, contracts)
        _print_track_record(rows)
        _print_baseline_note([row["horizon"] for row in rows if row["method"] != "model"])


def show_rolls(
    month: Annotated[str, typer.Argument(help="The month code of the hedge, such as Z.")],
    year: YearOption = None,
    as_of: AsOfOption = None,
    study: StudyOption = None,
    home: HomeOption = None,
) -> None:
    """Show what a short hedge earns by rolling to each later month."""
    for caption, rows in _load_rows_by_study(home, "roll_choices", month, study, year, as_of):
        first_row = rows[0]
        number_format = _select_number_format(max(abs(row["value"]) for row in rows))
        _print_text(
            f"Rolls of a short hedge ({caption}) on {first_row['date']}, due by "
            f"{first_row['roll_by_date']}.\nCarry, cost and net are in {first_row['price_unit']} "
            f"a month. Costs: {first_row['cost_source']}."
        )
        header = ["roll", "carry", "cost", "net", "of full carry", "seasonal rank"]
        print_table(
            [*header, "wider by then", "waiting paid"],
            (
                [
                    row["label"],
                    *(
                        _format_value(row[f"{name}_per_month"], "{:" + number_format + "}")
                        for name in ["carry", "cost", "net"]
                    ),
                    _format_value(row["pct_full_carry"], "{:.0f}%"),
                    _format_value(row["seasonal_percentile_of_carry"], "{:.0%}"),
                    _format_value(row["probability_of_wider_carry"], "{:.0%}"),
                    f"{row['waiting_paid_years']} of {format_count(row['waiting_years'], 'year')}",
                ]
                for row in rows
            ),
        )
        _print_text(
            'The forecast behind "wider by then" is scored in risk_track_record at horizon '
            "first_notice."
        )
        if first_row["cost_per_month"] is None:
            _print_text("The market's costs are unknown. Set the study's `costs` in studies.yml.")
        _print_baseline_note([row["label"] for row in rows if row["method"] != "model"])


def _load_rows_by_study(
    home: Path | None,
    sql_name: str,
    name: str,
    study: str | None,
    year: int | None,
    as_of: datetime | None,
) -> list[tuple[str, list[Row]]]:
    """Return each study's caption and rows. If there are none, raise an error with the choices."""

    from carryout_app.sql_files import run_sql_file
    from carryout_workspace.database import open_marts

    workspace, as_of_date = Workspace.locate(home), as_of and as_of.date()
    table, column = TABLE_AND_COLUMN_BY_SQL_NAME[sql_name]
    with open_marts(workspace) as connection:
        rows = run_sql_file(connection, sql_name, name, study, year, as_of_date).to_dicts()
        if not rows:
            choices = connection.sql(
                f"""select format('{{}} has {{}} from {{}} to {{}}', study,
                    string_agg(distinct {column}, ' ' order by {column}), min(date), max(date))
                from {table} group by study order by study"""
            ).fetchall()
            filters = {"--study": study, "--year": year, "--as-of": as_of_date}
            options = "".join(f" {key} {value}" for key, value in filters.items() if value)
            hint = "; ".join(choice for (choice,) in choices)
            raise UserError(
                escape_control_characters(
                    f"{table} has no row for {name}{options}. "
                    f"{hint or 'No spreads study has prices: see `carryout status`'}."
                )
            )
    suffix = ", synthetic data" if workspace.is_synthetic else ""
    return [(key + suffix, list(group)) for key, group in groupby(rows, itemgetter("study"))]


def _print_losses(rows: list[Row], contract_count: int) -> None:
    if rows[0]["point_value"] is None:
        _print_text(f"No losses in currency: {rows[0]['price_unit']} has no `point_value`.")
        return
    _print_text(
        f"The loss on {format_count(contract_count, 'contract')} that is exceeded one time in "
        f"20, in {rows[0]['currency']}. A long position gains if the value rises."
    )
    print_table(
        ["horizon", *LOSS_HEADERS.values()],
        (
            [row["horizon"], *(f"{row[name] * contract_count:z,.0f}" for name in LOSS_HEADERS)]
            for row in rows
        ),
    )


def _print_track_record(rows: list[Row]) -> None:
    if not any(row["record_years"] for row in rows):
        _print_text("There is no track record until a contract has reached first notice.")
        return
    _print_text("The track record, out of sample:")
    print_table(
        ["horizon", "skill over seasonal", "over ewma", "inside p10 to p90", "years"],
        (
            [
                row["horizon"],
                _format_value(row["seasonal_skill"], "{:+z.0%}"),
                _format_value(row["ewma_skill"], "{:+z.0%}"),
                _format_value(row["coverage_80"], "{:.0%}"),
                _format_value(row["record_years"], "{}"),
            ]
            for row in rows
        ),
    )


def _print_baseline_note(names: list[str]) -> None:
    if names:
        _print_text(
            "Too little history for the model, so the calibrated volatility baseline gives "
            f"{', '.join(names)}."
        )


def _print_text(text: str) -> None:
    print("", *map(escape_control_characters, text.split("\n")), "", sep="\n")


def _select_number_format(magnitude: float) -> str:
    """Return a format with at least two decimals, and two significant digits of `magnitude`."""
    return f"z.{max(2, 1 - math.floor(math.log10(magnitude or 1)))}f"


def _format_value(value: object, template: str) -> str:
    return "-" if value is None else template.format(value)
