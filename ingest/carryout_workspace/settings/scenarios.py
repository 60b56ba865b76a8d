"""The named scenarios of a spreads study. A build checks them against the balance sheets."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    FiniteFloat,
    SerializerFunctionWrapHandler,
    StringConstraints,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_serializer,
    model_validator,
)

from carryout_workspace.settings.base import SettingsModel


def _replace_error(expected: str) -> WrapValidator:
    """Return a validator whose error message says that the value should be `expected`."""

    def validate_value(value: Any, handler: ValidatorFunctionWrapHandler) -> Any:
        try:
            return handler(value)
        except ValidationError:
            raise ValueError(f"should be {expected} (got {value!r})") from None

    return WrapValidator(validate_value)


Level = Annotated[FiniteFloat, Field(gt=0)]
Yield = Annotated[Level, _replace_error("a level above 0 in bushels, or pounds, per acre")]
Area = Annotated[Level, _replace_error("a level above 0 in million acres")]
Quantity = Annotated[
    FiniteFloat,
    _replace_error("a finite number in `unit`, by default USDA's, such as million bushels"),
]
Ratio = Annotated[
    FiniteFloat, Field(ge=0, le=3), _replace_error("a fraction from 0 to 3, such as 0.09 for 9%")
]
CropYear = Annotated[int, Field(ge=1900, le=2200), _replace_error("a year: 2026 for 2026/27")]


class ScenarioChange(SettingsModel):
    """A change to one balance sheet. It is serialised with only the keys that are set."""

    region: str | None = None
    commodity: str | None = None
    crop_year: CropYear | None = None
    unit: Literal["mbu", "mmt"] | None = None
    as_levels: bool | None = None
    yield_: Yield | None = Field(default=None, alias="yield")
    planted: Area | None = None
    harvested: Area | None = None
    production: Quantity | None = None
    imports: Quantity | None = None
    exports: Quantity | None = None
    ethanol: Quantity | None = None
    feed: Quantity | None = None
    crush: Quantity | None = None
    stocks: Quantity | None = None
    use: Quantity | None = None
    ratio: Ratio | None = None

    @model_validator(mode="after")
    def _require_value(self) -> Self:
        if not any(isinstance(value, float) for _, value in self):
            raise ValueError("changes nothing. Add a key such as yield, exports or stocks")
        return self

    @model_serializer(mode="wrap")
    def _serialize_set_keys(self, handler: SerializerFunctionWrapHandler) -> dict[str, Any]:
        values = handler(self).items()
        return {key.removesuffix("_"): value for key, value in values if value is not None}


ScenarioName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Scenario = Annotated[
    list[ScenarioChange],
    Field(min_length=1),
    BeforeValidator(lambda changes: [changes] if isinstance(changes, dict) else changes),
]
