"""One workspace of synthetic prices, built once, with a study for each edge case."""

import re
import shutil
from functools import partial

import duckdb
import numpy as np
import pandas as pd
import pytest
import yaml

from carryout_workspace.workspace import Workspace
from tests.helpers.commands import run_command
from tests.helpers.forked_commands import run_dbt

HOLIDAYS = pd.to_datetime(["2020-04-10", "2020-12-25"])
TRADING_DAYS = pd.bdate_range("2020-01-01", "2020-12-31").drop(HOLIDAYS)
MONTHS = pd.date_range("2005-01-01", "2020-12-01", freq="MS")
YEARS = pd.date_range("2000-01-01", periods=20, freq="YS")
SPECIAL_NAMES = ["a'b", "<b>x</b>", "=1+1", "M&M", "Oil, {crude}", "x[1]", "why?"]
STOCK_LOG_GROWTH = {
    f"stock/{group}{index}": log_growth
    for group, log_growth in {"fast": 1.1, "flat": 0, "slow": 0.6}.items()
    for index in range(3)
}


def make_amplitude_study(*series, **settings):
    return {"kind": "amplitude", "series": list(series), **settings}


def make_features_study(*series, **settings):
    return {"kind": "features", "series": list(series), **settings}


STUDIES = {
    "stocks": make_amplitude_study("stock/*"),
    "stocks reordered": make_amplitude_study(*reversed(STOCK_LOG_GROWTH), "stock/fast*"),
    "exclusions": make_amplitude_study("stock/*", "bad/*", exclude=["bad/*", "stock/slow9"]),
    "all excluded": make_amplitude_study("stock/*", exclude="*"),
    "outlier": make_amplitude_study("stock/*", "trend_change", "outlier", k=2),
    "ward": make_amplitude_study(
        "stock/*", k=3, linkage="ward", distance="plain", hrp_on="returns"
    ),
    "rolling": make_amplitude_study(
        "stock/*", "trend_change", k=3, rolling_periods=60, history_windows=4
    ),
    "holiday": make_amplitude_study("stock/*", start="2020-04-10", end="2020-12-25"),
    "bad series": make_amplitude_study("stock/*", "bad/*", "stock/fsat0", start="2020-01-06", k=3),
    "returns": make_amplitude_study("stock/*", "bad/negative_day", hrp_on="returns"),
    "mixed": make_amplitude_study("stock/*", "metal/m0", start="2020-01-01"),
    "yearly": make_amplitude_study("gdp/*"),
    "special names": make_amplitude_study(*SPECIAL_NAMES),
    "duplicates": make_amplitude_study("stock/fast0", "bad/duplicate", "stock/flat0", k=3),
    "too few": make_amplitude_study("stock/fast*", k=4),
    "too short": make_amplitude_study("stock/*", start="2020-03-02", end="2020-03-03"),
    "no dates": make_amplitude_study("stock/*", start="2030-01-01"),
    "no match": make_features_study("worldbank/Gold"),
    "too many": make_amplitude_study("wide/*"),
    "large": make_amplitude_study("wide/0[0-5]*", k=2, history_windows=2),
    "metals": make_features_study("metal/m?", history_windows=2),
    "metals reordered": make_features_study(
        *(f"metal/m{index}" for index in reversed(range(7))), history_windows=2
    ),
    "dynamics": make_features_study("metal/m?", features=["paper", "dynamics"], history_windows=2),
    "custom features": make_features_study(
        "metal/*",
        start="2005-01-01",
        features=["skewness", "volatility", "ratio_beyond_r_sigma__r_5", "mean"],
        k=2,
        history_windows=2,
    ),
    "identical": make_features_study("stock/fast0", "bad/duplicate"),
    # The smallest valid panels, on which the dbt data tests must also pass.
    "minimal amplitude": make_amplitude_study(
        "stock/fast0", "stock/flat0", start="2020-03-02", end="2020-03-04", k=1, history_windows=2
    ),
    "minimal features": make_features_study(
        "stock/fast0", "stock/flat0", start="2020-03-02", end="2020-03-04", k=1, history_windows=2
    ),
    "identical paths": make_amplitude_study("stock/fast0", "bad/duplicate", history_windows=2),
}


def generate_random_walk(generator, dates=TRADING_DAYS, log_growth=0.0, volatility=0.004):
    log_returns = generator.normal(log_growth / len(dates), volatility, len(dates))
    return pd.Series(100 * np.exp(log_returns.cumsum()), dates)


