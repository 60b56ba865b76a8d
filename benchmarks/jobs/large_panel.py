"""The time and memory of both clustering studies on a large synthetic panel, in `dbt build`."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

from benchmarks.harness import Case
from tests.helpers.commands import query_published, run_command

SHAPES = [(5000, 2500), (5000, 3000)]
STUDIES_YAML = """
studies:
  growth: {kind: amplitude, series: "*"}
  behaviour: {kind: features, series: "*"}
"""


def iter_cases() -> Iterator[Case]:
    for series_count, day_count in SHAPES:
        with TemporaryDirectory() as directory:
            yield _make_case(Path(directory), series_count, day_count)


def _make_case(directory: Path, series_count: int, day_count: int) -> Case:
    home = directory / "home"
    _generate_random_walks(series_count, day_count).write_csv(directory / "panel.csv")
    run_command("carryout", "ingest", directory / "panel.csv", home=home)
    (home / "studies.yml").write_text(STUDIES_YAML)

    def run_build() -> None:
        run_command("dbt", "build", home=home)
        assert query_published(home, "from clusters").height == 3 * series_count

    return Case(f"{series_count:,} series x {day_count:,} days", run_build)


def _generate_random_walks(series_count: int, day_count: int) -> pl.DataFrame:
    """Generate a geometric random walk per column, with 1% of the prices missing."""
    generator = np.random.default_rng(0)
    prices = 100 * np.exp(generator.normal(0, 0.015, (day_count, series_count)).cumsum(axis=0))
    prices[1:-1][generator.random((day_count - 2, series_count)) < 0.01] = np.nan
    dates = pl.Series("date", np.busday_offset("2010-01-04", np.arange(day_count)))
    return pl.DataFrame(prices.round(2)).fill_nan(None).insert_column(0, dates)
