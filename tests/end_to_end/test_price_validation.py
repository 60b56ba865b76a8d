"""The validation stage and the precedence of sources, from files to marts in one build.

Each case has its own contract year, so that its contracts form a curve of their own.
"""

from datetime import date

import numpy as np
import polars as pl
import pytest
import yaml

from carryout_ingest.download.yahoo import ORIGIN_PREFIX
from carryout_ingest.pipeline import ingest_files, ingest_input_file
from carryout_ingest.storage.inputs import InputFile
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import build_data_marts

DAY_COUNT = 40
PROPERTY_YEARS = range(1980, 2000, 2)
# A random walk with steps of 2 to 5 cents in either direction, so that no settle repeats.
WALK = 450 + np.cumsum(np.random.default_rng(0).choice([-5, -3, -2, 2, 3, 5], DAY_COUNT))


def list_dates(year):
    # One truncated file would end on this holiday, and ingestion would move its last bar.
    holidays = ["1994-02-21"]
    return np.busday_offset(
        f"{year}-01-05", range(DAY_COUNT), "forward", holidays=holidays
    ).tolist()


def scale_values(values, factors_by_index):
    return [float(value * factors_by_index.get(index, 1)) for index, value in enumerate(values)]


def make_csv(values_by_name, dates, header="settle"):
    rows = (
        f"{name},{day},{value}\n"
        for name, values in values_by_name.items()
        for day, value in zip(dates, values, strict=False)
    )
    return f"symbol,date,{header}\n{''.join(rows)}"


def make_curve_csv(year, factors_by_index, months="KN"):
    """Contracts 8 cents apart, of which the first is scaled by `factors_by_index`."""
    settles = {f"ZC{month}{year}": WALK + 8 * index for index, month in enumerate(months)}
    settles[f"ZC{months[0]}{year}"] = scale_values(WALK, factors_by_index)
    return make_csv(settles, list_dates(year))


def make_random_curve(year):
    """Return four contracts' settles with one planted error run, and that run's keys."""
    rng = np.random.default_rng(year)
    level = 450 * np.exp(np.cumsum(rng.normal(0, 0.015, DAY_COUNT)))
    settles = (level + 8 * np.arange(4)[:, None] + rng.normal(0, 0.5, (4, DAY_COUNT))).round(3)
    contract_index, start = rng.integers(4), rng.integers(DAY_COUNT)
    stop = min(start + rng.integers(1, 8), DAY_COUNT)
    settles[contract_index, start:stop] *= rng.choice([0.1, 0.65, 1.5, 10])
    keys = [(f"{'KNUZ'[contract_index]}{year}", day) for day in list_dates(year)[start:stop]]
    return settles, keys


# Per case: its contract year, its months, and the factors applied to the first contract.
CURVE_CASES = {
    "last_day": (2001, "KN", {39: 0.1}),
    "first_day": (2002, "KN", {0: 10}),
    "run": (2003, "KNU", dict.fromkeys(range(10, 30), 0.78)),
    "only_contract": (2004, "K", {0: 10, 1: 10, 20: 0.1}),
    "hundred_cents": (2005, "KN", {5: 1.22}),
}
CRUDE_DATES = [date(2020, 4, day) for day in (16, 17, 20, 21, 22, 23)]
# April 2020, in whole dollars but for the negative settle. July's last settle has a wrong sign.
CRUDE_SETTLES = {
    "CLK20": [20, 18, -37.63, 10],
    "CLM20": [26, 25, 20, 12, 14, 17],
    "CLN20": [30, 29, 26, 19, 21, -22],
}
DAILY_SERIES = {
    "spike": scale_values(WALK, {20: 10}),
    "edges": scale_values(WALK, {0: 10, 39: 0.1}),
    "run": scale_values(WALK, {20: 2, 21: 2, 22: 2}),
    "confirmed": scale_values(WALK, {20: 3}),
    **dict.fromkeys(
        ["split", "adjusted", "crash"], scale_values(WALK, dict.fromkeys(range(20, 40), 0.5))
    ),
    "repo rate": scale_values(WALK / 200, {20: 10}),
    "cftc/corn/producer_long": scale_values(WALK, {10: 10} | dict.fromkeys(range(20, 40), 0.1)),
    "margin": scale_values(WALK, {3: -0.01, 20: 10}),
}
SETTINGS = {
    "commodities": {
        "own": {"symbols": ["XY"], "month_codes": "K", "price_unit": "x", "last_trade": {"day": 9}}
    },
    "price_overrides": [
        {"series": "ZCK08", "date": list_dates(2008)[10], "value": 455.5},
        {"series": "corn K2008", "date": list_dates(2008)[30], "value": float(WALK[30] * 1.25)},
        {"series": "confirmed", "date": list_dates(2020)[20], "value": float(WALK[20] * 3)},
        {"series": "unknown", "date": date(2020, 1, 6), "value": 1},
    ],
    "splits": [
        {"series": "adjusted", "date": list_dates(2020)[20], "ratio": 2},
        {"series": "crash", "date": list_dates(2020)[20], "ratio": 1},
    ],
}


