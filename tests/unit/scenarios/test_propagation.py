"""Changes to synthetic balance sheets with round figures, at 40 bushels per tonne."""

import numpy as np
import polars as pl
import pytest

from carryout.scenarios.changes import Change, ScenarioError
from carryout.scenarios.propagation import apply_changes

US_LINES = {
    "planted": 100.0,
    "harvested": 80.0,
    "yield": 200.0,
    "beginning_stocks": 1900.0,
    "production": 16000.0,
    "imports": 100.0,
    "supply_total": 18000.0,
    "feed": 6000.0,
    "food_seed_industrial": 7000.0,
    "ethanol": 5000.0,
    "domestic_total": 13000.0,
    "exports": 3000.0,
    "use_total": 16000.0,
    "ending_stocks": 2000.0,
}
STOCKS_AND_USE_BY_REGION = {
    "United States": (50.0, 400.0),
    "China": (200.0, 250.0),
    "World Less China": (100.0, 1000.0),
    "World": (300.0, 1250.0),
}
BALANCE_SHEETS = pl.DataFrame(
    {
        "commodity": "corn",
        "region": region,
        "market_year": market_year,
        "name": f"{region} {market_year}",
        "ending_stocks_mmt": stocks,
        "total_use_mmt": use,
        "ratio": stocks / use,
        "bushels_per_tonne": 40.0,
        "unit": "million bushels",
        "units_per_mmt": 40.0,
        "yield_unit": "bushels per acre",
        "us_lines": [{"line": line, "value": value} for line, value in US_LINES.items()]
        if region == "United States"
        else None,
    }
    for market_year in (2024, 2025)
    for region, (stocks, use) in STOCKS_AND_USE_BY_REGION.items()
)


def compute_sheets(*changes):
    """Return the sheets of 2025 after `changes`, in the order of STOCKS_AND_USE_BY_REGION."""
    report = apply_changes(BALANCE_SHEETS, changes, "corn", 2025)
    return [sheet for sheet in report.sheets if sheet.market_year == 2025]


@pytest.mark.parametrize(
    ("changes", "expected_ratios"),
    [
        ([Change()], [0.125, 0.8, 0.1, 0.24]),
        ([Change(yield_=200, planted=100, harvested=80)], [0.125, 0.8, 0.1, 0.24]),
        ([Change("US", stocks=-400)], [0.1, 0.8, 0.09, 0.232]),
        ([Change(ratio=0.1)], [0.1, 0.8, 0.09, 0.232]),
        ([Change(ratio_pct=10)], [0.1, 0.8, 0.09, 0.232]),
        ([Change(yield_=195)], [0.1, 0.8, 0.09, 0.232]),
        ([Change(planted=97.5)], [0.1, 0.8, 0.09, 0.232]),
        ([Change(harvested=78)], [0.1, 0.8, 0.09, 0.232]),
        ([Change(production=15600, as_levels=True)], [0.1, 0.8, 0.09, 0.232]),
        ([Change(exports=400)], [40 / 410, 0.8, 90 / 1010, 290 / 1260]),
        ([Change(ethanol=400)], [40 / 410, 0.8, 90 / 1010, 290 / 1260]),
        ([Change(imports=400)], [0.15, 0.8, 110 / 990, 310 / 1240]),
        ([Change("china", stocks=-50, unit="mmt")], [0.125, 0.6, 0.1, 0.2]),
        ([Change("World", use=250, unit="mmt")], [0.125, 0.8, 0.08, 0.2]),
        ([Change(stocks=-400), Change("China", -50, unit="mmt")], [0.1, 0.6, 0.09, 0.192]),
        ([Change(stocks=-2400), Change(stocks=2000)], [0.1, 0.8, 0.09, 0.232]),
        ([Change(yield_=195, market_year=2024)], [0.1, 0.8, 0.09, 0.232]),
        ([Change(stocks=-400, market_year=2024)], [0.125, 0.8, 0.1, 0.24]),
    ],
)
def test_apply_changes_updates_region_and_its_aggregates(changes, expected_ratios):
    assert [sheet.ratio for sheet in compute_sheets(*changes)] == pytest.approx(expected_ratios)


