"""The columns and DuckDB types of the raw tables that readers produce."""

from typing import Literal, NamedTuple

VINTAGES_TYPE = "struct(vintage_date date, value double)[]"
RAW_TABLE_SCHEMAS = {
    "quotes": {
        "instrument": "varchar",
        "commodity": "varchar",
        "month_code": "varchar",
        "contract_year": "integer",
        "date": "date",
        "value": "double",
        "volume": "bigint",
        "open_interest": "bigint",
        "source_row": "integer",
        # Every published value of the date, oldest first, if the file has vintages.
        "vintages": VINTAGES_TYPE,
    },
    "wasde": {
        "report_month": "date",
        "date": "date",
        "report_title": "varchar",
        "commodity": "varchar",
        "region": "varchar",
        "market_year": "varchar",
        "period": "varchar",
        "attribute": "varchar",
        "reliability": "varchar",
        "unit": "varchar",
        "value": "double",
    },
}


class Diagnostic(NamedTuple):
    """A non-fatal message about an input file. It becomes a row of `data_issues`."""

    severity: Literal["info", "warning"]
    issue_code: str
    message: str
