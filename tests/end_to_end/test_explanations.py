"""`load_explanation` on the synthetic demo workspace."""

import duckdb
import matplotlib
import numpy as np
import pytest
from matplotlib import pyplot
from sklearn.ensemble import RandomForestRegressor

from carryout_app.explanations import load_explanation
from carryout_workspace.database import quote_literal
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import ROOT, query_published
from tests.helpers.documents import find_code_blocks

SPREAD_FILTER = "study = 'corn' and spread = 'NZ'"


@pytest.fixture(scope="module")
def explanation(demo_home):
    return load_explanation("NZ", home=demo_home)


@pytest.fixture(scope="module")
def two_study_home(demo_home, tmp_path_factory):
    """The demo's NZ rows, plus a study `copy` with negated SHAP values and null ratios."""
    home = tmp_path_factory.mktemp("two_studies")
    demo_database = quote_literal(Workspace(demo_home).published_database)
    with duckdb.connect(Workspace(home).published_database) as connection:
        connection.execute(f"""
            attach {demo_database} as demo (read_only);
            create table study_features as from demo.study_features where study = 'corn';
            create table shap_values as from demo.shap_values where {SPREAD_FILTER};
            insert into study_features select * replace ('copy' as study) from study_features;
            insert into shap_values
            select * replace (
                'copy' as study,
                -shap_value as shap_value,
                if(feature = 'days_to_expiry', feature_value, null) as feature_value
            )
            from shap_values
        """)
    return home


def test_load_explanation_matches_mart_rows(explanation, demo_home):
    expected = query_published(
        demo_home,
        f"""
        select format('NZ {{}}, {{}}', contract_year, date), label, feature_value, shap_value
        from shap_values inner join study_features using (study, feature)
        where {SPREAD_FILTER}
        order by contract_year, date, feature
        """,
    )
    actual = [
        (instance_name, label, explanation.data[row, column], explanation.values[row, column])
        for row, instance_name in enumerate(explanation.instance_names)
        for column, label in enumerate(explanation.feature_names)
    ]
    assert actual == expected.rows()
    assert {"US corn stocks/use", "Days to expiry"} <= set(explanation.feature_names)


def test_load_explanation_sums_to_refitted_forest_prediction(explanation, demo_home):
    training = query_published(
        demo_home,
        f"""
        select contract_year, date, spread_samples.value as target, feature, spread_features.value
        from spread_samples
        inner join spread_features using (study, spread, contract_year, date)
        inner join main_features using (study, spread, feature)
        where {SPREAD_FILTER} and is_expired and is_main
        order by contract_year, date, feature
        """,
    ).pivot("feature", values="value", sort_columns=True)
    X = training.drop("contract_year", "date", "target").to_numpy()
    # The forest of docs/methods/drivers.md. The marts omit which `max_features` was selected.
    errors = []
    for max_features in ["sqrt", 1.0]:
        forest = RandomForestRegressor(
            100, max_features=max_features, min_samples_leaf=5, random_state=0
        ).fit(X, training["target"])
        totals = explanation.base_values + explanation.values.sum(axis=1)
        errors.append(np.abs(totals - forest.predict(explanation.data)).max())
    assert min(errors) < 1e-9


def test_load_explanation_selects_study(explanation, two_study_home):
    copy = load_explanation("nz", "copy", str(two_study_home))
    np.testing.assert_array_equal(copy.values, -explanation.values)


def test_load_explanation_converts_null_to_nan(two_study_home):
    copy = load_explanation("NZ", "copy", two_study_home)
    assert np.isnan(copy[:, "US corn stocks/use"].data).all()
    assert not np.isnan(copy[:, "Days to expiry"].data).any()


@pytest.mark.parametrize(
    ("spread", "study", "message"),
    [
        ("NZ", None, r"spread='NZ' is ambiguous: the studies \['copy', 'corn'\]"),
        ("XY", None, r"for spread='XY'\. Spreads that have them: NZ \(copy\), NZ \(corn\)\."),
        ("NZ", "wheat", "for spread='NZ', study='wheat'"),
    ],
)
def test_load_explanation_rejects_ambiguous_or_unknown_spread(
    two_study_home, spread, study, message
):
    with pytest.raises(UserError, match=message):
        load_explanation(spread, study, two_study_home)


def test_load_explanation_rejects_unbuilt_workspace(tmp_path):
    with pytest.raises(UserError, match="carryout build"):
        load_explanation("NZ", home=tmp_path)


def test_documented_example_plots_labelled_beeswarm(explanation, demo_home, monkeypatch):
    monkeypatch.setenv("CARRYOUT_HOME", str(demo_home))
    monkeypatch.setattr(pyplot, "show", lambda: None)
    matplotlib.use("agg")
    examples = find_code_blocks(ROOT / "docs/python.md", "python")
    [example] = [code for code in examples if "carryout_app" in code]
    figure = pyplot.figure()
    exec(example, {})
    labels = [label.get_text() for label in figure.axes[0].get_yticklabels()]
    pyplot.close(figure)
    assert sorted(labels) == sorted(explanation.feature_names)
