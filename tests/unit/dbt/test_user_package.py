"""The dbt package that is generated from the workspace's models."""

import shutil

import pytest

from carryout_dbt.user_package import get_installed_models_directory, install_user_package
from carryout_workspace.errors import UserError
from carryout_workspace.user_models import compute_models_fingerprint, read_model_files
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import ROOT, invoke_command


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path)


def write_models(workspace, *names, content="select 1"):
    for name in names:
        path = workspace.models_directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)


def install_package(workspace):
    """Install the package, and return the content of its model files by relative path."""
    directories = ["dbt_project/models", "dbt_project/seeds", "python_models/models"]
    install_user_package(workspace, [ROOT / name for name in directories])
    files = read_model_files(get_installed_models_directory(workspace))
    return {path.as_posix(): content.decode() for path, content in files.items()}


def test_install_follows_edits_and_deletions(workspace):
    write_models(workspace, "a.sql", "nested/b.py")
    install_package(workspace)
    write_models(workspace, "a.sql", content="select 2")
    assert install_package(workspace) == {"a.sql": "select 2", "nested/b.py": "select 1"}
    shutil.rmtree(workspace.models_directory)
    assert install_package(workspace) == {}


def test_install_omits_hidden_and_unrelated_files(workspace):
    write_models(workspace, "a.sql", ".ipynb_checkpoints/a.sql", "a.sql.bak", "prices.csv")
    assert list(install_package(workspace)) == ["a.sql"]


def test_install_writes_nothing_without_models(workspace):
    assert install_user_package(workspace, []) is False
    assert list(workspace.home.iterdir()) == []


@pytest.mark.parametrize("name", ["Prices.sql", "nested/stg_quotes.py", "frequencies.sql"])
def test_install_rejects_built_in_name(workspace, name):
    write_models(workspace, name)
    with pytest.raises(UserError, match=f"{name} has the name of the built-in model"):
        install_package(workspace)


def test_models_fingerprint_changes_with_content_and_name(workspace):
    directory = workspace.models_directory
    write_models(workspace, "a.sql")
    fingerprints = {compute_models_fingerprint(directory)}
    write_models(workspace, "a.sql", content="select 2")
    fingerprints.add(compute_models_fingerprint(directory))
    (directory / "a.sql").rename(directory / "b.sql")
    assert len(fingerprints | {compute_models_fingerprint(directory)}) == 3


def test_init_leaves_existing_models_unchanged(workspace):
    write_models(workspace, "example.sql")
    invoke_command(workspace.home, "init")
    assert install_package(workspace) == {"example.sql": "select 1"}
