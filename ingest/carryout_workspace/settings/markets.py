"""Commodities and exchanges: symbols, units, date rules, holidays and storage rates."""

import hashlib
import re
from calendar import monthrange
from collections.abc import Mapping
from datetime import date
from functools import cache, cached_property
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    FiniteFloat,
    TypeAdapter,
    field_validator,
    model_validator,
)

from carryout_workspace.settings.base import DEFAULTS_DIRECTORY, SettingsModel, read_yaml
from carryout_workspace.settings.storage_rates import (
    StorageRates,
    VariableStorageRule,
    merge_storage_rates,
)

MONTH_CODES = "FGHJKMNQUVXZ"
CONTRACT_KEY_PATTERN = re.compile(rf"[{MONTH_CODES}](?:19[5-9]|20\d)\d")
_NON_LEAP_YEAR = 2001
# No reader uses these keys of a commodity, so a change to one does not invalidate parsed files.
_BUILD_ONLY_KEYS = {
    "point_value",
    "crop_year_first_month_code",
    "wasde_commodity",
    "wasde_class",
    "default_spreads",
    "default_structures",
    "default_fundamentals",
    "daily_tolerance",
    "delivery_tolerance",
    "neighbour_tolerance",
    "curve_tolerance",
    "storage_rates",
    "variable_storage_rate",
}


