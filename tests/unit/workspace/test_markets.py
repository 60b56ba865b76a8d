import pytest

from carryout_workspace.errors import UserError
from carryout_workspace.settings.loader import load_markets, load_settings
from carryout_workspace.settings.markets import Markets

PALM_OIL = "symbols: [FCPO], month_codes: HMUZ, price_unit: ringgit/tonne, last_trade: {day: 15}"


@pytest.fixture
def write_settings(tmp_path):
    def write_file(content):
        path = tmp_path / "studies.yml"
        path.write_text(content)
        return path

    return write_file


def test_commodity_needs_only_four_keys(write_settings):
    study = "studies: {palm: {kind: spreads, commodity: Palm Oil, spreads: [ZH]}}"
    settings = load_settings(write_settings(f"commodities: {{palm_oil: {{{PALM_OIL}}}}}\n{study}"))
    palm_oil = settings.commodities["palm_oil"]
    assert len(settings.commodities) == 18
    assert (palm_oil.label, palm_oil.exchange, palm_oil.wasde_commodity) == ("palm oil", "us", None)
    assert palm_oil.default_spreads == ("HM", "MU", "UZ", "ZH")


def test_commodity_is_merged_over_built_in_entry(write_settings):
    path = write_settings(
        "commodities: {corn: {storage_rates: [{starts_on: 2020-01-01, rate_per_day: 0.5}]}}"
    )
    corn = load_markets(path).commodities["corn"]
    rate = corn.storage_rates[-1]
    assert (corn.month_codes, str(rate.announced_on)) == ("HKNUZ", "2020-01-01")


def test_load_markets_ignores_invalid_study(write_settings):
    path = write_settings("commodities: {crude_oil: false}\nstudies: {broken: {kind: none}}")
    assert "crude_oil" not in load_markets(path).commodities


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("corn: {symbol: [ZC]}", "commodities.corn: unknown key 'symbol'. Did you mean 'symbols'?"),
        ("kc_wheat: {symbols: [KC]}", "KC identifies both kc_wheat and coffee"),
        ("oats: {month_codes: HKA}", "commodities.oats.month_codes: 'A' is not a month code"),
        ("corn: {last_trade: {day: 32}}", "last_trade.day: should be a number from 1 to 31"),
        ("corn: {last_trade: {day: 31}}", "last_trade.day is 31, but contract month U"),
        ("corn: {exchange: lme}", "commodities.corn.exchange: lme is not one of us, cbot"),
        ("corn: {contract_dates: {F2024: {}}}", "F2024 in contract_dates should be one of"),
        ("corn: {min_price: 3000}", "min_price (3000) must be below max_price (2000)"),
        (
            "tin: {symbols: SN, price_unit: x, last_trade: {day: 1}}",
            "commodities.tin.month_codes: this key is required",
        ),
    ],
)
def test_load_settings_names_invalid_commodity_key(write_settings, entry, expected):
    with pytest.raises(UserError) as error:
        load_settings(write_settings(f"commodities: {{{entry}}}"))
    [line] = str(error.value).splitlines()
    assert expected in line


def test_load_settings_rejects_unknown_base_calendar(write_settings):
    with pytest.raises(UserError, match="base_calendar: unknown calendar MARS"):
        load_settings(write_settings("exchanges: {own: {base_calendar: mars}}"))


@pytest.mark.parametrize(
    ("entry", "is_changed"), [({"symbols": ["ZC"]}, True), ({"default_spreads": ["NZ"]}, False)]
)
def test_symbol_table_hash_depends_only_on_parsing_keys(entry, is_changed):
    new_hash = Markets(commodities={"corn": entry}).symbol_table_hash
    assert (new_hash != Markets().symbol_table_hash) == is_changed
