"""Parsing of numbers and missing-value markers."""

from contextlib import suppress

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from carryout_ingest.errors import InputError
from carryout_ingest.parsing.numbers import infer_decimal_mark, is_missing, parse_numbers
from tests.helpers.fuzzing import COLUMNS, DETERMINISTIC_SETTINGS


def parse_with_inferred_mark(texts):
    cells = pl.Series(texts)
    return parse_numbers(cells, infer_decimal_mark(cells, ";"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *{"$1,234.50": 1234.5, "20,53,847": 2053847, "1'234.5": 1234.5}.items(),
        *{"1\xa0234.5": 1234.5, ".44": 0.44, "-6.": -6, "(3.2)": -3.2, "\u22123": -3}.items(),
        *{"173.22K": 173220, "1e3": 1000, "452'6": 452.75, "452-6": 452.75}.items(),
        *{"452-2s": 452.25, "452 3/4": 452.75, "-2'4": -2.5}.items(),
        ("\uff14\uff15\uff0e\uff15", 45.5),
        *{"452¾": 452.75, "452 ⅜": 452.375, "-½": -0.5, "452-1/4": 452.25}.items(),
        *{"4.52 3/4": 4.5275, "$4.52¼": 4.5225, "4.52'4": 4.525, "1,152 1/2": 1152.5}.items(),
    ],
)
def test_parse_numbers_reads_formatted_number(text, expected):
    assert parse_numbers(pl.Series([text])).item() == expected


@pytest.mark.parametrize(
    "text",
    ["452'8", "1,23", "1.2.3", "about 5", "inf", "1e999", "#REF!", "12-14", "4.5 1/4", "452²"],
)
def test_parse_numbers_returns_null_for_invalid_number(text):
    assert parse_numbers(pl.Series([text])).item() is None


def test_parse_numbers_reads_dollar_fraction_with_decimal_comma():
    assert parse_with_inferred_mark(["4,52 3/4", "4,53"]).to_list() == [4.5275, 4.53]


def test_infer_decimal_mark_selects_mark_that_parses_more_cells():
    assert parse_with_inferred_mark(["1.234", "1.234,5"]).to_list() == [1234, 1234.5]


def test_infer_decimal_mark_defaults_to_point_with_comma_delimiter():
    assert infer_decimal_mark(pl.Series(["1,234"]), ",") == "."


def test_infer_decimal_mark_rejects_tie_with_semicolon_delimiter():
    with pytest.raises(InputError, match=r"1,234.*ambiguous.*--decimal"):
        infer_decimal_mark(pl.Series(["1,234"]), ";")


def test_is_missing_matches_only_missing_value_markers():
    markers = [None, " ", ".", "..", "…", "---", "NA", "n/a", "#N/A", "#N/A N/A", "NaN", "null"]
    assert is_missing(pl.Series(markers)).all()
    assert not is_missing(pl.Series(["0", "#REF!", "closed"])).any()


@DETERMINISTIC_SETTINGS
@given(
    st.lists(st.integers(-(10**11), 10**11), min_size=1, max_size=5), st.sampled_from([",.", ".,"])
)
def test_parse_numbers_inverts_grouped_formatting(amounts_in_cents, marks):
    values = [cents / 100 for cents in amounts_in_cents]
    texts = [f"{value:,.2f}".translate(str.maketrans(",.", marks)) for value in values]
    assert parse_with_inferred_mark(texts).to_list() == values


@DETERMINISTIC_SETTINGS
@given(COLUMNS)
def test_parse_numbers_returns_finite_values_or_rejects_arbitrary_text(texts):
    with suppress(InputError):
        assert parse_with_inferred_mark(texts).is_finite().all()
