"""A commodity's dated storage rates, and the rule of a variable storage rate."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import pairwise
from typing import Annotated, Self

from pydantic import AfterValidator, Field, FiniteFloat, model_validator

from carryout_workspace.settings.base import SettingsModel


class DatedRate(SettingsModel):
    """A charge per day, in the commodity's price unit.

    It applies from `starts_on` until the next rate starts, and is known after the settlement of
    `announced_on`, which defaults to `starts_on`.
    """

    starts_on: date
    announced_on: date = Field(default_factory=lambda fields: fields.get("starts_on"))
    rate_per_day: FiniteFloat = Field(ge=0)


class StorageRate(DatedRate):
    """The exchange's charge for storing delivered goods.

    After `ends_on`, the rate is unknown until the next one starts.
    """

    ends_on: date | None = Field(default=None, lt=date(2100, 1, 1))

    @model_validator(mode="after")
    def _validate_period(self) -> Self:
        if self.ends_on and self.ends_on < self.starts_on:
            raise ValueError(
                f"ends_on ({self.ends_on}) must not be before starts_on ({self.starts_on})"
            )
        return self


def _sort_rates[T: DatedRate](rates: Iterable[T]) -> tuple[T, ...]:
    sorted_rates = tuple(sorted(rates, key=lambda rate: rate.starts_on))
    for rate, next_rate in pairwise(sorted_rates):
        if rate.starts_on == next_rate.starts_on:
            raise ValueError(f"two rates have starts_on {rate.starts_on}. Remove one")
    return sorted_rates


StorageRates = Annotated[tuple[StorageRate, ...], AfterValidator(_sort_rates)]


class VariableStorageRule(SettingsModel):
    """How the nearby spread's mean percent of full carry changes the storage rate.

    An observation window opens on `change_day` of the previous delivery month, and the resulting
    rate starts on `change_day` of the near leg's. `min_rates` are the rate's dated floors.
    """

    decrease_threshold_pct: FiniteFloat
    increase_threshold_pct: FiniteFloat
    step_per_day: FiniteFloat = Field(gt=0)
    change_day: int = Field(ge=1, le=28)
    min_rates: Annotated[tuple[DatedRate, ...], AfterValidator(_sort_rates)] = ()

    @model_validator(mode="after")
    def _validate_thresholds(self) -> Self:
        if self.decrease_threshold_pct >= self.increase_threshold_pct:
            raise ValueError(
                f"decrease_threshold_pct ({self.decrease_threshold_pct:g}) must be below "
                f"increase_threshold_pct ({self.increase_threshold_pct:g})"
            )
        return self


def merge_storage_rates(
    default_rates: Sequence[StorageRate], user_rates: Sequence[StorageRate]
) -> tuple[StorageRate, ...]:
    """Return `user_rates`, and `default_rates` for the days that `user_rates` do not cover.

    Both are sorted by `starts_on`. Empty `user_rates` remove the defaults.
    """
    if not user_rates:
        return ()
    start_dates = {rate.starts_on for rate in default_rates} | {
        rate.ends_on + timedelta(days=1) for rate in user_rates if rate.ends_on
    }
    retained_rates = [
        default_rate.model_copy(update={"starts_on": start_date})
        for start_date in start_dates
        if not _find_rate(user_rates, start_date)
        and (default_rate := _find_rate(default_rates, start_date))
    ]
    return _sort_rates([*user_rates, *retained_rates])


def _find_rate(sorted_rates: Sequence[StorageRate], day: date) -> StorageRate | None:
    rate = next((rate for rate in reversed(sorted_rates) if rate.starts_on <= day), None)
    return rate if rate and day <= (rate.ends_on or date.max) else None
