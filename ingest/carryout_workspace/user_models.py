"""The user's own dbt models: their files, their fingerprint and the example."""

import hashlib
import shutil
from pathlib import Path

from carryout_workspace.workspace import Workspace

EXAMPLE_DIRECTORY = Path(__file__).with_name("example_models")
# dbt reads models, properties and docs blocks from files with these suffixes.
DBT_FILE_SUFFIXES = {".sql", ".py", ".yml", ".yaml", ".md"}


def read_model_files(directory: Path) -> dict[Path, bytes]:
    """Return the content of dbt's files under `directory` by relative path, except hidden ones."""
    relative_paths = [
        path.relative_to(directory)
        for path in directory.rglob("*", recurse_symlinks=True)
        if path.suffix.lower() in DBT_FILE_SUFFIXES and path.is_file()
    ]
    return {
        path: (directory / path).read_bytes()
        for path in sorted(relative_paths)
        if not any(part.startswith(".") for part in path.parts)
    }


def compute_models_fingerprint(directory: Path) -> str:
    """Hash the relative path and the content of each model file under `directory`."""
    entries = [(path.as_posix(), content) for path, content in read_model_files(directory).items()]
    return hashlib.sha256(repr(sorted(entries)).encode()).hexdigest()[:16]


def write_example_model(workspace: Workspace) -> None:
    """Create the models directory with a disabled example in it."""
    workspace.models_directory.mkdir()
    for path in EXAMPLE_DIRECTORY.iterdir():
        # copytree would also copy the permissions of a read-only installation.
        shutil.copyfile(path, workspace.models_directory / path.name)
