"""The location of the dbt project."""

from pathlib import Path

_PACKAGE_DIRECTORY = Path(__file__).parent
_BUNDLED_DIRECTORY = _PACKAGE_DIRECTORY / "dbt_files"

# A wheel bundles a copy of the project. In a checkout, the project is the repository root.
PROJECT_DIRECTORY = (
    _BUNDLED_DIRECTORY if _BUNDLED_DIRECTORY.is_dir() else _PACKAGE_DIRECTORY.parents[1]
)
