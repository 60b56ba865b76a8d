"""The format of an InputError's message."""

import pytest

from carryout_ingest.errors import InputError


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, "The cause."),
        ({"hint": "The fix."}, "The cause. The fix."),
        ({"row": 3}, "Row 3: The cause."),
        ({"sheet": "Corn", "row": 3, "hint": "Fix."}, "Sheet 'Corn': Row 3: The cause. Fix."),
    ],
)
def test_input_error_formats_location_reason_and_hint(fields, expected):
    assert str(InputError("The cause.", **fields)) == expected
