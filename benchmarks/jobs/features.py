"""The 21 default features, computed by the dbt model's SQL from one row per scaled price."""

from collections.abc import Iterator
from pathlib import Path

import duckdb
import jinja2
import numpy as np
import pandas as pd
import polars as pl
import tsfresh
import tsfx

from benchmarks.harness import THREAD_COUNT, Case, Peer, assert_close
from tests.helpers.cluster_references import DEFAULT_TSFRESH_PARAMETERS

DBT_PROJECT_DIRECTORY = Path(__file__).parents[2] / "dbt_project"
WINDOW_PATHS_SQL = """(
    select 'bench' as study, 'features' as kind, 0 as window_id, series,
        list_select(list(x), list_grade_up(list(period))) as path
    from prices
    group by series
)"""
TSFX_SETTINGS = tsfx.ExtractionSettings(
    grouping_cols=["series"],
    value_cols=["x"],
    feature_setting=tsfx.FeatureSetting.Efficient,
    config_path=str(Path(__file__).with_name("features_tsfx.toml")),
)
# Series count, period count and target speedup over tsfresh.
SHAPES = [(2000, 1000, 5), (5000, 60, None), (200, 10_000, None), (8000, 2500, None)]


def iter_cases() -> Iterator[Case]:
    for series_count, period_count, target_speedup in SHAPES:
        yield _build_case(_generate_scaled_walks(series_count, period_count), target_speedup)


def _build_case(prices: pl.DataFrame, target_speedup: float | None) -> Case:
    connection = duckdb.connect(config={"threads": THREAD_COUNT})
    connection.from_arrow(prices.to_arrow()).create("prices")
    sql, pandas_prices = _render_model_sql(), prices.to_pandas()

    def run_tsfresh() -> pd.DataFrame:
        return tsfresh.extract_features(
            pandas_prices,
            DEFAULT_TSFRESH_PARAMETERS,
            column_id="series",
            column_sort="period",
            n_jobs=THREAD_COUNT if THREAD_COUNT > 1 else 0,
            disable_progressbar=True,
        )

    def run_tsfx() -> pl.DataFrame:
        return tsfx.extract_features(prices.lazy().sort("series", "period"), TSFX_SETTINGS)

    return Case(
        f"{prices['series'].n_unique():,} series x {prices['period'].n_unique():,}",
        lambda: connection.sql(sql).pl().sort("series").drop("study", "window_id", "series"),
        [
            Peer("tsfresh", run_tsfresh, _assert_matches_tsfresh, target_speedup),
            Peer("tsfx", run_tsfx, _assert_matches_tsfx),
        ],
    )


def _generate_scaled_walks(series_count: int, period_count: int) -> pl.DataFrame:
    walks = np.random.default_rng(0).normal(size=(series_count, period_count)).cumsum(axis=1)
    scaled = (walks - walks.min(axis=1, keepdims=True)) / np.ptp(walks, axis=1, keepdims=True)
    series_ids, periods = np.indices(scaled.shape, dtype=np.int32)
    return pl.DataFrame(
        {"series": series_ids.ravel(), "period": periods.ravel(), "x": scaled.ravel()}
    )


def _render_model_sql() -> str:
    template_paths = ["macros/paths.sql", "models/intermediate/panels/int_tsfresh_features.sql"]
    template = jinja2.Template(
        "".join((DBT_PROJECT_DIRECTORY / path).read_text() for path in template_paths)
    )
    return template.render(config=lambda **_: "", ref=lambda _: WINDOW_PATHS_SQL)


def _assert_matches_tsfresh(actual: pl.DataFrame, expected: pd.DataFrame) -> None:
    assert_close(actual, expected[[f"x__{name}" for name in actual.columns]])


def _assert_matches_tsfx(actual: pl.DataFrame, expected: pl.DataFrame) -> None:
    """Compare each row's sorted values, as tsfx has other names for some features."""
    features = expected.sort("series").select("^x__.*$")
    assert_close(np.sort(actual.to_numpy()), np.sort(features.to_numpy()))
