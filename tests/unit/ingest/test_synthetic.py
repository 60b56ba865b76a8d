from datetime import date

import polars as pl
import pytest

from carryout_ingest.synthetic.sample import write_sample


def read_all_files(directory):
    return {path.relative_to(directory): path.read_bytes() for path in directory.rglob("*.*")}


def test_write_sample_is_deterministic_per_seed(tmp_path):
    for name, seed in [("a", 1), ("b", 1), ("c", 2)]:
        write_sample(tmp_path / name, seed=seed, years=1)
    assert (
        read_all_files(tmp_path / "a")
        == read_all_files(tmp_path / "b")
        != read_all_files(tmp_path / "c")
    )


@pytest.mark.parametrize(
    ("commodity", "near", "far"),
    [("corn", "ZCU24", "ZCZ24"), ("soybeans", "ZSU24", "ZSX24"), ("wheat", "ZWU24", "ZWZ24")],
)
def test_synthetic_spreads_end_at_expiry_within_storage_cost(tmp_path, commodity, near, far):
    directory = write_sample(tmp_path, commodity=commodity, years=2).futures
    near, far = (
        pl.read_csv(directory / f"{name}.csv", try_parse_dates=True) for name in (near, far)
    )
    assert near["tradingDay"].max() == date(2024, 9, 13)
    legs = near.join(far, on="tradingDay")
    storage = 0.165 * (far["tradingDay"].max() - date(2024, 9, 13)).days
    assert (legs["close"] - legs["close_right"]).min() >= -storage - 0.25
