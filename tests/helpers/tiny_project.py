"""A minimal dbt project that uses the real profile, plugin and macros, and builds in seconds."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

import duckdb
import yaml

from carryout_workspace.workspace import Workspace
from tests.helpers.commands import ROOT, query_published
from tests.helpers.forked_commands import run_dbt

FILE_COUNT, DAY_COUNT = 4, 500


@dataclass
class TinyProject:
    directory: Path

    def __post_init__(self):
        shutil.copytree(
            Path(__file__).with_name("tiny_project_files"), self.directory, dirs_exist_ok=True
        )
        shutil.copytree(ROOT / "dbt_project/macros", self.directory / "dbt_project/macros")
        for name in ["dbt_project.yml", "profiles.yml"]:
            shutil.copy(ROOT / name, self.directory)
        self.home = self.directory / "the analyst's [data]"
        self.home.mkdir()
        self.options = ["--project-dir", self.directory, "--profiles-dir", self.directory]

    def set_studies(self, *names, **settings):
        studies = {name: {"kind": "features", "series": ["*"]} for name in names}
        (self.home / "studies.yml").write_text(yaml.safe_dump({"studies": studies, **settings}))

    def run_dbt(self, *arguments, **options):
        return run_dbt(*arguments, home=self.home, project=self.directory, **options)

    def query_working_database(self, sql):
        with duckdb.connect(Workspace(self.home).working_database) as connection:
            return connection.execute(sql).fetchall()

    def get_published_studies(self):
        return query_published(self.home, "select studies from user_view").item()


def write_prices(directory, day_offset=0):
    directory.mkdir()
    first_date = date(2010, 1, 1) + timedelta(day_offset)
    rows = "".join(f"{first_date + timedelta(day)},{day + 1}\n" for day in range(DAY_COUNT))
    for number in range(FILE_COUNT):
        name = f"prices {directory.name} {number}"
        (directory / f"{name}.csv").write_text(f"date,{name}\n{rows}")
    return directory


@contextmanager
def read_concurrently(read):
    """Call `read` repeatedly in a thread, and raise its first exception on exit."""
    stop = threading.Event()

    def read_until_stopped():
        while not stop.wait(0.2):
            read()

    with ThreadPoolExecutor() as pool:
        reader = pool.submit(read_until_stopped)
        try:
            yield
        finally:
            stop.set()
        reader.result()