def generate_stocks(generator):
    """Generate three groups of three stocks, and one stock that changes from flat to fast."""
    stocks = {
        name: generate_random_walk(generator, log_growth=log_growth, volatility=0.001)
        for name, log_growth in STOCK_LOG_GROWTH.items()
    }
    day_count = len(TRADING_DAYS)
    trend = np.exp(1.1 * np.maximum(np.arange(day_count) - 130, 0) / day_count)
    return {**stocks, "trend_change": generate_random_walk(generator, volatility=0.001) * trend}


def generate_defective_stocks(generator):
    generate_walk = partial(generate_random_walk, generator)
    return {
        "bad/constant": pd.Series(7.1, TRADING_DAYS),
        "bad/late": generate_walk().iloc[5:],
        "bad/early": generate_walk().iloc[:150],
        "bad/long_gap": generate_walk().drop(TRADING_DAYS[50:80]),
        "bad/short_gaps": generate_walk().drop(TRADING_DAYS[[2, 3, 100, 101, 102]]),
        "bad/sparse": generate_walk().iloc[[0, 7, 50, 58, 170, 259]],
        "bad/zero": generate_walk().mask(TRADING_DAYS == "2020-01-06", 0),
        "bad/negative": -generate_walk(),
        "bad/negative_day": generate_walk().mask(TRADING_DAYS == "2020-01-13", -37.0),
        "bad/weekends": generate_walk(pd.date_range("2020-01-01", "2020-12-31")),
    }


def generate_prices():
    """Generate every synthetic series, by name."""
    generator = np.random.default_rng(0)
    generate_walk = partial(generate_random_walk, generator)
    stocks = generate_stocks(generator)
    return {
        **stocks,
        "outlier": generate_walk(log_growth=5),
        **generate_defective_stocks(generator),
        "bad/duplicate": stocks["stock/fast0"],
        # "x1" would match if the name "x[1]" were read as a glob.
        **{name: generate_walk() for name in [*SPECIAL_NAMES, "x1"]},
        **{f"metal/m{index}": generate_walk(MONTHS, volatility=0.05) for index in range(7)},
        "metal/recent": generate_walk(MONTHS[12:], volatility=0.05) - 100,
        **{
            f"gdp/{index}": generate_walk(YEARS, log_growth=index / 2).drop(YEARS[3 + index])
            for index in range(4)
        },
        **{f"wide/{index:04}": generate_walk(TRADING_DAYS[:5]) for index in range(5001)},
    }


class ClusterWorkspace:
    """A workspace and its input prices. A partial build writes only the working database."""

    def __init__(self, home, prices):
        self.home, self.prices = home, prices

    def copy_to(self, home):
        return ClusterWorkspace(shutil.copytree(self.home, home), self.prices)

    def build_studies(self, studies, selector):
        """Write studies.yml, and build the models that `selector` matches."""
        (self.home / "studies.yml").write_text(yaml.safe_dump({"studies": studies}))
        run_dbt("build", "--select", selector, home=self.home)

    def run_query(self, sql, *parameters):
        with duckdb.connect(Workspace(self.home).working_database, read_only=True) as connection:
            return connection.execute(sql, parameters).df()

    def read_rows(self, table, study, method=None):
        rows = self.run_query(f"from {table} where study = ?", study).drop(columns="study")
        return rows[rows["method"] == method] if method else rows

    def read_paths(self, study):
        return self.read_rows("series_paths", study).pivot(index="date", columns="series")["value"]

    def get_input_prices(self, study):
        """Return the ingested prices of the series that `study` clustered."""
        return pd.DataFrame({name: self.prices[name] for name in self.read_paths(study)})

    def read_issues(self, study):
        return self.read_rows("intermediate.int_cluster_issues", study)

    def assert_issue(self, study, severity, issue_code, *values, subject=None):
        """Assert that exactly one issue matches, with each of `values` as a token of its message.

        `subject` defaults to `study`.
        """
        issues = self.read_issues(study)
        patterns = [rf"(?<!\w){re.escape(str(value))}(?!\w)" for value in values]
        matches = [
            issue
            for issue in issues.itertuples()
            if (issue.severity, issue.issue_code) == (severity, issue_code)
            and issue.subject == (subject or study)
            and all(re.search(pattern, issue.message) for pattern in patterns)
        ]
        assert len(matches) == 1, issues.to_dict("records")


@pytest.fixture(scope="package")
def studies():
    return STUDIES


@pytest.fixture(scope="package")
def workspace(tmp_path_factory, studies):
    directory = tmp_path_factory.mktemp("clusters")
    prices = generate_prices()
    rows = pd.concat(prices, names=["series", "date"]).rename("value")
    rows.sample(frac=1, random_state=0).to_csv(directory / "prices.csv")
    workspace = ClusterWorkspace(directory / "home", prices)
    run_command("carryout", "ingest", directory / "prices.csv", home=workspace.home)
    workspace.build_studies(studies, "+tag:features")
    return workspace
