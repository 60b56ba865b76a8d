"""Parsing of a delivery month without a root: Z24, JLY 27, 202507, 2025-07, 07/2025."""

import re
from typing import NamedTuple

from carryout_ingest.parsing.dates import MONTH_NUMBERS
from carryout_workspace.settings.markets import MONTH_CODES

# CME's settlement tables write July as JLY.
MONTH_CODES_BY_NAME = {
    name.upper(): MONTH_CODES[number - 1] for name, number in (MONTH_NUMBERS | {"jly": 7}).items()
}
MONTH_CODE_GROUP = rf"(?P<month>[{MONTH_CODES}])"
MONTH_NAME_GROUP = rf"(?P<month>{'|'.join(MONTH_CODES_BY_NAME)})"
MONTH_NUMBER_GROUP = r"(?P<month>0[1-9]|1[0-2])"
FULL_YEAR_GROUP = r"(?P<year>(?:19|20)\d\d)"
YEAR_GROUP = r"(?P<year>(?:19|20)\d\d|\d\d)"
SHORT_YEAR_GROUP = r"(?P<year>(?:19|20)\d\d|\d\d?)"
DELIVERY_MONTH_PATTERNS = [
    re.compile(rf"{pattern}(?:\.0)?", re.ASCII)
    for pattern in [
        rf"{MONTH_CODE_GROUP}[ _-]?{SHORT_YEAR_GROUP}",
        rf"{MONTH_NAME_GROUP}[ _'./-]*{YEAR_GROUP}",
        rf"{YEAR_GROUP}[ _-]?{MONTH_CODE_GROUP}",
        rf"{FULL_YEAR_GROUP}[ _/-]?{MONTH_NAME_GROUP}",
        # FIX and pysystemtrade pad a month to eight digits with a day of 00.
        rf"{FULL_YEAR_GROUP}[ _/M-]?{MONTH_NUMBER_GROUP}(?:00)?",
        rf"(?P<month>0?[1-9]|1[0-2])[ _/.-]{FULL_YEAR_GROUP}",
        rf"(?P<month>0?[1-9]|1[0-2]) {YEAR_GROUP}",
    ]
]


class DeliveryMonth(NamedTuple):
    """A month code, and a year of 1, 2 or 4 digits."""

    month_code: str
    year_digits: str

    def format_symbol(self, root: str) -> str:
        """Return the symbol of this month's contract, such as `ZC Z24`."""
        return f"{root} {self.month_code}{self.year_digits}"


def parse_delivery_month(text: str) -> DeliveryMonth | None:
    """Parse all of `text` as a month and a year, or return None."""
    text = " ".join(text.upper().split())
    matches = (pattern.fullmatch(text) for pattern in DELIVERY_MONTH_PATTERNS)
    match = next(filter(None, matches), None)
    return DeliveryMonth(get_month_code(match["month"]), match["year"]) if match else None


def get_month_code(month: str) -> str:
    """Return the code of `month`, which is a code, a name or a number."""
    if month.isdigit():
        return MONTH_CODES[int(month) - 1]
    return MONTH_CODES_BY_NAME.get(month.upper(), month.upper())
