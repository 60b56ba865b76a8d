"""Workspaces built from synthetic files that are altered or truncated after a cutoff date."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

import duckdb
import numpy as np
import polars as pl
import pytest
import yaml

from carryout_ingest.synthetic.sample import write_sample
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import run_command
from tests.helpers.forked_commands import build_workspace

CORN_STUDY = {"kind": "spreads", "commodity": "corn", "spreads": ["NZ"]}
SERIES_STUDY = {
    **CORN_STUDY,
    "series": ["daily", "weekly", "irregular", "monthly", "fred/REVISED", "fred/VINTAGES"],
}
TASK_MODELS = [
    "int_outlook_fits",
    "int_driver_fits",
    "int_outlook_predictions",
    "int_series_ablations",
    "int_risk_fits",
    "int_risk_scores",
]


class UpdatedWorkspace(NamedTuple):
    """A workspace that was built twice, and each build's task hashes by model name."""

    home: Path
    initial_hashes: dict[str, set[str]]
    updated_hashes: dict[str, set[str]]


@pytest.fixture(scope="package")
def cutoff_date():
    """The day after a WASDE report."""
    return date(2024, 3, 13)


@pytest.fixture(scope="package")
def sample_paths(tmp_path_factory):
    """The paths of a synthetic sample per commodity. The soybean spreads are random walks."""
    directory = tmp_path_factory.mktemp("samples")
    return {
        commodity: write_sample(
            directory / commodity,
            # About one seed in 40, including 0, gives four walks a skill above 0.1 by chance.
            seed=1 if commodity == "soybeans" else 0,
            commodity=commodity,
            random_walk=commodity == "soybeans",
        )
        for commodity in ["corn", "soybeans", "wheat"]
    }


@pytest.fixture(scope="package")
def series_rows():
    """Synthetic series: `series`, `date`, `value`, and the first day on which it can be known.

    `monthly` has a stray row on 2 February of each year. Each value of VINTAGES is released 50 days
    after its date, and revised 10 days later.
    """
    rng = np.random.default_rng(0)
    days = pl.date_range(date(2013, 1, 1), date(2025, 10, 1), eager=True)
    months = days.filter(days.dt.day() == 1)
    stray_dates = days.filter((days.dt.month() == 2) & (days.dt.day() == 2))
    schedules = [
        ("daily", days.filter(days.dt.weekday() <= 5), "1d"),
        ("weekly", days.filter(days.dt.weekday() == 1), "1w"),
        ("irregular", days.filter(rng.random(len(days)) < 0.15), "1d"),
        ("monthly", pl.concat([months, stray_dates]).sort(), "1mo"),
        ("fred/FEDFUNDS", months, "1mo"),
        ("fred/REVISED", months, "1mo"),
        ("fred/VINTAGES", months, "51d"),
        ("fred/VINTAGES", months, "61d"),
    ]
    return pl.concat(
        pl.DataFrame({"date": dates}).with_columns(
            series=pl.lit(series),
            value=pl.col("date").dt.month() / 4
            if series == "fred/FEDFUNDS"
            else pl.Series(rng.normal(100, 1, len(dates)).round(6)),
            known_date=pl.col("date").dt.offset_by(delay),
        )
        for series, dates, delay in schedules
    )


