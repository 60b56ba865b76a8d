"""The commands, each as a new process, on the real corn study. Run with `--threads 2`."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import corn
from benchmarks.harness import Case
from tests.helpers.commands import REFERENCE_DATA, run_command


def iter_cases() -> Iterator[Case]:
    with tempfile.TemporaryDirectory() as directory:
        demo_home, empty_home = Path(directory, "demo"), Path(directory, "empty")
        yield Case("--help", partial(_run_carryout, empty_home, "--help"))
        yield Case("demo", partial(_run_carryout, demo_home, "demo", "--home", demo_home))
        yield Case("first build, empty workspace", partial(_run_carryout, empty_home, "build"))
        if REFERENCE_DATA.is_dir():
            yield from _iter_corn_cases(corn.copy_workspace(corn.get_ingested_home()))


def _iter_corn_cases(home: Path) -> Iterator[Case]:
    run_build = partial(corn.run_build, home)
    yield Case("first build, nine corn spreads", run_build)
    yield Case("build, nothing changed", run_build)
    yield corn.make_new_day_case(home)
    yield Case("status", partial(_run_carryout, home, "status"))
    board_sql = "from spread_board qualify date = max(date) over ()"
    yield Case("sql, the latest board", partial(_run_carryout, home, "sql", board_sql))


def _run_carryout(home: Path, *arguments: object) -> str:
    return run_command("carryout", *arguments, home=home).stdout
