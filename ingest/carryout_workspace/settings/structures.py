"""Structures: weighted sums of legs, parsed from expressions such as `ZSF - 2*ZSH + ZSK`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from carryout_workspace.settings.markets import MONTH_CODES, Commodity

MAX_WEIGHT = 1e6
MAX_EXTRA_YEARS = 15
MIXED_UNITS = "mixed units"
# track_record.spread has this value for the mean over a study's spreads.
RESERVED_NAME = "all"
_NAME_PATTERN = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*")
# A sign starts a term, unless it is inside the brackets of a year offset.
_TERM_BOUNDARY = re.compile(r"(?=[+-](?![^\[]*\]))")
_TERM_PATTERN = re.compile(
    r"(?P<sign>[+-]?)\s*(?:(?P<weight>[^*]*?)\s*\*\s*)?"
    r"(?P<root>[A-Z0-9]+)(?P<month_code>[A-Z])\s*(?:\[\s*(?P<years>[^\]]*?)\s*\])?",
    re.IGNORECASE | re.ASCII,
)
_WEIGHT_PATTERN = re.compile(r"[0-9]+\.?[0-9]*|\.[0-9]+")


class Leg(NamedTuple):
    """A contract that delivers `year_offset` years after the structure's contract year."""

    commodity: str
    month_code: str
    year_offset: int
    weight: float

    @property
    def delivery_order(self) -> tuple[int, str]:
        """A sort key. Month codes are in alphabetical order."""
        return self.year_offset, self.month_code


@dataclass(frozen=True)
class Structure:
    """A named sum of legs. One that `is_optional` is omitted while it has no prices."""

    name: str
    expression: str
    legs: tuple[Leg, ...]
    is_optional: bool = False

    def compute_monotonic_direction(self, commodity: str) -> int:
        """Return -1 if the value falls as stocks of `commodity` rise, 1 if it rises, else 0.

        Larger stocks lower every price, and an earlier delivery by more than a later one. The sum
        therefore has a known sign exactly when no two cumulative weights, in order of delivery,
        have opposite signs. A leg of another commodity makes the sign unknown.
        """
        if any(leg.commodity != commodity for leg in self.legs):
            return 0
        weights = (leg.weight for leg in sorted(self.legs, key=lambda leg: leg.delivery_order))
        totals = [round(total, 9) for total in accumulate(weights)]
        return (max(totals) <= 0) - (min(totals) >= 0)

    def infer_price_unit(self, commodities: Mapping[str, Commodity]) -> str:
        """Return the unit of all legs, or else of the legs that a weight does not convert."""
        for legs in self.legs, [leg for leg in self.legs if abs(leg.weight) == 1]:
            units = {commodities[leg.commodity].price_unit for leg in legs}
            if len(units) == 1:
                return units.pop()
        return MIXED_UNITS


def validate_structure_name(name: str, commodity: Commodity) -> None:
    """Raise `ValueError` unless `name` can be used wherever a spread code of `commodity` is."""
    if not _NAME_PATTERN.fullmatch(name):
        raise ValueError(
            f"the name {name!r} should start with a letter or a digit, and have only letters, "
            "digits, underscores and hyphens"
        )
    if commodity.is_calendar_spread(name.upper()):
        raise ValueError(
            f"the name {name!r} collides with the calendar spread {name.upper()}. Rename it"
        )
    if name.lower() == RESERVED_NAME:
        raise ValueError(f"the name {name!r} is reserved for track_record's total. Rename it")


def parse_legs(expression: str, commodities: Mapping[str, Commodity]) -> tuple[Leg, ...]:
    """Parse a sum of terms of the form `weight*ROOTM[years]`.

    The first leg sets the contract year. Each other leg is its month's first delivery on or after
    the first leg's, plus `years`.

    Raises
    ------
    ValueError
        If the expression is invalid. The message names the term.
    """
    legs: list[Leg] = []
    for term in filter(None, map(str.strip, _TERM_BOUNDARY.split(expression))):
        try:
            legs.append(_resolve_leg(_parse_term(term, commodities), legs))
        except ValueError as error:
            raise ValueError(f"in the term {term!r}, {error}") from None
    if len(legs) < 2:
        raise ValueError(f"{expression!r} should have at least two legs, such as ZWZ - ZCZ")
    return tuple(legs)


def _parse_term(term: str, commodities: Mapping[str, Commodity]) -> Leg:
    match = _TERM_PATTERN.fullmatch(term)
    if not match:
        raise ValueError(
            "the format is invalid. Write an optional weight and *, a root, a month code with no "
            "year, and an optional number of later years, such as 2*ZSH or ZSX[1]"
        )
    root, month_code = match["root"].upper(), match["month_code"].upper()
    names_by_root = {root: name for name, market in commodities.items() for root in market.symbols}
    if root not in names_by_root:
        hint = (
            f"Add a month code to {root}{month_code}"
            if root + month_code in names_by_root
            else f"Write a weight as in 2*ZSH, use one of {', '.join(sorted(names_by_root))}, or "
            "add the root under `commodities`"
        )
        raise ValueError(f"the root {root} is unknown. {hint}")
    name = names_by_root[root]
    if month_code not in commodities[name].month_codes:
        cause = f"a listed month of {name}" if month_code in MONTH_CODES else "a month code"
        months = " ".join(commodities[name].month_codes)
        raise ValueError(f"{month_code} is not {cause}. Use one of {months}")
    sign = -1 if match["sign"] == "-" else 1
    return Leg(
        name, month_code, _parse_years(match["years"]), sign * _parse_weight(match["weight"])
    )


def _parse_weight(text: str | None) -> float:
    if text is None:
        return 1.0
    if not (_WEIGHT_PATTERN.fullmatch(text) and 0 < float(text) <= MAX_WEIGHT):
        raise ValueError(
            f"the weight {text!r} should be a decimal number above 0 and at most "
            f"{MAX_WEIGHT:.0f}, such as 2.2"
        )
    return float(text)


def _parse_years(text: str | None) -> int:
    if text is None:
        return 0
    if not (text.isdecimal() and int(text) <= MAX_EXTRA_YEARS):
        raise ValueError(f"[{text}] should be a whole number of years from 0 to {MAX_EXTRA_YEARS}")
    return int(text)


def _resolve_leg(leg: Leg, preceding_legs: list[Leg]) -> Leg:
    """Make the `year_offset` of a parsed term relative to the first leg's year."""
    if not preceding_legs:
        if leg.year_offset:
            raise ValueError(
                "the first leg sets the contract year, so it takes no year offset. "
                "Write the earliest leg first, such as -ZSX + ZSX[1]"
            )
        return leg
    is_next_year = leg.month_code < preceding_legs[0].month_code
    leg = leg._replace(year_offset=leg.year_offset + is_next_year)
    if any(
        (other.commodity, other.delivery_order) == (leg.commodity, leg.delivery_order)
        for other in preceding_legs
    ):
        raise ValueError(
            "the contract repeats an earlier leg. Combine their weights, or add [1] for the "
            "next year's contract"
        )
    return leg
