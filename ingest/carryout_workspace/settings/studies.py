"""The three study types, and the other sections of studies.yml."""

import csv
from collections.abc import Mapping
from datetime import date
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    FiniteFloat,
    NonNegativeFloat,
    PositiveFloat,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    computed_field,
    field_validator,
    model_validator,
)

from carryout_workspace.settings.base import DEFAULTS_DIRECTORY, SettingsModel, read_yaml
from carryout_workspace.settings.markets import (
    Commodity,
    CommodityName,
    Markets,
    OneOrMore,
)
from carryout_workspace.settings.scenarios import Scenario, ScenarioName
from carryout_workspace.settings.structures import Structure, parse_legs, validate_structure_name

DEFAULT_SETTINGS_FILE = DEFAULTS_DIRECTORY / "studies.yml"
DEFAULT_REGIONS = [
    "Argentina",
    "Brazil",
    "China",
    "Russia",
    "Ukraine",
    "United States",
    "World",
    "World Less China",
]
DEFAULT_SHORT_RATES = [
    f"fred/{name}" for name in ("SOFR", "DGS3MO", "DTB3", "EFFR", "DFF", "TB3MS", "FEDFUNDS")
]


@cache
def load_feature_definitions() -> list[dict[str, str]]:
    """Return the name, set and labels of each feature that a features study can use."""
    with (DEFAULTS_DIRECTORY / "feature_definitions.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def _validate_feature_name(name: str) -> str:
    names = {row[key] for row in load_feature_definitions() for key in ("feature", "feature_set")}
    if name not in names:
        (closest_name,) = get_close_matches(name, names, n=1, cutoff=0)
        raise ValueError(
            f"unknown feature {name}; the closest is {closest_name}. "
            "List features by name, or the sets paper and dynamics"
        )
    return name


FeatureName = Annotated[str, AfterValidator(_validate_feature_name)]
SpreadCode = Annotated[str, BeforeValidator(lambda name: str(name).upper())]


def _reject_fractions_below(threshold: float) -> WrapValidator:
    """Return a validator that requires a % sign on a positive percentage below `threshold`."""

    def validate_percentage(value: Any, handler: ValidatorFunctionWrapHandler) -> float:
        if isinstance(value, str) and value.endswith("%"):
            return float(handler(value.removesuffix("%")))
        percentage = float(handler(value))
        if 0 < percentage < threshold:
            raise ValueError(
                f"{percentage:g} looks like a fraction, but this setting is a percentage. Write "
                f"{100 * percentage:g} for {100 * percentage:g}%, or {percentage:g}% to confirm it"
            )
        return percentage

    return WrapValidator(validate_percentage)


Percentage = Annotated[float, Field(ge=0, le=100)]


class Costs(SettingsModel):
    """The user's own cost of carrying stocks. An omitted one is taken from the market's full carry.

    `storage_per_month` is in the commodity's price unit, and `interest_pct` in percent per year.
    """

    storage_per_month: FiniteFloat | None = Field(default=None, ge=0)
    interest_pct: Annotated[Percentage, _reject_fractions_below(0.2)] | None = None


class SpreadsStudy(SettingsModel):
    """A spreads study. `spreads` and `fundamentals` default to those of the commodity.

    `structures` is merged over the commodity's `default_structures`, and None removes one.
    """

    kind: Literal["spreads"]
    commodity: CommodityName
    spreads: list[SpreadCode] | None = None
    structures: dict[str, str | None] = Field(default={}, exclude_if=lambda entries: not entries)
    scenarios: dict[ScenarioName, Scenario] = Field(
        default={}, exclude_if=lambda entries: not entries
    )
    end: date | None = None
    fundamentals: list[CommodityName] | None = None
    regions: list[str] = DEFAULT_REGIONS
    series: tuple[str, ...] = ()
    main_features: tuple[str, ...] = ()
    max_days_to_expiry: int = Field(default=365, ge=30, le=730)
    costs: Costs | None = Field(default=None, exclude_if=lambda costs: costs is None)

    def validate_spreads(self, commodities: Mapping[str, Commodity]) -> None:
        """Raise `ValueError` unless the commodity and its spreads exist in `commodities`."""
        if self.commodity not in commodities:
            raise ValueError(f"commodity {self.commodity} is not one of {', '.join(commodities)}")
        commodity = commodities[self.commodity]
        months = commodity.month_codes
        structure_names = {entry.name.upper() for entry in self.parse_structures(commodities)}
        if self.spreads == [] and not any(self.structures.values()):
            raise ValueError("spreads is empty. List a spread, or define one under `structures`")
        for spread in self.spreads or []:
            if not commodity.is_calendar_spread(spread) and spread not in structure_names:
                raise ValueError(
                    f"spread {spread} is not two of {self.commodity}'s months, {' '.join(months)}, "
                    "nor a name under `structures`"
                )

    def parse_structures(self, commodities: Mapping[str, Commodity]) -> list[Structure]:
        """Return the study's and the commodity's structures. An invalid one raises `ValueError`."""
        commodity = commodities[self.commodity]
        own_names = [name.upper() for name in self.structures]
        defaults = {
            name: expression
            for name, expression in commodity.default_structures.items()
            if name.upper() not in own_names
        }
        structures: dict[str, Structure] = {}
        for name, expression in (defaults | self.structures).items():
            if expression is None:
                continue
            try:
                validate_structure_name(name, commodity)
                if name.upper() in structures:
                    raise ValueError("another name differs only in letter case. Rename one")
                legs = parse_legs(expression, commodities)
            except ValueError as error:
                key = f"{self.commodity}'s default_structures" if name in defaults else "structures"
                raise ValueError(f"{key}.{name}: {error}") from None
            is_optional = name in defaults and name.upper() not in (self.spreads or [])
            structures[name.upper()] = Structure(name, expression, legs, is_optional)
        return list(structures.values())


class PanelStudy(SettingsModel):
    """The settings that both clustering studies share."""

    series: Annotated[list[str], OneOrMore] = Field(min_length=1)
    exclude: Annotated[list[str], OneOrMore] = Field(default=[])
    start: date | None = None
    end: date | None = None
    k: int | None = Field(default=None, ge=1, le=100)
    history_windows: int = Field(default=8, ge=2, le=50)
    rolling_periods: int | None = Field(default=None, ge=4, le=100_000)

    @model_validator(mode="after")
    def _validate_date_range(self) -> Self:
        if self.start and self.end and self.start >= self.end:
            raise ValueError(f"start ({self.start}) must be before end ({self.end})")
        return self


class FeaturesStudy(PanelStudy):
    """A study that clusters series by their statistical features."""

    kind: Literal["features"]
    features: Annotated[list[FeatureName], OneOrMore] = Field(default=["paper"], min_length=1)


class AmplitudeStudy(PanelStudy):
    """A study that clusters series by the distance between their indexed paths."""

    kind: Literal["amplitude"]
    linkage: Literal["single", "complete", "average", "ward"] = "single"
    distance: Literal["distance_of_distances", "plain"] = "distance_of_distances"
    hrp_on: Literal["levels", "returns"] = "levels"


type Study = Annotated[FeaturesStudy | AmplitudeStudy | SpreadsStudy, Field(discriminator="kind")]


type Frequency = Literal["weekday", "week", "fortnight", "month", "quarter", "half_year", "year"]
type DateConvention = Literal["period_start", "period_end"]


class InterestSettings(SettingsModel):
    """Rates in percent per year. The first of `short_rates` with a current value is used.

    Without one, `default_pct` applies if it is set, and else the Federal Reserve's target rate.
    `margin_pct` defaults to the exchange's margin.
    """

    short_rates: list[str] = DEFAULT_SHORT_RATES
    margin_pct: Annotated[Percentage, _reject_fractions_below(0.1)] | None = None
    default_pct: Annotated[Percentage, _reject_fractions_below(0.2)] | None = None

    @computed_field
    def has_custom_short_rates(self) -> bool:
        """True if studies.yml lists `short_rates`, in which case each one must be ingested."""
        return "short_rates" in self.model_fields_set


class FetchSettings(SettingsModel):
    """The URLs, timeout and retry delay of `carryout fetch`."""

    wasde_csv_url: str = "https://www.usda.gov/sites/default/files/documents/"
    esmis_url: str = "https://esmis.nal.usda.gov/api/v1/release/findByIdentifier/wasde"
    pink_sheet_url: str = "https://www.worldbank.org/en/research/commodity-markets"
    fred_url: str = "https://fred.stlouisfed.org/graph/fredgraph.csv"
    fred_api_url: str = "https://api.stlouisfed.org/fred"
    databento_url: str = "https://hist.databento.com"
    cftc_url: str = "https://publicreporting.cftc.gov/resource"
    timeout_seconds: PositiveFloat = 30
    retry_wait_seconds: NonNegativeFloat = 2

    @field_validator("databento_url")
    @classmethod
    def _validate_databento_url(cls, url: str) -> str:
        parts = urlsplit(url)
        is_loopback = parts.hostname in ("127.0.0.1", "::1", "localhost")
        if not (parts.scheme == "https" or (parts.scheme == "http" and is_loopback)):
            raise ValueError(f"{url} should start with https://, because it receives the API key")
        return url


class PriceOverride(SettingsModel):
    """The value of a series or contract on a date. It is exempt from validation."""

    series: str
    date: date
    value: FiniteFloat


class Split(SettingsModel):
    """A split that takes effect on `date`: earlier values are divided by `ratio`."""

    series: str
    date: date
    ratio: FiniteFloat = Field(gt=0)


class Settings(Markets):
    """The content of studies.yml. `studies` defaults to those of defaults/studies.yml."""

    studies: dict[str, Study] = Field(
        default_factory=lambda: read_yaml(DEFAULT_SETTINGS_FILE)["studies"], validate_default=True
    )
    interest: InterestSettings = InterestSettings()
    frequency: dict[str, Frequency] = Field(default={})
    date_convention: dict[str, DateConvention] = Field(default={})
    publication_lag_days: dict[str, Annotated[int, Field(ge=0, le=3650)]] = Field(default={})
    price_overrides: tuple[PriceOverride, ...] = ()
    splits: tuple[Split, ...] = ()
    fetch: FetchSettings = FetchSettings()
    dask_scheduler: str | None = None

    @model_validator(mode="after")
    def _validate_references(self) -> Self:
        for name, study in self.studies.items():
            try:
                if study.kind == "spreads":
                    study.validate_spreads(self.commodities)
            except ValueError as error:
                raise ValueError(f"studies.{name}: {error}") from None
        return self
