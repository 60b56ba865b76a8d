"""Names such as CL12M and W10K, which are a contract in some archives and otherwise a quantity."""

import re
from collections.abc import Mapping
from datetime import timedelta

import polars as pl

from carryout_ingest.parsing.symbols import ContractSymbolParser

# The month codes that also abbreviate hours, thousands, months or minutes, and quarters.
QUANTITY_NAME_PATTERN = re.compile(r".*[A-Z]\d\d[HKMQ](?:[\W_].*)?", re.IGNORECASE)
# Some archives stop a contract's prices this long before its expiry.
MAX_EXPIRY_GAP = timedelta(days=10)
MAX_YEARS_AFTER_DELIVERY = 50


def find_quantity_labels(
    rows: pl.DataFrame, names_by_label: Mapping[str, str], parser: ContractSymbolParser
) -> list[str]:
    """Return the labels whose name has that form, and whose rows do not confirm a contract.

    A contract has no price after its expiry, and either has open interest or ends at its expiry.
    """
    labels = []
    for label, name in names_by_label.items():
        if not (QUANTITY_NAME_PATTERN.fullmatch(name) and (contract := parser.parse_symbol(name))):
            continue
        own_rows = rows.filter(pl.col("instrument") == label)
        last_date = own_rows.select(pl.col("date").max()).item()
        min_year = last_date.year - MAX_YEARS_AFTER_DELIVERY
        year = min_year + (int(contract.year_digits) - min_year) % 100
        expiry = parser.compute_last_trade_date(contract._replace(year_digits=str(year)))
        has_open_interest = "open_interest" in rows and own_rows["open_interest"].count() > 0
        is_live = has_open_interest and last_date <= expiry
        if not (is_live or abs(last_date - expiry) <= MAX_EXPIRY_GAP):
            labels.append(label)
    return sorted(labels)
