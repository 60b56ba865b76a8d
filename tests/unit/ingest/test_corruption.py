"""Corrupt originals and cache entries, and the key of the parse cache."""

import ast
import random
import shutil
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

import carryout_ingest
from carryout_ingest.pipeline import remove_sources
from carryout_ingest.storage import parse_cache
from carryout_ingest.storage.registry import read_registry
from carryout_workspace.errors import UserError
from tests.helpers.commands import invoke_command
from tests.helpers.ingestion import METALS_CSV, ingest_paths, sum_by_instrument
from tests.helpers.input_files import make_zip_archive

PACKAGE_DIRECTORY = Path(carryout_ingest.__path__[0])


def run_status(workspace):
    return invoke_command(workspace.home, "status").stdout


def corrupt_file(path, seed):
    """Truncate the file if `seed` is even, and flip one bit if it is odd."""
    content = bytearray(path.read_bytes())
    index = random.Random(seed).randrange(len(content))
    content[index] ^= 1
    path.write_bytes(content if seed % 2 else content[:index])


@pytest.mark.parametrize("suffix", [".parquet", ".json"])
@pytest.mark.parametrize("run_command", [sum_by_instrument, run_status])
def test_corrupt_cache_entry_is_parsed_again(workspace, write_input, suffix, run_command):
    ingest_paths(workspace, write_input("metals.csv", METALS_CSV))
    expected_output = run_command(workspace)
    [path] = workspace.work_directory.glob(f"parsed/*{suffix}")
    for seed in range(6):
        corrupt_file(path, seed)
        workspace.working_database.unlink(missing_ok=True)
        assert run_command(workspace) == expected_output


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("run_command", [sum_by_instrument, run_status])
@pytest.mark.parametrize(
    ("name", "content"),
    [("metals.csv", METALS_CSV), ("metals.zip", make_zip_archive({"metals.csv": METALS_CSV}))],
    ids=["csv", "zip"],
)
def test_corrupt_original_fails_until_repaired(
    workspace, write_input, name, content, run_command, seed
):
    path = write_input(name, content)
    ingest_paths(workspace, path, group="spot")
    remove_sources(workspace, ["spot/Tin"])
    corrupt_file(read_registry(workspace)[0].get_original_path(workspace), seed)
    shutil.rmtree(workspace.work_directory)
    workspace.create()
    with pytest.raises(UserError, match="checksum"):
        run_command(workspace)
    assert ingest_paths(workspace, path) == ["repaired"]
    assert sum_by_instrument(workspace) == {"spot/Gold": 3}


def test_remove_sources_works_without_work_directory(workspace, write_input):
    ingest_paths(workspace, write_input("metals.csv", METALS_CSV))
    shutil.rmtree(workspace.work_directory)
    assert "parse again from their originals: 1" in run_status(workspace)
    assert remove_sources(workspace, ["Tin"]) == ["Tin"]


@pytest.mark.parametrize(
    "relative_path",
    [
        "carryout_ingest/schemas.py",
        "carryout_ingest/pipeline/parse.py",
        "carryout_ingest/new_package/new_module.py",
        "carryout_workspace/settings/defaults/commodities.yml",
    ],
)
def test_parser_version_depends_on_package_file(tmp_path, monkeypatch, relative_path):
    for package in [parse_cache.carryout_ingest, parse_cache.carryout_workspace]:
        directory = shutil.copytree(package.__path__[0], tmp_path / package.__name__)
        monkeypatch.setattr(package, "__path__", [str(directory)])
    old_version = parse_cache.compute_parser_version.__wrapped__()
    path = tmp_path / relative_path
    path.parent.mkdir(exist_ok=True)
    path.write_text("# changed")
    assert parse_cache.compute_parser_version.__wrapped__() != old_version


def test_parser_version_depends_on_library_versions(monkeypatch):
    old_version = parse_cache.compute_parser_version()
    monkeypatch.setattr(parse_cache, "version", lambda _: "0")
    assert parse_cache.compute_parser_version.__wrapped__() != old_version


def test_parser_libraries_include_every_imported_distribution():
    module_names = {
        name.partition(".")[0]
        for path in PACKAGE_DIRECTORY.rglob("*.py")
        if parse_cache.UNHASHED_DIRECTORY_NAMES.isdisjoint(
            path.relative_to(PACKAGE_DIRECTORY).parts
        )
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for name in ([node.module] if hasattr(node, "module") else [a.name for a in node.names])
    }
    own_names = {"carryout_ingest", "carryout_workspace"}
    distributions = packages_distributions()
    imported_libraries = {
        distributions[name][0] for name in module_names - own_names - sys.stdlib_module_names
    }
    assert imported_libraries <= set(parse_cache.PARSER_LIBRARIES)