def make_files():
    files = {
        name: make_curve_csv(year, factors, months)
        for name, (year, months, factors) in CURVE_CASES.items()
    }
    stale_settles = [*(WALK[:15] + 8), *[WALK[14] + 8] * 20, *(WALK[35:] + 8)]
    files["stale"] = make_csv({"ZCK06": WALK, "ZCN06": stale_settles}, list_dates(2006))
    # First notice of the March contract is 28 February, at index 38.
    files["squeeze"] = make_curve_csv(2007, {39: 1.35}, "HK")
    files["overrides"] = make_curve_csv(2008, {10: 10, **dict.fromkeys(range(30, 40), 1.25)})
    files["dates"] = "symbol,date,settle\nZCH09,2009-03-13,380\nZCH09,2009-03-16,381\n"
    files["forecast"] = "date,forecast\n2020-01-02,5\n2020-01-03,5.1\n2049-01-04,5.2\n"
    files["history"] = make_curve_csv(2010, {10: 1.05, 39: 1.05})
    files["a correction"] = make_csv({"ZCK10": WALK[[10, 39]]}, np.take(list_dates(2010), [10, 39]))
    files["a settles"] = make_csv({"ZCK11": WALK[:-2]}, list_dates(2011))
    files["z closes"] = make_csv({"ZCK11": WALK[:-1] + 1}, list_dates(2011), "close")
    files["a complete"] = make_curve_csv(2012, {})
    files["z mistyped"] = make_curve_csv(2012, {10: 10})
    files["a long"] = make_csv({"ZCK13": WALK[:-1]}, list_dates(2013))
    files["z other basis"] = make_csv({"ZCK13": WALK[-8:] - 35}, list_dates(2013)[-8:])
    files["crude"] = make_csv(CRUDE_SETTLES, CRUDE_DATES)
    files["negative"] = make_curve_csv(2017, {10: -0.001})
    # Cash-settled, with no price range.
    files["own market"] = make_csv({"XYK18": scale_values(WALK, {5: 10})}, list_dates(2018))
    files["series"] = make_csv(DAILY_SERIES, list_dates(2020), "close")
    for year in PROPERTY_YEARS:
        settles, keys = make_random_curve(year)
        # The KC wheat curve is the Chicago one, truncated on the first day of its error.
        for root, day_count in [("ZW", DAY_COUNT), ("KE", list_dates(year).index(keys[0][1]) + 1)]:
            contracts = {
                f"{root}{month}{year}": row for month, row in zip("KNUZ", settles, strict=True)
            }
            files[f"{root} {year}"] = make_csv(contracts, list_dates(year)[:day_count])
    return files


@pytest.fixture(scope="module")
def marts(tmp_path_factory):
    directory = tmp_path_factory.mktemp("validation")
    workspace = Workspace(tmp_path_factory.mktemp("validation_home"))
    for name, text in make_files().items():
        (directory / f"{name}.csv").write_text(text)
    assert {result.status for result in ingest_files(workspace, [directory])} == {"ingested"}
    yahoo_csv = make_csv({"ZCK11": WALK + 2}, list_dates(2011), "close").encode()
    ingest_input_file(workspace, InputFile("zz.csv", ORIGIN_PREFIX + "ZCK11.CBT", yahoo_csv))
    workspace.settings_file.write_text(yaml.safe_dump(SETTINGS))
    return build_data_marts(workspace.home)


def get_rejected_dates(marts, series):
    return marts["rejected_prices"].filter(series=series).sort("date")["date"].to_list()


def get_settles(marts, year, month_code="K"):
    rows = marts["futures_prices"].filter(
        commodity="corn", contract_year=year, month_code=month_code
    )
    return rows.sort("date")["settle"].to_list()


def get_values(marts, series):
    return marts["prices"].filter(series=series).sort("date")["value"].to_list()


@pytest.mark.parametrize("case", CURVE_CASES)
def test_off_curve_settles_are_rejected_and_others_retained(marts, case):
    year, months, factors = CURVE_CASES[case]
    assert get_rejected_dates(marts, f"corn K{year}") == [
        list_dates(year)[index] for index in factors
    ]
    assert get_settles(marts, year) == np.delete(WALK, list(factors)).tolist()
    for month_code in months[1:]:
        assert len(get_settles(marts, year, month_code)) == DAY_COUNT


