"""Installing the workspace's models as a dbt package.

`model-paths` cannot name them: dbt joins a model's path to the target path when it writes the
compiled SQL, so with an absolute path it would overwrite the source file. The package is a copy,
so no dbt command can change or delete the user's files.
"""

from collections.abc import Iterable
from pathlib import Path

from carryout_workspace.atomic_io import write_atomic
from carryout_workspace.errors import UserError
from carryout_workspace.user_models import read_model_files
from carryout_workspace.workspace import Workspace

PACKAGE_NAME = "workspace"
PROJECT_YAML = f"name: {PACKAGE_NAME}\nmodels: {{{PACKAGE_NAME}: {{+materialized: table}}}}\n"
MODEL_SUFFIXES = {".sql", ".py"}
SEED_SUFFIX = ".csv"


def get_package_directory(workspace: Workspace) -> Path:
    """Return the root of the package. Its parent contains no other package."""
    return workspace.work_directory / "dbt_packages" / PACKAGE_NAME


def get_installed_models_directory(workspace: Workspace) -> Path:
    """Return the copy of the models directory that dbt parses."""
    return get_package_directory(workspace) / "models"


def install_user_package(workspace: Workspace, built_in_directories: Iterable[Path]) -> bool:
    """Make the package match the models directory, and return True if that has any file.

    `built_in_directories` contain the models and seeds whose names are reserved.
    """
    contents_by_path = read_model_files(workspace.models_directory)
    _validate_model_names(workspace, contents_by_path, built_in_directories)
    installed_directory = get_installed_models_directory(workspace)
    for path in read_model_files(installed_directory).keys() - contents_by_path.keys():
        (installed_directory / path).unlink(missing_ok=True)
    if not contents_by_path:
        return False
    _update_file(get_package_directory(workspace) / "dbt_project.yml", PROJECT_YAML.encode())
    for path, content in contents_by_path.items():
        _update_file(installed_directory / path, content)
    return True


def _validate_model_names(
    workspace: Workspace, paths: Iterable[Path], built_in_directories: Iterable[Path]
) -> None:
    """Reject a built-in name. dbt accepts one in a package, where it changes what ref() means."""
    built_in_names = {
        path.stem.lower()
        for directory in built_in_directories
        for path in directory.rglob("*")
        if path.suffix in {*MODEL_SUFFIXES, SEED_SUFFIX}
    }
    for path in paths:
        if path.suffix.lower() in MODEL_SUFFIXES and path.stem.lower() in built_in_names:
            raise UserError(
                f"{workspace.models_directory / path} has the name of the built-in model "
                f"{path.stem.lower()}. Rename the file, for example to my_{path.name}."
            )


def _update_file(path: Path, content: bytes) -> None:
    """Write only a changed file, because the caller does not own the workspace lock."""
    if not path.exists() or path.read_bytes() != content:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomic(path, content)
