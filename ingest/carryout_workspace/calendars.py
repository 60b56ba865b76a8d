"""Business days of an exchange, and the notice, delivery and expiry dates of a contract."""

from calendar import monthrange
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

import holidays

from carryout_workspace.settings.markets import (
    MONTH_CODES,
    Commodity,
    DateRule,
    Exchange,
    ExplicitDates,
)

CALENDAR_YEARS = range(1950, 2100)
_ONE_DAY = timedelta(days=1)
_SATURDAY = 5
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday")
_NO_EXPLICIT_DATES = ExplicitDates()


class ContractDates(NamedTuple):
    """The dates that a commodity's rules give for one delivery month.

    A cash-settled contract has no `first_notice_date`.
    """

    first_notice_date: date | None
    first_delivery_date: date
    last_trade_date: date


class ObservationWindow(NamedTuple):
    """The business days on which a variable storage rate observes one nearby spread.

    `notice_date` is the earliest day on which the exchange announces the result, and the resulting
    rate starts on `effective_date`.
    """

    spread: str
    window_start_date: date
    window_end_date: date
    window_day_count: int
    notice_date: date
    effective_date: date


def compute_contract_dates(
    commodity: Commodity, exchange: Exchange, month_code: str, contract_year: int
) -> ContractDates:
    """Return the explicit dates of one contract, or else the results of the date rules."""
    month_index = 12 * contract_year + MONTH_CODES.index(month_code)
    explicit = commodity.contract_dates.get(f"{month_code}{contract_year}", _NO_EXPLICIT_DATES)
    closures = _get_holidays(exchange)

    def apply_rule(rule: DateRule) -> date:
        return _apply_date_rule(rule, month_index, closures)

    notice_date = apply_rule(commodity.first_notice) if commodity.first_notice else None
    return ContractDates(
        explicit.first_notice or notice_date,
        explicit.first_delivery or apply_rule(commodity.first_delivery),
        explicit.last_trade or apply_rule(commodity.get_last_trade_rule(contract_year)),
    )


def list_holidays(exchange: Exchange) -> list[date]:
    """Return the holidays of `exchange` in CALENDAR_YEARS."""
    return sorted(_get_holidays(exchange))


@cache
def list_federal_closures() -> list[date]:
    """Return the US federal holidays, and the whole days of closure by executive order."""
    closures = holidays.country_holidays(
        "US", years=CALENDAR_YEARS, categories="government", language="en_US"
    )
    return sorted(day for day, name in closures.items() if "half-day" not in name)


def compute_observation_window(
    month_codes: str, change_day: int, exchange: Exchange, month_code: str, contract_year: int
) -> ObservationWindow:
    """Return the window of the spread between one contract and the next of `month_codes`."""
    index = month_codes.index(month_code)
    month = MONTH_CODES.index(month_code) + 1
    previous_month = MONTH_CODES.index(month_codes[index - 1]) + 1
    previous_change_date = date(contract_year - (index == 0), previous_month, change_day)
    start_date = offset_business_days(exchange, previous_change_date - _ONE_DAY, 1)
    end_date = _compute_option_expiry(exchange, date(contract_year, month, 1))
    return ObservationWindow(
        spread=month_code + month_codes[(index + 1) % len(month_codes)],
        window_start_date=start_date,
        window_end_date=end_date,
        window_day_count=len(list_business_days(exchange, start_date, end_date)),
        notice_date=offset_business_days(exchange, end_date, 1),
        effective_date=date(contract_year, month, change_day),
    )


def list_business_days(exchange: Exchange, first_date: date, last_date: date) -> list[date]:
    """Return the business days from `first_date` to `last_date`, both included."""
    closures = _get_holidays(exchange)
    dates = (first_date + timedelta(offset) for offset in range((last_date - first_date).days + 1))
    return [day for day in dates if _is_business_day(day, closures)]


def offset_business_days(exchange: Exchange, start_date: date, offset: int = 0) -> date:
    """Roll `start_date` back to a business day, then move by `offset` business days."""
    return _offset_date(start_date, offset, _get_holidays(exchange))


def _compute_option_expiry(exchange: Exchange, delivery_month: date) -> date:
    """Return the last Friday at least two business days before the prior month's last one."""
    latest_date = offset_business_days(exchange, delivery_month - _ONE_DAY, -2)
    return offset_business_days(exchange, _roll_back_to_weekday(latest_date, "friday"))


def _roll_back_to_weekday(day: date, weekday: str) -> date:
    return day - timedelta((day.weekday() - _WEEKDAYS.index(weekday)) % 7)


def _offset_date(start_date: date, offset: int, closures: frozenset[date]) -> date:
    result = start_date
    while not _is_business_day(result, closures):
        result -= _ONE_DAY
    remaining_count = abs(offset)
    while remaining_count:
        result += _ONE_DAY if offset > 0 else -_ONE_DAY
        remaining_count -= _is_business_day(result, closures)
    return result


def _apply_date_rule(rule: DateRule, month_index: int, closures: frozenset[date]) -> date:
    year, month_of_year = divmod(month_index + rule.month_offset, 12)
    month = month_of_year + 1
    day = monthrange(year, month)[1] if rule.day == "last" else rule.day
    result = date(year, month, day)
    if rule.weekday:
        result = _roll_back_to_weekday(result, rule.weekday)
    while any(
        (earlier_date := result - timedelta(offset)) in closures
        and earlier_date.weekday() < _SATURDAY
        for offset in range(rule.holiday_free_days)
    ):
        result -= timedelta(weeks=1)
    return _offset_date(result, rule.business_days, closures)


def _is_business_day(day: date, closures: frozenset[date]) -> bool:
    return day.weekday() < _SATURDAY and day not in closures


@cache
def _get_holidays(exchange: Exchange) -> frozenset[date]:
    closures = _get_base_holidays(exchange.base_calendar) - set(exchange.extra_trading_days)
    return closures | set(exchange.extra_holidays)


@cache
def _get_base_holidays(code: str | None) -> frozenset[date]:
    if code is None:
        return frozenset()
    # The package exports each market's and each country's calendar under its code.
    return frozenset(getattr(holidays, code)(years=CALENDAR_YEARS))
