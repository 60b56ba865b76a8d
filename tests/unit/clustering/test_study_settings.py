import pytest

from carryout_workspace.errors import UserError
from carryout_workspace.settings.loader import load_settings


@pytest.mark.parametrize(
    ("settings", "expected_error"),
    [
        ("kind: features, series: [a], features: [skewnes]", "the closest is skewness"),
        ("kind: features, series: []", "series"),
        ("kind: features, series: [a], linkage: ward", "linkage"),
        ("kind: amplitude, series: [a], k: 0", "k"),
        ("kind: amplitude, series: [a], start: 2021-01-01, end: 2020-01-01", "must be before end"),
    ],
)
def test_load_settings_rejects_invalid_clustering_study(tmp_path, settings, expected_error):
    path = tmp_path / "studies.yml"
    path.write_text(f"studies: {{example: {{{settings}}}}}")

    with pytest.raises(UserError, match=f"example.*{expected_error}"):
        load_settings(path)
