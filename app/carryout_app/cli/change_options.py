"""Grouping the ordered options of `carryout whatif` into changes."""

from collections.abc import Sequence
from typing import Any

import typer

from carryout.scenarios.changes import US_NAMES

# These select a sheet or a unit. Every other option except `region` is a number.
QUALIFIERS = {"commodity", "crop_year", "unit", "as_levels"}
RATIO_KEYS = {"ratio", "ratio_pct"}
TOTALS = {"stocks", "use", *RATIO_KEYS}

type Option = tuple[str, Any]


def group_options(options: Sequence[Option]) -> list[dict[str, Any]]:
    """Return one mapping per change, with the keys of a change in studies.yml.

    Each `region` starts a change. The options before the first one are a change to the US if they
    have a number, and else the defaults of every change.

    Raises
    ------
    typer.BadParameter
        If an option would be dropped, or if its change is ambiguous.
    """
    groups: list[dict[str, Any]] = [{}]
    for key, value in options:
        if key == "region":
            groups.append({})
        if key in groups[-1]:
            raise typer.BadParameter(
                "it is given twice in one change. Start each change with --region, as in "
                "`--region US --stocks -200 --region Brazil --stocks -100`.",
                param_hint=_format_option(key),
            )
        groups[-1][key] = value
    leading, *regional = groups
    if not regional or (len(regional) == 1 and _is_one_change(leading, regional[0])):
        return [dict(options)]
    changes = groups if _get_number_keys(leading) else [leading | group for group in regional]
    for change in changes:
        _validate_change(change, has_units=any("unit" in other for other in changes))
    return changes


def _is_one_change(leading: dict[str, Any], regional: dict[str, Any]) -> bool:
    """Return True unless the numbers before a single --region form a change to the US."""
    if leading.keys() & regional.keys():
        return False
    leading_keys, regional_keys = _get_number_keys(leading), _get_number_keys(regional)
    return not (leading_keys and regional_keys) or leading_keys | regional_keys <= TOTALS


def _validate_change(change: dict[str, Any], has_units: bool) -> None:
    region = change.get("region", "US")
    number_keys = _get_number_keys(change)
    if not number_keys:
        raise typer.BadParameter(
            f"no number follows {region!r}. With several changes, write each --region before its "
            "own options.",
            param_hint="--region",
        )
    is_foreign_quantity = region.lower() not in US_NAMES and number_keys - RATIO_KEYS
    if has_units and is_foreign_quantity and "unit" not in change:
        raise typer.BadParameter(
            f"it applies only to its own change, and the change to {region!r} has none. Give one "
            "after each --region.",
            param_hint="--unit",
        )


def _get_number_keys(group: dict[str, Any]) -> set[str]:
    return group.keys() - QUALIFIERS - {"region"}


def _format_option(key: str) -> str:
    return f"--{key.replace('_', '-')}"