def _validate_identifier(name: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
        raise ValueError(f"{name!r} should have only letters, digits and underscores")
    return name


def _validate_root(root: str) -> str:
    if not re.fullmatch(r"[A-Z0-9]*[A-Z][A-Z0-9]*", root):
        raise ValueError(f"{root!r} should be a root of letters and digits, such as ZC in ZCZ24")
    return root


def _normalize_name(name: object) -> str:
    return str(name).lower().replace(" ", "_")


CommodityName = Annotated[str, BeforeValidator(_normalize_name)]
MarketKey = Annotated[CommodityName, AfterValidator(_validate_identifier)]
UpperCase = Annotated[str, AfterValidator(str.upper)]
Root = Annotated[UpperCase, AfterValidator(_validate_root)]
PositiveNumber = Annotated[FiniteFloat, Field(gt=0)]
OneOrMore = BeforeValidator(lambda names: [names] if isinstance(names, str) else names)


class Exchange(SettingsModel):
    """A business-day calendar, and the exchange's codes in vendors' symbols.

    `base_calendar` is a market or country code of the `holidays` package, or None for no holidays.
    """

    base_calendar: UpperCase | None = "XNYS"
    extra_holidays: tuple[date, ...] = ()
    extra_trading_days: tuple[date, ...] = ()
    symbol_suffixes: Annotated[tuple[Root, ...], OneOrMore] = ()
    yahoo_suffix: Root | None = None
    databento_dataset: UpperCase | None = None

    @property
    def symbol_codes(self) -> set[str]:
        """The codes that may precede or follow a symbol of this exchange."""
        return {*self.symbol_suffixes, *filter(None, [self.yahoo_suffix])}

    @field_validator("base_calendar")
    @classmethod
    def _validate_base_calendar(cls, code: str | None) -> str | None:
        if code is None:
            return None
        # The import is deferred, because it is slow and the default is not validated.
        import holidays

        markets = holidays.list_supported_financial()
        if code not in markets and code not in holidays.list_supported_countries():
            raise ValueError(
                f"unknown calendar {code}. Use a country code such as MY, null for no holidays, "
                f"or one of {', '.join(sorted(markets))}"
            )
        return code


class DateRule(SettingsModel):
    """A date relative to the delivery month.

    The rule starts at `day` of the delivery month plus `month_offset`. It goes back to `weekday`,
    then by whole weeks until the `holiday_free_days` calendar days that end there have no holiday.
    It rolls back to a business day if that date is not one, then moves by `business_days`.
    """

    month_offset: int = Field(default=0, ge=-12, le=12)
    day: int | Literal["last"]
    weekday: Literal["monday", "tuesday", "wednesday", "thursday", "friday"] | None = None
    holiday_free_days: int = Field(default=0, ge=0, le=14)
    business_days: int = Field(default=0, ge=-60, le=60)

    @field_validator("day", mode="before")
    @classmethod
    def _validate_day(cls, day: object) -> object:
        if day != "last" and not (str(day).isdecimal() and 1 <= int(str(day)) <= 31):
            raise ValueError(f"should be a number from 1 to 31, or `last` (got {day!r})")
        return day


class ExplicitDates(SettingsModel):
    """The dates of one contract that replace the results of the date rules."""

    first_notice: date | None = None
    first_delivery: date | None = None
    last_trade: date | None = None


def _list_adjacent_spreads(fields: Mapping[str, Any]) -> tuple[str, ...]:
    month_codes = fields.get("month_codes", "")
    return tuple(near + far for near, far in pairwise(month_codes + month_codes[:1]))


def _list_own_fundamentals(fields: Mapping[str, Any]) -> tuple[str, ...]:
    return (name,) if (name := fields.get("wasde_commodity")) else ()


class Commodity(SettingsModel):
    """A futures market. docs/markets.md documents the fields."""

    label: str = Field(min_length=1)
    symbols: Annotated[tuple[Root, ...], OneOrMore] = Field(min_length=1)
    ambiguous_symbols: Annotated[tuple[Root, ...], OneOrMore] = ()
    month_codes: UpperCase = Field(min_length=1)
    price_unit: str = Field(min_length=1)
    point_value: PositiveNumber | None = None
    exchange: CommodityName = "us"
    first_notice: DateRule | None = None
    first_delivery: DateRule = DateRule(month_offset=-1, day="last", business_days=1)
    last_trade: DateRule
    last_trade_before: dict[int, DateRule] = Field(default={})
    contract_dates: dict[UpperCase, ExplicitDates] = Field(default={})
    final_settlement_days: int = Field(default=0, ge=0, le=10)
    listing_years: int = Field(default=15, ge=1, le=40)
    crop_year_first_month_code: UpperCase = Field(
        default_factory=lambda fields: fields.get("month_codes", "")[:1]
    )
    wasde_commodity: CommodityName | None = None
    cftc_code: str | None = None
    wasde_class: CommodityName | None = None
    default_spreads: tuple[UpperCase, ...] = Field(default_factory=_list_adjacent_spreads)
    default_structures: dict[str, str | None] = Field(default={})
    default_fundamentals: tuple[CommodityName, ...] = Field(default_factory=_list_own_fundamentals)
    dollars_below: FiniteFloat = Field(default=0, ge=0)
    min_price: FiniteFloat | None = None
    max_price: FiniteFloat | None = None
    price_floor: FiniteFloat = Field(default=0, le=0)
    daily_tolerance: PositiveNumber = 0.2
    delivery_tolerance: PositiveNumber = 0.5
    neighbour_tolerance: PositiveNumber = 0.3
    curve_tolerance: PositiveNumber = 0.25
    bushels_per_tonne: PositiveNumber | None = None
    storage_rates: StorageRates = ()
    variable_storage_rate: VariableStorageRule | None = None

    def get_last_trade_rule(self, contract_year: int) -> DateRule:
        """Return the expiry rule that applies to contracts of `contract_year`."""
        end_years = [year for year in self.last_trade_before if contract_year < year]
        return self.last_trade_before[min(end_years)] if end_years else self.last_trade

    def is_calendar_spread(self, code: str) -> bool:
        """Return True if `code` consists of two listed month codes."""
        return len(code) == 2 and set(code) <= set(self.month_codes)

    @field_validator("cftc_code", mode="before")
    @classmethod
    def _validate_cftc_code(cls, code: object) -> object:
        # YAML reads an unquoted 002602 as an octal number.
        if code is None or (isinstance(code, str) and re.fullmatch(r"[0-9A-Z+]{6}", code)):
            return code
        raise ValueError(f'should be six characters in quotes, such as "002602" (got {code!r})')

    @field_validator("month_codes")
    @classmethod
    def _sort_month_codes(cls, month_codes: str) -> str:
        for code in month_codes:
            if code not in MONTH_CODES:
                raise ValueError(f"{code!r} is not a month code. The codes are {MONTH_CODES}")
            if month_codes.count(code) > 1:
                raise ValueError(f"the month code {code} appears twice. Remove one")
        return "".join(sorted(month_codes))

    @model_validator(mode="after")
    def _validate_months(self) -> Self:
        months = f"month_codes, {self.month_codes}"
        if self.crop_year_first_month_code not in list(MONTH_CODES):
            raise ValueError(
                f"crop_year_first_month_code {self.crop_year_first_month_code} is not one of "
                f"the month codes {MONTH_CODES}"
            )
        for spread in self.default_spreads:
            if not self.is_calendar_spread(spread):
                raise ValueError(f"{spread} in default_spreads is not two of {months}")
        for key in self.contract_dates:
            if not CONTRACT_KEY_PATTERN.fullmatch(key) or key[0] not in self.month_codes:
                raise ValueError(
                    f"{key} in contract_dates should be one of {months}, and a year from 1950 to "
                    f"2099, such as {self.month_codes[-1]}2025"
                )
        return self

    @model_validator(mode="after")
    def _validate_rule_days(self) -> Self:
        rules = {
            key: getattr(self, key) for key in ("first_notice", "first_delivery", "last_trade")
        } | {f"last_trade_before.{year}": rule for year, rule in self.last_trade_before.items()}
        for key, rule in rules.items():
            if rule is None or rule.day == "last":
                continue
            for code in self.month_codes:
                month = (MONTH_CODES.index(code) + rule.month_offset) % 12 + 1
                if rule.day > monthrange(_NON_LEAP_YEAR, month)[1]:
                    raise ValueError(
                        f"{key}.day is {rule.day}, but contract month {code} applies it to "
                        f"month {month}, which can be shorter. Use `day: last`"
                    )
        return self

    @model_validator(mode="after")
    def _validate_price_range(self) -> Self:
        low, high = self.min_price, self.max_price
        if low is not None and high is not None and low >= high:
            raise ValueError(f"min_price ({low:g}) must be below max_price ({high:g})")
        return self


class Markets(SettingsModel):
    """The `commodities` and `exchanges` sections, merged key by key over the built-in entries."""

    commodities: dict[MarketKey, Commodity] = Field(default={}, validate_default=True)
    exchanges: dict[MarketKey, Exchange] = Field(default={}, validate_default=True)

    def get_exchange(self, commodity_name: str) -> Exchange:
        """Return the exchange of the commodity `commodity_name`."""
        return self.exchanges[self.commodities[commodity_name].exchange]

    @cached_property
    def symbol_table_hash(self) -> str:
        """A hash of the settings that determine how a file is parsed."""
        values = self.model_dump_json(
            include={"commodities", "exchanges"},
            exclude={"commodities": {"__all__": _BUILD_ONLY_KEYS}},
        )
        return hashlib.sha256(values.encode()).hexdigest()[:8]

    @field_validator("commodities", mode="before")
    @classmethod
    def _merge_commodities(cls, entries: Any) -> Any:
        merged_entries = _merge_entries("commodities.yml", entries)
        if not isinstance(merged_entries, dict):
            return merged_entries
        return {
            name: {"label": name.replace("_", " ")} | entry if isinstance(entry, dict) else entry
            for name, entry in merged_entries.items()
            if str(entry).lower() != "false"
        }

    @field_validator("commodities")
    @classmethod
    def _merge_storage_rates(cls, commodities: dict[str, Commodity]) -> dict[str, Commodity]:
        """Add the built-in rates that a user's list does not cover, so one entry extends them."""
        adapter = TypeAdapter(StorageRates)
        default_entries = _read_default_entries("commodities.yml")
        merged_commodities = {}
        for name, commodity in commodities.items():
            default_rates = default_entries.get(name, {}).get("storage_rates", ())
            rates = merge_storage_rates(
                adapter.validate_python(default_rates), commodity.storage_rates
            )
            merged_commodities[name] = commodity.model_copy(update={"storage_rates": rates})
        return merged_commodities

    @field_validator("exchanges", mode="before")
    @classmethod
    def _merge_exchanges(cls, entries: Any) -> Any:
        return _merge_entries("exchanges.yml", entries)

    @model_validator(mode="after")
    def _validate_commodities(self) -> Self:
        names_by_root: dict[str, str] = {}
        for name, commodity in self.commodities.items():
            if commodity.exchange not in self.exchanges:
                raise ValueError(
                    f"commodities.{name}.exchange: {commodity.exchange} is not one of "
                    f"{', '.join(self.exchanges)}. Define it under `exchanges`"
                )
            for root in map(str.upper, [*commodity.symbols, name, commodity.label]):
                if names_by_root.setdefault(root, name) != name:
                    raise ValueError(
                        f"commodities: {root} identifies both {names_by_root[root]} and {name}. "
                        "Change the `symbols` or the `label` of one of them"
                    )
        return self


@cache
def load_built_in_markets() -> Markets:
    """Return the built-in commodities and exchanges, without any workspace's settings."""
    return Markets()


@cache
def _read_default_entries(file_name: str) -> dict[str, dict[str, Any]]:
    return dict(read_yaml(DEFAULTS_DIRECTORY / file_name))


def _merge_entries(file_name: str, entries: Any) -> Any:
    """Merge `entries` key by key. A value of the wrong type is returned for pydantic to report."""
    if not isinstance(entries, dict | None):
        return entries
    merged_entries: dict[str, Any] = dict(_read_default_entries(file_name))
    for key, entry in (entries or {}).items():
        name = _normalize_name(key)
        merged_entries[name] = _merge_values(merged_entries.get(name), entry)
    return merged_entries


def _merge_values(default: Any, value: Any) -> Any:
    return default | value if isinstance(default, dict) and isinstance(value, dict) else value
