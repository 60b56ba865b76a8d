"""The complete synthetic sample, and its planted clusters."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from carryout_ingest.synthetic import futures, minerals, stocks, wasde
from carryout_ingest.synthetic.time_series import END_DATE

STUDIES_FILE = Path(__file__).with_name("studies.yml")
# The expected clusters, by study name.
PLANTED_CLUSTERS = {"minerals": minerals.CLUSTERS, "stocks": stocks.CLUSTERS}


@dataclass(frozen=True)
class SamplePaths:
    """The paths of a sample's files and directories."""

    wasde: Path
    futures: Path
    minerals: Path
    stocks: Path


def write_sample(
    output_directory: Path,
    *,
    seed: int = 0,
    commodity: str = "corn",
    years: int = 10,
    random_walk: bool = False,
) -> SamplePaths:
    """Write a sample of corn, soybeans or wheat with `years` contract years, then live contracts.

    The commodity's US stocks/use drives its spreads, and more strongly as expiry nears. With
    `random_walk`, nothing drives them. The same arguments give the same bytes.
    """
    output_directory.mkdir(parents=True, exist_ok=True)
    sample = SamplePaths(
        *(output_directory / name for name in ["wasde.csv", commodity, "minerals", "stocks"])
    )
    wasde_rng, futures_rng, minerals_rng, stocks_rng = np.random.default_rng(seed).spawn(4)
    first_year = END_DATE.year - years + 1
    crops = sorted({"corn", "soybeans", commodity})
    reports = wasde.simulate_reports(wasde_rng, crops, first_year - 2)
    wasde.write_reports(sample.wasde, reports)
    ratios = None if random_walk else wasde.compute_us_ratios(reports, commodity)
    futures.write_futures(sample.futures, futures_rng, commodity, first_year, ratios)
    minerals.write_minerals(sample.minerals, minerals_rng)
    stocks.write_stocks(sample.stocks, stocks_rng)
    return sample
