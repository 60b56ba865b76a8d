"""The arithmetic of one region's balance sheet for one crop year."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from carryout.scenarios.changes import CROP_LEVELS, ScenarioError

# In the order of USDA's US tables. The two `other_` lines balance `stocks`, `use` and `ratio`.
LINE_LABELS = {
    "planted": "Area planted",
    "harvested": "Area harvested",
    "yield": "Yield",
    "beginning_stocks": "Beginning stocks",
    "production": "Production",
    "imports": "Imports",
    "other_supply": "Unattributed supply",
    "supply_total": "Total supply",
    "crush": "Crush",
    "food": "Food",
    "seed": "Seed",
    "feed": "Feed and residual",
    "residual": "Residual",
    "food_seed_industrial": "Food, seed and industrial",
    "ethanol": "of which ethanol",
    "domestic_total": "Domestic use",
    "exports": "Exports",
    "other_use": "Unattributed use",
    "use_total": "Total use",
    "unaccounted": "Unaccounted",
    "ending_stocks": "Ending stocks",
    "ratio": "Stocks/use",
}
_COMPONENTS_BY_TOTAL = {
    "supply_total": ("beginning_stocks", "production", "imports", "other_supply"),
    "food_seed_industrial": ("ethanol",),
    "domestic_total": ("ethanol", "feed", "crush"),
    "use_total": ("ethanol", "feed", "crush", "exports", "other_use"),
}
# Rounding to this many decimals removes the floating-point error of unit conversions.
DECIMAL_COUNT = 9


class Unit(NamedTuple):
    """A unit of quantity, and the number of them in a million tonnes."""

    label: str
    per_mmt: float


MILLION_TONNES = Unit("million tonnes", 1.0)


class BalanceSheet:
    """A row of `study_balance_sheets`, and the changes that have been applied to it.

    Attributes
    ----------
    us_lines : dict of str to float
        The lines of USDA's US table in its own units. Empty for any other sheet.
    published : dict of str to float
        `us_lines`, or else ending stocks and total use in million tonnes.
    unit : Unit
        The unit of the quantities in `published`.
    changes_mmt : dict of str to float
        The amount that was added to each line that is no total.
    """

    def __init__(self, row: Mapping[str, Any]) -> None:
        self.row = row
        self.name: str = row["name"]
        self.region: str = row["region"]
        self.market_year: int = row["market_year"]
        self.us_lines: dict[str, float] = {
            entry["line"]: entry["value"] for entry in row["us_lines"] or []
        }
        self.published = self.us_lines or {
            "use_total": row["total_use_mmt"],
            "ending_stocks": row["ending_stocks_mmt"],
        }
        self.unit = self.resolve_unit(None) if self.us_lines else MILLION_TONNES
        self.changes_mmt: defaultdict[str, float] = defaultdict(float)
        self._areas: dict[str, float] = {}

    def resolve_unit(self, code: str | None) -> Unit:
        """Return the unit that `Change.unit` names, or raise `ScenarioError`."""
        if code not in ("mbu", "mmt", None):
            raise ScenarioError(f"Invalid unit={code!r}: it must be 'mbu' or 'mmt'.")
        if code == "mmt":
            return MILLION_TONNES
        if self.row["unit"] is None:
            raise ScenarioError(f"{self.name} is known only in million tonnes. Set unit to 'mmt'.")
        if code == "mbu" and self.row["bushels_per_tonne"] is None:
            raise ScenarioError(
                f"Invalid unit='mbu': {self.row['commodity']} is not measured in bushels. Omit "
                f"unit for {self.row['unit']}, or use 'mmt'."
            )
        return Unit(self.row["unit"], self.row["units_per_mmt"])

    def get_unit_label(self, line: str) -> str:
        """Return the unit of `line` in `published`."""
        if line == "yield":
            return str(self.row["yield_unit"])
        return "million acres" if line in CROP_LEVELS else self.unit.label

    @property
    def is_changed(self) -> bool:
        """True if a line differs from the published one."""
        return any(map(self.get_change_mmt, self.changes_mmt)) or any(
            area != self.published[line] for line, area in self._areas.items()
        )

    @property
    def ending_stocks_mmt(self) -> float:
        """Ending stocks. The US and world tables differ by rounding, so it is clipped at 0."""
        stocks_mmt = self.row["ending_stocks_mmt"] + self.get_change_mmt("ending_stocks")
        return max(float(stocks_mmt), 0)

    @property
    def total_use_mmt(self) -> float:
        """Total use, as `stock_to_usage` defines it."""
        return float(self.row["total_use_mmt"] + self.get_change_mmt("use_total"))

    @property
    def ratio(self) -> float:
        """Stocks/use as a fraction."""
        if not self.is_changed:
            return float(self.row["ratio"])
        return self.ending_stocks_mmt / self.total_use_mmt

    def get_change_mmt(self, line: str) -> float:
        """Return the amount that was added to a line or a total, in million tonnes."""
        if line == "ending_stocks":
            change = self.get_change_mmt("supply_total") - self.get_change_mmt("use_total")
        else:
            components = _COMPONENTS_BY_TOTAL.get(line, (line,))
            change = sum(self.changes_mmt.get(name, 0.0) for name in components)
        return change if round(change, DECIMAL_COUNT) else 0.0

    def get_value(self, line: str) -> float:
        """Return the changed value of `line`, in the unit of `get_unit_label`."""
        if line == "yield":
            scale = self._get_scale("production") / self._get_scale("harvested")
            return self.published[line] * scale
        if line in CROP_LEVELS:
            return self._areas.get(line, self.published[line])
        return self.published.get(line, 0) + self.get_change_mmt(line) * self.unit.per_mmt

    def add_totals(self, stocks_mmt: float, use_mmt: float) -> None:
        """Add to ending stocks and to total use, and balance the sheet with the `other_` lines."""
        self.changes_mmt["other_use"] += use_mmt
        self.changes_mmt["other_supply"] += stocks_mmt + use_mmt

    def set_level(self, line: str, level: float) -> None:
        """Set a line of the US table to `level`, in the unit of `get_unit_label`.

        Production is scaled in proportion to yield and to harvested area. Multiplying the two
        instead would change it even at USDA's own values, which are rounded.
        """
        match line:
            case "planted":
                scale = level / self.get_value("planted")
                self.set_level("harvested", self.get_value("harvested") * scale)
                self._areas[line] = level
            case "harvested":
                scale = level / self.get_value("harvested")
                self.set_level("production", self.get_value("production") * scale)
                self._areas[line] = level
            case "yield":
                scale = level / self.published["yield"] * self._get_scale("harvested")
                self.set_level("production", self.published["production"] * scale)
            case _:
                self.changes_mmt[line] = (level - self.published[line]) / self.unit.per_mmt

    def list_lines(self) -> list[tuple[str, str, str, float, float]]:
        """Return the name, label, unit, published value and changed value of each line."""
        other_lines = ["other_supply", "other_use"] if self.us_lines else []
        names = {*self.published, *filter(self.get_change_mmt, other_lines)}
        rows = [
            (
                line,
                label,
                self.get_unit_label(line),
                self.published.get(line, 0.0),
                round(self.get_value(line), DECIMAL_COUNT),
            )
            for line, label in LINE_LABELS.items()
            if line in names
        ]
        percentages = (100 * self.row["ratio"], 100 * self.ratio)
        return [*rows, ("ratio", LINE_LABELS["ratio"], "percent", *percentages)]

    def _get_scale(self, line: str) -> float:
        return self.get_value(line) / self.published[line]