def test_stale_settles_are_rejected_from_first_repeat(marts):
    assert get_rejected_dates(marts, "corn N2006") == list_dates(2006)[15:35]
    assert get_settles(marts, 2006) == WALK.tolist()


def test_squeeze_after_first_notice_is_retained(marts):
    assert get_settles(marts, 2007, "H") == scale_values(WALK, {39: 1.35})


def test_negative_settle_is_retained_only_in_squeeze_of_market_with_floor(marts):
    settles = marts["futures_prices"].filter(commodity="crude_oil").sort("month_code", "date")
    expected = [settle for values in CRUDE_SETTLES.values() for settle in values]
    assert settles["settle"].to_list() == expected[:-1]


def test_negative_grain_settle_is_rejected_as_below_floor(marts):
    rows = marts["rejected_prices"].filter(series="corn K2017")
    assert rows.select("date", "reason_code").rows() == [(list_dates(2017)[10], "below_floor")]


def test_commodity_with_only_required_keys_is_validated(marts):
    assert get_rejected_dates(marts, "own K2018") == [list_dates(2018)[5]]


def test_price_overrides_correct_a_settle_and_confirm_a_shift(marts):
    expected = scale_values(WALK, dict.fromkeys(range(30, 40), 1.25))
    expected[10] = 455.5
    assert get_settles(marts, 2008) == expected
    assert get_rejected_dates(marts, "corn K2008") == []


def test_dates_after_expiry_or_ingest_are_rejected_with_their_rows(marts):
    rows = marts["rejected_prices"].filter(
        pl.col("reason_code").is_in(["after_expiry", "future_date"])
    )
    assert rows.select("series", "value", "reason_code", "source_row").sort("series").rows() == [
        ("corn H2009", 381, "after_expiry", 3),
        ("forecast", 5.2, "future_date", 4),
    ]


def test_correction_file_replaces_only_its_dates(marts):
    assert get_settles(marts, 2010) == WALK.tolist()


def test_settlements_outrank_closes_which_outrank_yahoo(marts):
    assert get_settles(marts, 2011) == [*WALK[:-2], WALK[-2] + 1, WALK[-1] + 2]


def test_lower_ranked_file_supplies_a_rejected_date(marts):
    assert get_rejected_dates(marts, "corn K2012") == [list_dates(2012)[10]]
    assert get_settles(marts, 2012) == WALK.tolist()


def test_short_file_on_another_basis_does_not_exclude_long_history(marts):
    assert get_settles(marts, 2013) == WALK[:-1].tolist()


@pytest.mark.parametrize("year", PROPERTY_YEARS)
def test_rejections_equal_planted_errors_whatever_follows(marts, year):
    _, keys = make_random_curve(year)
    rejections = marts["rejected_prices"].filter(pl.col("series").str.ends_with(str(year)))
    assert sorted(rejections.select("series", "date").rows()) == [
        (f"kc_wheat {keys[0][0]}", keys[0][1]),
        *((f"wheat {contract}", day) for contract, day in keys),
    ]


@pytest.mark.parametrize(
    ("series", "indices"), [("spike", [20]), ("edges", [0, 39]), ("run", [20, 21, 22])]
)
def test_series_spikes_are_rejected(marts, series, indices):
    assert get_rejected_dates(marts, series) == [list_dates(2020)[index] for index in indices]
    assert get_values(marts, series) == np.delete(WALK, indices).tolist()


@pytest.mark.parametrize("series", ["confirmed", "split", "crash", "repo rate", "margin"])
def test_confirmed_values_steps_and_rates_are_retained(marts, series):
    assert get_values(marts, series) == DAILY_SERIES[series]


def test_positions_are_retained_after_jumps(marts):
    series = "cftc/corn/producer_long"
    assert get_values(marts, series) == DAILY_SERIES[series]


def test_split_divides_earlier_values(marts):
    assert get_values(marts, "adjusted") == (WALK / 2).tolist()


def test_probable_split_issue_gives_line_to_paste(marts):
    [issue] = marts["int_validation_issues"].filter(issue_code="probable_split").to_dicts()
    line = issue["message"][issue["message"].index("{") : issue["message"].index("}") + 1]
    assert yaml.safe_load(line) == {"series": "split", "date": list_dates(2020)[20], "ratio": 2}


def test_unmatched_override_is_reported(marts):
    issues = marts["int_validation_issues"].filter(issue_code="price_override_unmatched")
    assert issues["subject"].to_list() == ["unknown"]