def test_apply_changes_carries_lines_through_us_table():
    sheet, *_ = compute_sheets(Change(planted=90, yield_=210, exports=-300, ethanol=100))
    assert {line: sheet.get_value(line) for line in US_LINES} == pytest.approx(
        US_LINES
        | {"planted": 90, "harvested": 72, "yield": 210, "production": 15120}
        | {"supply_total": 17120, "ethanol": 5100, "food_seed_industrial": 7100}
        | {"domestic_total": 13100, "exports": 2700, "use_total": 15800, "ending_stocks": 1320}
    )


@pytest.mark.parametrize("seed", range(20))
def test_apply_changes_balances_sheet_in_any_order(seed):
    rng = np.random.default_rng(seed)
    amounts = ["imports", "exports", "ethanol", "feed", "stocks", "use"]
    changes = [
        Change(yield_=rng.uniform(195, 210)),
        Change(planted=rng.uniform(98, 105)),
        *(Change(**{key: rng.uniform(-100, 100)}) for key in amounts),
    ]
    sheet, *_ = sheets = compute_sheets(*changes)
    value = sheet.get_value
    assert value("production") == pytest.approx(value("harvested") * value("yield"))
    assert value("supply_total") - value("use_total") == pytest.approx(value("ending_stocks"))
    assert sheet.ratio == pytest.approx(value("ending_stocks") / value("use_total"))
    permuted_ratios = [other.ratio for other in compute_sheets(*rng.permutation(changes))]
    assert permuted_ratios == pytest.approx([other.ratio for other in sheets])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (Change(stocks=-2001), "negative stocks: ending_stocks would be -1 million bushels"),
        (Change(stocks=-51, unit="mmt"), "would be -1 million tonnes, against USDA's 50"),
        (Change(use=-400, unit="mmt"), "non-positive use: use_total would be 0 million tonnes"),
        (Change(exports=-3001), "exports would be -1 million bushels, against USDA's 3,000"),
        (Change(stocks=1e308), "stocks=1e.308: .* from -50,000 to 50,000 million bushels"),
        (Change(stocks=10**400), "stocks=1.00000e.400: .* million bushels"),
        (Change(stocks=float("nan")), "stocks=nan: it must be a finite number"),
        (Change(exports="many"), "exports='many': .* million bushels"),
        (Change(stocks=47000), "stocks/use of 306.25%, above the limit of 300%"),
        (Change(yield_=-5), "yield=-5: it is a level, .* 2 to 400 bushels per acre"),
        (Change(planted=90e6), "from 1 to 200 million acres"),
        (Change(harvested=101), "harvested=101 million acres, which exceeds planted=100"),
        (Change(crush=1), "has no crush line to change. Use one of: planted, "),
        (Change("China", yield_=100), "a level requires USDA's US table"),
        (Change("World", exports=1), "set region to a country"),
        (Change("Mars"), "Unknown region='Mars'"),
        (Change(market_year=1999), "commodity='corn', crop_year=1999"),
        (Change(ratio=9), "9% is 0.09"),
        (Change(ratio_pct=900), "^Invalid stocks/use of 900%: .* from 0% to 300%.$"),
        (Change(ratio_pct=-1), "^Invalid stocks/use of -1%"),
        (Change(ratio_pct=10, ratio=0.1), "Both ratio and ratio_pct"),
        (Change(ratio_pct=10, stocks=1), "Both stocks=1 and a stocks/use of 10%"),
        (Change(yield_=190, production=1), "Both yield=190 and production=1"),
        (Change(unit="kg"), "Invalid unit='kg'"),
    ],
)
def test_apply_changes_rejects_invalid_change(change, message):
    with pytest.raises(ScenarioError, match=message):
        compute_sheets(change)
