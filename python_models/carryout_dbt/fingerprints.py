"""Hashes of everything that determines a build's results, without importing dbt or polars."""

import hashlib
import sys
from pathlib import Path

import carryout_ingest
import carryout_workspace
from carryout_ingest.storage.fingerprint import compute_input_fingerprint
from carryout_ingest.storage.registry import read_registry
from carryout_workspace.settings.loader import load_settings
from carryout_workspace.user_models import compute_models_fingerprint
from carryout_workspace.workspace import Workspace

PROJECT_PATHS = ["dbt_project.yml", "packages.yml", "dbt_project", "python_models/models"]
PACKAGE_DIRECTORIES = [
    Path(__file__).parents[1] / "carryout",
    Path(__file__).parent,
    *(Path(package.__path__[0]) for package in (carryout_ingest, carryout_workspace)),
]
SOURCE_SUFFIXES = {".csv", ".py", ".sql", ".yml", ".yaml", ".md"}


def compute_code_fingerprint(project_directory: Path) -> str:
    """Hash the dbt project, the packages that it imports, and the installed libraries' versions."""
    # A distribution's directory is named after its version. Reading the metadata would take 0.3 s.
    libraries = {path.name for entry in sys.path for path in Path(entry).glob("*.dist-info")}
    digest = hashlib.sha256(repr([sys.version, sorted(libraries)]).encode())
    for root in [*(project_directory / name for name in PROJECT_PATHS), *PACKAGE_DIRECTORIES]:
        for path in [root, *sorted(root.rglob("*"))]:
            if path.suffix in SOURCE_SUFFIXES and path.is_file():
                digest.update(path.relative_to(root).as_posix().encode())
                digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def compute_workspace_fingerprint(workspace: Workspace) -> str:
    """Hash the ingested files, the settings and the user's models."""
    parts = [
        compute_input_fingerprint(workspace, read_registry(workspace)),
        load_settings(workspace.settings_file).model_dump_json(),
        compute_models_fingerprint(workspace.models_directory),
        workspace.is_synthetic,
    ]
    return hashlib.sha256(repr(parts).encode()).hexdigest()
