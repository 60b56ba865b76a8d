"""The subjects of figures. Queries and definitions refer to a selection's fields as `$name`."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

import duckdb

from carryout_app.report.blocks import Column


@dataclass(frozen=True, kw_only=True)
class Selection:
    """The published marts up to `as_of`. `labels` maps series, features and models to labels."""

    connection: duckdb.DuckDBPyConnection
    as_of: date
    subject: str = ""
    labels: dict[str, str] = field(default_factory=dict)
    price_unit: str = ""
    price_decimals: int = 2

    def format_price(self, price: float | None, sign: str = "") -> str:
        return Column("", f"{sign}.{self.price_decimals}f").format_value(price)


@dataclass(frozen=True, kw_only=True)
class MarketSelection(Selection):
    """A spreads study, or a commodity without one, up to `requested_as_of`.

    `as_of` is the date of its prices. `market_date` is later if a report followed them.
    """

    name: str
    study: str | None
    commodity: str
    settings: str
    max_days_to_expiry: int
    is_price_only: bool
    requested_as_of: date | None
    market_date: date
    report_date: date | None
    features: dict[str, Column]


@dataclass(frozen=True, kw_only=True)
class SpreadSelection(MarketSelection):
    """A calendar spread or, if it has an `expression`, a structure."""

    spread: str
    months: str
    commodity_spread: str
    expression: str | None


@dataclass(frozen=True, kw_only=True)
class ContractSelection(SpreadSelection):
    """A contract year of a spread, and its last settle up to `as_of`."""

    contract_year: int
    pair: str
    settle_date: date
    days_to_expiry: int
    quote: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class SheetSelection(Selection):
    """The WASDE commodity `subject`. `as_of` is the date of its last report."""

    commodity_label: str


@dataclass(frozen=True, kw_only=True)
class PanelSelection(Selection):
    """One clustering method of a study. `as_of` is the last date of the panel."""

    study: str
    method: str
    method_label: str
    frequency: str
    start_date: date
    period_count: int
    series_count: int
    has_all_pairs: bool
    excluded_patterns: list[str]
    cluster_ids: list[int]
    firm_count: int
