"""Loading studies.yml, with one error line per invalid key."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from carryout_workspace.errors import UserError
from carryout_workspace.settings.base import SettingsModel, parse_yaml, read_yaml
from carryout_workspace.settings.markets import Markets, load_built_in_markets
from carryout_workspace.settings.studies import Settings

# Replacements for the pydantic messages that name Python types, by error type.
_MESSAGES = {
    "missing": "this key is required",
    "union_tag_not_found": "needs `kind: spreads`, `kind: features` or `kind: amplitude`",
    "union_tag_invalid": "unknown kind {tag!r}. The kinds are {expected_tags}",
    **dict.fromkeys(["list_type", "tuple_type"], "should be a list, such as [a, b]"),
    **dict.fromkeys(
        ["dict_type", "model_type", "model_attributes_type"], "should be `key: value` lines"
    ),
    **dict.fromkeys(
        ["date_from_datetime_inexact", "date_from_datetime_parsing", "date_type"],
        "should be a date, such as 2021-03-31",
    ),
}


def load_settings(path: Path) -> Settings:
    """Return the settings in `path`, or the defaults if the file does not exist."""
    return _validate_values(Settings, read_yaml(path) or {}, path) if path.exists() else Settings()


def load_markets(path: Path) -> Markets:
    """Return the commodities and exchanges in `path`. Its other sections are not validated."""
    return _parse_markets(path.read_bytes(), path) if path.exists() else load_built_in_markets()


# Each access to the parse cache loads the markets.
@lru_cache(maxsize=8)
def _parse_markets(content: bytes, path: Path) -> Markets:
    values = parse_yaml(content, path) or {}
    if isinstance(values, dict):
        values = {key: value for key, value in values.items() if key in Markets.model_fields}
    return _validate_values(Markets, values, path)


def _validate_values[Model: SettingsModel](model: type[Model], values: Any, path: Path) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        lines = (
            f"{path}: {_format_error(details)}"
            for details in error.errors()
            # This type only repeats that another key of the section is invalid.
            if details["type"] != "default_factory_not_called"
        )
        raise UserError("\n".join(lines)) from None


def _format_error(error: ErrorDetails) -> str:
    keys = list(error["loc"])
    if keys[:1] == ["studies"]:
        del keys[2:3]  # pydantic inserts the study's kind after its name.
    keys = [key for key in keys if key != "[key]"]
    message = error["msg"].removeprefix("Value error, ")
    if error["type"] in _MESSAGES:
        message = _MESSAGES[error["type"]].format_map(error.get("ctx", {}))
    if error["type"] != "value_error" and isinstance(error["input"], str | int | float):
        message += f" (got {error['input']!r})"
    return f"{'.'.join(map(str, keys))}: {message}" if keys else message
