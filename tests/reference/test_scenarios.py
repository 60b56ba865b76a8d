"""Scenarios on USDA's 2024/25 sheets of 2024-08-12, against hand arithmetic."""

from datetime import date

import pytest

from carryout_app.what_if import Change, what_if


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        # Production is 15,147 x 178 / 183.1. Stocks were 2,073, and use 14,965.
        (
            Change(commodity="corn", yield_=178, exports=-100, ethanol=50),
            {"production": 14725.1, "use_total": 14915, "ending_stocks": 1701.1, "ratio": 11.405},
        ),
        # Production is 4,589 x 86 / 87.1 x 51 / 53.2. Stocks were 560, and use 4,389.
        (
            Change(commodity="soybeans", planted=86, yield_=51, crush=20),
            {"production": 4343.7, "use_total": 4409, "ending_stocks": 294.7, "ratio": 6.683},
        ),
    ],
)
def test_what_if_carries_change_through_usda_sheet(reference_home, change, expected):
    result = what_if("ZN", change, as_of=date(2024, 8, 12), home=reference_home)
    lines = result.sheets.filter(commodity=change.commodity, region="United States")
    actual = dict(lines["line", "scenario"].rows())
    assert {line: actual[line] for line in expected} == pytest.approx(expected, abs=0.05)
