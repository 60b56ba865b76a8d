import pytest

from carryout_workspace.errors import UserError
from carryout_workspace.settings.loader import load_settings

STUDY = "studies:\n  a:\n    kind: features\n    series: [x]\n"
SCENARIO = "studies: {a: {kind: spreads, commodity: corn, scenarios: {dry: [%s]}}}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (STUDY + "    strat: 2020-01-01", "studies.a: unknown key 'strat'. Did you mean 'start'?"),
        (STUDY + "    zzz: 1", "studies.a: unknown key 'zzz'. Use series, "),
        ("study: {}", "unknown key 'study'. Did you mean 'studies'?"),
        (STUDY + "    series: [y]", "line 5: the key 'series' appears twice"),
        (STUDY + "  a: {}", "line 5: the key 'a' appears twice"),
        (STUDY + "    end: 2021-02-30", "studies.a.end: should be a date"),
        (STUDY + "    end: 2021", "studies.a.end: should be a date"),
        (STUDY + "    k: many", "studies.a.k: "),
        (STUDY + "\tk: 1", "line 5: "),
        ("studies: {a: {kind: feature}}", "studies.a: unknown kind 'feature'"),
        ("studies: {a: {series: [x]}}", "studies.a: needs `kind: spreads`"),
        ("studies: {a: {kind: spreads}}", "studies.a.commodity: this key is required"),
        ("studies: [a]", "studies: should be `key: value` lines"),
        (
            "interest: {default_pct: 0.05}",
            "interest.default_pct: 0.05 looks like a fraction, but this setting is a percentage. "
            "Write 5 for 5%",
        ),
        ("interest: {margin_pct: 0.02}", "interest.margin_pct: 0.02 looks like a fraction"),
        ("interest: {margin_pct: 101%}", "interest.margin_pct: Input should be less than"),
        ("interest: {margin_pct: .nan}", "interest.margin_pct: "),
        ("frequency: {a: monthly}", "frequency.a: Input should be 'weekday', 'week', "),
        (SCENARIO % "{yeild: 170}", "scenarios.dry.0: unknown key 'yeild'. Did you mean 'yield'?"),
        (SCENARIO % "{yield: -5}", "dry.0.yield: should be a level above 0 in bushels"),
        (SCENARIO % "{exports: .inf}", "dry.0.exports: should be a finite number"),
        (SCENARIO % "{ratio: 9}", "dry.0.ratio: should be a fraction from 0 to 3"),
        (SCENARIO % "{region: Brazil}", "dry.0: changes nothing"),
        ("hello", "should be `key: value` lines"),
        ("\x00", "Save it as UTF-8 text"),
    ],
)
def test_load_settings_reports_invalid_input_in_one_line(tmp_path, text, message):
    path = tmp_path / "studies.yml"
    path.write_text(text)
    with pytest.raises(UserError) as raised:
        load_settings(path)
    [line] = str(raised.value).splitlines()
    assert line.startswith(str(path))
    assert message in line


@pytest.mark.parametrize(
    "name", ["0700", "000333", "ON", "NO", "true", "1.50", "0x1F", "1:30", "="]
)
def test_load_settings_keeps_series_name_as_text(tmp_path, name):
    path = tmp_path / "studies.yml"
    path.write_text(STUDY.replace("[x]", f"[{name}]") + f"publication_lag_days:\n  {name}: 010")
    settings = load_settings(path)
    assert settings.studies["a"].series == [name]
    assert settings.publication_lag_days == {name: 10}


@pytest.mark.parametrize(
    ("text", "expected"),
    [("5", 5), ("5.5%", 5.5), ("0.05%", 0.05), ("0", 0), ("null", None), ("", None)],
)
def test_load_settings_converts_percentage(tmp_path, text, expected):
    path = tmp_path / "studies.yml"
    path.write_text(f"interest:\n  default_pct: {text}")
    assert load_settings(path).interest.default_pct == expected


def test_load_settings_resolves_merge_keys(tmp_path):
    path = tmp_path / "studies.yml"
    path.write_text("studies: {a: &a {kind: features, series: [x], k: 2}, b: {<<: *a, k: 3}}")
    assert [study.k for study in load_settings(path).studies.values()] == [2, 3]


def test_load_settings_without_file_gives_built_in_studies(tmp_path):
    studies = load_settings(tmp_path / "studies.yml").studies
    assert (studies["corn"].commodity, studies["corn"].spreads) == ("corn", None)
    assert (len(studies["minerals"].series), str(studies["minerals"].end)) == (13, "2021-03-31")
