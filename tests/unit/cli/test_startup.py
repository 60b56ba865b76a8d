"""The commands that must start quickly."""

import subprocess
import sys

import pytest

HEAVY_MODULES = {"dbt", "numba", "polars", "sklearn", "streamlit"}


@pytest.mark.parametrize("argument", ["--help", "status"])
def test_command_imports_no_heavy_module(tmp_path, argument):
    script = "from carryout_app.cli import main; main()"
    command = [sys.executable, "-X", "importtime", "-c", script, "--home", tmp_path, argument]
    import_log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported_modules = {line.rpartition("|")[2].strip() for line in import_log.splitlines()}
    assert "typer" in imported_modules
    assert imported_modules & HEAVY_MODULES == set()
