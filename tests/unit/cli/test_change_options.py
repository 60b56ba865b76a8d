"""Grouping the options of `carryout whatif` into changes."""

import pytest
import typer

from carryout_app.cli.change_options import group_options


def parse_options(text):
    return [tuple(option.split("=")) for option in text.split()]


@pytest.mark.parametrize(
    ("options", "expected_changes"),
    [
        ("stocks=1 use=2", ["stocks=1 use=2"]),
        ("stocks=1 region=Brazil unit=mmt", ["stocks=1 region=Brazil unit=mmt"]),
        ("stocks=1 region=Brazil use=2", ["stocks=1 region=Brazil use=2"]),
        ("unit=mmt region=Brazil exports=2", ["unit=mmt region=Brazil exports=2"]),
        ("stocks=1 region=Brazil stocks=2", ["stocks=1", "region=Brazil stocks=2"]),
        ("stocks=1 region=Brazil exports=2", ["stocks=1", "region=Brazil exports=2"]),
        ("yield=1 region=China use=2 unit=mmt", ["yield=1", "region=China use=2 unit=mmt"]),
        (
            "unit=mmt region=Brazil stocks=1 region=China stocks=2",
            ["unit=mmt region=Brazil stocks=1", "unit=mmt region=China stocks=2"],
        ),
    ],
)
def test_group_options_starts_change_at_each_region(options, expected_changes):
    expected = [dict(parse_options(change)) for change in expected_changes]
    assert group_options(parse_options(options)) == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("stocks=1 stocks=2", "given twice in one change"),
        ("region=Brazil region=China stocks=1", "no number follows 'Brazil'"),
        ("region=Brazil stocks=1 region=China stocks=2 unit=mmt", "to 'Brazil' has none"),
    ],
)
def test_group_options_rejects_ambiguous_options(options, message):
    with pytest.raises(typer.BadParameter, match=message):
        group_options(parse_options(options))
