"""The definition of a change to a balance sheet."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, Self

UNITED_STATES = "United States"
# The lower-case names that `Change.region` accepts for it.
US_NAMES = {"united states", "us", "usa", "u.s."}
CROP_LEVELS = ("planted", "harvested", "yield")
SUPPLY_LINES = ("production", "imports")
USE_LINES = ("exports", "ethanol", "feed", "crush")
# The keys of studies.yml and of the command line whose field has another name.
_FIELDS_BY_KEY = {"yield": "yield_", "crop_year": "market_year"}


class ScenarioError(ValueError):
    """The scenario is invalid for these balance sheets."""


@dataclass(frozen=True)
class Change:
    """A change to one balance sheet.

    A quantity, which is measured in `unit`, is an amount to add: a reduction is negative. Yield,
    acres and `ratio` are levels, which replace USDA's.

    Parameters
    ----------
    region : str
        A WASDE region, in any letter case.
    stocks, use : float
        Amounts added to ending stocks and to total use. Neither changes the other.
    unit : {"mbu", "mmt"}, optional
        Million bushels or million tonnes. Defaults to the unit of the commodity's US sheet, such
        as million bushels or million bales.
    ratio : float, optional
        A stocks/use fraction, reached by changing ending stocks.
    commodity : str, optional
        A WASDE commodity. Defaults to that of the spread.
    market_year : int, optional
        The first calendar year of the crop year. Defaults to the one that the spread follows.
    yield_ : float, optional
        The US yield in bushels per harvested acre, or in pounds for cotton.
    planted, harvested : float, optional
        The US area in million acres. `planted` alone retains the harvested fraction.
    production, imports, exports, ethanol, feed, crush : float, optional
        Amounts added to these lines, and carried to ending stocks.
    as_levels : bool
        Treat those six lines as levels of the US sheet instead.
    ratio_pct : float, optional
        `ratio` in percent. Its errors are in percent too.
    """

    region: str = UNITED_STATES
    stocks: float = 0
    use: float = 0
    unit: Literal["mbu", "mmt"] | None = None
    ratio: float | None = None
    commodity: str | None = None
    market_year: int | None = None
    _: KW_ONLY
    yield_: float | None = None
    planted: float | None = None
    harvested: float | None = None
    production: float | None = None
    imports: float | None = None
    exports: float | None = None
    ethanol: float | None = None
    feed: float | None = None
    crush: float | None = None
    as_levels: bool = False
    ratio_pct: float | None = None

    @classmethod
    def from_settings(cls, values: Mapping[str, Any]) -> Self:
        """Create a change from the keys of studies.yml, which has `yield` and `crop_year`."""
        return cls(**{_FIELDS_BY_KEY.get(key, key): value for key, value in values.items()})

    def get_values(self) -> dict[str, float]:
        """Return the numbers that are set, by their key in studies.yml, in order of application."""
        keys = (*CROP_LEVELS, *SUPPLY_LINES, *USE_LINES, "stocks", "use", "ratio")
        values = {key: getattr(self, _FIELDS_BY_KEY.get(key, key)) for key in keys}
        return {
            key: value
            for key, value in values.items()
            if value is not None and (self.is_level(key) or value != 0)
        }

    def is_level(self, key: str) -> bool:
        """Return True if the value of `key` replaces USDA's, and False if it is added to it."""
        return key in (*CROP_LEVELS, "ratio") or (
            self.as_levels and key in (*SUPPLY_LINES, *USE_LINES)
        )
