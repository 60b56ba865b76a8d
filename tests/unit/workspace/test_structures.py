import re

import pytest

from carryout_workspace.errors import UserError
from carryout_workspace.settings.loader import load_settings
from carryout_workspace.settings.markets import load_built_in_markets
from carryout_workspace.settings.structures import Structure, parse_legs


def make_structure(expression):
    return Structure(
        "name", expression, parse_legs(expression, load_built_in_markets().commodities)
    )


def load_structures(tmp_path, settings_text):
    path = tmp_path / "studies.yml"
    path.write_text(f"studies: {{soy: {{kind: spreads, commodity: soybeans, {settings_text}}}}}")
    settings = load_settings(path)
    return settings.studies["soy"].parse_structures(settings.commodities)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("ZSX - ZSX[1]", [("soybeans", "X", 0, 1), ("soybeans", "X", 1, -1)]),
        ("+zsx-.5*sf[2]", [("soybeans", "X", 0, 1), ("soybeans", "F", 3, -0.5)]),
        (" - ZWZ + 2.2 * ZCZ", [("wheat", "Z", 0, -1), ("corn", "Z", 0, 2.2)]),
        ("ZCZ - 2*ZCH + ZCK", [("corn", "Z", 0, 1), ("corn", "H", 1, -2), ("corn", "K", 1, 1)]),
    ],
)
def test_parse_legs_resolves_weights_and_years(expression, expected):
    assert list(make_structure(expression).legs) == expected


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("ZSX - QQZ", "'- QQZ', the root QQ is unknown"),
        ("ZSX - ZM", "'- ZM', the root Z is unknown. Add a month code to ZM"),
        ("ZSX - 2ZSF", "'- 2ZSF', the root 2ZS is unknown. Write a weight as in 2*ZSH"),
        ("ZSX - ZSZ", "'- ZSZ', Z is not a listed month of soybeans"),
        ("ZSX - ZSA", "'- ZSA', A is not a month code"),
        ("ZSX - 2,2*ZMZ", "'- 2,2*ZMZ', the weight '2,2'"),
        ("ZSX - 0*ZMZ", "'- 0*ZMZ', the weight '0'"),
        ("ZSX - nan*ZMZ", "'- nan*ZMZ', the weight 'nan'"),
        ("ZSX - ZSF25", "'- ZSF25', the format is invalid"),
        ("ZSX ZSF", "'ZSX ZSF', the format is invalid"),
        ("ZSX - ZSF -", "'-', the format is invalid"),
        ("ZSX - ZSX[-1]", "'- ZSX[-1]', [-1] should be a whole number"),
        ("ZSX[1] - ZSX", "'ZSX[1]', the first leg sets the contract year"),
        ("ZSX - SX", "'- SX', the contract repeats an earlier leg"),
        ("ZSX", "at least two legs"),
        ("", "at least two legs"),
    ],
)
def test_parse_legs_names_invalid_term(expression, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        make_structure(expression)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("ZSX - ZSF", -1),
        ("-ZSX + ZSX[1]", 1),
        ("ZSF - ZSN + 0.1*ZSH - 0.1*ZSK", -1),
        ("ZSF - 2*ZSH + ZSK", 0),
        ("ZSF - ZSH - ZSK + ZSN", 0),
        ("-ZSX + 2.2*ZMZ + 11*ZLZ", 0),
    ],
)
def test_monotonic_direction_follows_legs(expression, expected):
    assert make_structure(expression).compute_monotonic_direction("soybeans") == expected


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("2*ZWZ - 3*ZCZ", "cents/bushel"),
        ("2.2*ZMZ + 11*ZLZ - ZSF", "cents/bushel"),
        ("ZMZ - ZCZ", "mixed units"),
    ],
)
def test_price_unit_is_that_of_unconverted_legs(expression, expected):
    assert (
        make_structure(expression).infer_price_unit(load_built_in_markets().commodities) == expected
    )


@pytest.mark.parametrize(
    ("settings_text", "expected"),
    [
        ("spreads: [XF]", [("crush", True)]),
        ("spreads: [Crush]", [("crush", False)]),
        ("structures: {Crush: -ZSN + 2.2*ZMN + 11*ZLN}", [("Crush", False)]),
        ("structures: {crush: null}", []),
    ],
)
def test_study_structures_merge_over_built_in_crush(tmp_path, settings_text, expected):
    structures = load_structures(tmp_path, settings_text)
    assert [(structure.name, structure.is_optional) for structure in structures] == expected


@pytest.mark.parametrize(
    ("settings_text", "message"),
    [
        ("structures: {xf: ZSX - ZSF}", "structures.xf: the name 'xf' collides with the calendar"),
        ("structures: {All: ZSX - ZSF}", "structures.All: the name 'All' is reserved"),
        ("structures: {a/b: ZSX - ZSF}", "structures.a/b: the name 'a/b' should start with"),
        ("structures: {a: ZSX - ZSF, A: ZSX - ZSH}", "structures.A: another name differs only"),
        ("structures: {fly: ZSX - ZSZ}", "structures.fly: in the term '- ZSZ'"),
        ("spreads: [fly]", "spread FLY is not two of soybeans's months"),
        ("spreads: []", "spreads is empty"),
    ],
)
def test_load_settings_rejects_invalid_structure(tmp_path, settings_text, message):
    with pytest.raises(UserError, match=re.escape(f"studies.soy: {message}")):
        load_structures(tmp_path, settings_text)