@pytest.fixture(scope="package")
def altered_home(tmp_path_factory, sample_paths, series_rows, cutoff_date):
    """Corn with altered values after `cutoff_date`, random-walk soybeans, and 3 years of wheat.

    Oats, which have no WASDE table, have the unaltered prices of July and December corn.
    """

    def alter_rows(rows, row_date, value):
        factor = 1 + pl.int_range(pl.len()) % 7 / 20
        return rows.with_columns(
            pl.when(row_date > cutoff_date).then(value * factor).otherwise(value)
        )

    home = tmp_path_factory.mktemp("altered")
    input_directory = tmp_path_factory.mktemp("inputs")
    _write_transformed_inputs(sample_paths, input_directory, alter_rows)
    _write_series(series_rows, input_directory)
    for path in sample_paths["corn"].futures.glob("ZC[NZ]*.csv"):
        oats_path = input_directory / path.name.replace("ZC", "ZO")
        oats_path.write_text(path.read_text().replace("ZC", "ZO"))
    soybean_directory = sample_paths["soybeans"].futures
    wheat_files = sample_paths["wheat"].futures.glob("ZW?2[345].csv")
    run_command("carryout", "ingest", input_directory, soybean_directory, *wheat_files, home=home)
    _build_studies(
        home,
        corn=CORN_STUDY,
        ended={**SERIES_STUDY, "end": cutoff_date},
        noise={
            **CORN_STUDY,
            "commodity": "soybeans",
            "spreads": ["FH", "HK", "KN", "XF"],
            "regions": ["brazil"],
            "series": ["fred/FEDFUNDS", "crude"],
            "main_features": ["soybeans_brazil", "oats"],
        },
        wheat={**CORN_STUDY, "commodity": "wheat"},
        short={
            **CORN_STUDY,
            "spreads": ["short"],
            "structures": {"Short": "-ZCN + ZCZ"},
            "end": date(2022, 1, 14),
            "regions": [],
        },
        unquoted={**CORN_STUDY, "spreads": [], "structures": {"Short": "ZCN - KEZ"}},
        oats={**CORN_STUDY, "commodity": "oats"},
        meal={**CORN_STUDY, "commodity": "soybean_meal"},
    )
    return home


@pytest.fixture(scope="package")
def updated_workspace(tmp_path_factory, sample_paths, series_rows, cutoff_date):
    """A workspace built before the report, and rebuilt with the rows known on `cutoff_date`.

    The second copy of fred/REVISED, ingested today, restates all of its history.
    """
    home = tmp_path_factory.mktemp("updated")

    def build_until(last_date, revision):
        input_directory = tmp_path_factory.mktemp("inputs")
        _write_transformed_inputs(
            sample_paths,
            input_directory,
            lambda rows, row_date, _: rows.filter(row_date <= last_date),
        )
        known_rows = series_rows.filter(pl.col("known_date") <= last_date).with_columns(
            pl.col("value") + revision * (pl.col("series") == "fred/REVISED")
        )
        _write_series(known_rows, input_directory)
        run_command("carryout", "ingest", input_directory, home=home)
        _build_studies(home, ended=SERIES_STUDY)
        return _read_task_hashes(home)

    return UpdatedWorkspace(
        home, build_until(date(2024, 3, 8), revision=0), build_until(cutoff_date, revision=1)
    )


def _write_series(series_rows, output_directory):
    """Write a file per series, in FRED's layout, ALFRED's, or a generic one."""
    for (series,), rows in series_rows.sort("date", "known_date").group_by("series"):
        name = series.removeprefix("fred/")
        if name == "VINTAGES":
            columns = {
                "observation_date": "date",
                name: "value",
                "realtime_start": pl.col("known_date").dt.offset_by("-1d"),
            }
        else:
            columns = {"date" if name == series else "observation_date": "date", name: "value"}
        rows.select(**columns).write_csv(output_directory / f"{name}.csv")


def _write_transformed_inputs(sample_paths, output_directory, transform):
    """Write the WASDE file and the corn prices through `transform(rows, row_date, value)`."""
    columns_by_path = {sample_paths["wheat"].wasde: ("ReleaseDate", "Value")}
    columns_by_path |= dict.fromkeys(
        sample_paths["corn"].futures.iterdir(), ("tradingDay", "close")
    )
    for path, (date_column, value_column) in columns_by_path.items():
        rows = pl.read_csv(path, schema_overrides={date_column: pl.Date, value_column: pl.Float64})
        transformed_rows = transform(rows, pl.col(date_column), pl.col(value_column))
        if not transformed_rows.is_empty():
            transformed_rows.write_csv(output_directory / path.name)


def _build_studies(home, **studies):
    (home / "studies.yml").write_text(yaml.safe_dump({"studies": studies}))
    build_workspace(home)


def _read_task_hashes(home):
    with duckdb.connect(Workspace(home).working_database, read_only=True) as connection:
        return {
            model: set(connection.sql(f"select task_hash from intermediate.{model}").pl()[:, 0])
            for model in TASK_MODELS
        }
