"""Built workspaces that the whole session shares. A test that changes one works on a copy.

CARRYOUT_DEMO_HOME and CARRYOUT_REFERENCE_HOME name workspaces that are built already.
"""

import fnmatch
import os
import shutil
import zipfile
from pathlib import Path

import pytest
from filelock import FileLock

from tests.helpers.commands import (
    REFERENCE_DATA,
    ROOT,
    SKIP_REFERENCE_TESTS,
    needs_reference_data,
    run_command,
)

REFERENCE_PATTERNS = [
    *["wasde", "corn", "minerals", "layouts/wdi", "rates/SOFR.csv"],
    *[f"other_futures/{name}" for name in ["*.xlsx", "*.parquet", "soybeans", "tradingview*"]],
]
# The years around known errors and real large moves. The whole archives would add three minutes.
ARCHIVE_MEMBER_PATTERNS = {
    "barchart_ZW_1959_2012.zip": "ZW?200[4-6]*",
    "quandl_CL_1983_2018.zip": "CL?1991*",
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """In parallel, tests that share fixtures share a worker."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group(_get_worker_group(item)))
        if "reference_home" in item.fixturenames:
            item.add_marker(pytest.mark.reference_build)


def _get_worker_group(item):
    if "reference_home" in item.fixturenames:
        return "reference"
    group_path = item.path.parent if item.path.with_name("conftest.py").exists() else item.path
    return group_path.relative_to(ROOT).as_posix()


@pytest.fixture(scope="session")
def demo_home(tmp_path_factory):
    """The workspace that `carryout demo` makes."""
    if prebuilt_home := os.environ.get("CARRYOUT_DEMO_HOME"):
        return Path(prebuilt_home)
    directory = tmp_path_factory.getbasetemp()
    home = (directory.parent if "PYTEST_XDIST_WORKER" in os.environ else directory) / "demo"
    with FileLock(home.with_suffix(".lock")):
        if not (home / "carryout.duckdb").exists():
            run_command("carryout", "demo", "--home", home, home=home)
    return home


@pytest.fixture(scope="session")
def reference_home(tmp_path_factory):
    """The publishers' real files and tests/reference/studies.yml, after a plain `dbt build`."""
    if SKIP_REFERENCE_TESTS:
        pytest.skip(needs_reference_data.kwargs["reason"])
    if prebuilt_home := os.environ.get("CARRYOUT_REFERENCE_HOME"):
        return Path(prebuilt_home)
    home = tmp_path_factory.mktemp("reference")
    shutil.copy(ROOT / "tests" / "reference" / "studies.yml", home)
    paths = [path for pattern in REFERENCE_PATTERNS for path in REFERENCE_DATA.glob(pattern)]
    run_command("carryout", "ingest", *paths, _extract_contracts(tmp_path_factory), home=home)
    sectors = {name: f"india/{name}" for name in ["auto", "computer", "electrical"]}
    for group, directory in (sectors | {"nse": "panels"}).items():
        run_command("carryout", "ingest", REFERENCE_DATA / directory, "--group", group, home=home)
    run_command("dbt", "build", "--exclude-resource-type", "unit_test", home=home)
    return home


def _extract_contracts(tmp_path_factory):
    directory = tmp_path_factory.mktemp("contracts")
    for name, pattern in ARCHIVE_MEMBER_PATTERNS.items():
        with zipfile.ZipFile(REFERENCE_DATA / "other_futures" / name) as archive:
            archive.extractall(directory, fnmatch.filter(archive.namelist(), pattern))
    return directory
