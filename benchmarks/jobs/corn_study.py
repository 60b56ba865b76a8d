"""The first `dbt build` of the nine corn spreads, against a peer script that runs one spread."""

from collections.abc import Iterator
from importlib.metadata import version
from typing import Any

import polars as pl
from polars.testing import assert_frame_equal

from benchmarks import corn, plain_study
from benchmarks.harness import Case, Peer
from tests.helpers.commands import REFERENCE_DATA

SPREAD_COUNT = 9


def iter_cases() -> Iterator[Case]:
    if REFERENCE_DATA.is_dir():
        corn.get_ingested_home()
        name = f"scikit-learn, shap {version('shap')} and woodelf"
        peer = Peer(
            name,
            _run_peer_script,
            _assert_marts_equal,
            target_ratio=5,
            work_fraction=1 / SPREAD_COUNT,
        )
        yield Case(f"corn, {SPREAD_COUNT} spreads", corn.build_workspace, [peer])


def _run_peer_script() -> dict[str, pl.DataFrame]:
    inputs = corn.read_table("spread_samples"), corn.read_table("study_features")
    report_steps = corn.read_table("intermediate.int_wasde_revision_features").sort("date", "step")
    return {
        "feature_importance": plain_study.run_drivers(*inputs),
        "outlook_contributions": plain_study.run_outlook(*inputs, report_steps),
    }


def _assert_marts_equal(_home: Any, peer_results: dict[str, pl.DataFrame]) -> None:
    for mart, expected in peer_results.items():
        actual = corn.read_table(mart).select(expected.columns)
        assert_frame_equal(
            actual, expected, check_row_order=False, check_dtypes=False, rel_tol=1e-9, abs_tol=1e-9
        )
