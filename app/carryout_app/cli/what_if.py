"""The whatif command."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from carryout_app.cli.change_options import QUALIFIERS, Option, group_options
from carryout_app.cli.options import DATE_FORMATS, HomeOption
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace

SHEET_PANEL = "The sheet to change"
LEVEL_PANEL = "Levels, which replace USDA's"
AMOUNT_PANEL = "Amounts to add, in --unit; a reduction is negative"
OPTION_ORDER_KEY = "carryout.option_order"


class ScenarioCommand(TyperCommand):
    """A command that records the order of its options, and rejects a repeated single-value one."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Store the names of the repeatable options in `ctx.meta`, in command-line order."""
        *_, parameters = self.make_parser(ctx).parse_args(list(args))
        for parameter in parameters:
            if not parameter.multiple and parameter.name != "as_levels":
                if parameters.count(parameter) > 1 and parameter.name != "home":
                    raise typer.BadParameter(
                        "it can be given only once.", ctx, None, parameter.opts
                    )
            elif parameter.name != "scenario":
                ctx.meta.setdefault(OPTION_ORDER_KEY, []).append(parameter.name)
        return super().parse_args(ctx, args)


def _make_option(metavar: str, help_text: str, panel: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help_text, rich_help_panel=panel)


def _make_amount_option(help_text: str) -> Any:
    return _make_option("AMOUNT", help_text, AMOUNT_PANEL)


# Numbers are read as text, so that the error about an unreadable one can name the sheet's unit.
Texts = list[str] | None


def run_scenario(
    context: typer.Context,
    spread: Annotated[str, typer.Argument(help="Month codes, such as NZ, or a structure's name.")],
    scenario: Annotated[
        Texts, typer.Option(metavar="NAME", help="A scenario of studies.yml. It is applied first.")
    ] = None,
    region: Annotated[
        Texts, _make_option("NAME", "Starts a change. Default: United States.", SHEET_PANEL)
    ] = None,
    commodity: Annotated[
        Texts, _make_option("NAME", "Default: the spread's commodity.", SHEET_PANEL)
    ] = None,
    crop_year: Annotated[
        list[int] | None,
        _make_option("YEAR", "2025 for 2025/26. Default: the spread's.", SHEET_PANEL),
    ] = None,
    unit: Annotated[
        Texts,
        _make_option(
            "mbu|mmt",
            "Million bushels or tonnes. Default: million bushels, or the US sheet's own unit.",
            SHEET_PANEL,
        ),
    ] = None,
    yield_: Annotated[
        Texts,
        _make_option("LEVEL", "US bushels per acre; pounds for cotton.", LEVEL_PANEL, "--yield"),
    ] = None,
    planted: Annotated[
        Texts, _make_option("LEVEL", "US million acres. Harvested acres follow.", LEVEL_PANEL)
    ] = None,
    harvested: Annotated[Texts, _make_option("LEVEL", "US million acres.", LEVEL_PANEL)] = None,
    ratio: Annotated[
        Texts, _make_option("LEVEL", "Stocks/use, such as 0.09 or 9%.", LEVEL_PANEL)
    ] = None,
    production: Annotated[Texts, _make_amount_option("Adds to ending stocks.")] = None,
    imports: Annotated[Texts, _make_amount_option("Adds to ending stocks.")] = None,
    exports: Annotated[Texts, _make_amount_option("Comes out of ending stocks.")] = None,
    ethanol: Annotated[Texts, _make_amount_option("Comes out of ending stocks.")] = None,
    feed: Annotated[Texts, _make_amount_option("Comes out of ending stocks.")] = None,
    crush: Annotated[Texts, _make_amount_option("Comes out of ending stocks.")] = None,
    as_levels: Annotated[
        bool,
        typer.Option(
            "--as-levels",
            help="The six options above are levels instead, in this change to the US.",
            rich_help_panel=AMOUNT_PANEL,
        ),
    ] = False,
    stocks: Annotated[Texts, _make_amount_option("Ending stocks, at constant use.")] = None,
    use: Annotated[Texts, _make_amount_option("Total use, at constant stocks.")] = None,
    days_to_expiry: Annotated[
        int | None, typer.Option(help="Default: the value on the scored date.")
    ] = None,
    front_price: Annotated[
        str | None,
        typer.Option(metavar="PRICE", help="The near leg's price. Default: its settle."),
    ] = None,
    year: Annotated[
        int | None,
        typer.Option(min=1, max=9999, help="The first leg's contract year. Default: the nearest."),
    ] = None,
    as_of: Annotated[
        datetime | None, typer.Option(formats=DATE_FORMATS, help="A past date to score.")
    ] = None,
    study: Annotated[
        str | None, typer.Option(help="Required if several studies have the spread.")
    ] = None,
    home: HomeOption = None,
) -> None:
    """Score a spread with changed balance sheets. Each --region starts another change."""
    change_values = group_options(_list_change_options(context))

    from carryout_app.cli.scenario_output import print_scenario
    from carryout_app.what_if import Change, ScoredDay
    from carryout_workspace.database import open_marts

    workspace = Workspace.locate(home)
    as_of_date = as_of.date() if as_of else None
    with open_marts(workspace) as connection:
        scored_day = ScoredDay.load(connection, spread, study, year, as_of_date)
        named_values = _load_named_changes(workspace, scored_day.day["study"], scenario or [])
        result = scored_day.score(
            *map(Change.from_settings, [*named_values, *change_values]),
            days_to_expiry=days_to_expiry,
            front_price=None if front_price is None else _parse_number(front_price),
        )
        reactions = scored_day.get_report_reactions(connection, result)
    print_scenario(result, reactions, workspace.is_synthetic)


def _list_change_options(context: typer.Context) -> list[Option]:
    """Return the studies.yml key and the value of each option of a change, in order."""
    names = context.meta.get(OPTION_ORDER_KEY, [])
    options = []
    for index, name in enumerate(names):
        value: Any = name == "as_levels" or context.params[name][names[:index].count(name)]
        if name == "ratio" and value.endswith("%"):
            options.append(("ratio_pct", _parse_number(value.removesuffix("%"))))
            continue
        is_number = name not in (*QUALIFIERS, "region")
        options.append((name.removesuffix("_"), _parse_number(value) if is_number else value))
    return options


def _parse_number(text: Any) -> Any:
    """Return `text` as a float, or else unchanged, for the scenario's validation to reject."""
    try:
        return float(text)
    except ValueError:
        return text


def _load_named_changes(
    workspace: Workspace, study: str, names: Sequence[str]
) -> list[dict[str, Any]]:
    """Read the scenarios from studies.yml, so that an edited one needs no build."""
    if not names:
        return []
    from carryout_workspace.settings.loader import load_settings

    study_settings = load_settings(workspace.settings_file).studies.get(study)
    scenarios = getattr(study_settings, "scenarios", {})
    for name in names:
        if name not in scenarios:
            hint = (
                f"Use one of: {', '.join(scenarios)}" if scenarios else "Add it under `scenarios`"
            )
            raise UserError(
                f"{workspace.settings_file}: study {study} has no scenario {name!r}. {hint}."
            )
    return [change.model_dump() for name in names for change in scenarios[name]]
