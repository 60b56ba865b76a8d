"""The base model and the YAML reader of all settings."""

from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict, model_validator

from carryout_workspace.errors import UserError

DEFAULTS_DIRECTORY = Path(__file__).with_name("defaults")


class SettingsModel(BaseModel):
    """An immutable settings section that rejects unknown keys."""

    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _reject_unknown_keys(cls, values: Any) -> Any:
        valid_keys = [field.alias or name for name, field in cls.model_fields.items()]
        for key in values if isinstance(values, dict) else []:
            if key not in valid_keys:
                match = get_close_matches(str(key).lower(), valid_keys, n=1)
                hint = f"Did you mean {match[0]!r}?" if match else f"Use {', '.join(valid_keys)}."
                raise ValueError(f"unknown key {key!r}. {hint}")
        return values


class _StrictLoader(yaml.SafeLoader):
    """A YAML loader that rejects duplicate keys, and loads every non-null scalar as a string."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        names = [key.value for key, _ in node.value]
        for index, (key, _) in enumerate(node.value):
            if key.value in names[:index]:
                problem = f"the key {key.value!r} appears twice. Remove or rename one"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)


# YAML 1.1 would read the names 0700 and NO as 448 and false. pydantic converts each string to its
# field's type, and reports an invalid one with its key.
for _type_name in ("bool", "int", "float", "timestamp", "value"):
    _StrictLoader.add_constructor(f"tag:yaml.org,2002:{_type_name}", lambda _, node: node.value)


def read_yaml(path: Path) -> Any:
    """Parse a YAML file. A syntax error raises `UserError` with the path and the line."""
    return parse_yaml(path.read_bytes(), path)


def parse_yaml(content: bytes, path: Path) -> Any:
    """Parse `content`, which errors attribute to `path`."""
    try:
        return yaml.load(content, _StrictLoader)
    except yaml.MarkedYAMLError as error:
        location = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise UserError(f"{path}{location}: {error.problem}.") from None
    except yaml.reader.ReaderError as error:
        raise UserError(f"{path}: {error.reason}. Save it as UTF-8 text.") from None
