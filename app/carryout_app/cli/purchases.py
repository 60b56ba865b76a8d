"""Showing the cost of a paid download, and obtaining the user's confirmation."""

import math
import sys
from itertools import groupby

import typer

from carryout_app.cli.output import print_table
from carryout_ingest.download.databento import Purchase


def confirm_purchases(
    purchases: list[Purchase], *, is_confirmed: bool, max_cost_usd: float | None
) -> bool:
    """Print the cost, and return whether to pay it. `max_cost_usd` overrides `is_confirmed`."""
    rows = []
    for commodity, group in groupby(purchases, lambda purchase: purchase.commodity):
        periods = list(group)
        cost = _format_cost(_sum_costs(periods))
        rows.append(
            [commodity, periods[0].dataset, periods[0].start, periods[-1].end, len(periods), cost]
        )
    print_table(["commodity", "dataset", "from", "until", "requests", "cost"], rows)
    total_usd = _sum_costs(purchases)
    typer.echo(f"Databento quotes {_format_cost(total_usd)} in total.")
    if max_cost_usd is not None:
        if not (is_within_limit := total_usd <= max_cost_usd):
            typer.echo(f"That exceeds --max-cost {max_cost_usd:g}. Raise it, or pass --start-year.")
        return is_within_limit
    if is_confirmed:
        return True
    if sys.stdin.isatty() and sys.stdout.isatty():
        return typer.confirm("Buy it?")
    typer.echo("To buy it without a terminal, pass --max-cost USD or --yes.")
    return False


def _sum_costs(purchases: list[Purchase]) -> float:
    return round(math.fsum(purchase.cost_usd for purchase in purchases), 9)


def _format_cost(cost_usd: float) -> str:
    """Round up to a cent, so that the displayed cost is a sufficient --max-cost."""
    return f"${math.ceil(round(100 * cost_usd, 7)) / 100:,.2f}"
