"""User-supplied overrides of what the readers detect."""

from datetime import date
from typing import Literal

from pydantic import BaseModel


class ReadOptions(BaseModel, frozen=True):
    """The options of `carryout ingest`. ledger.json stores them under these field names."""

    group: str | None = None
    name: str | None = None
    contract: str | None = None
    column: str | None = None
    sheet: str | None = None
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    decimal: Literal["point", "comma"] | None = None
    release_date: date | None = None
    final_only: bool = False


DEFAULT_READ_OPTIONS = ReadOptions()
